// Caribbean Stud: the hand's and the table's form, and its questions. `caribbean-view.js` shows the answers.

import { formCard, line, namedFormCard, revealWhenReady } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { amount, choice, Form, text } from "../lib/form.js";
import { HAND_SIZE, picker } from "../lib/picker.js";
import { openSpot } from "../lib/state.js";
import { cardsIn, ranksIn } from "../lib/typing.js";
import { card, heading, hint, results, words } from "../lib/view.js";
import { bonusPart } from "./bonus.js";
import { CATEGORIES, renderChart, renderDecision, renderEdge, renderSight } from "./caribbean-view.js";
import { holdemPart } from "./holdem.js";

const PATH = "/v1/caribbean";
const ODDS = CATEGORIES.map((category) => `paytable/${category}`);
const STRATEGIES = {
  "": "Optimal",
  three_rules: "Three rules",
  akj83: "AKJ83 or better",
  match_upcard: "Pair, or AK with a match",
  any_pair: "Any pair",
  ace_king: "Ace-king or better",
  always: "Always call",
};
const counts = (usual, ...others) => ({ "": usual, ...Object.fromEntries(others.map((count) => [count, count])) });

const form = new Form(
  "table",
  {
    game: choice("Game", { "": "Caribbean Stud", oasis: "Oasis Poker", holdem: "Caribbean Hold'em" }),
    exchange_fee: amount("Fee, in antes", { placeholder: "1" }),
    hand: text("Your hand", { placeholder: "such as AKJ83" }),
    upcard: text("Upcard", { placeholder: "optional" }),
    exposed: text("More dealer cards", { placeholder: "optional" }),
    dead: text("Other players' cards", { placeholder: "optional" }),
    paytable: choice("Pay table", {
      us: "US",
      canberra: "Canberra",
      evolution: "Evolution",
      microgaming: "Microgaming",
      own: "Your own",
    }),
    ...Object.fromEntries(
      CATEGORIES.map((category, index) => [ODDS[index], amount(words(category), { isRequired: true })]),
    ),
    ante: amount("Ante", { placeholder: "1", isPositive: true }),
    max_payout: amount("Payout cap", { placeholder: "none" }),
    strategy: choice("Strategy", STRATEGIES),
    dealer_cards_seen: choice("Dealer cards seen", counts("1", "2", "3", "4", "5")),
    other_hands_seen: choice("Other hands seen", counts("0", "1", "2", "3", "4", "5", "6")),
  },
  {},
  { settings: ["paytable", "ante", "max_payout", "strategy"] },
);

/** The hand is shown at the usual table. An own pay table is kept, to be chosen again. */
export function openHand({ hand, upcard, ante }) {
  const ownOdds = Object.fromEntries(ODDS.map((name) => [name, form.values[name]]));
  revealWhenReady(form.id);
  openSpot("caribbean", () => form.fill({ ...ownOdds, hand, upcard, ante }));
}

function askDecision({ hand, upcard, exposed, dead, strategy }, rules) {
  const missing = HAND_SIZE - (cardsIn(hand)?.length ?? HAND_SIZE);
  if (missing > 0)
    return {
      name: "decision",
      note: missing === HAND_SIZE ? "Pick or type your five cards." : `Pick ${missing} more for your hand.`,
    };
  if (rules.exchange_fee !== undefined && (!upcard || ranksIn(hand)))
    return { name: "decision", note: "To value an exchange, give your cards with their suits, and the upcard." };
  return form.ask("decision", `${PATH}/call-ev`, {
    hand,
    upcard,
    exposed,
    dead,
    strategy: upcard && strategy,
    ...rules,
  });
}

function askSight({ dealer_cards_seen: dealer, other_hands_seen: others }, rules, after) {
  if (!dealer && !others)
    return { name: "sight", note: "Change the dealer cards or other hands seen, to find what they are worth." };
  return form.ask(
    "sight",
    `${PATH}/information`,
    { dealer_cards_seen: Number(dealer ?? 1), other_hands_seen: Number(others ?? 0), ...rules },
    { after },
  );
}

/** A named table's odds are shown as they are. To change one makes the table the user's own,
 * which is kept while they look at others. */
function payTableFields(named) {
  const { values } = form;
  const shown = (index) =>
    values.paytable === "own" ? values[ODDS[index]] : String(named?.[values.paytable][CATEGORIES[index]] ?? "");
  const adopt = () =>
    Object.assign(values, Object.fromEntries(ODDS.map((name, index) => [name, shown(index)])), { paytable: "own" });
  const choose = (name) =>
    name === "own" && ODDS.every((each) => !values[each]) ? adopt() : Object.assign(values, { paytable: name });
  return [
    line(form, [["paytable", { onchange: choose }], "ante", "max_payout"]),
    h(
      "div",
      { class: "odds" },
      line(
        form,
        ODDS.map((name, index) => [
          name,
          { value: shown(index), onchange: (typed) => Object.assign(adopt(), { [name]: typed }) },
        ]),
      ),
    ),
    hint("Each is what the call bet wins, to 1."),
  ];
}

function reveals(name) {
  function onchange(count) {
    form.values[name] = count;
    revealWhenReady("seen");
  }
  return [name, { onchange }];
}

export function caribbeanPart() {
  if (form.values.game === "holdem") return holdemPart(line(form, ["game"]));
  const isOasis = form.values.game === "oasis";
  const isOwn = form.values.paytable === "own";
  const read = form.read((name) => (!isOwn && ODDS.includes(name)) || name === (isOasis ? "strategy" : "exchange_fee"));
  const paytable = isOwn
    ? Object.fromEntries(CATEGORIES.map((category, index) => [category, read[ODDS[index]]]))
    : read.paytable;
  const rules = { paytable, ante: read.ante, max_payout: read.max_payout };
  const played = { ...rules, exchange_fee: isOasis ? (read.exchange_fee ?? 1) : undefined };
  const named = form.ask("paytables", `${PATH}/paytables`);
  const decision = askDecision(read, played);
  const edge = form.ask("house-edge", `${PATH}/game`, { ...played, strategy: read.strategy });
  const sight = !isOasis && askSight(read, rules, edge);
  const chart = !isOasis && form.ask("strategy-chart", `${PATH}/chart`, rules);
  const bonus = bonusPart();
  return [
    formCard(
      form,
      heading("The hand"),
      line(form, ["game", isOasis && "exchange_fee"]),
      picker(form),
      line(form, [["hand", { size: "wide" }], "upcard"]),
      line(form, [
        ["exposed", { size: "wide" }],
        ["dead", { size: "wide" }],
      ]),
    ),
    results(form, card(isOasis ? "Exchange, call or fold" : "Call or fold", decision, renderDecision)),
    namedFormCard(
      "rules",
      form,
      heading("The table"),
      payTableFields(named.reply?.paytables),
      !isOasis && line(form, ["strategy"]),
    ),
    results({ id: "rules" }, card("The whole game", edge, renderEdge)),
    sight && [
      namedFormCard(
        "seen",
        form,
        heading("Seen cards"),
        line(form, ["dealer_cards_seen", "other_hands_seen"].map(reveals)),
      ),
      results({ id: "seen" }, card("With seen cards", sight, renderSight)),
    ],
    bonus,
    h(
      "div",
      { class: "results across" },
      card("Strategy chart", chart, (reply) => renderChart(reply, read)),
    ),
  ];
}
