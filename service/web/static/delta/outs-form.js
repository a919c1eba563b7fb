// Delta odds by outs: the form, and the request that it stands for.

import { amount, choice, Form, listOf, PLACE, rows, share, text } from "../lib/form.js";
import { GAME_FIELDS } from "../lib/game.js";
import { rakeOf, rakeValues } from "../lib/rake.js";
import { asPercent } from "../lib/typing.js";
import { LINE_SETTINGS, lineFields } from "./line-fields.js";

const SPOT = ["pot", "stack", "streets", "game"];
const CURVES = { "": "In money", pot_share: "In pots", typical: "Typical player", none: "None" };
const STREET_FIELDS = { outs: amount("Outs"), probability: share("Chance to hit") };

export const form = new Form(
  "outs",
  {
    ...lineFields(STREET_FIELDS, () => form.values.streets),
    game: GAME_FIELDS.game,
    curve: choice("Call curve", CURVES),
    curve_unit: text("The points' unit"), // while another curve is chosen
    curve_of: text("Whose curve"),
    curve_bets: text("The bets that they faced"),
    call_curve: rows(
      "How often a bet is called",
      { bet: amount("Bet"), probability: share("Called") },
      { least: 0, most: 100, needs: ["bet", "probability"], nameOf: (_, index) => `Point ${index + 1}` },
    ),
    payoff_basis: choice("Pay off", { "": "Whole line", last_street: "Last call" }),
    payoff_bet: amount("Try a bet", { placeholder: "optional" }),
    odds_decimals: choice("Round odds", { "": "No", 1: "To 0.1" }),
  },
  {
    pot: "7.50",
    stack: "122.59",
    streets: [
      { street: "flop", bet: "5.50", outs: "9" },
      { street: "turn", bet: "14", outs: "9" },
    ],
    call_curve: [
      [0, 100],
      [40, 94],
      [70, 48],
      [103.09, 10],
    ].map(([bet, probability]) => ({ bet, probability })),
  },
  { afterEdit: dropExampleCurve, settings: [...LINE_SETTINGS, "game", "payoff_basis", "odds_decimals"] },
);

/** The example's curve was made up for its own pot, so a new spot gets the typical player's. */
function dropExampleCurve(values) {
  const isAsInExample = (name) => JSON.stringify(values[name]) === JSON.stringify(form.example[name]);
  if (isAsInExample("call_curve") && !SPOT.every(isAsInExample))
    Object.assign(values, { call_curve: [], curve: values.curve || "typical" });
}

export const hasOwnCurve = () => ["", "pot_share"].includes(form.values.curve);

/** A street is counted in outs, unless it is the river or its chance came with it. */
export const chanceField = (row) => (row.street === "river" || (row.probability && !row.outs) ? "probability" : "outs");

function isUnused(name) {
  const [list, index, key] = name.split("/");
  if (list === "call_curve") return !hasOwnCurve();
  return (
    key === "is_new" || (key in STREET_FIELDS && list === "streets" && key !== chanceField(form.values.streets[index]))
  );
}

function curveOf({ curve, call_curve: points }) {
  if (!hasOwnCurve()) return curve === "typical" ? curve : undefined;
  if (points.length < 2) return undefined;
  points.sort((first, second) => first.bet - second.bet);
  return listOf(points, ({ bet, probability }) => ({ [curve ?? "bet"]: bet, probability }));
}

export function readOuts() {
  const read = form.read(isUnused);
  for (const street of read.streets) {
    const key = chanceField(form.values.streets[street[PLACE]]);
    street[key] ??= form.refuse(`streets/${street[PLACE]}/${key}`, "Fill this in.");
  }
  return {
    pot: read.pot,
    stack: read.stack,
    game: read.game,
    streets: listOf(read.streets),
    rake: rakeOf(form, read),
    call_curve: curveOf(read),
    payoff_basis: read.payoff_basis,
    payoff_bet: read.payoff_bet,
    odds_decimals: read.odds_decimals && Number(read.odds_decimals),
  };
}

/** For the streets of a reply from cards. Outs that were discounted come as their chance. */
export function valuesOfDraw(streets, body) {
  const row = ({ street, bet, invested, callers, outs, probability }) => ({
    street,
    bet,
    invested: invested || "",
    callers: callers || "",
    pot: street === streets[0].street ? "" : body.streets.find((each) => each.street === street).pot,
    ...(outs === null || body.opponents || body.hole_cards || !Number.isInteger(outs)
      ? { probability: asPercent(probability) }
      : { outs }),
  });
  const [{ bet, stack_left: left, pot }] = streets;
  const stack = left === null ? "" : Number((bet + left).toPrecision(12));
  return { pot, stack, game: body.game, streets: streets.map(row), ...rakeValues(body), curve: "typical" };
}

export const valuesOfCurve = (points, whose) => ({
  curve: "pot_share",
  call_curve: points.map((point) => ({ bet: point.pot_share, probability: asPercent(point.probability) })),
  curve_of: whose,
  curve_bets: points.reduce((sum, { chances }) => sum + chances, 0),
});
