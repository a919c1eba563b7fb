// A review's decisions: the costliest first, each opening to its hand and the read.

import { adviceInWords, equityInWords } from "../delta/advice-view.js";
import { openRequest } from "../delta/delta.js";
import { classOf } from "../lib/class-grid.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import {
  badge,
  bars,
  cards,
  counted,
  decimal,
  hint,
  keptSection,
  paragraph,
  percent,
  table,
  when,
  whole,
  words,
} from "../lib/view.js";
import { openSolve } from "../solver/solver.js";

const SHOWN_AT_FIRST = 10;
const MOST_LISTED = 200;
const BOARD_CARDS = { preflop: 0, flop: 3, turn: 4, river: 5 };
const SMALLEST_SHARE_SHOWN = 0.03;
const BASES = {
  read: "The ranges are read from the betting, and from each opponent's habits in these hands.",
  equilibrium: "The ranges are those of the push-or-fold equilibrium.",
  random: "This game has no reads, so the opponents hold random hands. That flatters a call.",
};

const CLOSE_BECAUSE = {
  the_read: "That rests on the read, which may be wrong.",
  prizes: "In a tournament, the prizes could justify the fold.",
  side_pot: "A side pot could justify the call.",
};

const ownCards = (hand) => hand.players.find(({ name }) => name === hand.player).cards;

function tableInWords({ id, file, started_at: time, big_blind: blind, players }) {
  const stacks = players.filter(({ stack }) => stack !== null).map(({ name, stack }) => `${name} ${decimal(stack)}`);
  return `Hand ${id}, ${when(time)}, in ${file}. The big blind is ${decimal(blind)}. Stacks: ${stacks.join(", ")}.`;
}

function streetByStreet(hand) {
  const tell = ({ player, action, amount }) => {
    const position = hand.players.find(({ name }) => name === player).position;
    const verb = action === "raise" ? "raises, adding" : `${action}s`;
    return `${player}${position ? ` (${position})` : ""} ${verb}${amount ? ` ${decimal(amount)}` : ""}.`;
  };
  return Object.entries(BOARD_CARDS).map(([street, dealt]) => {
    const actions = hand.actions.filter((each) => each.street === street && each.action !== "post");
    return (
      hand.board.length >= dealt &&
      paragraph(h("b", {}, `${words(street)} `), cards(hand.board.slice(0, dealt)), " ", actions.map(tell).join(" "))
    );
  });
}

function readOf({ name, made, range }) {
  if (!made) return paragraph(`${name} was read for: `, h("code", { class: "range" }, range));
  const held = Object.entries(made).filter(([, share]) => share >= SMALLEST_SHARE_SHOWN);
  return [paragraph(`${name} was read for:`), bars(held.reverse().map(([label, share]) => [words(label), share]))];
}

function item({ hand, decision }) {
  const { street, action, grade, cost_bb: cost, shown, solver_request: solving } = decision;
  const id = `decision-${hand.id}-${hand.decisions.indexOf(decision)}`;
  const summary = [
    badge(grade === "mistake" ? `Bad ${action}` : `Close ${action}`, grade === "mistake" ? "bad" : "neutral"),
    " ",
    cards(ownCards(hand)),
    street === "preflop" ? " before the flop" : [" on ", cards(hand.board.slice(0, BOARD_CARDS[street]))],
    h("b", {}, ` cost ${decimal(cost, 1)} bb`),
  ];
  return h(
    "li",
    { id },
    keptSection(
      id,
      summary,
      hint(tableInWords(hand)),
      paragraph(
        `${decimal(decision.to_call)} to call, for a pot of ${decimal(decision.pot)}. `,
        equityInWords(decision, `${decision.player} has`),
      ),
      paragraph(adviceInWords(decision), ` ${CLOSE_BECAUSE[decision.close_because] ?? ""}`),
      streetByStreet(hand),
      decision.opponents.filter((each) => !each.to_act).map(readOf),
      hint(
        `${BASES[decision.basis] ?? ""}${shown ? ` Against the cards shown, it was ${percent(shown.equity, 1)}.` : ""}`,
      ),
      h(
        "div",
        { class: "tools" },
        button("Open in Delta odds", () => openRequest(decision.request.body)),
        solving && button("Open in Solver", () => openSolve(solving.body, classOf(ownCards(hand)))),
      ),
    ),
  );
}

function byStreet(summary) {
  const total = (street, field) => summary.reduce((sum, { decisions }) => sum + decisions.by_street[street][field], 0);
  const row = (street) => [
    words(street),
    ...["count", "bad_calls", "bad_folds"].map((field) => whole(total(street, field))),
    decimal(total(street, "cost_bb"), 1),
  ];
  return table(
    "Mistakes by street",
    ["Street", "Decisions", "Bad calls", "Bad folds", "Cost, bb"],
    Object.keys(BOARD_CARDS).map(row),
  );
}

export function renderMistakes({ hands, summary }) {
  const all = hands.flatMap((hand) => hand.decisions.map((decision) => ({ hand, decision })));
  const [count, ungraded] = ["count", "ungraded"].map((name) =>
    summary.reduce((sum, { decisions }) => sum + decisions[name], 0),
  );
  if (!count) {
    const hasCards = hands.some((hand) => hand.player !== null && ownCards(hand));
    return [
      hint(
        hasCards
          ? "In the hands that show this player's cards, they faced no bet after the flop and no all-in."
          : "These hands do not show this player's cards, so no decision can be judged.",
      ),
    ];
  }
  all.sort((one, other) => other.decision.cost_bb - one.decision.cost_bb);
  const mistakes = all.filter(({ decision }) => decision.grade === "mistake");
  const close = all.filter(({ decision }) => decision.grade === "close" && decision.cost > 0);
  const cost = mistakes.reduce((sum, { decision }) => sum + decision.cost_bb, 0);
  const list = (some) => h("ol", { class: "decisions" }, some.slice(0, MOST_LISTED).map(item));
  return [
    paragraph(
      h(
        "b",
        {},
        ungraded === count
          ? `None of ${counted(count, "decision")} could be graded`
          : `${counted(mistakes.length, "mistake")} in ${counted(count - ungraded, "graded decision")}`,
      ),
      mistakes.length ? `, at a cost of about ${decimal(cost, 1)} big blinds.` : ".",
      ungraded > 0 && ungraded < count && ` ${whole(ungraded)} more had no grade.`,
      ungraded > 0 && " Raises are never graded. Outside no-limit and pot-limit hold'em, only a hopeless call is.",
    ),
    mistakes.length > 0 && list(mistakes.slice(0, SHOWN_AT_FIRST)),
    mistakes.length > SHOWN_AT_FIRST &&
      keptSection("smaller mistakes", "The smaller mistakes", list(mistakes.slice(SHOWN_AT_FIRST))),
    close.length > 0 &&
      keptSection("close decisions", `${counted(close.length, "close decision")} that cost a little`, list(close)),
    byStreet(summary),
    hint(
      "Each call and fold is judged on what the player could see. The opponents' ranges are estimates, so the costs are too. A cost gives the choice the benefit of the doubt, and can be less than the value shown.",
    ),
  ];
}
