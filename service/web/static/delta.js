// Delta odds: the ledger, the payoff and the two charts.

import { Calculator } from "./calculator.js";
import { badge, decimal, element, figures, heading, hint, percent, table, toOne, warnings, words } from "./view.js";

const TONES = { direct_odds: "good", nothing_to_call: "neutral" };

const LEDGER_ROWS = [
  ["To call", (street) => `${decimal(street.to_call)}${street.all_in ? " (all-in)" : ""}`],
  ["Chance to hit", (street) => percent(street.probability)],
  ["Odds against", (street) => toOne(street.odds)],
  ["Pot odds", (street) => toOne(street.pot_odds)],
  ["Delta odds", (street) => decimal(street.delta_odds)],
  ["Debt", (street) => element("strong", {}, decimal(street.debt))],
  ["Loss", (street) => decimal(street.loss)],
  ["Largest bet with no debt", (street) => (street.max_direct_bet === null ? "any" : decimal(street.max_direct_bet))],
  ["Verdict", (street) => badge(words(street.verdict), TONES[street.verdict] ?? "bad")],
];

function describePayoff({ debt, profitable_bets: intervals, best_bet: best }) {
  if (!debt) return "There is no debt to pay off: the pot already pays for the draw.";
  if (!intervals) return `A hit must win ${decimal(debt)} more to break even. Add a call curve to see which bets can.`;
  if (!intervals.length) return `Against this call curve no bet repays the debt. The best leaves ${decimal(best.remaining_debt)} owing.`;
  const spans = intervals.map(({ from_bet: from, to_bet: to }) => `from ${decimal(from)} to ${decimal(to)}`);
  return `Once the draw hits, bets ${spans.join(" and ")} win back more than the debt of ${decimal(debt)}.`;
}

function describeBet({ bet, possible, required_call_probability: required, call_probability: called }) {
  if (!possible) return `A bet of ${decimal(bet)} cannot repay it, even if it is always called.`;
  const byCurve = called === null ? "" : ` The curve gives it ${percent(called, 1)}.`;
  return `A bet of ${decimal(bet)} must be called ${percent(required ?? 0, 1)} of the time.${byCurve}`;
}

function renderLedger(reply) {
  const { streets, payoff } = reply;
  return [
    heading("The ledger"),
    figures([
      ["Total debt", decimal(reply.total_debt)],
      ["Total loss", decimal(reply.total_loss)],
      ["Final pot", decimal(reply.final_pot)],
      ["Best bet", decimal(payoff?.best_bet?.bet ?? null)],
    ]),
    element("p", {}, payoff ? describePayoff(payoff) : "A call was drawing dead, so no bet can repay it."),
    payoff?.at_bet && element("p", {}, describeBet(payoff.at_bet)),
    table(
      "The ledger",
      ["Street", ...streets.map(({ street }) => words(street))],
      LEDGER_ROWS.map(([name, cell]) => [name, ...streets.map(cell)]),
    ),
    hint("Debt is what a hit must still win to justify the call. Loss is what the call costs on average if it wins nothing more."),
    warnings(reply),
  ];
}

function renderChart(description) {
  return (svg) => {
    const image = element("img", { src: URL.createObjectURL(svg), alt: description });
    image.addEventListener("load", () => URL.revokeObjectURL(image.src));
    return [image];
  };
}

async function answer(body, calculator) {
  const reply = await calculator.show("ledger", "/v1/delta-odds", body, renderLedger);
  const payoff = reply?.payoff;
  const hasBets = payoff && reply.stack_left !== 0;
  const charts = [
    ["break-even", hasBets && (payoff.debt || payoff.best_bet), "How often each bet must be called to repay the debt"],
    ["debt", hasBets && payoff.best_bet, "The debt that each bet leaves"],
  ];
  // One after the other, since the service draws one chart at a time.
  for (const [name, canDraw, description] of charts) {
    if (!canDraw) calculator.note(`${name}-chart`);
    else await calculator.show(`${name}-chart`, `/v1/delta-odds/charts/${name}`, body, renderChart(description));
  }
}

const rows = (list, entries) =>
  entries.flatMap((entry, index) => Object.entries(entry).map(([name, value]) => [`${list}/${index}/${name}`, value]));

export const deltaCalculator = new Calculator("line", answer, Object.fromEntries([
  ...rows("streets", [{ street: "flop", bet: "5.50", outs: "9" }, { street: "turn", bet: "14", outs: "9" }]),
  ...rows("call_curve", [
    { bet: "0", probability: "1" },
    { bet: "40", probability: "0.94" },
    { bet: "70", probability: "0.48" },
    { bet: "103.09", probability: "0.1" },
  ]),
]));
