// The fields that choose a game, which Odds and Delta odds share.

import { line } from "./controls.js";
import { choice, flag } from "./form.js";
import { GAME_NAMES } from "./wording.js";

const { holdem, ...OTHER_GAMES } = GAME_NAMES;
const SYMBOL = /(?:10|[2-9TJQKA])(?:[shc]|d(?!s$))?|[*x]/gi;
const ORDER = ["ranking/flush_beats_full_house", "ranking/trips_beat_straight"];

export const GAME_FIELDS = {
  game: choice("Game", { "": holdem, ...OTHER_GAMES }),
  hole_cards: choice("Hole cards", { "": "As typed, or 4", 4: "4", 5: "5", 6: "6" }),
  [ORDER[0]]: flag("A flush beats a full house", true),
  [ORDER[1]]: flag("Trips beat a straight"),
};

export const GAME_SETTINGS = Object.keys(GAME_FIELDS);

/** Whether a field belongs to a game other than the one chosen. */
export const isOfOtherGame = (name, game) =>
  (name === "hole_cards" && !isOmaha(game)) || (ORDER.includes(name) && game !== "short_deck");

export const isOmaha = (game) => Boolean(game?.startsWith("omaha"));

/** The part of a request that names the game. `patterns` may show how many hole cards there are. */
export function gameOf(read, patterns = []) {
  const sizes = patterns
    .map((text) => text.split(/[,:]/)[0].trim().match(SYMBOL)?.length)
    .filter((size) => size === 5 || size === 6);
  const ranking = Object.fromEntries(ORDER.map((name) => [name.split("/")[1], read[name]]));
  return {
    game: read.game,
    hole_cards: isOmaha(read.game) ? Number(read.hole_cards) || sizes[0] : undefined,
    ranking: read.game === "short_deck" ? ranking : undefined,
  };
}

/** The reverse of `gameOf`. */
export const gameValues = ({ game, ranking }) => ({
  game,
  ...Object.fromEntries(ORDER.map((name) => [name, ranking?.[name.split("/")[1]]])),
});

export const gameOptions = (form) =>
  isOmaha(form.values.game) ? line(form, ["hole_cards"]) : form.values.game === "short_deck" && line(form, ORDER);
