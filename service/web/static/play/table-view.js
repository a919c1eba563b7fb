// A hand in play: the table, and the grades of the student's actions.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { bestOption, gradeBadge, nameOfPlay, optionsTable } from "../lib/play-view.js";
import { cards, counted, decimal, figures, hint, keptSection, paragraph, words } from "../lib/view.js";
import { openSolve } from "../solver/solver.js";

function outcome({ net }) {
  if (net === null) return "Three see the flop, and the solver plays only pots of two. The hand ends here.";
  return net ? `You ${net > 0 ? "win" : "lose"} ${decimal(Math.abs(net))}.` : "You break even.";
}

export function renderTable({ cards: held, position: own, board, pot, to_call: toCall, line, players, result }) {
  const seat = ({ position, stack, bet }) => {
    const shown = position === own ? held : result?.opponents.find((each) => each.position === position)?.cards;
    return h(
      "li",
      { class: position === own ? "own" : null },
      h("b", {}, position === own ? `You, ${position}` : position),
      shown
        ? cards(shown)
        : h("span", { class: "cards hidden-cards", "aria-hidden": true }, h("span", {}), h("span", {})),
      h("span", {}, `${decimal(stack)} behind${bet > 0 && !result ? `, ${decimal(bet)} in` : ""}`),
    );
  };
  return [
    paragraph(
      h("b", {}, result ? outcome(result) : `Your move${toCall ? `: ${decimal(toCall)} to call` : ""}.`),
      " ",
      line,
    ),
    h(
      "div",
      { class: "felt" },
      h("div", { class: "middle" }, cards(board), h("b", {}, `Pot ${decimal(pot)}`)),
      h("ul", { "aria-label": "The players" }, players.map(seat)),
    ),
  ];
}

function graded(play, index, { seed, cards: held }) {
  const { street, grade, cost_bb: cost, solver_request: solving } = play;
  const id = `play-${seed}-${index}`;
  const better = grade && grade !== "good" && ` Better: ${nameOfPlay(bestOption(play)).toLowerCase()}.`;
  const summary = [grade && gradeBadge(play), ` ${words(street)}: ${nameOfPlay(play).toLowerCase()}, `];
  return h(
    "li",
    { id },
    keptSection(
      id,
      [summary, h("b", {}, grade ? `cost ${decimal(cost)} bb.` : "not graded."), better],
      hint(play.line),
      play.options.length > 0 && optionsTable(play, `The options at action ${index + 1}`),
      solving && button("Open in Solver", () => openSolve(solving.body, held), { id: `${id}-solver`, class: "add" }),
    ),
  );
}

/** `hands` and `cost` are those of the hands before. */
export function renderGrades(reply, { hands, cost, costOf }) {
  const list = reply.plays.map((play, index) => graded(play, index, reply)).reverse();
  return [
    figures([
      ["Cost of this hand, bb", decimal(costOf(reply))],
      hands > 0 && [`Cost of ${counted(hands + 1, "hand")}, bb`, decimal(cost + costOf(reply))],
    ]),
    h("ol", { class: "decisions" }, list),
    hint(
      "A cost is the best option's value less yours, by the solvers. It is an estimate, and luck has no part in it.",
    ),
  ];
}
