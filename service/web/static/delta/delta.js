// Delta odds: ask the line's questions, in the order of the story that the answers tell.

import { gridOfRange } from "../lib/class-grid.js";
import { revealWhenReady } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { isOmaha } from "../lib/game.js";
import { openSpot } from "../lib/state.js";
import { card, chartCard, decimal, hint, quiet, results } from "../lib/view.js";
import { renderAdvice, renderLaterBets } from "./advice-view.js";
import { drawForm } from "./delta-controls.js";
import { form, readLine, valuesOf, valuesOfCurve } from "./delta-form.js";
import { drawsIn, renderLedger } from "./delta-view.js";
import { renderPayoff, renderTriedBet } from "./payoff-view.js";

const PATH = "/v1/delta-odds";

let hasPayoff = true; // whether the spot last shown has a debt for a call curve to work on

function open(values) {
  revealWhenReady(form.id);
  openSpot("delta", () => form.fill(values));
}

export const openRequest = (body) => open(valuesOf(body));

export function openCallCurve(points, whose) {
  const canUseIt = hasPayoff && form.values.streets.at(-1).street !== "river";
  open({ ...(canUseIt ? form.values : form.example), ...valuesOfCurve(points), curve_of: whose });
}

/** A fault in the bet that is tried never costs the ledger. */
function askAboutBet(answer, body, bet) {
  const stackLeft = answer.reply.stack_left;
  if (bet === undefined) return null;
  const isTooLarge = !answer.isPending && stackLeft !== null && bet > stackLeft;
  const tried = isTooLarge ? form.refuse("payoff_bet", `Only ${decimal(stackLeft)} is left to bet.`) : bet;
  return form.ask("tried-bet", PATH, { ...body, payoff_bet: tried }, { after: answer });
}

function renderOpponents({ streets, game }, body) {
  const { opponents, street } = streets.at(-1);
  const draw = (range, place) => {
    const isTypical = /^\s*typical\s*$/i.test(body.opponents?.[place] ?? "typical");
    const label = `${isTypical ? "A typical player who" : `Opponent ${place + 1}, who`} ${place ? "calls" : "bets"} the ${street}`;
    return h("div", {}, hint(label), gridOfRange(`opponent-${place}`, label, range, game));
  };
  return [null, h("div", { class: "pair" }, opponents.map(draw)), hint("The fuller a cell, the likelier the hand.")];
}

function payoffCards(answer, body, bet) {
  const { payoff } = answer.reply;
  const tried = askAboutBet(answer, body, bet);
  const drawn = tried && !tried.isBlocked ? { ...body, payoff_bet: bet } : body;
  const chart = (name, after) => form.ask(`${name}-chart`, `${PATH}/charts/${name}`, drawn, { after });
  const breakEven = (payoff.debt > 0 || payoff.best_bet) && chart("break-even", answer);
  const debt = payoff.best_bet && chart("debt", breakEven); // the service draws one at a time
  const onCurve = {
    ...answer,
    name: "payoff",
    reply: { ...answer.reply, warnings: answer.reply.warnings.filter(isOnCurve) },
  };
  return [
    card("What if one bet had to repay it?", onCurve, (reply) => renderPayoff(reply, form.values.curve_of)),
    card("What if you bet this?", tried && quiet(tried), renderTriedBet),
    h(
      "div",
      { class: "pair" },
      chartCard(breakEven, "How often each bet must be called to repay the debt"),
      chartCard(debt, "The debt that each bet leaves"),
    ),
  ];
}

const isOnCurve = ({ code }) => code === "beyond_curve";

export function deltaPart() {
  const { payoff_bet: bet, later_bet: laterBet, ...body } = readLine();
  const answer = form.ask("advice", PATH, body, { from: { past_all_in: "stack" } });
  const { reply } = answer;
  const isDraw = reply && drawsIn(reply, answer.body).length > 0;
  if (reply)
    hasPayoff =
      isDraw &&
      Boolean(reply.payoff) &&
      reply.stack_left !== 0 &&
      drawsIn(reply, answer.body).includes(reply.streets.at(-1));
  const isShown = ({ code }) => code !== "beyond_curve" && (isDraw || code !== "assumed_behind");
  const advice = { ...answer, reply: reply && { ...reply, warnings: reply.warnings.filter(isShown) } };
  const scripted =
    reply &&
    laterBet !== undefined &&
    form.ask("later-bets", PATH, { ...body, later_bet: laterBet }, { after: answer });
  const hasRanges = reply?.streets.at(-1).opponents?.length > 0 && !isOmaha(reply.game);
  const cards = [
    card("Call or fold", advice, renderAdvice),
    isDraw && card("What the call owes", quiet(answer, "ledger"), renderLedger),
    hasRanges && card("What they hold", { ...quiet(answer, "opponents"), path: null }, renderOpponents),
    card("What if the later bets are fixed?", scripted && quiet(scripted), renderLaterBets),
    reply && hasPayoff && payoffCards(answer, body, bet),
  ];
  return [drawForm(answer), results(form, cards)];
}
