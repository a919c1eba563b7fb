// Solver: draw the spot's form, and walk its lines. `solver-view.js` shows the answer.

import { folded, formCard, line, revealWhenReady, rowList } from "../lib/controls.js";
import { h, refresh } from "../lib/dom.js";
import { gameOptions } from "../lib/game.js";
import { openSpot } from "../lib/state.js";
import { cardsIn } from "../lib/typing.js";
import { card, focusOn, heading, hint, results, unfold } from "../lib/view.js";
import { form, isTurn, readSpot, stepsIn, valuesOf } from "./solver-form.js";
import { renderSolution } from "./solver-view.js";

/** `hand` is a class to show the values of. */
export function openSolve(body, hand) {
  revealWhenReady(form.id);
  openSpot("solver", () => form.fill({ ...valuesOf(body), shown: hand }));
  refresh(focusOn("#solution"));
}

/** A line's amounts belong to the spot that it was walked in. */
const restarts = (name, options) => [
  name,
  { ...options, onchange: (typed) => Object.assign(form.values, { [name]: typed, line: "" }) },
];

function riverForm(body) {
  const { river } = form.values;
  const [card, ...more] = cardsIn(river) ?? [];
  const isCard = card && !more.length && !cardsIn(body.board).includes(card);
  if (river.trim().length > 1 && !isCard) form.refuse("river", "Give one card that is not on the board, such as 2s.");
  function deal(event) {
    event.preventDefault();
    if (isCard) openSolve({ ...body, board: `${body.board} ${card}` }, form.values.shown);
  }
  return h("form", { onsubmit: deal }, line(form, ["river"], h("button", { disabled: !isCard }, "On to the river")));
}

function lock(range, action) {
  const { line: before, locks } = form.values;
  unfold(`${form.id}: Locked play`);
  const others = locks.filter((each) => each.range !== range || each.line !== before);
  form.set({ locks: [...others, { range, line: before, action }] });
}

export function solverPart() {
  const answer = form.ask("solution", "/v1/solve", readSpot());
  const steps = stepsIn(form.values.line);
  // An old answer stays on screen while a new one comes, and its buttons must not lead anywhere.
  const onceCurrent =
    (act) =>
    (...given) =>
      !answer.isPending && act(...given);
  const walking = {
    steps,
    shown: form.values.shown,
    go: onceCurrent((next) => form.set({ line: next.join(", ") }, focusOn("#solution .steps [aria-pressed=true]"))),
    choose: (shown) => form.set({ shown }),
    lock: onceCurrent(lock),
    onward: riverForm,
  };
  const solution = card("The best play", answer, (reply) => renderSolution(reply, walking));
  return [
    formCard(
      form,
      heading("The spot"),
      hint("Two ranges play out the turn and river, or the river, each as well as it can."),
      line(form, [restarts("board")]),
      line(form, ["ranges/0"]),
      line(form, ["ranges/1"]),
      line(form, [restarts("pot"), restarts("stack")]),
      line(form, [restarts("bets"), isTurn() && "river_bets", restarts("raises")]),
      hint("List sizes as in 33, 75, all-in."),
      form.faults.has("line") && line(form, ["line"]),
      folded(
        form,
        "The game and rake",
        line(form, ["game", "most_raises"]),
        gameOptions(form),
        line(form, ["rake/rate", "rake/cap"]),
      ),
      folded(
        form,
        "Locked play",
        rowList(form, "locks", {
          entries: (at) => [at("range"), [at("line"), { placeholder: "the start" }], at("action")],
          add: "Add a lock",
          note: "These hands always take the action, after steps such as: check, bet 66. The rest is solved around them.",
        }),
      ),
    ),
    results(form, solution),
  ];
}
