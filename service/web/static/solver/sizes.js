// Bet sizes as they are typed: "33, 75, all-in", or "33 / 50, 75" for each player in turn.

import { asPercent, readNumber } from "../lib/typing.js";

const NAMED = { allin: "all_in", a: "all_in", geometric: "geometric", e: "geometric" };
const PLAYERS = ["first", "second"];
const LARGEST_PER_CENT = 2000;

function listIn(typed, refuse) {
  if (/^\s*none\s*$/.test(typed)) return [];
  const size = (each) => {
    if (Object.hasOwn(NAMED, each)) return NAMED[each];
    if (/^[\d.]+x$/.test(each)) return each;
    const { value } = readNumber(each.replace("%", ""), {});
    return value >= 1 && value <= LARGEST_PER_CENT
      ? value / 100
      : refuse("Write per cents of the pot, as in 33, 75, all-in.");
  };
  return typed
    .split(/[\s,;]+/)
    .filter((each) => each && each !== "%")
    .map(size);
}

/** Returns sizes as a request has them, or else what `refuse(fault)` does. */
export function sizesIn(typed, refuse) {
  if (typed === undefined) return undefined;
  const parts = typed
    .toLowerCase()
    .replace(/all[\s_-]?in/g, "allin")
    .split("/");
  if (parts.length > 1 && !/\s\/|\/\s/.test(typed)) return refuse("Write a third as 33. For each player: 33 / 75.");
  if (parts.length > 2 || parts.some((part) => !part.trim()))
    return refuse("Give one list, or one for each player, as in 33 / 50, 75.");
  const lists = parts.map((part) => listIn(part, refuse));
  return lists.length === 1 ? lists[0] : Object.fromEntries(PLAYERS.map((name, seat) => [name, lists[seat]]));
}

/** The reverse of `sizesIn`. */
export function writtenSizes(sizes, unit = "") {
  if (!sizes) return undefined;
  if (!Array.isArray(sizes)) return [...new Set(PLAYERS.map((name) => writtenSizes(sizes[name], unit)))].join(" / ");
  const written = (size) => (typeof size === "number" ? asPercent(size) + unit : size.replace("_", "-"));
  return sizes.map(written).join(", ") || "none";
}
