// Delta odds by outs: the debt, and the bet that pays it off. There are no cards, so there is no advice.

import { folded, formCard, line } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { card, chartCard, decimal, heading, quiet, results } from "../lib/view.js";
import { curveFields, sourceOfCurve } from "./curve-controls.js";
import { renderLedger } from "./ledger-view.js";
import { raisesAndRake, streetRows } from "./line-fields.js";
import { chanceField, form, readOuts } from "./outs-form.js";
import { renderPayoff, renderTriedBet } from "./payoff-view.js";

const PATH = "/v1/delta-odds";

const isOnCurve = ({ code }) => code === "beyond_curve";
const withWarnings = (answer, name, isKept) => ({
  ...answer,
  name,
  reply: answer.reply && { ...answer.reply, warnings: answer.reply.warnings.filter(isKept) },
});

/** A fault in the bet that is tried never costs the ledger. */
function askAboutBet(answer, body, bet) {
  const stackLeft = answer.reply.stack_left;
  if (bet === undefined) return null;
  const isTooLarge = !answer.isPending && stackLeft !== null && bet > stackLeft;
  const tried = isTooLarge ? form.refuse("payoff_bet", `Only ${decimal(stackLeft)} is left to bet.`) : bet;
  return form.ask("tried-bet", PATH, { ...body, payoff_bet: tried }, { after: answer });
}

function payoffCards(answer, body, bet) {
  const { payoff } = answer.reply;
  const tried = askAboutBet(answer, body, bet);
  const drawn = tried && !tried.isBlocked ? { ...body, payoff_bet: bet } : body;
  const chart = (name, after) => form.ask(`${name}-chart`, `${PATH}/charts/${name}`, drawn, { after });
  const breakEven = (payoff.debt > 0 || payoff.best_bet) && chart("break-even", answer);
  const debt = payoff.best_bet && chart("debt", breakEven); // the service draws one at a time
  return [
    card("The bet that pays it off", withWarnings(answer, "payoff", isOnCurve), (reply) =>
      renderPayoff(reply, sourceOfCurve()),
    ),
    card("What if you bet this?", tried && quiet(tried), renderTriedBet),
    h(
      "div",
      { class: "pair" },
      chartCard(breakEven, "How often each bet must be called to repay the debt"),
      chartCard(debt, "The debt that each bet leaves"),
    ),
  ];
}

export function byOuts(ways) {
  const { payoff_bet: bet, ...body } = readOuts();
  const answer = form.ask("ledger", PATH, body, { from: { past_all_in: "stack" } });
  const { reply } = answer;
  const cards = [
    card(
      "What the calls owe",
      withWarnings(answer, "ledger", (each) => !isOnCurve(each)),
      renderLedger,
    ),
    reply?.payoff && reply.stack_left !== 0 && payoffCards(answer, body, bet),
  ];
  return [
    formCard(
      form,
      heading("The line"),
      ways,
      line(form, ["pot", "stack"]),
      streetRows(form, (at, row) => [
        at(chanceField(row)),
        row.street === "river" ? { label: "Chance to win, %" } : {},
      ]),
      curveFields(reply),
      folded(form, "Raises, callers and rake", raisesAndRake(form, reply)),
      folded(form, "Counting", line(form, ["game", "payoff_basis", "odds_decimals"])),
    ),
    results(form, cards),
  ];
}
