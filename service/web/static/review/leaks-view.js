// A player's leaks, each opening to its hands and examples.

import { gridOfRange } from "../lib/class-grid.js";
import { h } from "../lib/dom.js";
import {
  cards,
  counted,
  decimal,
  hint,
  isUnfolded,
  keptSection,
  paragraph,
  percent,
  section,
  table,
  when,
  whole,
  words,
} from "../lib/view.js";

const ANSWERS = ["fold", "call", "raise"];
const LEFT_OUT = {
  other_game: "of other games",
  unknown_cards: "with unknown cards",
  shown_cards: "whose cards were seen only at a showdown",
  extra_money: "with a straddle or an odd blind",
  heads_up: "at heads-up tables",
  early_position: "played from early at a full table",
};

/** The service speaks to the player. Of anyone else, the page speaks by name. */
export function describeLeak({ description }, name) {
  if (!name) return description;
  return description.replace(
    /^You (\S+)(?: or (\S+))?/,
    (_, verb, other) => `${name} ${verb}s${other ? ` or ${other}s` : ""}`,
  );
}

export const idOfLeak = ({ street, spot, position }) => `leak-${street}-${spot}-${position}`;
export const costOfLeak = ({ cost_bb_per_100: cost }) =>
  cost !== null && `Cost ${decimal(cost)} bb for each 100 hands.`;

function item(leak, name) {
  const id = idOfLeak(leak);
  const example = ({ id: hand, file, started_at: time, cards: held, line, action, instead }) => [
    cards(held),
    line || "–",
    words(action),
    words(instead),
    `${hand}, ${when(time)}, ${file}`,
  ];
  return h(
    "li",
    { id },
    keptSection(
      id,
      [describeLeak(leak, name), " ", h("b", {}, costOfLeak(leak))],
      hint(`In ${counted(leak.chances, "chance")}.${leak.hands ? " The hands that differ most are in blue." : ""}`),
      leak.hands && isUnfolded(id) && gridOfRange(id, "The hands that differ most", leak.hands),
      leak.examples.length > 0 &&
        table(
          `Examples: ${describeLeak(leak, name)}`,
          ["Cards", "The line", "Did", "The reference does", "Hand"],
          leak.examples.map(example),
        ),
    ),
  );
}

export function renderLeaks({ leaks, decisions, left_out: leftOut, spots, note }, name) {
  const reasons = leftOut.map(
    ({ reason, hands }) => `${whole(hands)} ${LEFT_OUT[reason] ?? `with ${words(reason).toLowerCase()}`}`,
  );
  const row = ({ street, spot, position, chances, rates, expected }) => [
    `${words(street)}, ${words(spot).toLowerCase()} ${position ?? ""}`,
    whole(chances),
    ...ANSWERS.map((answer) => `${percent(rates[answer], 0)} (${percent(expected[answer], 0)})`),
  ];
  return [
    paragraph(
      leaks.length
        ? h("b", {}, `${counted(leaks.length, "leak")} in ${counted(decisions, "decision")}, the dearest first.`)
        : note,
    ),
    leaks.length > 0 && [
      h(
        "ol",
        { class: "decisions" },
        leaks.map((leak) => item(leak, name)),
      ),
      hint(note),
    ],
    hint(
      "The reference is what professionals did with the same cards in the same spots. Before the flop, at tables unlike theirs, it is the solver.",
    ),
    reasons.length > 0 && hint(`Hands left out: ${reasons.join(", ")}.`),
    spots.length > 0 &&
      section(
        "Every spot, with the reference in brackets",
        table("Every spot", ["Spot", "Chances", "Fold", "Call or check", "Raise or bet"], spots.map(row)),
      ),
  ];
}
