// The 13 × 13 grid of starting hands, to look at.

import { ask } from "./answers.js";
import { h } from "./dom.js";
import { cardsIn, RANKS } from "./typing.js";
import { percent } from "./view.js";

const SHORT_DECK_RANKS = 9;

export const ranksOf = (game) => (game === "short_deck" ? RANKS.slice(0, SHORT_DECK_RANKS) : RANKS);

export function className(row, column) {
  if (row === column) return RANKS[row] + RANKS[row];
  return row < column ? `${RANKS[row]}${RANKS[column]}s` : `${RANKS[column]}${RANKS[row]}o`;
}

/** Takes two cards, as a list or as text. */
export function classOf(hand) {
  const [first, second] = Array.isArray(hand) ? hand : cardsIn(hand);
  const [high, low] = [first, second].map(([rank]) => RANKS.indexOf(rank)).sort((one, other) => one - other);
  return first[1] === second[1] ? className(high, low) : className(low, high);
}

/** Returns a list for each row, of what `cell(name, row, column)` gives. */
export function everyClass(game, cell) {
  const ranks = [...ranksOf(game).keys()];
  return ranks.map((row) => ranks.map((column) => cell(className(row, column), row, column)));
}

/** `describe(name, row, column)` gives a cell's `weight`, and perhaps a `figure`. */
export function classGrid(label, describe, { game, marked } = {}) {
  function cell(name, row, column) {
    const { weight, figure } = describe(name, row, column);
    const state = { "--weight": `${100 * weight}%`, "aria-current": name === marked || null };
    return h("td", { ...state, title: `${name}: ${percent(weight, 0)}` }, h("b", {}, name), figure && ` ${figure}`);
  }
  const rows = everyClass(game, cell).map((cells) => h("tr", {}, cells));
  return h("table", { class: "gains", "aria-label": label }, h("tbody", {}, rows));
}

/** Draws a range once the service has read it. */
export function gridOfRange(name, label, range, game) {
  const { reply } = ask(name, "/v1/ranges", { range, game });
  return reply && classGrid(label, (_, row, column) => ({ weight: reply.grid[row][column] }), { game });
}
