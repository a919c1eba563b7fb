// The range grid. Clicking a class adds it to the player's text or takes it out.

import { announceChange } from "./form.js";
import { RANKS, element, heading, hint, percent, useArrowKeys, whole } from "./view.js";

function className(row, column) {
  if (row === column) return RANKS[row] + RANKS[row];
  return row < column ? `${RANKS[row]}${RANKS[column]}s` : `${RANKS[column]}${RANKS[row]}o`;
}

export function renderGrid(reply, field, playerNumber) {
  // A later entry overrides an earlier one, so each click only has to add an entry to the end.
  const entries = reply.combos_count ? [reply.text] : [];

  function cell(weight, row, column) {
    const name = className(row, column);
    const button = element("button", { type: "button" }, name);
    const setWeight = (value) => {
      button.style.setProperty("--weight", `${100 * value}%`);
      button.ariaPressed = value > 0 && value < 1 ? "mixed" : String(value === 1);
    };
    setWeight(weight);
    button.addEventListener("click", () => {
      const adding = button.ariaPressed !== "true";
      setWeight(Number(adding));
      entries.push(adding ? name : `${name}:0`);
      field.value = entries.join(",");
      field.dataset.fromGrid = field.value;
      announceChange(field.form);
    });
    return button;
  }

  if (field.dataset.fromGrid === field.value) field.value = reply.text;
  const size = reply.grid.length;
  const cells = reply.grid.flatMap((weights, row) => weights.map((weight, column) => cell(weight, row, column)));
  const grid = element("div", { className: size === RANKS.length ? "grid" : "grid short", role: "group", ariaLabel: "Starting hands" }, cells);
  const focused = [...field.form.querySelectorAll(".grid button")].indexOf(document.activeElement);
  useArrowKeys(grid, size, focused);
  queueMicrotask(() => cells[focused]?.focus({ preventScroll: true }));
  return [
    heading(`Player ${playerNumber}'s range`),
    hint(`${whole(reply.combos_count)} of the deck's hands (${percent(reply.share, 1)}). Click a class to add or remove it.`),
    grid,
  ];
}
