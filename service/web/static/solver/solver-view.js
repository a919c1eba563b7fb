// The solver's answer: what each hand does at a point, and what that is worth.

import { classOf, everyClass } from "../lib/class-grid.js";
import { button, buttonGrid } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { nameOfPlay } from "../lib/play-view.js";
import { stepOf } from "../lib/steps.js";
import { badge, cards, decimal, figures, hint, paragraph, percent, section, table, words } from "../lib/view.js";
import { writtenSizes } from "./sizes.js";

const PLAYERS = ["First to act", "In position"];
const COLOURS = { fold: "#b9d7f0", check: "#a9dcb4", call: "#a9dcb4" };
const BET_COLOURS = ["#fbd9a5", "#f7b98a", "#f29c8c", "#e58fb1", "#cf9be0"]; // from the smallest size up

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

/** How much of a class gets here, from 0 to 1. */
function weightOfClass(name, hands) {
  const combos = Array.isArray(hands[0].hand) ? ({ s: 4, o: 12 }[name[2]] ?? 6) : 1;
  return hands.reduce((sum, { weight }) => sum + weight, 0) / combos;
}

function actionGrid({ actions, game }, byClass, shown, choose) {
  const colours = coloursOf(actions);
  const heaviest = Math.max(...[...byClass].map((each) => weightOfClass(...each)));
  function cell(name) {
    if (!byClass.has(name)) return [name, { "aria-disabled": true, class: "absent" }];
    const shares = playOfClass(byClass.get(name));
    const until = (place) => 100 * shares.slice(0, place).reduce((sum, each) => sum + each, 0);
    const stripes = colours.map((colour, place) => `${colour} ${until(place)}% ${until(place + 1)}%`);
    const play = actions.map((each, place) => `${nameOfPlay(each)} ${percent(shares[place], 0)}`).join(", ");
    const state = { "aria-pressed": name === shown, "aria-label": `${name}: ${play}`, onclick: () => choose(name) };
    return [
      name,
      {
        "--fill": `linear-gradient(to right, ${stripes})`,
        "--weight": `${(100 * weightOfClass(name, byClass.get(name))) / heaviest}%`,
        ...state,
      },
    ];
  }
  const cells = everyClass(game, cell);
  return buttonGrid("actions", "What each hand does", cells.flat(), { class: "grid", "--columns": cells.length });
}

function commonClass(byClass) {
  const weights = [...byClass].map((each) => weightOfClass(...each));
  return [...byClass.keys()][weights.findIndex((weight) => weight > Math.max(...weights) / 2)];
}

function valuesTable(actions, name, hands) {
  const hasEquity = "equity" in hands[0];
  const row = ({ hand, equity, frequencies, evs }) => [
    hasEquity ? cards(hand) : hand,
    ...(hasEquity ? [percent(equity, 0)] : []),
    ...frequencies.map((frequency, place) => `${percent(frequency, 0)}, for ${decimal(evs[place])}`),
  ];
  const columns = [name, ...(hasEquity ? ["Equity"] : []), ...actions.map(nameOfPlay)];
  return table(`The values of ${name}`, columns, hands.map(row));
}

export const renderHand = ({ actions, hands }) => [null, hands.length > 0 && valuesTable(actions, "Hand", hands)];

function lockButtons(actions, name, range, lock) {
  const one = (each) => button(`Lock ${name}: ${nameOfPlay(each).toLowerCase()}`, () => lock(range, stepOf(each)));
  return h("div", { class: "tools" }, actions.map(one));
}

function byMadeHand({ made, actions }) {
  const row = ([label, { share, frequencies }]) => [
    words(label),
    ...[share, ...frequencies].map((each) => percent(each, 0)),
  ];
  const held = Object.entries(made).filter(([, { share }]) => share > 0);
  return section(
    "By made hand",
    table("Play by made hand", ["Hand", "Share", ...actions.map(nameOfPlay)], held.map(row)),
  );
}

function whoDecides({ to_act: seat, position, next }) {
  if (seat !== null) return position ? `${position} decides.` : `The player ${PLAYERS[seat].toLowerCase()} decides.`;
  return next ? "The betting is over: deal the next street above." : "The betting is over.";
}

function sizesInWords({ sizes }) {
  if (sizes.opens) {
    const written = (list) => [...new Set(list.flat())].map((size) => String(size).replace("_", "-")).join(", ");
    return `Sizes in big blinds: opens of ${written(sizes.opens)}${sizes.raises.length ? `; here, raises to ${written(sizes.raises)}` : ""}.`;
  }
  const ofBoth = ({ first, second }, kind) => writtenSizes({ first: first[kind], second: second[kind] }, "%");
  const streets = Object.entries(sizes).map(([street, each]) => `${street} bets ${ofBoth(each, "bets")}`);
  return `Sizes: ${streets.join("; ")}; raises ${ofBoth(Object.values(sizes)[0], "raises")}.`;
}

function howSure({ method, exploitability }) {
  if (!method) return [badge("Estimate", "neutral"), " What a hand wins after the flop is learnt from solved flops."];
  if (exploitability === null) return [badge("Estimate", "neutral"), " The river is played by groups of hands."];
  return [
    badge("Exact", "good"),
    ` With these ranges and sizes, a perfect opponent would gain about ${percent(exploitability)} of the pot.`,
  ];
}

const playerFigures = ({ players }) =>
  figures(
    players.flatMap(({ ev, equity }, seat) => [
      [`${PLAYERS[seat]}: value`, decimal(ev)],
      [`${PLAYERS[seat]}: equity`, percent(equity, 1)],
    ]),
  );

/** `take` takes a step; `choose` a class of hands; `lock`, where play can be locked, a range and a step. */
export function renderSolution(reply, { shown, take, choose, lock }) {
  const { actions, to_call: toCall } = reply;
  const byClass = Map.groupBy(
    reply.hands.filter(({ weight }) => weight > 0),
    ({ hand }) => (reply.made ? classOf(hand) : hand),
  );
  const colours = coloursOf(actions);
  const name = byClass.has(shown) ? shown : commonClass(byClass);
  const forward = (action, place) =>
    button(`${nameOfPlay(action)}: ${percent(action.frequency, 0)}`, () => take(stepOf(action)), {
      "--fill": colours[place],
    });
  return [
    paragraph(
      h("b", {}, whoDecides(reply)),
      ` The pot is ${decimal(reply.pot)}${toCall ? `, with ${decimal(toCall)} to call` : ""}.`,
    ),
    actions.length > 0 &&
      h("div", { class: "tools actions", role: "group", "aria-label": "Take an action" }, actions.map(forward)),
    h("p", { class: "method" }, howSure(reply), " ", sizesInWords(reply)),
    name && [
      actionGrid(reply, byClass, name, choose),
      hint("Each hand is coloured as the actions above, and is as full as it is likely here. Pick one for its values."),
      h(
        "div",
        { id: "hand-values" },
        valuesTable(actions, name, byClass.get(name)),
        lock && [lockButtons(actions, name, name, lock), lockButtons(actions, "every hand", "random", lock)],
      ),
      reply.made && byMadeHand(reply),
    ],
    reply.made && playerFigures(reply),
    hint("A value is what a hand takes from the pot from here on, less what it still puts in."),
  ];
}
