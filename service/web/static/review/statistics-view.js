// The players' statistics, in a table that sorts by any column.

import { openCallCurve } from "../delta/delta.js";
import { button } from "../lib/controls.js";
import { counted, decimal, hint, paragraph, percent, table, whole, words } from "../lib/view.js";

const FEW_HANDS = 20;

const rate = (name, label) => [name, label, (player) => player[name].rate, (value) => percent(value, 0)];
const result = (name, label) => [name, label, (player) => player[name], (value) => decimal(value, 1)];
const formatOf = ({ kind, game, limit }) => [kind, game, limit].filter(Boolean).map(words).join(", ");

// Each is a name, a heading, how to get the value, and how to show it.
const COLUMNS = [
  ["name", "Player", (player) => player.name, (name) => name ?? "Everyone"],
  ["format", "Format", formatOf, String],
  ["hands", "Hands", (player) => player.hands, whole],
  result("bb_per_100", "bb/100"),
  result("std_error", "Error"),
  result("ev_bb_per_100", "EV bb/100"),
  rate("vpip", "VPIP"),
  rate("pfr", "PFR"),
  rate("three_bet", "3-bet"),
  rate("fold_to_three_bet", "Fold to 3-bet"),
  rate("c_bet", "C-bet"),
  rate("fold_to_c_bet", "Fold to c-bet"),
  rate("went_to_showdown", "Showdown"),
  rate("won_at_showdown", "Won there"),
  rate("aggression", "Aggression"),
  rate("steal", "Steal"),
  rate("fold_to_steal", "Fold to steal"),
  rate("limp", "Limp"),
  rate("cold_call", "Cold call"),
  rate("squeeze", "Squeeze"),
  rate("four_bet", "4-bet"),
  rate("check_raise", "Check-raise"),
  rate("turn_c_bet", "Turn c-bet"),
  result("non_showdown_bb", "Won without showdown, bb"),
];

/** `sort` is a column's name, with a minus before it for the reverse of its usual order. */
export function renderStatistics({ pools, players, players_count: count }, { sort, choose }) {
  const sorted = COLUMNS.find(([name]) => name === sort.replace(/^-/, "")) ?? COLUMNS[2];
  const [sortedName, , read] = sorted;
  const isReversed = sort.startsWith("-");
  const isText = ["name", "format"].includes(sortedName);
  const isRising = isText !== isReversed;
  function compare(one, other) {
    const [first, second] = [read(one), read(other)];
    const [isFew, isOtherFew] = [one, other].map(({ hands }) => hands < FEW_HANDS);
    if (!isText && sortedName !== "hands" && isFew !== isOtherFew) return isFew - isOtherFew;
    if (first === null || second === null) return (first === null) - (second === null);
    return (isRising ? 1 : -1) * (isText ? first.localeCompare(second) : first - second);
  }
  const head = ([name, label]) => button(label, () => choose(name === sortedName && !isReversed ? `-${name}` : name));
  const row = (player) => [
    ...COLUMNS.map(([, , get, show]) => show(get(player))),
    button("Use", () => openCallCurve(player.call_curve, player.name ?? "everyone"), {
      "aria-label": `Use the call curve of ${player.name ?? "everyone"} in Delta odds`,
    }),
  ];
  const directions = COLUMNS.map((column) => (column === sorted ? (isRising ? "ascending" : "descending") : null));
  return [
    paragraph(
      players.length < count
        ? `The ${whole(players.length)} of ${counted(count, "player")} with most hands.`
        : `${counted(count, "player")}.`,
      ` Those with under ${FEW_HANDS} hands sort last, since their rates say little.`,
    ),
    table(
      "Players' statistics",
      [...COLUMNS.map(head), "Call curve"],
      [...pools, ...players.toSorted(compare)].map(row),
      directions,
    ),
    hint(
      "Pick a heading to sort by it. The table scrolls sideways. Error is one standard error of bb/100. A call curve is how often the player calls a bet on the river: Use takes it to Delta odds.",
    ),
  ];
}
