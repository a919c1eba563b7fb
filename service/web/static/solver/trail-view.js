// The hand so far: each street's cards, and its steps, any of which leads back.

import { ranksOf } from "../lib/class-grid.js";
import { button, line } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { nameOfStep, stepsIn } from "../lib/steps.js";
import { cardsIn, SUITS } from "../lib/typing.js";
import { cards, heading, words } from "../lib/view.js";
import { form, startsBeforeFlop } from "./solver-form.js";

const FLOP_CARDS = 3;

function randomCards(count) {
  const { board, turn, river, hand, game } = form.values;
  const seen = [board, turn, river, hand].flatMap((typed) => cardsIn(typed) ?? []);
  const ranks = ranksOf(startsBeforeFlop() ? "holdem" : game);
  const deck = ranks
    .flatMap((rank) => Object.keys(SUITS).map((suit) => rank + suit))
    .filter((card) => !seen.includes(card));
  return Array.from({ length: count }, () => deck.splice(Math.floor(Math.random() * deck.length), 1)[0]).join("");
}

function cardsOf({ street, card: name }, step) {
  if (!name) return false;
  if (name === "board" && !startsBeforeFlop()) return cards(cardsIn(form.values.board) ?? []);
  const deal = () => step({ [name]: randomCards(street === "flop" ? FLOP_CARDS : 1) });
  const label = street === "flop" ? "Flop" : form.fields[name].label;
  const action = `${form.values[name] ? "Another" : "Deal a"} ${street}`;
  return line(form, [[name, { label, "aria-label": label }]], button(action, deal, { id: `deal-${street}` }));
}

/** `go` takes a street and its new line; `step` takes changes to the form. */
export function trailCard(reached, { go, step }) {
  const shown = reached.findLast(({ answer }) => answer);
  function row(stage) {
    const name = stage.street === "preflop" ? "Before the flop" : words(stage.street);
    const steps = stepsIn(form.values[stage.line]);
    const back = (label, place) =>
      button(label, () => go(stage, steps.slice(0, place)), {
        "aria-label": place ? null : `${name}: from the start`,
        "aria-pressed": stage === shown && place === steps.length,
      });
    return h(
      "div",
      { id: `trail-${stage.street}`, class: "street" },
      cardsOf(stage, step),
      stage.answer &&
        h(
          "div",
          { class: "tools steps", role: "group", "aria-label": `${name}: the line so far` },
          [name, ...steps.map(nameOfStep)].map(back),
        ),
    );
  }
  return h("div", { id: "trail", class: "card" }, heading("So far"), reached.map(row));
}
