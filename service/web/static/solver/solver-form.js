// Solver: the spot's form, and the request that it stands for.

import { amount, choice, Form, listOf, rows, share, text } from "../lib/form.js";
import { GAME_FIELDS, gameOf, gameValues } from "../lib/game.js";
import { asPercent, cardsIn, readNumber } from "../lib/typing.js";

const SIZES = ["bets", "river_bets", "raises"];
const { hole_cards: _, ...HOLDEM_FIELDS } = GAME_FIELDS;

export const form = new Form(
  "solve",
  {
    board: text("Board", { isRequired: true, placeholder: "four or five cards" }),
    "ranges/0": text("First to act", { isRequired: true, isLong: true, placeholder: "a range" }),
    "ranges/1": text("In position", { isRequired: true, isLong: true, placeholder: "a range" }),
    pot: amount("Pot", { isRequired: true, isPositive: true }),
    stack: amount("Stack", { isRequired: true }),
    bets: text("Bets, % of pot", { placeholder: "as usual" }),
    river_bets: text("River bets, %", { placeholder: "the same" }),
    raises: text("Raises, %", { placeholder: "as usual" }),
    most_raises: amount("Most raises", { placeholder: "as usual" }),
    ...HOLDEM_FIELDS,
    game: choice("Game", { "": "Hold'em", short_deck: "Short deck" }),
    "rake/rate": share("Rake", { placeholder: "such as 5" }),
    "rake/cap": amount("Rake cap", { placeholder: "none" }),
    locks: rows(
      "Locked play",
      { range: text("Hands"), line: text("After"), action: text("Action", { isRequired: true }) },
      { least: 0, most: 50, needs: ["range"], nameOf: (_row, index) => `Lock ${index + 1}` },
    ),
    line: text("The line"),
    shown: text("Hand shown"),
    river: text("River card", { placeholder: "such as 2s" }),
  },
  {
    board: "Td9d6h Qc",
    "ranges/0": "66+,A8s+,K9s+,QTs+,J9s+,T8s+,87s,76s,AJo+,KQo",
    "ranges/1": "22+,A2s+,KTs+,QTs+,JTs,T9s,98s,87s,65s,ATo+,KJo+",
    pot: 100,
    stack: 300,
  },
);

/** Steps are kept as text: "check, bet 66". */
export const stepsIn = (typed = "") =>
  typed
    .split(/,\s/)
    .map((step) => step.trim())
    .filter(Boolean);
export const stepOf = ({ action, amount: total }) =>
  ["bet", "raise"].includes(action) ? `${action} ${total}` : action;
export const isTurn = () => cardsIn(form.values.board)?.length !== 5;

function playOf(step, name) {
  const [move, total] = step.toLowerCase().split(/\s+(?:to\s+)?/);
  if (total === undefined) return move;
  const { value, fault } = readNumber(total, {});
  return { [move]: fault ? form.refuse(name, fault) : value };
}

function sizesIn(typed, name) {
  if (typed === undefined) return undefined;
  if (/^none$/i.test(typed)) return [];
  const size = (each) => {
    if (each === "allin") return "all_in";
    const { value } = readNumber(each.replace("%", ""), {});
    return value >= 1 && value <= 2000
      ? value / 100
      : form.refuse(name, "Write per cents of the pot, as in 33, 75, all-in.");
  };
  return typed
    .toLowerCase()
    .replace(/all[\s_-]?in/g, "allin")
    .split(/[\s,;]+/)
    .filter((each) => each && each !== "%")
    .map(size);
}

export function readSpot() {
  const read = form.read((name) => name === "river_bets" && !isTurn());
  const { "rake/rate": rate, "rake/cap": cap, line } = read;
  const lock = ({ range, line: before, action }) => ({
    range,
    line: stepsIn(before).map((step) => playOf(step, "locks")),
    action: typeof action === "string" ? playOf(action, "locks") : action,
  });
  return {
    board: read.board,
    ranges: [read["ranges/0"], read["ranges/1"]],
    pot: read.pot,
    stack: read.stack,
    ...gameOf(read),
    ...Object.fromEntries(SIZES.map((name) => [name, sizesIn(read[name], name)])),
    most_raises: read.most_raises,
    rake:
      (rate ?? cap) === undefined ? undefined : { rate: rate ?? form.refuse("rake/rate", "A cap needs a rate."), cap },
    line: line && stepsIn(line).map((step) => playOf(step, "line")),
    locks: read.locks.length ? listOf(read.locks, lock) : undefined,
  };
}

/** The reverse of `readSpot`, for a request that the service wrote. */
export function valuesOf(body) {
  const written = (sizes) =>
    sizes && (sizes.map((size) => (size === "all_in" ? "all-in" : asPercent(size))).join(", ") || "none");
  return {
    ...body,
    ...gameValues(body),
    ...Object.fromEntries(SIZES.map((name) => [name, written(body[name])])),
    "ranges/0": body.ranges[0],
    "ranges/1": body.ranges[1],
    "rake/rate": body.rake && asPercent(body.rake.rate),
    "rake/cap": body.rake?.cap,
    line: body.line?.map((play) => (typeof play === "string" ? play : Object.entries(play)[0].join(" "))).join(", "),
  };
}
