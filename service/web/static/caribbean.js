// Caribbean Stud: call or fold, the house edge, the strategy chart and the bonus bet.

import { Calculator } from "./calculator.js";
import { HAND_SIZE, buildPicker, cardsIn } from "./picker.js";
import { badge, cards, chanceBars, decimal, element, figures, heading, hint, percent, table, whole, words } from "./view.js";

const MARKS = { call: ["C", "good"], fold: ["·", "neutral"], depends_on_suits: ["S", "bad"] };

const refreshPicker = buildPicker(document.getElementById("picker"), document.getElementById("table"));

function renderDecision(reply, body) {
  const { by_suits: spread, by_upcard: upcards } = reply;
  const folds = upcards?.filter(({ action }) => action === "fold").map(({ upcard }) => upcard);
  const shown = cardsIn(body.upcard ?? "");
  return [
    heading("Call or fold"),
    element(
      "div",
      { className: "verdict" },
      badge(words(reply.action), reply.action === "call" ? "good" : "bad"),
      cards(cardsIn(body.hand)),
      shown.length > 0 && element("span", {}, "against ", cards(shown)),
    ),
    figures([
      ["Calling is worth", decimal(reply.call_ev, 4)],
      ["Folding is worth", decimal(reply.fold_ev, 4)],
      ["Your hand", words(reply.category)],
      ["Dealer hands counted", whole(reply.dealer_hands)],
    ]),
    chanceBars(reply.outcomes),
    spread && hint(
      `Suits move the call from ${decimal(spread.min_ev, 4)} to ${decimal(spread.max_ev, 4)}` +
        (spread.action_depends_on_suits ? ", which is enough to change the play." : "."),
    ),
    folds && (folds.length ? element("p", {}, "Once you see the upcard, fold against ", cards(folds)) : hint("Call against every upcard.")),
  ];
}

function renderEdge(reply) {
  return [
    heading("The whole game"),
    figures([
      ["House edge", percent(reply.house_edge, 4)],
      ["Element of risk", percent(reply.element_of_risk, 4)],
      ["Hands called", percent(reply.call_rate)],
      ["Cost of this strategy", percent(reply.cost, 4)],
    ]),
    hint(`Exact over all ${whole(reply.deals)} deals. The edge is per ante; the element of risk is per unit staked.`),
  ];
}

function renderChart({ upcards, rows, exceptions }) {
  const mark = (action) => element("span", { className: MARKS[action][1], title: words(action) }, MARKS[action][0]);
  const listed = exceptions.map(({ hand, upcard, action }) => `${hand} against ${upcard}: ${words(action).toLowerCase()}`);
  return [
    heading("Strategy chart"),
    hint("Call with a pair or better and fold below ace-king. With ace-king, find the upcard: C is call, a dot is fold, and S depends on the suits."),
    table("Strategy chart", ["Hand", ...upcards], rows.map(({ hand, actions }) => [hand, ...actions.map(mark)])),
    listed.length > 0 && element("details", {}, element("summary", {}, `${listed.length} exceptions under these rules`), hint(listed.join("; "))),
  ];
}

async function answerTable({ hand = "", upcard, dead, strategy, ...rules }, calculator) {
  refreshPicker();
  const picked = cardsIn(hand);
  const stillPicking = picked.length < HAND_SIZE && picked.join(" ") === hand;
  const question = { hand, upcard, dead, ...rules };
  await Promise.all([
    stillPicking
      ? calculator.note("decision", `Pick ${HAND_SIZE - picked.length} more for your hand.`)
      : calculator.show("decision", "/v1/caribbean/call-ev", question, (reply) => renderDecision(reply, question)),
    calculator.show("house-edge", "/v1/caribbean/game", { ...rules, strategy }, renderEdge),
    calculator.show("strategy-chart", "/v1/caribbean/chart", rules, renderChart),
  ]);
}

function renderBonus(reply) {
  const row = ([name, { ways, odds_against: odds, payout, expected_return: share }]) =>
    [words(name), whole(ways), whole(odds + 1), payout.toLocaleString("en"), percent(share)];
  return [
    heading("The bonus bet's return"),
    figures([
      ["Return to player", percent(reply.return_to_player)],
      ["House edge", percent(reply.house_edge)],
      ["Chance of a prize", percent(reply.hit_frequency, 3)],
      ["Break-even jackpot", whole(reply.break_even_jackpot)],
    ]),
    table("Prizes", ["Hand", "Ways", "One in", "Pays", "Return"], Object.entries(reply.rows).map(row)),
  ];
}

export const tableCalculator = new Calculator("table", answerTable);
export const bonusCalculator = new Calculator("bonus", (body, calculator) =>
  calculator.show("bonus-return", "/v1/caribbean/bonus-bet", body, renderBonus),
);
