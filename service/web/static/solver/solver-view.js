// The solver's answer: the line, what each hand does there, and what that is worth.

import { classOf, everyClass } from "../lib/class-grid.js";
import { button, buttonGrid } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { cards, decimal, figures, hint, paragraph, percent, section, table, words } from "../lib/view.js";
import { stepOf } from "./solver-form.js";

const PLAYERS = ["First to act", "In position"];
const COLOURS = { fold: "#b9d7f0", check: "#a9dcb4", call: "#a9dcb4" };
const BET_COLOURS = ["#fbd9a5", "#f7b98a", "#f29c8c", "#e58fb1", "#cf9be0"]; // from the smallest size up

export const nameOfStep = (step) =>
  words(step.replace(/[\d.]+/, (total) => decimal(Number(total))).replace("raise", "raise to"));

function coloursOf(actions) {
  const sized = actions.filter(({ action }) => !COLOURS[action]);
  return actions.map((each) => COLOURS[each.action] ?? BET_COLOURS[sized.indexOf(each) % BET_COLOURS.length]);
}

/** Returns the weighted mean of the hands' frequencies. */
function playOfClass(hands) {
  const weight = hands.reduce((sum, hand) => sum + hand.weight, 0);
  return hands[0].frequencies.map(
    (_, place) => hands.reduce((sum, hand) => sum + hand.weight * hand.frequencies[place], 0) / weight,
  );
}

function actionGrid({ actions, game }, byClass, shown, choose) {
  const colours = coloursOf(actions);
  function cell(name) {
    if (!byClass.has(name)) return [name, { "aria-disabled": true, class: "absent" }];
    const shares = playOfClass(byClass.get(name));
    const until = (place) => 100 * shares.slice(0, place).reduce((sum, each) => sum + each, 0);
    const stripes = colours.map((colour, place) => `${colour} ${until(place)}% ${until(place + 1)}%`);
    const play = actions.map((each, place) => `${nameOfStep(stepOf(each))} ${percent(shares[place], 0)}`).join(", ");
    const state = { "aria-pressed": name === shown, "aria-label": `${name}: ${play}`, onclick: () => choose(name) };
    return [name, { "--fill": `linear-gradient(to right, ${stripes})`, ...state }];
  }
  const cells = everyClass(game, cell);
  return buttonGrid("actions", "What each hand does", cells.flat(), { class: "grid", "--columns": cells.length });
}

function handValues({ actions }, name, hands, lock) {
  const steps = actions.map(stepOf);
  const row = ({ hand, equity, frequencies, evs }) => [
    cards(hand),
    percent(equity, 0),
    ...frequencies.map((frequency, place) => `${percent(frequency, 0)}, for ${decimal(evs[place])}`),
  ];
  return h(
    "div",
    { id: "hand-values" },
    table(`The values of ${name}`, [name, "Equity", ...steps.map(nameOfStep)], hands.map(row)),
    h(
      "div",
      { class: "tools" },
      steps.map((step) => button(`Lock ${name}: ${nameOfStep(step).toLowerCase()}`, () => lock(name, step))),
    ),
  );
}

/** `go` takes a new line; `choose` a class of hands; `lock` a class and a step. */
export function renderSolution(reply, { steps, shown, go, choose, lock, onward }) {
  const { actions, players, to_act: toAct, to_call: toCall } = reply;
  const byClass = Map.groupBy(
    reply.hands.filter(({ weight }) => weight > 0),
    ({ hand }) => classOf(hand),
  );
  const colours = coloursOf(actions);
  const name = byClass.has(shown) ? shown : byClass.keys().next().value;
  const back = (label, place) =>
    button(label, () => go(steps.slice(0, place)), { "aria-pressed": place === steps.length });
  const forward = (action, place) =>
    button(`${nameOfStep(stepOf(action))}: ${percent(action.frequency, 0)}`, () => go([...steps, stepOf(action)]), {
      "--fill": colours[place],
    });
  const made = Object.entries(reply.made).filter(([, { share }]) => share > 0);
  return [
    paragraph(
      h("b", {}, toAct === null ? "The betting is over." : `The player ${PLAYERS[toAct].toLowerCase()} decides.`),
      ` The pot is ${decimal(reply.pot)}${toCall ? `, with ${decimal(toCall)} to call` : ""}.`,
    ),
    h(
      "div",
      { class: "tools steps", role: "group", "aria-label": "The line so far" },
      ["Start", ...steps.map(nameOfStep)].map(back),
    ),
    actions.length > 0 &&
      h("div", { class: "tools actions", role: "group", "aria-label": "Take an action" }, actions.map(forward)),
    reply.next && onward(reply.next.body),
    name && [
      actionGrid(reply, byClass, name, choose),
      hint("Each hand is coloured as the actions above. Pick one for its values, or to lock its play."),
      handValues(reply, name, byClass.get(name), lock),
      section(
        "By made hand",
        table(
          "Play by made hand",
          ["Hand", "Share", ...actions.map(stepOf).map(nameOfStep)],
          made.map(([label, { share, frequencies }]) => [
            words(label),
            ...[share, ...frequencies].map((each) => percent(each, 0)),
          ]),
        ),
      ),
    ],
    figures(
      players.flatMap(({ ev, equity }, seat) => [
        [`${PLAYERS[seat]}: value`, decimal(ev)],
        [`${PLAYERS[seat]}: equity`, percent(equity, 1)],
      ]),
    ),
    hint(
      `A value is what a hand takes from the pot from here on, less what it still puts in. With these sizes, a perfect opponent would gain about ${percent(reply.exploitability)} of the pot.`,
    ),
  ];
}
