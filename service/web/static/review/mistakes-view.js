// A review's plays: the costliest first, each opening to its line, its options and the read.

import { equityInWords } from "../delta/advice-view.js";
import { openRequest } from "../delta/delta.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { bestOption, gradeBadge, nameOfPlay, optionsTable, takenOption } from "../lib/play-view.js";
import {
  bars,
  cards,
  counted,
  decimal,
  hint,
  isUnfolded,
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

function readOf({ name, made, range }) {
  if (!made) return paragraph(`${name} was read for: `, h("code", { class: "range" }, range));
  const held = Object.entries(made).filter(([, share]) => share >= SMALLEST_SHARE_SHOWN);
  return [paragraph(`${name} was read for:`), bars(held.reverse().map(([label, share]) => [words(label), share]))];
}

export const idOfPlay = ({ hand, play }) => `play-${hand.id}-${hand.plays.indexOf(play)}`;

export function playInWords({ hand, play }) {
  const where =
    play.street === "preflop" ? " before the flop" : [" on ", cards(hand.board.slice(0, BOARD_CARDS[play.street]))];
  const [did, better] = [play, bestOption(play)].map((each) => nameOfPlay(each).toLowerCase());
  return [cards(ownCards(hand)), where, `: ${did}, where ${better} is better.`];
}

/** The cost of a call or a fold can be less than the gap between its options, and this says why. */
function costInWords(play) {
  const gap = bestOption(play).ev - takenOption(play).ev;
  const doubt = `By these values it gives up ${decimal(gap)}. The read may be off, so only ${decimal(play.cost)} is counted.`;
  return [gap - play.cost >= 0.005 && doubt, CLOSE_BECAUSE[play.close_because]].filter(Boolean).join(" ");
}

function theRead(decision) {
  const shown = decision.shown ? ` Against the cards shown, it was ${percent(decision.shown.equity, 1)}.` : "";
  return [
    paragraph(
      `${decimal(decision.to_call)} to call, for a pot of ${decimal(decision.pot)}. `,
      equityInWords(decision, `${decision.player} has`),
    ),
    decision.opponents.filter((each) => !each.to_act).map(readOf),
    hint(`${BASES[decision.basis] ?? ""}${shown}`),
  ];
}

function details({ hand, play }, id) {
  const decision = hand.decisions.find((each) =>
    ["street", "action", "pot"].every((name) => each[name] === play[name]),
  );
  const solving = play.solver_request ?? decision?.solver_request;
  return [
    paragraph(play.line ? `In big blinds: ${play.line}.` : "Nobody has raised or called yet."),
    optionsTable(play, `The options in hand ${hand.id}, action ${hand.plays.indexOf(play) + 1}`),
    paragraph(costInWords(play)),
    decision && theRead(decision),
    hint(tableInWords(hand)),
    h(
      "div",
      { class: "tools" },
      decision?.request &&
        button("Open in Delta odds", () => openRequest(decision.request.body), { id: `${id}-delta` }),
      solving && button("Open in Solver", () => openSolve(solving.body, ownCards(hand)), { id: `${id}-solver` }),
    ),
  ];
}

function item(each) {
  const id = idOfPlay(each);
  const summary = [
    gradeBadge(each.play),
    " ",
    playInWords(each),
    h("b", {}, ` Cost ${decimal(each.play.cost_bb, 1)} bb.`),
  ];
  return h("li", { id }, keptSection(id, summary, isUnfolded(id) && details(each, id)));
}

function byStreet(summary) {
  const total = (street, field) => summary.reduce((sum, { plays }) => sum + plays.by_street[street][field], 0);
  const row = (street) => [
    words(street),
    whole(total(street, "count") - total(street, "ungraded")),
    whole(total(street, "mistakes")),
    decimal(total(street, "cost_bb"), 1),
  ];
  return table("Mistakes by street", ["Street", "Priced", "Mistakes", "Cost, bb"], Object.keys(BOARD_CARDS).map(row));
}

const graded = (hands, grade) =>
  hands
    .flatMap((hand) =>
      hand.plays.filter((play) => play.grade === grade && play.cost > 0).map((play) => ({ hand, play })),
    )
    .sort((one, other) => other.play.cost_bb - one.play.cost_bb);

/** The dearest first, each as {hand, play}. */
export const mistakesIn = (hands) => graded(hands, "mistake");

export function renderMistakes({ hands, summary }) {
  if (!hands.some((hand) => hand.player !== null && ownCards(hand)))
    return [hint("These hands do not show this player's cards, so no action can be judged.")];
  const [mistakes, close] = [mistakesIn(hands), graded(hands, "close")];
  const list = (some) => h("ol", { class: "decisions" }, some.slice(0, MOST_LISTED).map(item));
  return [
    paragraph(mistakes.length ? "The dearest first." : "There is none."),
    mistakes.length > 0 && list(mistakes.slice(0, SHOWN_AT_FIRST)),
    mistakes.length > SHOWN_AT_FIRST &&
      keptSection("smaller mistakes", "The smaller mistakes", list(mistakes.slice(SHOWN_AT_FIRST))),
    close.length > 0 &&
      keptSection("close plays", `${counted(close.length, "close play")} that cost a little`, list(close)),
    byStreet(summary),
    hint(
      "Each action is judged on what the player could see. The opponents' ranges are estimates, so the costs are too.",
    ),
  ];
}
