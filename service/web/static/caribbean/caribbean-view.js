// Caribbean Stud's answers: call or fold, the edge, and the strategy chart.

import { h } from "../lib/dom.js";
import { cardsIn, RANKS, ranksIn } from "../lib/typing.js";
import {
  badge,
  cards,
  chanceBars,
  counted,
  decimal,
  figures,
  hint,
  paragraph,
  percent,
  section,
  table,
  whole,
  words,
} from "../lib/view.js";

export const CATEGORIES = [
  "royal_flush",
  "straight_flush",
  "four_of_a_kind",
  "full_house",
  "flush",
  "straight",
  "three_of_a_kind",
  "two_pair",
  "pair",
  "high_card",
];

const MARKS = { call: "C", fold: "·", depends_on_suits: "S" };
const ROWS_IN_A_BLOCK = 41;

const shownOf = (text) => cardsIn(text) ?? ranksIn(text) ?? [];

export function renderDecision(reply, body) {
  const { by_suits: spread, by_upcard: upcards } = reply;
  const folds = upcards?.filter(({ action }) => action === "fold").map(({ upcard }) => upcard) ?? [];
  const dealers = [...shownOf(body.upcard), ...shownOf(body.exposed)];
  const depends =
    (folds.length > 0 && folds.length < upcards.length && "the upcard") || (spread?.action_depends_on_suits && "suits");
  const example = ({ hand, upcard }) => [cards(hand), upcard && [" against ", cards([upcard])]];
  return [
    h(
      "div",
      { class: "verdict" },
      depends
        ? badge(`Depends on ${depends}`, "neutral")
        : badge(words(reply.action), reply.action === "fold" ? "bad" : "good"),
      cards(shownOf(body.hand)),
      dealers.length > 0 && h("span", {}, "against ", cards(dealers)),
    ),
    reply.exchange && paragraph("Give up ", cards([reply.exchange]), " for a new card."),
    depends === "the upcard" &&
      paragraph(
        "Fold against ",
        cards(folds),
        ` and call against the rest${spread ? ", on average over the suits" : ""}.`,
      ),
    depends === "suits" && [
      paragraph("Call with suits like ", example(spread.best)),
      paragraph("Fold with suits like ", example(spread.worst)),
      hint("Give the suits for a verdict."),
    ],
    reply.by_strategy &&
      paragraph(
        `Your strategy says: ${reply.by_strategy.rule} `,
        reply.by_strategy.cost > 0
          ? `Here that costs ${decimal(reply.by_strategy.cost, 4)}.`
          : "Here that is the best play.",
      ),
    figures([
      [depends ? "Calling, on average" : "Calling is worth", decimal(reply.call_ev, 4)],
      reply.exchanges && ["The best exchange is worth", decimal(Math.max(...reply.exchanges.map(({ ev }) => ev)), 4)],
      ["Folding is worth", decimal(reply.fold_ev, 4)],
      ["Your hand", words(reply.category)],
      ["Dealer hands counted", whole(reply.dealer_hands)],
    ]),
    reply.exchanges && [
      table(
        "Exchanges",
        ["Give up", "Worth, after the fee"],
        reply.exchanges.map(({ card, ev }) => [cards([card]), decimal(ev, 4)]),
      ),
      hint("If you call with the hand as dealt:"),
    ],
    chanceBars(reply.outcomes),
    spread && hint(`Suits move the call from ${decimal(spread.min_ev, 4)} to ${decimal(spread.max_ev, 4)}.`),
    upcards && !depends && hint(`${words(reply.action)} against every upcard.`),
  ];
}

export const renderEdge = (reply) => [
  figures([
    [reply.house_edge < 0 ? "Your edge" : "House edge", percent(Math.abs(reply.house_edge), reply.std_error ? 2 : 4)],
    ["Element of risk", percent(reply.element_of_risk, reply.std_error ? 2 : 4)],
    ["Hands called", percent(reply.call_rate)],
    reply.std_error
      ? ["Hands exchanged", percent(reply.exchange_rate, 1)]
      : ["Cost of this strategy", percent(reply.cost, 4)],
  ]),
  hint(
    `${reply.std_error ? `An estimate, with a standard error of ${percent(reply.std_error)}` : `Exact over all ${whole(reply.deals)} deals`}. The edge is per ante; the element of risk is per unit staked.`,
  ),
];

export const renderSight = (reply, body) => [
  figures([
    [reply.house_edge < 0 ? "Your edge" : "House edge", percent(Math.abs(reply.house_edge))],
    ["Gain from seeing", percent(reply.gain)],
  ]),
  hint(
    `With ${counted(body.dealer_cards_seen, "dealer card")} and ${counted(body.other_hands_seen, "other hand")} seen on every deal, and perfect play. ` +
      `Sampled, with a standard error of ${percent(reply.std_error)}.`,
  ),
];

export function renderChart({ upcards, rows, exceptions }, { hand, upcard }) {
  const held = shownOf(hand);
  const isFlush = held[0]?.length > 1 && held.every((card) => card[1] === held[0][1]);
  const own = isFlush
    ? ""
    : held
        .map(([rank]) => rank)
        .sort((first, second) => RANKS.indexOf(first) - RANKS.indexOf(second))
        .join("");
  const facing = shownOf(upcard)[0]?.[0];
  const cell = (isOwn) => (action, place) =>
    h(
      "td",
      { class: action, title: words(action), "aria-current": (isOwn && upcards[place] === facing) || null },
      MARKS[action],
    );
  const row = (each) =>
    h(
      "tr",
      { "aria-current": each.hand === own || null },
      h("th", { scope: "row" }, each.hand),
      each.actions.map(cell(each.hand === own)),
    );
  const block = (some) =>
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          ["Hand", ...upcards].map((name) => h("th", { scope: "col" }, name)),
        ),
      ),
      h("tbody", {}, some.map(row)),
    );
  const blocks = Array.from({ length: Math.ceil(rows.length / ROWS_IN_A_BLOCK) }, (_, index) =>
    rows.slice(index * ROWS_IN_A_BLOCK, (index + 1) * ROWS_IN_A_BLOCK),
  );
  const usually = exceptions.length ? "With the exceptions below, call" : "Call";
  return [
    null,
    hint(
      `${usually} with a pair or better and fold below ace-king. With ace-king, find the upcard: C is call, a dot is fold, and S depends on the suits. Your hand is outlined.`,
    ),
    h("div", { class: "strategy" }, blocks.map(block)),
    exceptions.length > 0 &&
      section(`${counted(exceptions.length, "exception")} under these rules`, exceptionsByHand(exceptions)),
  ];
}

function exceptionsByHand(exceptions) {
  const byHand = new Map();
  for (const { hand, upcard, action } of exceptions) {
    if (!byHand.has(hand)) byHand.set(hand, { call: [], fold: [], depends_on_suits: [] });
    byHand.get(hand)[action].push(upcard);
  }
  const rows = [...byHand].map(([hand, upcards]) => [hand, ...Object.values(upcards).map((ranks) => ranks.join(" "))]);
  return table("Exceptions", ["Hand", "Call against", "Fold against", "Depends on suits"], rows);
}
