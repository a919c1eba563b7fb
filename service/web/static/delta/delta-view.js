// Delta odds' answers: the ledger of the debt, and what it means.

import { h } from "../lib/dom.js";
import {
  badge,
  cards,
  decimal,
  figures,
  hint,
  listed,
  paragraph,
  percent,
  short,
  table,
  toOne,
  verdictBadge,
  words,
} from "../lib/view.js";
import { isAhead } from "./advice-view.js";

// A row is left out when its field is null on every street.
const ROWS = [
  ["To call", "to_call", (value, street) => `${decimal(value)}${street.all_in ? " (all-in)" : ""}`],
  ["Outs", "outs", (value, street) => (isAhead(street) ? "ahead" : short(value))],
  ["Chance to hit and hold", "probability", (value) => percent(value)],
  ["Chance needed", "required_equity", (value) => percent(value)],
  ["Chance to hit and lose", "hit_and_lose", (value) => percent(value), (value) => value > 0],
  ["Equity, to the river", "equity", (value) => percent(value)],
  ["Odds against", "odds", toOne],
  ["Pot odds", "pot_odds", toOne],
  ["Delta odds", "delta_odds", (value) => decimal(value)],
  ["Debt", "debt", (value) => h("strong", {}, decimal(value))],
  ["Loss", "loss", (value) => decimal(value)],
  ["Value if you give up on a miss", "ev", (value) => decimal(value)],
  ["Value if it is checked down", "ev_checked_down", (value) => decimal(value)],
  ["Value if the betting goes on", "ev_played_out", (value) => decimal(value)],
  ["Value if the stacks go in", "ev_all_in", (value) => decimal(value)],
  [
    "Largest bet with no debt",
    "max_direct_bet",
    (value, street) => (value === null && street.verdict !== "made_hand" ? "any" : decimal(value)),
    () => true,
  ],
];

const MEANINGS = {
  nothing_to_call: () => "There is nothing to call.",
  direct_odds: ({ debt }) =>
    `The pot alone pays for this call${debt > 0 ? ", though the rounded odds show a debt" : ""}.`,
  needs_implied_odds: ({ debt, loss }) =>
    debt > 0
      ? `A hit must win ${decimal(debt)} more to pay for this call.`
      : `Rounded, the odds look fair. Exactly, the call loses ${decimal(loss)} unless a hit wins more.`,
  all_in_odds: () => "The call is right even if the rest of the stacks go in.",
  needs_free_card: () => "Later bets cannot repay this call, but it pays if it is checked down.",
  cannot_repay: ({ loss, all_in: isAllIn, street }) =>
    isAllIn || street === "river"
      ? `This call loses ${decimal(loss)} on average.`
      : "What is left to bet cannot repay this call.",
  drawing_dead: () => "The hand cannot win.",
  made_hand: () => "The hand is made, so it is no draw and runs up no debt.",
};

const isPastTheCurve = (bet, payoff) => bet > payoff.call_curve.at(-1).bet;

function describePayoff({ streets, payoff, stack_left: stackLeft }) {
  const last = streets.at(-1);
  if (stackLeft === 0) return "You are all-in, so no bet follows: the call stands or falls by its equity.";
  if (last.street === "river") return "No bet follows a call on the river.";
  if (!payoff)
    return streets.some(({ debt }) => debt === null)
      ? "A call had no card to hit, so no bet can repay it."
      : "A hit loses as often as it wins, so no bet can repay the debt.";
  const { debt, profitable_bets: intervals, best_bet: best } = payoff;
  if (!debt) {
    const owing = streets
      .filter((street) => street.debt > 0)
      .map((street) => `the ${street.street} call owes ${decimal(street.debt)}`);
    if (!owing.length && streets.some(({ loss }) => loss > 0)) return "Rounding hides the debt. Turn it off to see it.";
    if (!owing.length)
      return streets.every(({ verdict }) => verdict === "made_hand")
        ? ""
        : "There is no debt to pay off: the pot already pays for the call.";
    if (payoff.basis === "last_street") return `The last call has no debt, but ${listed(owing)}.`;
    return `On its own ${listed(owing)}. The line as a whole has no debt only because another street left a surplus.`;
  }
  if (stackLeft !== null && payoff.break_even_bet > stackLeft)
    return `One bet would have to be ${decimal(payoff.break_even_bet)} to repay the debt, and only ${decimal(stackLeft)} is left.`;
  if (!intervals) return `A hit must win ${decimal(debt)} more to break even. Add a call curve to see which bets can.`;
  if (!intervals.length)
    return `Against this call curve no bet repays the debt. The best leaves ${decimal(best.remaining_debt)} owing.`;
  const spans = intervals.map(
    ({ from_bet: from, to_bet: to }) =>
      `from ${decimal(from)} to ${decimal(to)}${isPastTheCurve(to, payoff) ? " (past the curve's end)" : ""}`,
  );
  return `Once the draw hits, bets ${listed(spans)} win back more than the debt of ${decimal(debt)}.`;
}

export function renderLedger(reply) {
  const { streets } = reply;
  const best = reply.stack_left !== 0 && reply.payoff?.best_bet;
  const shown = ROWS.filter(([, name, , matters = (value) => value !== null]) =>
    streets.some((street) => matters(street[name])),
  );
  const verdict = (street) =>
    paragraph(
      h("b", {}, `${words(street.street)} `),
      verdictBadge(street.verdict),
      " ",
      MEANINGS[street.verdict]?.(street),
    );
  return [
    [streets.map(verdict), paragraph(describePayoff(reply))],
    figures([
      ["Total debt", decimal(reply.total_debt)],
      ["Total loss", decimal(reply.total_loss)],
      ["Final pot", decimal(reply.final_pot)],
      best && [
        isPastTheCurve(best.bet, reply.payoff) ? "Best bet, if the curve stays level" : "Best bet",
        decimal(best.bet),
      ],
    ]),
    streets
      .filter((street) => !isAhead(street))
      .map(
        ({ street, out_cards: outs }) =>
          outs && paragraph(`Outs on the ${street}: `, outs.length ? cards(outs) : "none"),
      ),
    table(
      "The ledger",
      ["Street", ...streets.map(({ street }) => words(street))],
      shown.map(([label, name, cell]) => [label, ...streets.map((street) => cell(street[name], street))]),
    ),
    hint(
      "Debt is what a hit must still win to justify the call. Loss is what the call costs on average if it wins nothing more. Below 0, each is a surplus. Values are against folding.",
    ),
    reply.method === "sampled" &&
      hint(
        `Sampled, with a standard error of up to ${percent(Math.max(...streets.map((street) => street.std_error)), 3)}.`,
      ),
  ];
}

export function renderPayoff({ payoff }) {
  if (!payoff?.at_bet) return [];
  const {
    bet,
    possible,
    required_call_probability: required,
    call_probability: called,
    remaining_debt: owing,
  } = payoff.at_bet;
  const answer = (word, tone, text) => [paragraph(badge(word, tone), ` A bet of ${decimal(bet)} ${text}`)];
  if (!payoff.debt && !(owing > 0)) return answer("Yes", "good", "has no debt to repay.");
  if (!possible) return answer("No", "bad", "cannot repay the debt, even if it is always called.");
  const needs = `must be called ${percent(required ?? 0, 1)} of the time`;
  if (called === null) return answer("It can", "neutral", `${needs}. Add a call curve for a yes or no.`);
  const byCurve = `${needs}, and the curve gives it ${percent(called, 1)}${isPastTheCurve(bet, payoff) ? ", if it stays level past its end" : ""}.`;
  return owing > 0
    ? answer("No", "bad", `${byCurve} It leaves ${decimal(owing)} owing.`)
    : answer("Yes", "good", `${byCurve} It wins ${decimal(-owing)} beyond the debt.`);
}
