// The service writes for programmers. This puts its messages in the words that are on screen.

const REWRITES = [
  [
    /Name an `opponent`, set `count_pair_outs`.*/,
    "Name an opponent, tick “Count pair outs”, or clear the hand and type the outs.",
  ],
  [/Give `outs` or `probability` here.*/, "Type this, or give the hand and the board."],
  [/For Omaha, set `game`.*/, "For Omaha, change the game."],
  [/Name `opponents`/, "Name the opponents"],
  [/name `opponents`/, "name the opponents"],
  [/Add them to `opponents`/, "Add them as opponents"],
  [/Needs `hand`, the hole cards/, "Needs your hand too"],
  [/, or as `hole_cards` says/, ""],
  [/`std_error`/, "The standard error"],
  [/For a rake of 1%, write 0.01/, "Write it as 5%"],
  [/from 1e-9 to 1e15/, "above 0"],
  [/from 1e-9 to/, "above 0 and up to"],
  [/\bomaha_hi_lo\b/g, "Omaha hi-lo"],
  [/\bshort_deck\b/g, "short deck"],
];

/** `labelOf` takes a field's name or path in the request. */
export function inPlainWords(detail, labelOf) {
  const label = (name) => `“${labelOf(name) ?? name.replaceAll("_", " ")}”`;
  return REWRITES.reduce((text, [from, to]) => text.replace(from, to), detail)
    .replace(/(?<=is also in )\/([\w/]+)/, (_, name) => label(name))
    .replace(/`(\w+)`/g, (_, name) => label(name))
    .replaceAll("`", "");
}

export function describeProblem({ problem, secondsLeft }) {
  if (problem.code === "unauthorized") return "This needs an API key. Enter one at the top of the page.";
  const cause = { rate_limited: "Too many requests for now.", overloaded: "The server is busy." }[problem.code];
  return secondsLeft
    ? `${cause ?? problem.message} Trying again in ${secondsLeft} s.`
    : problem.message.replaceAll("`", "");
}
