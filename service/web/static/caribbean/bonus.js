// Caribbean Stud's bonus bet.

import { formCard, line } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { amount, choice, Form, flag, share } from "../lib/form.js";
import { asPercent } from "../lib/typing.js";
import { card, figures, heading, hint, percent, results, table, whole, words } from "../lib/view.js";
import { CATEGORIES } from "./caribbean-view.js";

const namesOf = (category) => ["", "/jackpot_share", "/maximum"].map((part) => `payouts/${category}${part}`);

function prizeFields(category) {
  const named = (field) => ({ ...field, fullLabel: `${words(category)}, ${field.label.toLowerCase()}` });
  const fields = [amount("Prize"), share("Jackpot share"), amount("At most")];
  return namesOf(category).map((name, index) => [name, named(fields[index])]);
}

const PRIZES = CATEGORIES.flatMap(namesOf);

const form = new Form(
  "bonus",
  {
    jackpot: amount("Jackpot"),
    stake: amount("Stake", { placeholder: "1", isPositive: true }),
    cards: choice("Cards", { "": "Five", 6: "Six" }),
    prizes: choice("Prizes", { "": "The usual", own: "Your own" }),
    ...Object.fromEntries(CATEGORIES.flatMap(prizeFields)),
    stake_returned: flag("A winner keeps the stake"),
  },
  {},
);

/** The usual prizes are the service's, for this stake and these cards. Returns them as the fields' text. */
function usualValues(reply) {
  const texts = CATEGORIES.flatMap((category) => {
    const { payout, jackpot_share: share } = reply?.rows[category] ?? {};
    return share ? ["", asPercent(share), ""] : [String(payout ?? ""), "", ""];
  });
  return {
    ...Object.fromEntries(PRIZES.map((name, place) => [name, texts[place]])),
    stake_returned: reply?.stake_returned ? "true" : "",
  };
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

function askBonus(read) {
  const { jackpot, stake, stake_returned: isReturned } = read;
  const body = { jackpot, stake, cards: read.cards && Number(read.cards) };
  if (read.prizes) {
    const prizes = CATEGORIES.map((category) => [category, prizeFor(category, read) ?? 0]); // a blank pays nothing
    if (prizes.every(([, prize]) => prize === 0)) return { name: "bonus-return", note: "Give at least one prize." };
    Object.assign(body, { stake_returned: isReturned, payouts: Object.fromEntries(prizes) });
  }
  return form.ask("bonus-return", "/v1/caribbean/bonus-bet", body);
}

export function bonusPart() {
  const { values } = form;
  const answer = askBonus(form.read((name) => !values.prizes && PRIZES.includes(name)));
  const shown = values.prizes ? values : usualValues(answer.reply);
  // To change a usual prize makes the table the user's own.
  const adopt = (changes) => Object.assign(values, shown, { prizes: "own" }, changes);
  const choose = (prizes) =>
    prizes && PRIZES.every((name) => !values[name]) ? adopt() : Object.assign(values, { prizes });
  const prize = (name) => [name, { value: shown[name], onchange: (typed) => adopt({ [name]: typed }) }];
  const prizeRow = (category) =>
    h("div", { class: "prize" }, h("span", {}, words(category)), line(form, namesOf(category).map(prize)));
  const keepsStake = {
    checked: shown.stake_returned === "true",
    onchange: (typed) => adopt({ stake_returned: typed }),
  };
  return [
    formCard(
      form,
      heading("The bonus bet"),
      line(form, [["jackpot", { placeholder: answer.reply && whole(answer.reply.jackpot) }], "stake"]),
      line(form, ["cards", ["prizes", { onchange: choose }]]),
      h("div", { class: "prizes" }, CATEGORIES.map(prizeRow)),
      hint("With a share of the jackpot, the prize is the least that is paid."),
      line(form, [["stake_returned", keepsStake]]),
    ),
    results(form, card("The bonus bet's return", answer, renderBonus)),
  ];
}
