// What a review comes to: the total cost, and the three things to change.

import { button } from "../lib/controls.js";
import { h, refresh } from "../lib/dom.js";
import { counted, decimal, hint, listed, paragraph, unfold, whole } from "../lib/view.js";
import { costOfLeak, describeLeak, idOfLeak } from "./leaks-view.js";
import { idOfPlay, mistakesIn, playInWords } from "./mistakes-view.js";

const THINGS = 3;
const WHY_UNGRADED = {
  not_solved: "checks, bets and raises after the flop",
  multiway: "in pots of three or more",
  other_game: "in other games",
  off_tree: "at sizes or depths that no tree has",
  extra_money: "after a straddle or an odd blind",
};

function thing(id, text, cost) {
  function show() {
    unfold(id);
    refresh(() => document.querySelector(`[id="${CSS.escape(id)}"] summary`)?.focus());
  }
  return h("li", {}, text, " ", h("b", {}, cost), " ", button("Show", show, { class: "add" }));
}

function withoutPrice(plays) {
  const counts = Map.groupBy(
    plays.flatMap(({ why_ungraded: why }) => Object.entries(why)),
    ([reason]) => reason,
  );
  const reasons = [...counts].map(
    ([reason, some]) => `${whole(some.reduce((sum, [, count]) => sum + count, 0))} ${WHY_UNGRADED[reason] ?? reason}`,
  );
  return reasons.length > 0 && hint(`Without a price: ${listed(reasons)}.`);
}

/** `name` is the player's, if it is not the reader. */
export function renderChanges({ summary, hands, leaks }, name) {
  const plays = summary.map((each) => each.plays);
  const total = (field) => plays.reduce((sum, each) => sum + each[field], 0);
  const played = summary.reduce((sum, each) => sum + each.hands, 0);
  const priced = total("count") - total("ungraded");
  const things = [
    ...leaks.leaks.filter(costOfLeak).map((leak) => thing(idOfLeak(leak), describeLeak(leak, name), costOfLeak(leak))),
    ...mistakesIn(hands)
      .slice(0, THINGS)
      .map((each) => thing(idOfPlay(each), playInWords(each), `Cost ${decimal(each.play.cost_bb, 1)} bb.`)),
  ];
  const cost = `, at a cost of about ${decimal(total("cost_bb"), 1)} big blinds: ${decimal((100 * total("cost_bb")) / played, 1)} for each 100 hands.`;
  return [
    paragraph(
      h(
        "b",
        {},
        priced
          ? `${counted(total("mistakes"), "mistake")} in ${counted(priced, "priced action")}`
          : "No action could be priced",
      ),
      total("mistakes") ? cost : ".",
    ),
    things.length > 0 && h("ol", { class: "changes" }, things.slice(0, THINGS)),
    withoutPrice(plays),
  ];
}
