// Delta odds from cards: the form, and the request that it stands for.

import { folded, line, rowList } from "../lib/controls.js";
import { amount, choice, Form, flag, listOf, rows, text } from "../lib/form.js";
import { GAME_FIELDS, GAME_SETTINGS, gameOf, gameOptions, gameValues, isOfOtherGame, isOmaha } from "../lib/game.js";
import { rakeOf, rakeValues } from "../lib/rake.js";
import { positionsOf } from "../lib/seats.js";
import { LINE_SETTINGS, lineFields, raisesAndRake, streetRows } from "./line-fields.js";

const LATER_BETS = {
  "": "Good play",
  0: "No bet",
  0.33: "⅓ pot",
  0.5: "½ pot",
  [2 / 3]: "⅔ pot",
  1: "The pot",
  1.5: "1½ pots",
};
const POT_TYPES = { "": "One raise", limped: "Limped", three_bet: "Three-bet", four_bet: "Four-bet" };
const seat = (label) => choice(label, { "": "Any", ...Object.fromEntries(positionsOf(9).map((name) => [name, name])) });
const OF_TYPICAL = ["pot_type", "raised_preflop"];
const TUCKED = ["position", "opponent_position", "big_blind", "raised_preflop", "later_bet", "count_pair_outs"];

export const form = new Form(
  "line",
  {
    ...lineFields({}, () => form.values.streets),
    way: choice("Way", { "": "From cards", outs: "By outs" }),
    ...GAME_FIELDS,
    hand: text("Your hand", { placeholder: "such as 6d5d", isRequired: true }),
    board: text("Board", { placeholder: "such as KdTd2c Js" }),
    opponents: rows(
      "Opponents",
      { "": text("Opponent", { placeholder: "a hand, a range or typical" }) },
      { least: 0, most: 9, needs: [""], nameOf: (_, index) => `Opponent ${index + 1}` },
    ),
    in_position: choice("You act", { "": "First", last: "Last" }),
    position: seat("Your seat"),
    opponent_position: seat("The bettor's seat"),
    big_blind: amount("Big blind", { placeholder: "optional", isPositive: true }),
    pot_type: choice("Before the flop", POT_TYPES),
    raised_preflop: flag("You made the last raise before the flop"),
    later_bet: choice("Later bets", LATER_BETS),
    count_pair_outs: flag("Count pair outs"),
    trials: amount("Deals to sample", { placeholder: "only if needed" }),
    seed: amount("Seed", { placeholder: "0" }),
  },
  {
    pot: "7.50",
    stack: "122.59",
    streets: [
      { street: "flop", bet: "5.50" },
      { street: "turn", bet: "14" },
    ],
    hand: "6d5d",
    board: "KdTd2c Js",
  },
  { settings: ["opponents", ...TUCKED, ...GAME_SETTINGS, ...LINE_SETTINGS, "trials", "seed"] },
);

function hasTypicalOpponent() {
  const named = form.values.opponents.map((row) => row[""].trim().toLowerCase()).filter(Boolean);
  return !isOmaha(form.values.game) && (!named.length || named.includes("typical"));
}
const hasSeats = () => Boolean(form.values.position || form.values.opponent_position);
const startsBeforeFlop = () => form.values.streets[0].street === "preflop";

function isUnused(name) {
  if (OF_TYPICAL.includes(name)) return !hasTypicalOpponent() || startsBeforeFlop();
  return (name === "in_position" && hasSeats()) || name.endsWith("/is_new") || isOfOtherGame(name, form.values.game);
}

export function readCards() {
  const read = form.read(isUnused);
  const opponents = listOf(read.opponents, (row) => row[""]);
  return {
    pot: read.pot,
    stack: read.stack,
    ...gameOf(read, opponents),
    streets: listOf(read.streets),
    hand: read.hand,
    board: read.board,
    opponents: opponents.length ? opponents : undefined,
    in_position: read.in_position && true,
    pot_type: read.pot_type,
    ...Object.fromEntries(TUCKED.map((name) => [name, read[name]])),
    later_bet: read.later_bet && Number(read.later_bet),
    include: ["ranges"],
    rake: rakeOf(form, read),
    ...(read.trials === undefined ? {} : { method: "sampled", trials: read.trials }),
    seed: read.seed,
  };
}

/** The reverse of `readCards`, for a request that the service wrote. */
export const valuesOf = (body) => ({
  ...body,
  ...gameValues(body),
  ...rakeValues(body),
  streets: body.streets.map((street) => ({ ...street, invested: street.invested || "" })),
  opponents: (body.opponents ?? [body.opponent]).filter(Boolean).map((range) => ({ "": range })),
  in_position: body.in_position ? "last" : "",
});

export const cardsFields = (reply) => [
  line(form, [
    ["hand", { size: "wide" }],
    ["board", { size: "wide" }],
  ]),
  line(form, ["pot", "stack"]),
  streetRows(form),
  line(
    form,
    ["in_position", "pot_type"].map((name) => !isUnused(name) && name),
  ),
  folded(
    form,
    "Opponents, seats and the game",
    rowList(form, "opponents", {
      entries: (at, _, index) => [[at(), { label: `Opponent ${index + 1}` }]],
      add: "Add an opponent",
      note: hasTypicalOpponent() && !form.values.opponents.length && "With none, it is a typical player.",
    }),
    line(form, ["position", "opponent_position", "big_blind"]),
    line(form, [!isUnused("raised_preflop") && "raised_preflop", "game"]),
    gameOptions(form),
  ),
  folded(form, "Raises, callers and rake", raisesAndRake(form, reply)),
  folded(form, "Counting", line(form, ["count_pair_outs"]), line(form, ["later_bet", "trials", "seed"])),
];
