// Review: whom to review and which hands, and the query strings that say so.

import { folded, line } from "../lib/controls.js";
import { amount, choice, Form, flag, text } from "../lib/form.js";
import { positionsOf } from "../lib/seats.js";
import { GAME_NAMES } from "../lib/wording.js";

const any = (label, choices) => choice(label, { "": "Any", ...choices });
const each = (names) => Object.fromEntries(names.map((name) => [name, name]));

const FILTERS = {
  since: text("From", { placeholder: "2026-03-14 19:00" }),
  until: text("Until", { placeholder: "2026-03-15" }),
  kind: any("Kind", { cash: "Cash", tournament: "Tournament", play_money: "Play money" }),
  game: any("Game", GAME_NAMES),
  limit: any("Limit", { no_limit: "No limit", pot_limit: "Pot limit", fixed_limit: "Fixed limit" }),
  position: any("Position", each(positionsOf(10))),
  big_blind: amount("Big blind", { placeholder: "any" }),
  seats: amount("Players dealt in", { placeholder: "any" }),
};

export const form = new Form(
  "hands",
  {
    player: text("Whom to review", { placeholder: "you" }),
    owner: text("Your name in a PokerNow log", { placeholder: "only such a log needs this" }),
    ...FILTERS,
    count_pair_outs: flag("Count pair outs"),
    statistics: flag("Statistics"),
    sort: text("Sort"),
  },
  {},
  { settings: ["player", "owner", ...Object.keys(FILTERS), "count_pair_outs"] },
);

/** A route's address with the filters and those `options`; null if one cannot be read. */
export function pathFor(route, read, options) {
  const given = Object.entries({
    ...Object.fromEntries(Object.keys(FILTERS).map((key) => [key, read[key]])),
    ...options,
  });
  if (given.some(([, value]) => Number.isNaN(value))) return null;
  return `/v1/hands/${route}?${new URLSearchParams(given.filter(([, value]) => value))}`;
}

export const askAbout = (name, path, sent, after) =>
  path ? form.ask(name, path, sent, { after }) : { name, isBlocked: true };

export const filterFields = () =>
  folded(
    form,
    "Filters",
    line(form, [
      ["since", { size: "wide" }],
      ["until", { size: "wide" }],
    ]),
    line(form, ["kind", "game", "limit", "position"]),
    line(form, ["big_blind", "seats"]),
    line(form, ["count_pair_outs"]),
  );
