// The range grid, for the player that its menu names. A click waits for the service's reading of
// what is typed at that moment, so it can neither erase typing nor reach another player.

import { answerTo, remember } from "./answers.js";
import { button, buttonGrid } from "./controls.js";
import { h, refresh } from "./dom.js";
import { RANKS } from "./typing.js";
import { counted, hint, percent } from "./view.js";

const PATH = "/v1/ranges";
const SHORT_DECK_RANKS = 9;
const hasRoom = matchMedia("(min-width: 56rem)").matches;

let chosen = 1;
let clicks = Promise.resolve();

export const playerOnGrid = (form) => Math.min(chosen, form.values.players.length - 1);

function className(row, column) {
  if (row === column) return RANKS[row] + RANKS[row];
  return row < column ? `${RANKS[row]}${RANKS[column]}s` : `${RANKS[column]}${RANKS[row]}o`;
}

async function toggle(form, player, game, row, column) {
  const [typed, name] = [player[""].trim(), className(row, column)];
  const before = typed ? (await answerTo(PATH, { range: typed, game })).reply : { combos_count: 0 };
  if (!before) return;
  // A later entry overrides an earlier one.
  const range = before.combos_count ? `${before.text},${name}${before.grid[row][column] === 1 ? ":0" : ""}` : name;
  const { reply } = await answerTo(PATH, { range, game });
  if (player[""].trim() !== typed) return toggle(form, player, game, row, column);
  if (!reply) return;
  remember(PATH, { range: reply.text, game }, { reply });
  form.change(() => (player[""] = reply.combos_count ? reply.text : ""));
}

export function rangeGrid(form, game) {
  const index = playerOnGrid(form);
  const player = form.values.players[index];
  const range = player[""].trim();
  const reading = range && form.ask(`range-${index}`, PATH, { range, game }, { from: { range: `players/${index}` } });
  const ranks = [...RANKS.keys()].slice(0, game ? SHORT_DECK_RANKS : RANKS.length);
  function cell(row, column) {
    const weight = reading.reply?.grid[row]?.[column] ?? 0;
    const onclick = () => (clicks = clicks.then(() => toggle(form, player, game, row, column)));
    return [
      className(row, column),
      { "--weight": `${100 * weight}%`, "aria-pressed": weight % 1 ? "mixed" : weight === 1, onclick },
    ];
  }
  const choose = ({ target }) => refresh((chosen = Number(target.value)));
  const menu = form.values.players.map((_, place) => h("option", { value: String(place) }, `Player ${place + 1}`));
  const size = reading.reply && `${counted(reading.reply.combos_count, "hand")} (${percent(reading.reply.share, 1)}). `;
  return h(
    "details",
    { id: "range", open: hasRoom },
    h("summary", {}, "Range grid"),
    h(
      "div",
      { class: "fields" },
      h("label", {}, "The grid edits", h("select", { value: String(index), oninput: choose }, menu)),
      button("Clear", () => form.change(() => (player[""] = ""))),
    ),
    h(
      "div",
      { class: "scroll" },
      buttonGrid(
        "grid",
        "Starting hands",
        ranks.flatMap((row) => ranks.map((column) => cell(row, column))),
        { class: "grid", "--columns": ranks.length },
      ),
    ),
    hint(reading.isBlocked ? "Mend or clear this player to use the grid." : `${size || ""}Click to add or remove.`),
  );
}
