// What the two ways of Delta odds share: a line's streets, its money and its rake.

import { button, line, rowList } from "../lib/controls.js";
import { amount, choice, filled, flag, rows } from "../lib/form.js";
import { RAKE_FIELDS } from "../lib/rake.js";
import { focusOn, hint, words } from "../lib/view.js";

const STREETS = ["preflop", "flop", "turn", "river"];

export const LINE_SETTINGS = ["streets/invested", "streets/callers", "streets/pot", "rake/rate", "rake/cap"];

/** `more` are further fields of each street. `streetsNow` gives the form's rows. */
export const lineFields = (more, streetsNow) => ({
  pot: amount("Starting pot", { isRequired: true }),
  stack: amount("Stack", { placeholder: "optional" }),
  streets: rows(
    "Streets",
    {
      street: choice("Street", Object.fromEntries(STREETS.map((name) => [name, words(name)]))),
      bet: amount("Bet", { isRequired: true }),
      ...more,
      invested: amount("Invested", { placeholder: "0" }),
      callers: amount("Callers"),
      pot: amount("Pot before", { placeholder: "as left" }),
      is_new: flag("New"), // just added: it waits for its bet, where any other blank bet is a fault
    },
    {
      least: 1,
      most: 4,
      needs: ["bet"],
      mayWait: (row) => Boolean(row.is_new) && streetsNow().some((each) => !each.is_new),
      nameOf: (row) => words(row.street),
    },
  ),
  ...RAKE_FIELDS,
});

const orderOf = (row) => STREETS.indexOf(row.street);

/** `more(at, row)` gives a street's further field, if it has one. */
export function streetRows(form, more = () => false) {
  const { streets } = form.values;
  const entries = (at, row) => [
    at("street"),
    [at("bet"), { onchange: (bet) => Object.assign(row, { bet, is_new: "" }) }],
    more(at, row),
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
  });
}

export function raisesAndRake(form, reply) {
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
    line(form, ["rake/rate", "rake/cap"]),
  ];
}
