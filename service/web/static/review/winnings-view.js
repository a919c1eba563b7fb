// The running winnings, drawn from a review's own hands, so that the files are sent only once.

import { h } from "../lib/dom.js";
import { hint, short } from "../lib/view.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [480, 200, 52, 12];

/** A time without a zone is taken as it stands. Hands that share a second go by their number. */
function inOrderPlayed(hands) {
  const timeOf = ({ started_at: time }) => (time ? Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(time) ? time : `${time}Z`) : 0);
  return hands.toSorted(
    (one, other) => timeOf(one) - timeOf(other) || one.id.localeCompare(other.id, "en", { numeric: true }),
  );
}

function runningTotal(hands, field) {
  const totals = [0];
  for (const hand of hands)
    totals.push(totals.at(-1) + hand.players.find(({ name }) => name === hand.player)[field] / hand.big_blind);
  return totals;
}

export function winningsChart(hands, kind) {
  const own = inOrderPlayed(hands);
  const [won, expected] = [runningTotal(own, "net"), runningTotal(own, "ev_net")];
  const [low, high] = [Math.min, Math.max].map((pick) =>
    [...won, ...expected].reduce((one, other) => pick(one, other)),
  );
  const y = (value) => HEIGHT - MARGIN - ((value - low) / (high - low || 1)) * (HEIGHT - 2 * MARGIN);
  const x = (place) => LEFT + (place / own.length) * (WIDTH - LEFT - MARGIN);
  const curve = (totals, name) =>
    h("polyline", {
      class: name,
      points: totals.map((value, place) => `${x(place).toFixed(1)},${y(value).toFixed(1)}`).join(" "),
    });
  const level = (value) => [
    h("line", { x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value) }),
    h("text", { x: LEFT - 6, y: y(value) + 4 }, short(value)),
  ];
  const levels = [0, ...[low, high].filter((value) => Math.abs(y(value) - y(0)) > 14)];
  const label = `${kind} winnings: ${short(won.at(-1))} big blinds, and ${short(expected.at(-1))} by all-in value`;
  return [
    h(
      "svg",
      { class: "winnings", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      levels.map(level),
      curve(expected, "expected"),
      curve(won, "won"),
    ),
    hint(
      `${kind} hands, in big blinds, in the order played. Solid blue is what was won, and dashed orange takes each all-in at its value.`,
    ),
  ];
}
