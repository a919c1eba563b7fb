// The service writes for programmers. Where the page has better words, it picks them by the code.

import { asPercent } from "./typing.js";

export const GAME_NAMES = { holdem: "Hold'em", short_deck: "Short deck", omaha: "Omaha", omaha_hi_lo: "Omaha hi-lo" };
const GAMES = /(?<![\w'/])(holdem|short_deck|omaha_hi_lo|omaha)\b/g;

const BY_CODE = {
  not_a_draw:
    "The hand has no outs to the nuts here. Add an opponent, tick “Count pair outs”, or type the outs under “By outs”.",
  needs_opponent: "This game has no typical player. Add an opponent: a hand, a range or “random”.",
  assumed_behind: "The debt is worked out as if you are behind now, and win whenever an out comes.",
  assumed_typical:
    "The equity and the advice are estimates, against a typical player who made these bets. Add an opponent if you know more.",
  callers_without_cards:
    "More players pay than you have named. The others are taken never to win, which flatters the call. Add them as opponents.",
  not_converged: "The solver stopped short of its usual precision.",
  unsettled: "Some of these hands still take an action that their own values put clearly behind.",
};
// A sentence that names a route, a header, a command or a piece of JSON.
const FOR_PROGRAMMERS = /\/v1\/|`(Prefer|Accept|oddsmith|method:)|\{"/;

const forPlayers = (detail) =>
  detail
    .split(/(?<=\.) (?=[A-Z`])/)
    .filter((sentence) => !FOR_PROGRAMMERS.test(sentence))
    .join(" ")
    .replace("This route", "This tab")
    .replace("Name the `owner`", "Say which player you are") || "This cannot be read.";

/** Takes an error or a warning. `labelOf` gives the label on screen for a field's name or path. */
export function inPlainWords({ code, detail }, labelOf) {
  const label = (name) => `“${labelOf(name) ?? name.replaceAll("_", " ")}”`;
  const fields = /`(\w+)`|(?<=is also in )\/([\w/]+)/g;
  const named = withPlainNumbers(forPlayers(detail)).replace(GAMES, (name) => GAME_NAMES[name]);
  return BY_CODE[code] ?? named.replace(fields, (_, name, path) => label(name ?? path)).replaceAll("`", "");
}

const withPlainNumbers = (detail) =>
  detail
    .replace(/0, or (from )?1e-\d+ to/g, "from 0 to")
    .replace(/from 1e-\d+ to/g, "above 0, and at most")
    .replace(/; if above 0, at least 1e-\d+/, "")
    .replace(/\b\d(\.\d+)?e[+-]?\d+\b/g, (number) =>
      Number(number).toLocaleString("en", { maximumFractionDigits: 15 }),
    );

/** For a field in per cent, whose limits the service gives as shares. */
export function inPerCent(detail) {
  const [limits] = withPlainNumbers(detail).split(/[,:;.]? (?:as in|[Ww]rite|For a )/);
  return `${limits.replace(/\.$/, "").replace(/\b[01](\.\d+)?\b/g, (share) => `${asPercent(Number(share))}%`)}.`;
}

export function describeProblem({ problem, secondsLeft }) {
  if (problem.code === "unauthorized") return "This needs an API key. Enter one at the top of the page.";
  const cause = { rate_limited: "Too many requests for now.", overloaded: "The server is busy." }[problem.code];
  return secondsLeft
    ? `${cause ?? problem.message} Trying again in ${secondsLeft} s.`
    : forPlayers(problem.errors[0]?.detail ?? problem.message).replaceAll("`", "");
}
