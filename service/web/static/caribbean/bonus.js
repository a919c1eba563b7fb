// Caribbean Stud's bonus bet.

import { formCard, line } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { amount, choice, Form, filled, flag, share } from "../lib/form.js";
import { card, figures, heading, hint, percent, results, table, whole, words } from "../lib/view.js";
import { CATEGORIES } from "./caribbean-view.js";

const namesOf = (category) => ["", "/jackpot_share", "/maximum"].map((part) => `payouts/${category}${part}`);

function prizeFields(category) {
  const named = (field) => ({ ...field, fullLabel: `${words(category)}, ${field.label.toLowerCase()}` });
  const fields = [amount("Prize"), share("Jackpot share"), amount("At most")];
  return namesOf(category).map((name, index) => [name, named(fields[index])]);
}

const form = new Form(
  "bonus",
  {
    jackpot: amount("Jackpot", { isRequired: true }),
    stake: amount("Stake", { isRequired: true, isPositive: true }),
    cards: choice("Cards", { "": "Five", 6: "Six" }),
    ...Object.fromEntries(CATEGORIES.flatMap(prizeFields)),
    stake_returned: flag("A winner keeps the stake"),
  },
  {
    jackpot: "200,000",
    stake: "1",
    "payouts/royal_flush/jackpot_share": "100",
    "payouts/straight_flush/jackpot_share": "10",
    "payouts/four_of_a_kind": "500",
    "payouts/full_house": "100",
    "payouts/flush": "50",
  },
);

// To 1, from a royal flush down to three of a kind.
const SIX_CARD_ODDS = [1000, 200, 100, 20, 15, 10, 7];

/** Five-card prizes would make a six-card bet look like a gift, so each comes with its usual table. */
function chooseCards(cards) {
  const { jackpot } = form.values;
  const prizes = SIX_CARD_ODDS.map((odds, place) => [`payouts/${CATEGORIES[place]}`, odds]);
  const isUsual = (usual) =>
    JSON.stringify({ ...form.values, jackpot: "" }) === JSON.stringify({ ...usual, jackpot: "" });
  const six = filled(form.fields, { stake: 1, cards: 6, stake_returned: true, ...Object.fromEntries(prizes) });
  const isUntouched = isUsual(cards ? form.example : six);
  form.fill(isUntouched ? { ...(cards ? six : form.example), jackpot } : { ...form.values, cards });
}

function prizeFor(category, read) {
  const [fixed, jackpotShare, maximum] = namesOf(category).map((name) => read[name]);
  const cap = namesOf(category)[2];
  if (jackpotShare === undefined)
    return maximum === undefined ? fixed : form.refuse(cap, "Only a share of the jackpot can be capped.");
  return {
    jackpot_share: jackpotShare,
    minimum: fixed,
    maximum: maximum < fixed ? form.refuse(cap, "Must be at least the prize.") : maximum,
  };
}

function renderBonus(reply) {
  const row = ([name, { ways, odds_against: odds, payout, expected_return: part }]) => [
    words(name),
    whole(ways),
    whole(odds + 1),
    payout.toLocaleString("en"),
    percent(part),
  ];
  return [
    figures([
      ["Return to player", percent(reply.return_to_player)],
      ["House edge", percent(reply.house_edge)],
      ["Chance of a prize", percent(reply.hit_frequency, 3)],
      ["Break-even jackpot", reply.break_even_jackpot === null ? "None" : whole(reply.break_even_jackpot)],
    ]),
    table("Prizes", ["Hand", "Ways", "One in", "Pays", "Return"], Object.entries(reply.rows).map(row)),
  ];
}

export function bonusPart() {
  const read = form.read();
  const prizes = CATEGORIES.map((category) => [category, prizeFor(category, read)]).filter(
    ([, prize]) => prize !== undefined,
  );
  const body = {
    jackpot: read.jackpot,
    stake: read.stake,
    cards: read.cards && Number(read.cards),
    stake_returned: read.stake_returned,
    payouts: Object.fromEntries(CATEGORIES.map((category) => [category, 0]).concat(prizes)), // a blank pays nothing
  };
  const answer = prizes.length
    ? form.ask("bonus-return", "/v1/caribbean/bonus-bet", body)
    : { name: "bonus-return", note: "Give at least one prize." };
  const prizeRow = (category) =>
    h("div", { class: "prize" }, h("span", {}, words(category)), line(form, namesOf(category)));
  return [
    formCard(
      form,
      heading("The bonus bet"),
      line(form, ["jackpot", "stake", ["cards", { size: "plain", onchange: chooseCards }]]),
      h("div", { class: "prizes" }, CATEGORIES.map(prizeRow)),
      hint("With a share of the jackpot, the prize is the least that is paid."),
      line(form, ["stake_returned"]),
    ),
    results(form, card("The bonus bet's return", answer, renderBonus)),
  ];
}
