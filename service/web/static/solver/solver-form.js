// Solver: the form of a whole hand. `board` and `line` are those of its first street after the flop is dealt.

import { folded, line, rowList, switcher } from "../lib/controls.js";
import { amount, choice, Form, rows, share, text } from "../lib/form.js";
import { GAME_FIELDS, GAME_SETTINGS, gameOptions, isOfOtherGame } from "../lib/game.js";
import { RAKE_FIELDS } from "../lib/rake.js";
import { positionsOf } from "../lib/seats.js";
import { cardsIn } from "../lib/typing.js";
import { focusOn, hint } from "../lib/view.js";

const { hole_cards: _, ...HOLDEM_FIELDS } = GAME_FIELDS;
const USUAL = { placeholder: "as usual" };
const POSTS = ["big_blind", "small_blind", "ante", "big_blind_ante"];
const OF_TABLE = ["seats", "depth", "stacks", ...POSTS, "opens", "preflop_line"];
const OF_RANGES = ["ranges/0", "ranges/1", "pot", "stack", ...GAME_SETTINGS];
const TREE = ["bets", "turn_bets", "river_bets", "raises", "most_raises"];
const STREET_BY_CARDS = { 3: "flop", 4: "turn", 5: "river" };

// A line's amounts belong to the pot that it was walked in, and a lock belongs to the cards too.
const OUTDATED_BY = [
  { line: "preflop_line", money: ["start", "seats", "depth", "stacks", ...POSTS, "opens"] },
  { line: "line", money: ["preflop_line", "pot", "stack", "bets", "raises"], card: "board", locked: "" },
  { line: "turn_line", money: ["line", "turn_bets"], card: "turn", locked: "turn" },
  { line: "river_line", money: ["turn_line", "river_bets"], card: "river", locked: "river" },
];
let drawn; // the values as they were last drawn

export function dropOutdated(values) {
  const hasChanged = (name) => JSON.stringify(values[name]) !== JSON.stringify(drawn[name]);
  let [isNewPot, isNewBoard] = [false, false];
  for (const street of OUTDATED_BY) {
    isNewPot ||= street.money.some(hasChanged);
    isNewBoard ||= hasChanged(street.card);
    if (isNewPot) values[street.line] = "";
    if (isNewPot || isNewBoard) values.locks = values.locks.filter((lock) => lock.street !== street.locked);
  }
  if (isNewPot || hasChanged("river_line")) values.add = "";
  if (hasChanged("hand")) values.seat = "";
  drawn = structuredClone(values);
}

export const form = new Form(
  "solve",
  {
    start: choice("Start", { preflop: "Before the flop", "": "From two ranges" }),
    seats: choice("Players", { "": "6", 2: "2", 3: "3", 4: "4", 5: "5", 7: "7", 8: "8", 9: "9" }),
    depth: amount("Stacks", { isRequired: true, isPositive: true }),
    stacks: rows(
      "Unequal stacks, before posting",
      { "": amount("Stack", { isRequired: true, isPositive: true }) },
      { least: 0, most: 9, needs: [""], mayWait: () => false, nameOf: (_, index) => nameOfSeat(index) },
    ),
    big_blind: amount("Big blind", { placeholder: "1", isPositive: true }),
    small_blind: amount("Small blind", { placeholder: "half" }),
    ante: amount("Ante from each", { placeholder: "0" }),
    big_blind_ante: amount("Big blind's ante", { placeholder: "0" }),
    opens: text("Opens, in big blinds", USUAL),
    board: text("Board", { placeholder: "such as Kd7h2c" }),
    turn: text("Turn card", { placeholder: "such as Js" }),
    river: text("River card", { placeholder: "such as 2s" }),
    "ranges/0": text("First to act", { isRequired: true, isLong: true, placeholder: "a range" }),
    "ranges/1": text("In position", { isRequired: true, isLong: true, placeholder: "a range" }),
    pot: amount("Pot", { isRequired: true, isPositive: true }),
    stack: amount("Stack", { isRequired: true }),
    bets: text("Bets, % of pot", USUAL),
    turn_bets: text("Turn bets, %", USUAL),
    river_bets: text("River bets, %", USUAL),
    raises: text("Raises, %", USUAL),
    most_raises: amount("Most raises", USUAL),
    method: choice("Method", { "": "Automatic", fast: "Fast", exact: "Exact" }),
    exploitability: share("Precision", USUAL),
    ...HOLDEM_FIELDS,
    game: choice("Game", { "": "Hold'em", short_deck: "Short deck" }),
    ...RAKE_FIELDS,
    locks: rows(
      "Locked play",
      {
        range: text("Hands"),
        street: choice("Street", { "": "First", turn: "Turn", river: "River" }),
        line: text("After", { placeholder: "the start" }),
        action: text("Action", { isRequired: true }),
      },
      { least: 0, most: 50, needs: ["range"], nameOf: (_row, index) => `Lock ${index + 1}` },
    ),
    preflop_line: text("Line before the flop", { placeholder: "such as fold, raise 2.5" }),
    line: text("The line", { placeholder: "such as check, bet 5" }),
    turn_line: text("Turn line"),
    river_line: text("River line"),
    add: text("One more action", { placeholder: "such as bet 12" }),
    hand: text("Your hand", { placeholder: "optional" }),
    seat: text("Seat"),
    shown: text("Hand shown"),
  },
  {
    start: "preflop",
    depth: 100,
    "ranges/0": "66+,A8s+,K9s+,QTs+,J9s+,T8s+,87s,76s,AJo+,KQo",
    "ranges/1": "22+,A2s+,KTs+,QTs+,JTs,T9s,98s,87s,65s,ATo+,KJo+",
    pot: 100,
    stack: 300,
  },
  {
    afterEdit: dropOutdated,
    settings: [
      ...["stacks", "small_blind", "ante", "big_blind_ante", "opens", ...TREE, "method", "exploitability", "add"],
      ...["rake/rate", "rake/cap", "locks/range", "locks/street", "locks/line", "locks/action", ...GAME_SETTINGS],
    ],
  },
);

const nameOfSeat = (index) => positionsOf(form.values.stacks.length)[index];
export const startsBeforeFlop = () => form.values.start === "preflop";

/** The streets after the flop is dealt, each with the names of its fields. */
export function laterStreets() {
  const first = (!startsBeforeFlop() && STREET_BY_CARDS[cardsIn(form.values.board)?.length]) || "flop";
  const streets = Object.values(STREET_BY_CARDS);
  return streets
    .slice(streets.indexOf(first))
    .map((street) =>
      street === first
        ? { street, card: "board", line: "line", bets: "bets", locked: "" }
        : { street, card: street, line: `${street}_line`, bets: `${street}_bets`, locked: street },
    );
}

function isUnused(name) {
  const { game, stacks } = form.values;
  const [street] = name.match(/^(turn|river)/) ?? [];
  if (street) return !laterStreets().some(({ card }) => card === street);
  if (name === "seats" || name === "depth") return !startsBeforeFlop() || stacks.length > 0;
  if (OF_TABLE.includes(name.split("/")[0])) return !startsBeforeFlop();
  return (OF_RANGES.includes(name) && startsBeforeFlop()) || isOfOtherGame(name, game);
}

export function readForm() {
  drawn = structuredClone(form.values);
  return form.read(isUnused);
}

const labelled = (label) => ({ label, "aria-label": label });

const used = (...names) =>
  line(
    form,
    names.map((name) => !isUnused([name].flat()[0]) && name),
  );

function stackRows() {
  const { stacks, seats, depth } = form.values;
  const seatTheRest = () => {
    if (stacks.length === 1) while (stacks.length < (Number(seats) || 6)) stacks.push({ "": depth });
  };
  return rowList(form, "stacks", {
    entries: (at, _, index) => [[at(), { label: nameOfSeat(index) }]],
    add: stacks.length ? "Add a player" : "Set each stack",
    next: () => ({ "": depth }),
    placeOf: () => 0,
    onAdd: seatTheRest,
  });
}

const tableFields = () => [
  used("seats", "depth", "big_blind"),
  folded(
    form,
    "Antes, opens and unequal stacks",
    used("small_blind", "ante"),
    used("big_blind_ante", "opens"),
    stackRows(),
  ),
];

const rangeFields = () => [used("board"), used("ranges/0"), used("ranges/1"), used("pot", "stack")];

function chooseStart(start) {
  const board = start ? "" : form.values.board || "Td9d6h Qc";
  form.set({ start, board }, focusOn(".switcher [aria-pressed=true]"));
}

export function solverFields() {
  const [{ street }] = laterStreets();
  const first = `${street[0].toUpperCase()}${street.slice(1)}`;
  return [
    switcher("Where to start", form.fields.start.choices, form.values.start, chooseStart),
    startsBeforeFlop() ? tableFields() : rangeFields(),
    used("hand"),
    used("preflop_line"),
    used(["line", labelled(`${first} line`)]),
    used(["turn_line", { size: "wide" }], ["river_line", { size: "wide" }]),
    folded(
      form,
      "Sizes and method",
      used(["bets", labelled(`${first} bets, %`)], "turn_bets", "river_bets"),
      used("raises", "most_raises", "add"),
      hint("List sizes as in 33, 75, all-in, geometric; a raise also as 2.5x. For each player in turn: 33 / 50, 75."),
      used("method", "exploitability"),
    ),
    folded(form, "The game and rake", used("game", "rake/rate", "rake/cap"), !startsBeforeFlop() && gameOptions(form)),
    folded(
      form,
      "Locked play",
      rowList(form, "locks", {
        entries: (at) => ["range", "street", "line", "action"].map(at),
        add: "Add a lock",
        note: "These hands always take the action, after steps such as: check, bet 66. The rest is solved around them. A new board or pot clears them.",
      }),
    ),
  ];
}
