// Delta odds has two ways, never mixed. From cards it gives advice. `by-outs.js` is the other.

import { gridOfRange } from "../lib/class-grid.js";
import { button, formCard, revealWhenReady, switcher } from "../lib/controls.js";
import { h, refresh } from "../lib/dom.js";
import { isOmaha } from "../lib/game.js";
import { openSpot } from "../lib/state.js";
import { card, focusOn, heading, hint, quiet, results } from "../lib/view.js";
import { isDraw, renderAdvice } from "./advice-view.js";
import { byOuts } from "./by-outs.js";
import { cardsFields, form, readCards, valuesOf } from "./cards-form.js";
import { form as outsForm, valuesOfCurve, valuesOfDraw } from "./outs-form.js";

const PATH = "/v1/delta-odds";

export function openRequest(body) {
  revealWhenReady(form.id);
  openSpot("delta", () => form.fill(valuesOf(body)));
  refresh(focusOn("#advice"));
}

function openByOuts(values) {
  revealWhenReady(outsForm.id);
  openSpot("delta", () => {
    form.values.way = "outs";
    outsForm.fill(values);
  });
  refresh(focusOn("#ledger"));
}

export function openCallCurve(points, whose) {
  const canUseIt = outsForm.values.streets.at(-1).street !== "river";
  openByOuts({ ...(canUseIt ? outsForm.values : outsForm.example), ...valuesOfCurve(points, whose) });
}

function renderOpponents({ streets, game }, body) {
  const { opponents, street } = streets.at(-1);
  const when = street === "preflop" ? "before the flop" : `the ${street}`;
  const draw = (range, place) => {
    const isTypical = /^\s*typical\s*$/i.test(body.opponents?.[place] ?? "typical");
    const label = `${isTypical ? "A typical player who" : `Opponent ${place + 1}, who`} ${place ? "calls" : "bets"} ${when}`;
    return h("div", {}, hint(label), gridOfRange(`opponent-${place}`, label, range, game));
  };
  return [null, h("div", { class: "pair" }, opponents.map(draw)), hint("The fuller a cell, the likelier the hand.")];
}

function renderWithCarry(reply, body) {
  const draws = reply.streets.slice(reply.streets.findLastIndex((each) => !isDraw(each)) + 1);
  const carry = () => openByOuts(valuesOfDraw(draws, body));
  return [
    ...renderAdvice(reply, body),
    draws.length > 0 && button("Work out this draw by outs", carry, { id: "carry", class: "add" }),
  ];
}

function fromCards(ways) {
  const answer = form.ask("advice", PATH, readCards(), { from: { past_all_in: "stack" } });
  const { reply } = answer;
  const isShown = ({ code }) => code !== "assumed_behind" || reply.streets.some(isDraw);
  const advice = { ...answer, reply: reply && { ...reply, warnings: reply.warnings.filter(isShown) } };
  const hasRanges = reply?.streets.at(-1).opponents?.length > 0 && !isOmaha(reply.game);
  const cards = [
    card("Call or fold", advice, renderWithCarry),
    hasRanges && card("What they hold", { ...quiet(answer, "opponents"), path: null }, renderOpponents),
  ];
  return [formCard(form, heading("The line"), ways, cardsFields(reply)), results(form, cards)];
}

export function deltaPart() {
  const choose = (way) => form.set({ way }, focusOn(".switcher [aria-pressed=true]"));
  const ways = switcher("The way to ask", form.fields.way.choices, form.values.way, choose);
  return (form.values.way ? byOuts : fromCards)(ways);
}
