// Caribbean Hold'em: call or fold on a flop, and the whole game.

import { formCard, line } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { amount, choice, Form, text } from "../lib/form.js";
import { cardsIn } from "../lib/typing.js";
import {
  badge,
  card,
  cards,
  chanceBars,
  decimal,
  figures,
  heading,
  hint,
  percent,
  results,
  whole,
  words,
} from "../lib/view.js";
import { CATEGORIES } from "./caribbean-view.js";

const PATH = "/v1/caribbean/holdem";
const ODDS = CATEGORIES.map((category) => `paytable/${category}`);

const form = new Form(
  "casino",
  {
    hand: text("Your two cards", { isRequired: true }),
    board: text("The flop", { isRequired: true }),
    dead: text("Other players' cards", { placeholder: "optional" }),
    ante: amount("Ante", { placeholder: "1", isPositive: true }),
    rules: choice("Rules", { "": "Caribbean Hold'em", casino: "Casino Hold'em" }),
    ...Object.fromEntries(
      CATEGORIES.map((name, place) => [ODDS[place], amount(words(name), { fullLabel: `${words(name)}, to 1` })]),
    ),
  },
  { hand: "Js3d", board: "Kh9c5s" },
  { settings: ["rules", ...ODDS] },
);

const renderCall = (reply, { hand, board }) => [
  h(
    "div",
    { class: "verdict" },
    badge(words(reply.action), reply.action === "call" ? "good" : "bad"),
    cards(cardsIn(hand) ?? []),
    h("span", {}, "on ", cards(cardsIn(board) ?? [])),
  ),
  figures([
    ["Calling is worth", decimal(reply.call_ev, 4)],
    ["Folding is worth", decimal(reply.fold_ev, 4)],
  ]),
  chanceBars(reply.outcomes),
  hint(`Exact, over ${whole(reply.deals)} deals.`),
];

const renderGame = (reply) => [
  figures([
    ["House edge", percent(reply.house_edge, 4)],
    ["Element of risk", percent(reply.element_of_risk, 4)],
    ["Hands called", percent(reply.call_rate)],
  ]),
  hint(`Exact over all ${whole(reply.deals)} deals.`),
];

/** `gameField` chooses among the games. */
export function holdemPart(gameField) {
  const read = form.read();
  const odds = CATEGORIES.map((name, place) => [name, read[ODDS[place]]]).filter(([, each]) => each !== undefined);
  const paytable = odds.length ? Object.fromEntries(odds) : undefined;
  const { hand, board, dead, ante, rules } = read;
  const call = form.ask("holdem-call", `${PATH}/call-ev`, { hand, board, dead, ante, rules, paytable });
  const game = form.ask("holdem-game", `${PATH}/game`, { rules, paytable });
  const usual = form.ask("paytables", "/v1/caribbean/paytables").reply?.holdem;
  const oddsFields = CATEGORIES.map((name, place) => [ODDS[place], { placeholder: usual?.[name] }]);
  return [
    formCard(
      form,
      heading("The hand"),
      gameField,
      hint(
        "You see two cards and the flop, and fold or call for two antes. The dealer qualifies with a pair of fours.",
      ),
      line(form, ["hand", "board"]),
      line(form, [["dead", { size: "wide" }], "ante"]),
      line(form, ["rules"]),
      hint(`When the dealer does not qualify, the ante wins ${rules ? "by the odds below" : "even money"}.`),
      h("fieldset", { class: "odds" }, h("legend", {}, "What the ante wins, to 1"), line(form, oddsFields)),
    ),
    results(form, card("Call or fold", call, renderCall), card("The whole game", game, renderGame)),
  ];
}
