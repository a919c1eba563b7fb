// Solver: the requests that the form stands for, and the form that a request stands for.

import { listOf } from "../lib/form.js";
import { gameOf, gameValues } from "../lib/game.js";
import { rakeOf, rakeValues } from "../lib/rake.js";
import { playOf, stepsIn, writtenPlay } from "../lib/steps.js";
import { asPercent, cardsIn, readNumber } from "../lib/typing.js";
import { decimal } from "../lib/view.js";
import { sizesIn, writtenSizes } from "./sizes.js";
import { form } from "./solver-form.js";

const SIZES = ["bets", "turn_bets", "river_bets", "raises"];
const USUAL_SEATS = 6;
const shownAmounts = new Map(); // by point: the amounts of its actions

const refusing = (name) => (fault) => form.refuse(name, fault);
const pointOf = ({ pot, stack, stacks }, line = []) => JSON.stringify([pot, stack, stacks, line]);

/** The page rounds a bet of 5.625 to 5.63, so whoever types that means the same bet. */
export function noteAmounts({ body, reply }) {
  const rounded = reply.actions.map(({ amount }) => amount).filter((amount) => Number(amount.toFixed(2)) !== amount);
  shownAmounts.set(pointOf(body, body.line), rounded);
}

function lineIn(typed, name, spot, before = []) {
  const line = [...before];
  for (const step of stepsIn(typed)) {
    const play = playOf(step, refusing(name));
    const [move, total] = typeof play === "object" ? Object.entries(play)[0] : [];
    const meant = shownAmounts.get(pointOf(spot, line))?.find((each) => decimal(each) === decimal(total ?? null));
    line.push(meant && Number(decimal(meant).replaceAll(",", "")) === total ? { [move]: meant } : play);
  }
  return line.slice(before.length);
}

function opensIn(typed) {
  const size = (each) => {
    if (/^all-?in$/i.test(each)) return "all_in";
    const { value, fault } = readNumber(each.replace(/(x|bb)$/i, ""), {});
    return fault ? form.refuse("opens", fault) : value;
  };
  return typed?.split(/[,;]?\s+|;/).map(size);
}

export function tableOf(read) {
  const { stacks, seats, depth, big_blind, small_blind, ante, big_blind_ante } = read;
  return {
    stacks: stacks.length ? listOf(stacks, (row) => row[""]) : Array(Number(seats) || USUAL_SEATS).fill(depth),
    ...{ big_blind, small_blind, ante, big_blind_ante },
    opens: opensIn(read.opens),
    rake: rakeOf(form, read),
  };
}

/** `given` is what the table hands to the flop, if the hand starts there. */
export const spotOf = (read, given) => ({
  ...(given ?? {
    ranges: [read["ranges/0"], read["ranges/1"]],
    pot: read.pot,
    stack: read.stack,
    ...gameOf(read),
    rake: rakeOf(form, read),
  }),
  board: read.board ?? form.refuse("board", "Fill this in."),
  ...Object.fromEntries(SIZES.map((name) => [name, sizesIn(read[name], refusing(name))])),
  most_raises: read.most_raises,
  method: read.method,
  exploitability: read.exploitability,
});

/** `given` is what the street before hands on. */
export function spotWithCard(given, typed, name) {
  const [card, ...more] = cardsIn(typed) ?? [];
  const isCard = card && !more.length && !cardsIn(given.board).includes(card);
  const fault = "Give one card that is not on the board, such as 2s.";
  return { ...given, board: isCard ? `${given.board} ${card}` : form.refuse(name, fault) };
}

export function withPlay(spot, read, { line: name, locked }) {
  const lock = ({ range, line: before, action }) => {
    const line = lineIn(before, "locks", spot);
    return { range, line, action: typeof action === "string" ? lineIn(action, "locks", spot, line)[0] : action };
  };
  const locks = read.locks.filter(({ street }) => (street ?? "") === locked);
  const line = lineIn(read[name], name, spot);
  return { ...spot, line: line.length ? line : undefined, locks: locks.length ? listOf(locks, lock) : undefined };
}

export const addedTo = (body, read) => ({ ...body, add: lineIn(read.add, "add", body, body.line)[0] });

function valuesOfTable({ stacks, opens, line }) {
  const isEven = stacks.every((chips) => chips === stacks[0]);
  return {
    start: "preflop",
    seats: stacks.length,
    depth: stacks[0],
    stacks: isEven ? [] : stacks.map((chips) => ({ "": chips })),
    opens: opens?.join(", ").replace("_", "-"),
    preflop_line: line?.map(writtenPlay).join(", "),
    line: "",
  };
}

const valuesOfSpot = (body) => ({
  ...gameValues(body),
  ...Object.fromEntries(SIZES.map((name) => [name, writtenSizes(body[name])])),
  start: "",
  "ranges/0": body.ranges[0],
  "ranges/1": body.ranges[1],
  exploitability: body.exploitability && asPercent(body.exploitability),
  line: body.line?.map(writtenPlay).join(", "),
});

/** For a request to either solver that the service wrote. */
export const valuesOf = (body) => ({
  ...form.example,
  ...body,
  ...(body.ranges ? valuesOfSpot(body) : valuesOfTable(body)),
  ...rakeValues(body),
  add: body.add && writtenPlay(body.add),
});
