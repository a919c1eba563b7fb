// Delta odds: draw the line's form, and ask its questions. `delta-view.js` shows the answers.

import { button, formCard, line, revealWhenReady, rowList } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { filled } from "../lib/form.js";
import { gameOptions } from "../lib/game.js";
import { openSpot } from "../lib/state.js";
import { readNumber } from "../lib/typing.js";
import { card, chartCard, decimal, heading, hint, results, short } from "../lib/view.js";
import { isAhead, renderAdvice } from "./advice-view.js";
import { form, hasCards, hasOwnCurve, readLine, STREETS, valuesOf, valuesOfCurve } from "./delta-form.js";
import { renderLedger, renderPayoff } from "./delta-view.js";

const PATH = "/v1/delta-odds";

function open(values) {
  revealWhenReady(form.id);
  openSpot("delta", () => form.fill(values));
}

export const openRequest = (body) => open(valuesOf(body));
export const openCallCurve = (points) => open({ ...form.values, ...valuesOfCurve(points) });

/** A fault in the bet that is tried never costs the ledger. */
function askAboutBet(ledger, body, bet) {
  const stackLeft = ledger.reply.stack_left;
  if (bet === undefined) return null;
  const isTooLarge = !ledger.isPending && stackLeft !== null && bet > stackLeft;
  const tried = isTooLarge ? form.refuse("payoff_bet", `Only ${decimal(stackLeft)} is left to bet.`) : bet;
  return form.ask("tried-bet", PATH, { ...body, payoff_bet: tried }, { after: ledger });
}

export function deltaPart() {
  const { payoff_bet: bet, ...body } = readLine();
  const ledger = form.ask("ledger", PATH, body, { from: { past_all_in: "stack" } });
  const advice = { ...ledger, name: "advice" };
  const debts = ledger.reply && { ...ledger, reply: { ...ledger.reply, warnings: [] } };
  const payoff = ledger.reply?.stack_left !== 0 && ledger.reply?.payoff;
  const tried = payoff && askAboutBet(ledger, body, bet);
  const drawn = tried && !tried.isBlocked ? { ...body, payoff_bet: bet } : body;
  const chart = (name, after) => form.ask(`${name}-chart`, `${PATH}/charts/${name}`, drawn, { after });
  const breakEven = payoff && (payoff.debt > 0 || payoff.best_bet) && chart("break-even", ledger);
  const debt = payoff?.best_bet && chart("debt", breakEven); // the service draws one at a time
  return [
    drawForm(ledger),
    results(
      form,
      card("Call or fold", advice, renderAdvice),
      card("The debt", debts, renderLedger),
      card(
        "The bet you tried",
        tried?.reply ? { ...tried, reply: { payoff: tried.reply.payoff } } : tried,
        renderPayoff,
      ),
      h(
        "div",
        { class: "pair" },
        chartCard(breakEven, "How often each bet must be called to repay the debt"),
        chartCard(debt, "The debt that each bet leaves"),
      ),
    ),
  ];
}

function drawForm(ledger) {
  function streetFields(at, row) {
    const found = ledger.reply?.streets.find(({ street }) => street === row.street);
    const counted = hasCards() && {
      disabled: true,
      value: ledger.isPending || !found ? "" : isAhead(found) ? "ahead" : short(found.outs),
      label: "Outs, counted",
    };
    const chance = row.street === "river" && !counted ? at("probability") : [at("outs"), counted || {}];
    return [
      at("street"),
      [at("bet"), { onchange: (bet) => Object.assign(row, { bet, is_new: "" }) }],
      chance,
      at("invested"),
      [at("callers"), { placeholder: String(found?.callers ?? 0) }],
      at("pot"),
    ];
  }
  const { streets } = form.values;
  const orderOf = (row) => STREETS.indexOf(row.street);
  const placeOf = (row) => streets.filter((each) => orderOf(each) < orderOf(row)).length;
  /** The first street that is missing: one in a gap, or else the next. */
  function nextStreet() {
    const street = STREETS.slice(orderOf(streets[0])).find((name) => !streets.some((row) => row.street === name));
    return street && { street, outs: streets.at(-1).outs, is_new: true };
  }
  const hasRoomBefore = orderOf(streets[0]) > 0 && streets.length < STREETS.length;
  function addEarlier() {
    const row = filled(form.fields.streets.fields, { street: STREETS[orderOf(streets[0]) - 1], is_new: true });
    form.change(
      () => streets.unshift(row),
      () => document.querySelector('[name="streets/0/bet"]').focus(),
    );
  }
  const betOf = (point) => readNumber(point.bet, {}).value ?? Number.MAX_VALUE;
  const sortCurve = () =>
    form.change(({ call_curve: points }) => points.sort((first, second) => betOf(first) - betOf(second)));
  return formCard(
    form,
    heading("The line"),
    hint("Find out whether to call, what a draw owes if it does, and which bet can win that back."),
    line(form, [
      ["hand", { size: "wide" }],
      ["board", { size: "wide" }],
    ]),
    line(form, ["pot", "stack", "game"]),
    gameOptions(form),
    rowList(form, "streets", {
      entries: streetFields,
      add: "Add a street",
      next: nextStreet,
      placeOf,
      tools: hasRoomBefore && button("Add an earlier street", addEarlier),
      note: "Bet is the total to match. Invested is what you already have in on that street, such as a blind or a bet that was raised. Callers are the others who also match it, not counting the bettor.",
    }),
    hint(
      hasCards()
        ? "The outs are counted from the cards. Clear your hand and the board to type them yourself."
        : "With your hand and the board, you get advice, and the outs are counted.",
    ),
    rowList(form, "opponents", {
      entries: (at, _, index) => [[at(), { label: `Opponent ${index + 1}` }]],
      add: "Add an opponent",
      note: !form.values.game && !form.values.opponents.length && "With none, it is a typical player.",
    }),
    line(form, ["later_bet", "rake/rate", "rake/cap"]),
    line(form, ["count_pair_outs"]),
    heading("Paying off the debt"),
    line(form, ["curve"]),
    hasOwnCurve() &&
      rowList(form, "call_curve", {
        entries: (at) => [[at("bet"), { label: form.values.curve ? "Bet, in pots" : "Bet" }], at("probability")],
        add: "Add a point",
        canInsert: true,
        tools: button("Sort by bet", sortCurve),
        note: form.values.call_curve.length === 1 && "A curve needs two points.",
      }),
    line(form, ["payoff_basis", "payoff_bet", "odds_decimals"]),
    line(form, ["trials", "seed"]),
  );
}
