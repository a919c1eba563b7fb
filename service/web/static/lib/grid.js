// The range grid, for the player that its menu names. A click waits for the service's reading of
// what is typed at that moment, so it can neither erase typing nor reach another player.

import { answerTo, remember } from "./answers.js";
import { className, everyClass } from "./class-grid.js";
import { button, buttonGrid } from "./controls.js";
import { h, refresh } from "./dom.js";
import { counted, hint, percent } from "./view.js";
import { describeProblem } from "./wording.js";

const PATH = "/v1/ranges";
const RETRY_SECONDS = 3;
const hasRoom = matchMedia("(min-width: 56rem)").matches;

const waiting = []; // clicks, oldest first
let stall = null; // why they cannot be made yet
let isWorking = false;

export const playerOnGrid = (form) =>
  Math.min(/^\d$/.test(form.values.grid) ? Number(form.values.grid) : 1, form.values.players.length - 1);

/** Resolves to a problem if the click must wait. One on a range that is wrong is dropped. */
async function toggle(click) {
  const { form, player, game, row, column } = click;
  const [typed, name] = [player[""].trim(), className(row, column)];
  const read = typed ? await answerTo(PATH, { range: typed, game }) : { reply: { combos_count: 0 } };
  if (read.problem) return !read.problem.errors.length && read.problem;
  const before = read.reply;
  // A later entry overrides an earlier one.
  const range = before.combos_count ? `${before.text},${name}${before.grid[row][column] === 1 ? ":0" : ""}` : name;
  const { reply, problem } = await answerTo(PATH, { range, game });
  if (waiting[0] !== click) return null;
  if (player[""].trim() !== typed) return toggle(click);
  if (problem) return !problem.errors.length && problem;
  remember(PATH, { range: reply.text, game }, { reply });
  return form.change(() => Object.assign(player, { "": reply.combos_count ? reply.text : "" }));
}

async function workOff() {
  if (isWorking) return;
  isWorking = true;
  while (waiting.length) {
    const [click] = waiting;
    stall = await toggle(click);
    if (stall) break;
    if (waiting[0] === click) waiting.shift();
  }
  isWorking = false;
  if (stall && stall.code !== "unauthorized") setTimeout(workOff, 1000 * (stall.retryAfter ?? RETRY_SECONDS));
  refresh();
}

export function rangeGrid(form, game) {
  const index = playerOnGrid(form);
  const player = form.values.players[index];
  const range = player[""].trim();
  const reading = range && form.ask(`range-${index}`, PATH, { range, game }, { from: { range: `players/${index}` } });
  function cell(name, row, column) {
    const weight = reading.reply?.grid[row]?.[column] ?? 0;
    const onclick = () => workOff(waiting.push({ form, player, game, row, column }));
    return [name, { "--weight": `${100 * weight}%`, "aria-pressed": weight % 1 ? "mixed" : weight === 1, onclick }];
  }
  const cells = everyClass(game, cell);
  const choose = ({ target }) => form.set({ grid: target.value });
  function clear() {
    [waiting.length, stall] = [0, null];
    form.change(() => Object.assign(player, { "": "" }));
  }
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
      button("Clear", clear),
    ),
    h(
      "div",
      { class: "scroll" },
      buttonGrid("grid", "Starting hands", cells.flat(), { class: "grid", "--columns": cells.length }),
    ),
    hint(reading.isBlocked ? "Mend or clear this player to use the grid." : `${size || ""}Click to add or remove.`),
    stall &&
      h(
        "p",
        { class: "warning", role: "status" },
        `${describeProblem({ problem: stall })} ${counted(waiting.length, "click")} will be made when it answers. `,
        button("Try again", workOff),
      ),
  );
}
