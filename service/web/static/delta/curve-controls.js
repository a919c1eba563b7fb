// Draw the fields of a call curve.

import { button, line, rowList } from "../lib/controls.js";
import { readNumber } from "../lib/typing.js";
import { counted, hint } from "../lib/view.js";
import { form, hasOwnCurve } from "./outs-form.js";

let isUnitRefused = false;

/** A curve's points keep their meaning when its unit changes. `pot` is the one that the bet goes into. */
function changeCurve(curve, pot) {
  const { values } = form;
  if (hasOwnCurve()) values.curve_unit = values.curve;
  values.curve = curve;
  if (!hasOwnCurve() || curve === values.curve_unit || !values.call_curve.length) return;
  isUnitRefused = !pot;
  const converted = (typed) => {
    const { value } = readNumber(typed, {});
    return value === undefined ? typed : String(Number((curve ? value / pot : value * pot).toPrecision(6)));
  };
  if (pot) values.call_curve = values.call_curve.map((point) => ({ ...point, bet: converted(point.bet) }));
  else values.curve = values.curve_unit;
}

/** Says what a player's curve rests on, or nothing for any other. */
export function sourceOfCurve() {
  const { curve_of: whose, curve_bets: bets } = form.values;
  if (!whose || !hasOwnCurve()) return "";
  return Number(bets)
    ? `Estimated from the ${counted(Number(bets), "river bet")} that ${whose} faced, and from other players' habits.`
    : `There is no river bet against ${whose} in these hands, so this curve is from other players' habits.`;
}

export function curveFields(reply) {
  const { curve, call_curve: points } = form.values;
  const betOf = (point) => readNumber(point.bet, {}).value ?? Number.MAX_VALUE;
  const sort = () => form.change(() => points.sort((first, second) => betOf(first) - betOf(second)));
  isUnitRefused &&= !reply;
  return [
    line(form, [["curve", { onchange: (unit) => changeCurve(unit, reply?.final_pot) }], "payoff_bet"]),
    isUnitRefused && hint("To change the unit, first mend the marked field: the points are converted by the pot."),
    hasOwnCurve() &&
      rowList(form, "call_curve", {
        entries: (at) => [[at("bet"), { label: curve ? "Bet, in pots" : "Bet" }], at("probability")],
        add: "Add a point",
        canInsert: true,
        tools: button("Sort by bet", sort),
        note: points.length === 1 ? "A curve needs two points." : sourceOfCurve(),
      }),
  ];
}
