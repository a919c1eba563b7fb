// A draw's ledger: what each call owes, and what repays it.

import { h } from "../lib/dom.js";
import { decimal, figures, hint, paragraph, percent, short, table, toOne, verdictBadge, words } from "../lib/view.js";
import { goesToShowdown } from "./advice-view.js";

// A row is left out when its field is null on every street.
const ROWS = [
  ["To call", "to_call", (value, street) => `${decimal(value)}${street.all_in ? " (all-in)" : ""}`],
  ["Outs", "outs", short],
  ["Chance to hit", "probability", (value) => percent(value)],
  ["Chance needed", "required_equity", (value) => percent(value)],
  ["Odds against", "odds", toOne],
  ["Pot odds", "pot_odds", toOne],
  ["Delta odds", "delta_odds", (value) => decimal(value)],
  ["Debt", "debt", (value) => h("strong", {}, decimal(value))],
  ["Loss", "loss", (value) => decimal(value)],
  ["Largest bet with no debt", "max_direct_bet", (value) => (value === null ? "any" : decimal(value)), () => true],
];

const MEANINGS = {
  direct_odds: ({ debt }) =>
    `The pot alone pays for this call${debt > 0 ? ", though the rounded odds show a debt" : ""}.`,
  needs_implied_odds: ({ debt }) => (debt > 0 ? `Each hit must bring ${decimal(debt)} to pay for this call.` : ""),
  all_in_odds: () => "The call is right even if the rest of the stacks go in.",
  needs_free_card: () => "Later bets cannot repay this call, but it pays if it is checked down.",
  cannot_repay: (street) =>
    goesToShowdown(street)
      ? `This call loses ${decimal(street.loss)} on average.`
      : "What is left to bet cannot repay this call.",
  drawing_dead: () => "The hand cannot win.",
};

function whatItOwes(street) {
  const { debt, loss, verdict } = street;
  const isHidden = loss > 0 && debt !== null && debt <= 0;
  const rounding = isHidden && ` Rounded, the odds look fair. Exactly, they fall ${decimal(loss)} short.`;
  return [verdictBadge(verdict), " ", MEANINGS[verdict]?.(street), rounding];
}

export function renderLedger({ streets, ...totals }) {
  const shown = ROWS.filter(([, name, , matters = (value) => value !== null]) =>
    streets.some((street) => matters(street[name])),
  );
  return [
    streets.map((street) => paragraph(h("b", {}, `${words(street.street)} `), whatItOwes(street))),
    figures([
      ["Total debt", decimal(totals.total_debt)],
      ["Total loss", decimal(totals.total_loss)],
      ["Final pot", decimal(totals.final_pot)],
    ]),
    table(
      "The ledger",
      ["Street", ...streets.map(({ street }) => words(street))],
      shown.map(([label, name, cell]) => [label, ...streets.map((street) => cell(street[name], street))]),
    ),
    hint(
      "Debt is what a hit must still win to justify the call. Loss is what the call costs on average if it wins nothing more. Below 0, each is a surplus.",
    ),
  ];
}
