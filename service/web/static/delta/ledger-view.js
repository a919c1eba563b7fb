// A draw's ledger: what each call owes, and what repays it.

import { h } from "../lib/dom.js";
import {
  cards,
  decimal,
  figures,
  hint,
  paragraph,
  percent,
  section,
  short,
  table,
  toOne,
  verdictBadge,
  words,
} from "../lib/view.js";
import { goesToShowdown, isAhead } from "./advice-view.js";

// A row is left out when its field is null on every street.
const ROWS = [
  ["To call", "to_call", (value, street) => `${decimal(value)}${street.all_in ? " (all-in)" : ""}`],
  ["Outs", "outs", short],
  ["Chance to hit and hold", "probability", (value) => percent(value)],
  ["Chance needed", "required_equity", (value) => percent(value)],
  ["Chance to hit and lose", "hit_and_lose", (value) => percent(value), (value) => value > 0],
  ["Odds against", "odds", toOne],
  ["Pot odds", "pot_odds", toOne],
  ["Delta odds", "delta_odds", (value) => decimal(value)],
  ["Debt", "debt", (value) => h("strong", {}, decimal(value))],
  ["Loss", "loss", (value) => decimal(value)],
  ["Repaid later", "repaid", (value) => decimal(value)],
  ["Largest bet with no debt", "max_direct_bet", (value) => (value === null ? "any" : decimal(value)), () => true],
];

// For a call that has no advice.
const MEANINGS = {
  direct_odds: ({ debt }) =>
    `The pot alone pays for this call${debt > 0 ? ", though the rounded odds show a debt" : ""}.`,
  needs_implied_odds: ({ debt }) => (debt > 0 ? `A hit must win ${decimal(debt)} more to pay for this call.` : ""),
  all_in_odds: () => "The call is right even if the rest of the stacks go in.",
  needs_free_card: () => "Later bets cannot repay this call, but it pays if it is checked down.",
  cannot_repay: (street) =>
    goesToShowdown(street)
      ? `This call loses ${decimal(street.loss)} on average.`
      : "What is left to bet cannot repay this call.",
  drawing_dead: () => "The hand cannot win.",
};

/** With cards, a ledger is only for a call that is made for a card to come. */
export function drawsIn({ streets }, body) {
  const isDraw = (street) => street.debt !== null && !isAhead(street) && !goesToShowdown(street);
  return streets.filter((street) => street.to_call > 0 && (!body.hand || isDraw(street)));
}

function whatItOwes(street) {
  const { advice, debt, loss, repaid, verdict } = street;
  const rounding =
    loss > 0 &&
    debt !== null &&
    debt <= 0 &&
    ` Rounded, the odds look fair. Exactly, they fall ${decimal(loss)} short.`;
  if (!advice) return [verdictBadge(verdict), " ", MEANINGS[verdict]?.(street), rounding];
  if (goesToShowdown(street)) return "No bet follows, so this call stands or falls by its equity.";
  if (loss <= 0) return advice === "call" ? MEANINGS.direct_odds(street) : "The next card alone leaves no debt.";
  const owes =
    rounding || `The call pays ${decimal(loss)} more than its odds are worth: a debt of ${decimal(debt)} for each hit.`;
  if (repaid === null) return owes;
  return `${owes} Later cards and bets bring back about ${decimal(repaid)}, which ${advice === "call" ? "covers it" : "is not enough"}.`;
}

export function renderLedger(reply, body) {
  const streets = drawsIn(reply, body);
  const shown = ROWS.filter(([, name, , matters = (value) => value !== null]) =>
    streets.some((street) => matters(street[name])),
  );
  const total = (name) =>
    streets.length === reply.streets.length
      ? reply[`total_${name}`]
      : streets.reduce((sum, each) => sum + each[name], 0);
  return [
    streets.map((street) => paragraph(h("b", {}, `${words(street.street)} `), whatItOwes(street))),
    figures([
      ["Total debt", decimal(total("debt"))],
      ["Total loss", decimal(total("loss"))],
      ["Final pot", decimal(reply.final_pot)],
    ]),
    streets.map(
      ({ street, out_cards: outs }) => outs && paragraph(`Outs on the ${street}: `, outs.length ? cards(outs) : "none"),
    ),
    section(
      "The ledger, line by line",
      table(
        "The ledger",
        ["Street", ...streets.map(({ street }) => words(street))],
        shown.map(([label, name, cell]) => [label, ...streets.map((street) => cell(street[name], street))]),
      ),
      hint(
        "Debt is what a hit must still win to justify the call. Loss is what the call costs on average if it wins nothing more. Below 0, each is a surplus.",
      ),
    ),
    reply.method === "sampled" &&
      hint(
        `Sampled, with a standard error of up to ${percent(Math.max(...streets.map((street) => street.std_error)), 3)}.`,
      ),
  ];
}
