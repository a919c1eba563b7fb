// Delta odds: the line's form, and the request that it stands for.

import { amount, choice, Form, flag, listOf, PLACE, rows, share, text } from "../lib/form.js";
import { GAME_FIELDS, gameOf, gameValues, isOmaha } from "../lib/game.js";
import { asPercent } from "../lib/typing.js";
import { words } from "../lib/view.js";

export const STREETS = ["preflop", "flop", "turn", "river"];

const STREET_FIELDS = {
  street: choice("Street", Object.fromEntries(STREETS.map((name) => [name, words(name)]))),
  bet: amount("Bet", { isRequired: true }),
  outs: amount("Outs"),
  probability: share("Chance to win"),
  invested: amount("Invested", { placeholder: "0" }),
  callers: amount("Callers"),
  pot: amount("Pot before", { placeholder: "as left" }),
  is_new: flag("New"), // just added: it waits for its bet, where any other blank bet is a fault
};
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
const SPOT = ["pot", "stack", "hand", "board", "streets", "opponents", "game"];
const CURVES = { "": "In money", pot_share: "In pots", typical: "Typical player", none: "None" };

export const form = new Form(
  "line",
  {
    pot: amount("Starting pot", { isRequired: true }),
    stack: amount("Stack", { placeholder: "optional" }),
    ...GAME_FIELDS,
    streets: rows("Streets", STREET_FIELDS, {
      least: 1,
      most: 4,
      needs: ["bet"],
      mayWait: (row) => Boolean(row.is_new) && form.values.streets.some((each) => !each.is_new),
      nameOf: (row) => words(row.street),
    }),
    hand: text("Your hand", { placeholder: "such as 6d5d" }),
    board: text("Board", { placeholder: "such as KdTd2c Js" }),
    opponents: rows(
      "Opponents",
      { "": text("Opponent", { placeholder: "a hand, a range or typical" }) },
      { least: 0, most: 9, needs: [""], nameOf: (_, index) => `Opponent ${index + 1}` },
    ),
    in_position: choice("You act", { "": "First", last: "Last" }),
    pot_type: choice("Before the flop", POT_TYPES),
    raised_preflop: flag("You made the last raise before the flop"),
    later_bet: choice("Later bets", LATER_BETS),
    count_pair_outs: flag("Count pair outs"),
    "rake/rate": share("Rake", { placeholder: "such as 5" }),
    "rake/cap": amount("Rake cap", { placeholder: "none" }),
    curve: choice("Call curve", CURVES),
    curve_unit: text("The points' unit"), // while another curve is chosen
    curve_of: text("Whose curve"),
    call_curve: rows(
      "How often a bet is called",
      { bet: amount("Bet"), probability: share("Called") },
      { least: 0, most: 100, needs: ["bet", "probability"], nameOf: (_, index) => `Point ${index + 1}` },
    ),
    payoff_basis: choice("Pay off", { "": "Whole line", last_street: "Last call" }),
    payoff_bet: amount("Try a bet", { placeholder: "optional" }),
    odds_decimals: choice("Round odds", { "": "No", 1: "To 0.1" }),
    trials: amount("Deals to sample", { placeholder: "only if needed" }),
    seed: amount("Seed", { placeholder: "0" }),
  },
  {
    pot: "7.50",
    stack: "122.59",
    streets: [
      { street: "flop", bet: "5.50", outs: "9" },
      { street: "turn", bet: "14", outs: "9" },
    ],
    hand: "6d5d",
    board: "KdTd2c Js",
    call_curve: [
      [0, 100],
      [40, 94],
      [70, 48],
      [103.09, 10],
    ].map(([bet, probability]) => ({ bet, probability })),
  },
  dropExampleCurve,
);

/** The example's curve was made up for its own pot, so it does not follow a new spot. */
function dropExampleCurve(values) {
  const isAsInExample = (name) => JSON.stringify(values[name]) === JSON.stringify(form.example[name]);
  if (isAsInExample("call_curve") && !SPOT.every(isAsInExample)) values.call_curve = [];
}

export const hasCards = () => Boolean(form.values.hand.trim());
export function hasTypicalOpponent() {
  const named = form.values.opponents.map((row) => row[""].trim().toLowerCase()).filter(Boolean);
  return hasCards() && !isOmaha(form.values.game) && (!named.length || named.includes("typical"));
}
export const hasOwnCurve = () => ["", "pot_share"].includes(form.values.curve);

/** A street's chance comes from one place only: the cards, or else the field that is on screen. */
function isUnused(name) {
  const [list, index, key] = name.split("/");
  if (list === "pot_type" || list === "raised_preflop") return !hasTypicalOpponent();
  if (list === "call_curve") return !hasOwnCurve();
  if (list !== "streets" || !["outs", "probability"].includes(key)) return key === "is_new";
  return hasCards() || (key === "outs") === (form.values.streets[index].street === "river");
}

function curveOf({ curve, call_curve: points }) {
  if (!hasOwnCurve()) return curve === "typical" ? curve : undefined;
  if (points.length < 2) return undefined;
  points.sort((first, second) => first.bet - second.bet);
  return listOf(points, ({ bet, probability }) => ({ [curve ?? "bet"]: bet, probability }));
}

export function readLine() {
  const read = form.read(isUnused);
  const { streets, "rake/rate": rate, "rake/cap": cap, trials } = read;
  for (const street of hasCards() ? [] : streets) {
    const key = street.street === "river" ? "probability" : "outs";
    street[key] ??= form.refuse(`streets/${street[PLACE]}/${key}`, "Type this, or give your hand and the board.");
  }
  const opponents = listOf(read.opponents, (row) => row[""]);
  const hasRake = (rate ?? cap) !== undefined;
  return {
    pot: read.pot,
    stack: read.stack,
    ...gameOf(read, opponents),
    streets: listOf(streets),
    hand: read.hand,
    board: read.board,
    opponents: opponents.length ? opponents : undefined,
    in_position: read.in_position && true,
    pot_type: read.pot_type,
    raised_preflop: read.raised_preflop,
    include: read.hand && ["ranges"],
    later_bet: read.later_bet && Number(read.later_bet),
    count_pair_outs: read.count_pair_outs,
    rake: hasRake ? { rate: rate ?? form.refuse("rake/rate", "A cap needs a rate."), cap } : undefined,
    call_curve: curveOf(read),
    payoff_basis: read.payoff_basis,
    payoff_bet: read.payoff_bet,
    odds_decimals: read.odds_decimals && Number(read.odds_decimals),
    ...(trials === undefined ? {} : { method: "sampled", trials }),
    seed: read.seed,
  };
}

/** The reverse of `readLine`, for a request that the service wrote. */
export const valuesOf = (body) => ({
  ...body,
  ...gameValues(body),
  streets: body.streets.map((street) => ({ ...street, invested: street.invested || "" })),
  opponents: (body.opponents ?? [body.opponent]).map((range) => ({ "": range })),
  "rake/rate": body.rake?.rate ? asPercent(body.rake.rate) : "",
  in_position: body.in_position ? "last" : "",
});

export const valuesOfCurve = (points) => ({
  curve: "pot_share",
  call_curve: points.map((point) => ({ bet: point.pot_share, probability: asPercent(point.probability) })),
});
