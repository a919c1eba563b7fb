// What if one bet, after a hit, had to repay the whole debt?

import { badge, decimal, figures, hint, listed, paragraph, percent } from "../lib/view.js";

const isPastTheCurve = (bet, payoff) => bet > payoff.call_curve.at(-1).bet;

function withoutDebt({ streets, payoff }) {
  const owing = streets
    .filter((street) => street.debt > 0)
    .map((street) => `the ${street.street} call owes ${decimal(street.debt)}`);
  if (!owing.length)
    return streets.some(({ loss }) => loss > 0)
      ? "Rounding hides the debt. Turn it off to see it."
      : "It would have no debt to pay off.";
  if (payoff.basis === "last_street") return `The last call has no debt, but ${listed(owing)}.`;
  return `On its own ${listed(owing)}. The line as a whole has no debt only because another street left a surplus.`;
}

function describePayoff(reply) {
  const { debt, break_even_bet: least, profitable_bets: intervals, best_bet: best } = reply.payoff;
  if (!debt) return withoutDebt(reply);
  const owed = `${reply.payoff.basis === "last_street" ? "the last call's" : "the"} debt of ${decimal(debt)}`;
  if (reply.stack_left !== null && least > reply.stack_left)
    return `No bet can repay ${owed}: only ${decimal(reply.stack_left)} is left.`;
  if (!intervals) return `To repay ${owed}, a bet that is always called must be at least ${decimal(least)}.`;
  if (!intervals.length)
    return `If they call by this curve, the best single bet would leave ${decimal(best.remaining_debt)} of ${owed}.`;
  const spans = intervals.map(
    ({ from_bet: from, to_bet: to }) =>
      `from ${decimal(from)} to ${decimal(to)}${isPastTheCurve(to, reply.payoff) ? " (past the curve's end)" : ""}`,
  );
  return `If they call by this curve, bets ${listed(spans)} would win back more than ${owed}.`;
}

/** `source` says where a player's curve comes from. */
export function renderPayoff(reply, source) {
  const best = reply.payoff.best_bet;
  const name = best && (isPastTheCurve(best.bet, reply.payoff) ? "Best bet, if the curve stays level" : "Best bet");
  return [
    paragraph(describePayoff(reply)),
    best && figures([[name, decimal(best.bet)]]),
    hint(
      best
        ? `A call curve says how often each bet is called once you have hit. ${source}`
        : "Add a call curve to see which bets would be called often enough.",
    ),
  ];
}

export function renderTriedBet({ payoff }) {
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
  if (!possible) return answer("No", "bad", "is too small for the debt, even if it is always called.");
  const needs = `must be called ${percent(required ?? 0, 1)} of the time`;
  if (called === null) return answer("It can", "neutral", `${needs}. Add a call curve for a yes or no.`);
  const byCurve = `${needs}, and the curve gives it ${percent(called, 1)}${isPastTheCurve(bet, payoff) ? ", if it stays level past its end" : ""}.`;
  return owing > 0
    ? answer("No", "bad", `${byCurve} It leaves ${decimal(owing)} owing.`)
    : answer("Yes", "good", `${byCurve} It wins ${decimal(-owing)} beyond the debt.`);
}
