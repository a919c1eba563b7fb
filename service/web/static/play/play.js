// Play: a hand against the solvers. The seed and the actions are the whole hand, so the address keeps it.

import { button, formCard, line } from "../lib/controls.js";
import { h, refresh } from "../lib/dom.js";
import { amount, choice, Form, text } from "../lib/form.js";
import { nameOfPlay } from "../lib/play-view.js";
import { positionsOf } from "../lib/seats.js";
import { openSpot } from "../lib/state.js";
import { playOf, stepOf, stepsIn } from "../lib/steps.js";
import { card, focusOn, heading, hint, quiet, results } from "../lib/view.js";
import { renderGrades, renderTable } from "./table-view.js";

const DEAL = ["start", "position", "pot_type", "stack", "seed"];
const MOST_SEED = 1e9;

const form = new Form(
  "play",
  {
    start: choice("Start", {
      "": "Flop",
      preflop: "Preflop",
      turn: "Turn",
      river: "River",
    }),
    position: choice("Your seat", { "": "Any", ...Object.fromEntries(positionsOf(6).map((name) => [name, name])) }),
    pot_type: choice("The pot", { "": "Any", raised: "One raise", three_bet: "Three-bet", four_bet: "Four-bet" }),
    stack: amount("Stacks", { placeholder: "100", isPositive: true }),
    seed: amount("Hand number", { isRequired: true }),
    actions: text("Your actions"),
    size: amount("Another size", { isPositive: true }),
    earlier_hands: amount("Hands played"),
    earlier_cost: amount("Their cost"),
  },
  { seed: 1 },
);

/** Another deal has no actions yet. */
const deals = (name) => [name, { onchange: (typed) => Object.assign(form.values, { [name]: typed, actions: "" }) }];

function step(changes) {
  openSpot("play", () => Object.assign(form.values, { size: "", ...changes }));
  refresh(focusOn("#table"));
}

const act = (action) => step({ actions: [...stepsIn(form.values.actions), action].join(", ") });
const costOf = ({ plays }) => plays.reduce((sum, { cost_bb: cost }) => sum + cost, 0);

function nextHand(reply, { earlier_hands: hands = 0, earlier_cost: cost = 0 }) {
  const seed = String(Math.floor(Math.random() * MOST_SEED));
  const totals = reply?.plays.length
    ? { earlier_hands: String(hands + 1), earlier_cost: (cost + costOf(reply)).toFixed(4) }
    : {};
  step({ seed, actions: "", ...totals });
}

function ownSize({ options }, size, take) {
  const move = options.findLast(({ action }) => action === "bet" || action === "raise")?.action;
  function submit(event) {
    event.preventDefault();
    if (size > 0) take(`${move} ${size}`);
  }
  const name = move === "bet" ? "Bet it" : "Raise to it";
  return (
    move &&
    h(
      "form",
      { class: "own-size", onsubmit: submit },
      line(form, ["size"], h("button", { disabled: !(size > 0) }, name)),
    )
  );
}

function choices(answer, read) {
  const { reply, isPending } = answer;
  const take = (action) => !isPending && act(action);
  const option = (each) => button(nameOfPlay(each), () => take(stepOf(each)), { class: "primary" });
  const next = button("Next hand", () => !isPending && nextHand(reply, read), { class: "primary" });
  return [
    h(
      "div",
      { class: "choices", role: "group", "aria-label": "Your move" },
      reply.result ? next : reply.options.map(option),
    ),
    ownSize(reply, read.size, take),
  ];
}

/** An action that the table refuses is taken back, so that the hand is never stuck. */
function refusedAction() {
  const fault = form.faults.get("actions");
  if (!fault) return null;
  form.faults.delete("actions");
  const undo = () => step({ actions: stepsIn(form.values.actions).slice(0, -1).join(", ") });
  return card("The table", { name: "table", reply: {} }, () => [
    h("p", { class: "warning" }, fault),
    button("Take it back", undo, { class: "add" }),
  ]);
}

export function playPart() {
  const isUnused = (name) => name === "pot_type" && form.values.start === "preflop";
  const read = form.read(isUnused);
  const actions = stepsIn(read.actions).map((each) => playOf(each, (fault) => form.refuse("actions", fault)));
  const body = { ...Object.fromEntries(DEAL.map((name) => [name, read[name]])), actions, include: ["ranges"] };
  const answer = form.ask("table", "/v1/play", body);
  const totals = { hands: read.earlier_hands ?? 0, cost: read.earlier_cost ?? 0, costOf };
  const cards = [
    refusedAction() ?? card("The table", answer, (reply) => [...renderTable(reply), choices(answer, read)]),
    answer.reply &&
      card("Your play", { ...quiet(answer, "grades"), path: null }, (reply) => renderGrades(reply, totals)),
  ];
  return [
    formCard(
      form,
      heading("The deal"),
      hint("Six-handed hold'em against the solvers, in big blinds. Each of your actions is graded as you take it."),
      line(form, ["start", "position"].map(deals)),
      line(form, [!isUnused("pot_type") && deals("pot_type"), deals("stack"), deals("seed")]),
      h(
        "div",
        { class: "tools" },
        button("Deal another", () => nextHand(answer.reply, read)),
      ),
    ),
    results(form, cards),
  ];
}
