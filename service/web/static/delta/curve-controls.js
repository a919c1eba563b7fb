// Delta odds: draw the line's form. The cards, pot, stack and bets show, and the rest is folded away.

import { button, folded, formCard, line, rowList } from "../lib/controls.js";
import { filled } from "../lib/form.js";
import { gameOptions } from "../lib/game.js";
import { readNumber } from "../lib/typing.js";
import { focusOn, heading, hint, words } from "../lib/view.js";
import { form, hasCards, hasOwnCurve, hasTypicalOpponent, STREETS } from "./delta-form.js";

const orderOf = (row) => STREETS.indexOf(row.street);

function streetRows() {
  const { streets } = form.values;
  const entries = (at, row) => [
    at("street"),
    [at("bet"), { onchange: (bet) => Object.assign(row, { bet, is_new: "" }) }],
    !hasCards() && at(row.street === "river" ? "probability" : "outs"),
  ];
  /** The first street that is missing: one in a gap, or else the next. */
  function next() {
    const street = STREETS.slice(orderOf(streets[0])).find((name) => !streets.some((row) => row.street === name));
    return street && { street, outs: streets.at(-1).outs, is_new: true };
  }
  function addEarlier() {
    const row = filled(form.fields.streets.fields, { street: STREETS[orderOf(streets[0]) - 1], is_new: true });
    form.change(() => streets.unshift(row), focusOn('[name="streets/0/bet"]'));
  }
  const hasRoomBefore = orderOf(streets[0]) > 0 && streets.length < STREETS.length;
  return rowList(form, "streets", {
    entries,
    add: "Add a street",
    next,
    placeOf: (row) => streets.filter((each) => orderOf(each) < orderOf(row)).length,
    tools: hasRoomBefore && button("Add an earlier street", addEarlier),
    note: hasCards() ? "With no hand and board, you can type the outs yourself." : "With your cards, you get advice.",
  });
}

function streetDetails(reply) {
  const details = (row, index) => {
    const callers = reply?.streets.find(({ street }) => street === row.street)?.callers ?? 0;
    return line(form, [
      [`streets/${index}/invested`, { label: `${words(row.street)}: invested` }],
      [`streets/${index}/callers`, { placeholder: String(callers) }],
      `streets/${index}/pot`,
    ]);
  };
  return [
    form.values.streets.map(details),
    hint(
      "A bet is the total to match. Invested is what you already have in on that street, such as a blind or a bet that was raised. Callers are the others who also match it, not counting the bettor.",
    ),
  ];
}

/** A curve's points keep their meaning when its unit changes. `pot` is the one that the bet goes into. */
function changeCurve(curve, pot) {
  const { values } = form;
  if (hasOwnCurve()) values.curve_unit = values.curve;
  values.curve = curve;
  if (!hasOwnCurve() || curve === values.curve_unit) return;
  const converted = (bet) => (bet === undefined ? "" : String(Number((curve ? bet / pot : bet * pot).toPrecision(6))));
  const points = values.call_curve.map((point) => ({ ...point, bet: converted(readNumber(point.bet, {}).value) }));
  values.call_curve = pot ? points : [];
}

function curveFields(reply) {
  const { curve, call_curve: points, curve_of: whose } = form.values;
  const betOf = (point) => readNumber(point.bet, {}).value ?? Number.MAX_VALUE;
  const sort = () => form.change(() => points.sort((first, second) => betOf(first) - betOf(second)));
  return [
    line(form, [["curve", { onchange: (unit) => changeCurve(unit, reply?.final_pot) }]]),
    hasOwnCurve() &&
      rowList(form, "call_curve", {
        entries: (at) => [[at("bet"), { label: curve ? "Bet, in pots" : "Bet" }], at("probability")],
        add: "Add a point",
        canInsert: true,
        tools: button("Sort by bet", sort),
        note: points.length === 1 ? "A curve needs two points." : whose && `Measured from the hands of ${whose}.`,
      }),
  ];
}

export const drawForm = ({ reply }) =>
  formCard(
    form,
    heading("The line"),
    line(form, [
      ["hand", { size: "wide" }],
      ["board", { size: "wide" }],
    ]),
    line(form, ["pot", "stack"]),
    streetRows(),
    hasCards() && line(form, ["in_position", hasTypicalOpponent() && "pot_type"]),
    folded(
      form,
      "Opponents and the game",
      rowList(form, "opponents", {
        entries: (at, _, index) => [[at(), { label: `Opponent ${index + 1}` }]],
        add: "Add an opponent",
        note: hasTypicalOpponent() && !form.values.opponents.length && "With none, it is a typical player.",
      }),
      line(form, [hasTypicalOpponent() && "raised_preflop", "game"]),
      gameOptions(form),
    ),
    folded(form, "Raises, callers and rake", streetDetails(reply), line(form, ["rake/rate", "rake/cap"])),
    folded(form, "What if", line(form, ["later_bet", "payoff_bet"]), curveFields(reply), line(form, ["payoff_basis"])),
    folded(form, "Counting", line(form, ["count_pair_outs"]), line(form, ["odds_decimals", "trials", "seed"])),
  );
