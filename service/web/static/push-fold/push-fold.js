// Push or fold: the table's form. `push-fold-view.js` shows the answer.

import { formCard, line, revealWhenReady, rowList } from "../lib/controls.js";
import { amount, Form, listOf, rows, text } from "../lib/form.js";
import { positionsOf } from "../lib/seats.js";
import { openSpot } from "../lib/state.js";
import { card, heading, hint, results } from "../lib/view.js";
import { renderRanges } from "./push-fold-view.js";

const positionOf = (_, index) => positionsOf(form.values.stacks.length)[index];

const amounts = (label, name, options) =>
  rows(
    label,
    { "": amount(name, options.field) },
    { needs: [""], nameOf: (_, index) => `${name} ${index + 1}`, ...options },
  );

const form = new Form(
  "short",
  {
    big_blind: amount("Big blind", { isRequired: true, isPositive: true }),
    small_blind: amount("Small blind", { placeholder: "half" }),
    ante: amount("Ante from each", { placeholder: "0" }),
    big_blind_ante: amount("Big blind's ante", { placeholder: "0" }),
    stacks: amounts("Stacks, before posting", "Stack", {
      least: 2,
      most: 9,
      nameOf: positionOf,
      mayWait: () => false, // a seat that was left out would move every other
      field: { isRequired: true, isPositive: true },
    }),
    payouts: amounts("Payouts", "Place", { least: 0, most: 100, field: { mayBePerCent: true } }),
    other_stacks: amounts("Stacks at other tables", "Other stack", {
      least: 0,
      most: 100,
      field: { isPositive: true },
    }),
    pusher: text("Pusher"),
    seat: text("Seat"),
  },
  { big_blind: 400, stacks: [5000, 3200, 4000, 6000].map((chips) => ({ "": chips })) },
);

export function openTable({ stacks, ...body }) {
  revealWhenReady(form.id);
  openSpot("push-fold", () => form.fill({ big_blind: 1, ...body, stacks: stacks.map((chips) => ({ "": chips })) }));
}

export function pushFoldPart() {
  const { pusher, seat, stacks, payouts, other_stacks: others, ...posts } = form.read();
  const listed = (read) => (read.length ? listOf(read, (row) => row[""]) : undefined);
  const body = { stacks: listed(stacks), ...posts, payouts: listed(payouts), other_stacks: listed(others) };
  const answer = form.ask("equilibrium", "/v1/tournament/push-fold", body);
  const list = (name, add, options) =>
    rowList(form, name, {
      entries: (at, row, index) => [[at(), { label: form.fields[name].nameOf(row, index) }]],
      add,
      ...options,
    });
  const shown = { pusher: Number(pusher) || 0, seat: Number(seat) || 0, choose: (seats) => form.set(seats) };
  return [
    formCard(
      form,
      heading("The table"),
      hint("For stacks of up to about 15 big blinds: the first player in goes all-in or folds."),
      line(form, ["big_blind", "small_blind"]),
      line(form, ["ante", "big_blind_ante"]),
      list("stacks", "Add a player", { next: ([first]) => first, placeOf: () => 0 }),
      list("payouts", "Add a payout", {
        note: "With payouts, values are prize money by ICM. Without, they are chips.",
      }),
      (form.values.payouts.length > 0 || form.values.other_stacks.length > 0) && list("other_stacks", "Add a stack"),
    ),
    results(
      form,
      card("Push or fold", answer, (reply, asked) => renderRanges(reply, asked, shown)),
    ),
  ];
}
