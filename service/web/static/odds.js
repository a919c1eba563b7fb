// Odds: equity for everyone, and outs and flop chances for the first player.

import { Calculator } from "./calculator.js";
import { renderGrid } from "./grid.js";
import { cardsIn } from "./picker.js";
import { bars, cards, chanceBars, decimal, element, figures, heading, hint, percent, table, warnings, whole, words } from "./view.js";

const ONE_CLASS = /^(?:([2-9tjqka])\1|[2-9tjqka]{2}[so])$/i;

const form = document.getElementById("spot");
let playerOnGrid = 1;

function renderEquity(reply, body) {
  const { players, deals } = reply;
  const largestError = Math.max(...players.map((player) => player.std_error));
  const row = (player, index) => [
    `Player ${index + 1}`,
    percent(player.win.probability),
    percent(player.tie.probability),
    player.best_hand ? words(player.best_hand.category) : whole(player.combos_count),
  ];
  return [
    heading("Equity"),
    bars(players.map((player, index) => [`${index + 1}: ${body.players[index]}`, player.equity])),
    table("Wins and ties", ["Player", "Wins", "Ties", "Hands"], players.map(row)),
    hint(
      reply.method === "exact"
        ? `Exact, over all ${whole(deals)} deals.`
        : `Sampled from ${whole(deals)} deals, with a standard error of up to ${percent(largestError, 3)}.`,
    ),
    warnings(reply),
  ];
}

function renderOuts(reply) {
  const opposed = "discounted_outs" in reply;
  const lists = [
    ...Object.entries(reply.outs_by_category).map(([category, outs]) => [words(category), outs]),
    ["Pair outs", reply.pair_outs],
    ["Split outs", reply.split_outs],
    ["Tainted outs", reply.tainted_outs],
  ].filter(([, outs]) => outs?.length);
  return [
    heading(opposed ? "Player 1's outs against player 2" : "Player 1's outs"),
    element("p", {}, `Now: ${[reply.category, ...reply.draws].map(words).join(", ").toLowerCase()}.`),
    figures([
      ["Outs", whole(reply.outs.length)],
      ...(opposed ? [["Discounted outs", decimal(reply.discounted_outs, 1)]] : []),
      [opposed ? "Ahead next card" : "Next card", percent(reply.next_street.probability)],
      ["By the river", percent(reply.by_river.probability)],
    ]),
    lists.map(([name, outs]) => element("p", {}, `${name}: `, cards(outs))),
  ];
}

function renderFlops({ made, events, flops }) {
  const possible = (chances) => Object.fromEntries(Object.entries(chances).filter(([, { ways }]) => ways));
  return [
    heading("What player 1 flops"),
    element("div", { className: "pair" }, chanceBars(possible(made)), chanceBars(possible(events))),
    hint(`Over all ${whole(flops)} flops, whatever the board above.`),
  ];
}

function showGrid({ players, game }, calculator) {
  const player = Math.min(playerOnGrid, players.length - 1);
  const render = (reply) => renderGrid(reply, form.elements[`players/${player}`], player + 1);
  return calculator.show("range", "/v1/ranges", { range: players[player], game }, render, () => `/players/${player}`);
}

async function answer({ ranking, ...body }, calculator) {
  const { players, board = "", dead, game } = body;
  document.getElementById("ranking").hidden = !game;
  if (game) body.ranking = ranking;
  const [equity] = await Promise.all([
    calculator.show("equity", "/v1/odds/equity", body, (reply) => renderEquity(reply, body)),
    showGrid(body, calculator),
  ]);
  const [hand, opponent] = players;
  const isNamed = cardsIn(hand).length === 2 && equity?.players[0].combos_count === 1;
  const question = { hand, board, opponent: players.length === 2 ? opponent : undefined, dead, game, ranking: body.ranking };
  await Promise.all([
    isNamed && [3, 4].includes(cardsIn(board).length)
      ? calculator.show("outs", "/v1/odds/outs", question, renderOuts, () => "/players/0")
      : calculator.note("outs", equity && "For outs, give player 1 two cards and a board of three or four."),
    isNamed || (equity && ONE_CLASS.test(hand))
      ? calculator.show("flops", "/v1/odds/flop", { hand, game }, renderFlops, () => "/players/0")
      : calculator.note("flops", equity && "For flop chances, give player 1 two cards or one class, such as T9s."),
  ]);
}

export const oddsCalculator = new Calculator("spot", answer, { "players/0": "AhKh", "players/1": "77+, AQs+, KQs, AQo+" });

// The grid follows the player whose field was last entered.
form.addEventListener("focusin", ({ target }) => {
  const [list, index] = target.name?.split("/") ?? [];
  if (list !== "players" || Number(index) === playerOnGrid) return;
  playerOnGrid = Number(index);
  oddsCalculator.run();
});
