// Push or fold's answer: every seat's share of hands, and one range on the grid.

import { classGrid } from "../lib/class-grid.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { decimal, hint, paragraph, percent, table } from "../lib/view.js";

/** Two digits, so that a gain fits its cell. */
const brief = (gain) =>
  gain
    .toLocaleString(
      "en",
      Math.abs(gain) < 1
        ? { maximumFractionDigits: 2, signDisplay: "negative" }
        : { maximumSignificantDigits: 2, notation: "compact" },
    )
    .replace("-", "−")
    .replace(/\b0\./, ".");

/** `unit` is what one of the gains shown is worth. */
function gainGrid({ hands }, unit) {
  const label = "Each hand's gain over folding";
  const grid = classGrid(label, (name) => ({ weight: hands[name].frequency, figure: brief(hands[name].gain / unit) }));
  return h("div", { class: "scroll figured", tabindex: 0, role: "region", "aria-label": label }, grid);
}

export function renderRanges({ pushes, exploitability }, body, { pusher, seat, choose }) {
  const push = pushes[pusher] ?? pushes[0];
  const play = push.calls.find((call) => call.seat === seat) ?? push;
  const positions = [pushes[0], ...pushes[0].calls].map(({ position }) => position);
  const nameOf = (by, each) => (each === by ? `${by.position} pushes` : `${each.position} calls ${by.position}`);
  const choice = (by, each) =>
    each &&
    button(percent(each.share, 0), () => choose({ pusher: String(by.seat), seat: String(each.seat) }), {
      class: each === by ? "push" : null,
      "aria-pressed": each === play,
      "aria-label": `${nameOf(by, each)} ${percent(each.share, 0)}`,
    });
  const row = (by) => [by.position, ...positions.map((_, place) => choice(by, [by, ...by.calls][place - by.seat]))];
  const [unit, units] = body.payouts ? [1, "the payouts' money"] : [body.big_blind, "big blinds"];
  return [
    paragraph(h("b", {}, `${nameOf(push, play)} with ${percent(play.share, 1)} of hands.`)),
    h("div", { class: "seats" }, table("Pushes and calls", ["First in", ...positions], pushes.map(row))),
    hint("Each row is a push, in bold, and how often each later seat calls it. Pick one to see it below."),
    gainGrid(play, unit),
    hint(`Blue hands ${play === push ? "push" : "call"}. Each figure is what that earns over folding, in ${units}.`),
    paragraph("Range: ", h("code", {}, play.share ? play.range : "none")),
    hint(
      `No seat can gain more than ${decimal(exploitability / unit, 5)} a deal by playing otherwise. Limps, small raises and a second caller are left out.`,
    ),
  ];
}
