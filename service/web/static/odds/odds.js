// Odds: the spot's form, and the questions that it asks. `odds-view.js` shows the answers.

import { formCard, line, rowList } from "../lib/controls.js";
import { Form, listOf, PLACE, rows, text } from "../lib/form.js";
import { GAME_FIELDS, gameOf, gameOptions, isOmaha } from "../lib/game.js";
import { playerOnGrid, rangeGrid } from "../lib/grid.js";
import { cardsIn } from "../lib/typing.js";
import { card, heading, hint, results } from "../lib/view.js";
import { renderEquity, renderFlops, renderHoldings, renderOuts } from "./odds-view.js";

const ONE_CLASS = /^(?:([2-9tjqka])\1|[2-9tjqka]{2}[so])$/i;
const MOST_OPPONENTS = 9;

const form = new Form(
  "spot",
  {
    players: rows(
      "Players",
      { "": text("Player") },
      { least: 1, most: 10, needs: [""], nameOf: (_, index) => `Player ${index + 1}` },
    ),
    board: text("Board", { placeholder: "optional" }),
    dead: text("Dead cards", { placeholder: "optional" }),
    ...GAME_FIELDS,
    grid: text("The grid edits"),
  },
  { players: [{ "": "AhKh" }, { "": "77+, AQs+, KQs, AQo+" }] },
);

const handOf = (player) => player[""];
const fieldOf = (player) => `players/${player[PLACE]}`;
const numberOf = (player) => player[PLACE] + 1;

function askOuts([first, ...others], spot, equity) {
  if (
    !cardsIn(handOf(first)) ||
    equity.reply.players[0].combos_count !== 1 ||
    ![3, 4].includes(cardsIn(spot.board)?.length)
  ) {
    return { name: "outs", note: `For outs, give player ${numberOf(first)} exact cards and a board of three or four.` };
  }
  if (others.length > MOST_OPPONENTS)
    return { name: "outs", note: `Outs are counted against ${MOST_OPPONENTS} opponents at most.` };
  const body = { hand: handOf(first), opponents: listOf(others, handOf), ...spot };
  return form.ask("outs", "/v1/odds/outs", body, {
    after: equity,
    from: { hand: fieldOf(first), opponents: "players" },
  });
}

/** For the player on the grid, or else the first who holds a range. */
function askHoldings(players, spot, equity) {
  const ranged = players.filter((player) => cardsIn(handOf(player))?.length !== 2);
  const player = ranged.find((each) => each[PLACE] === playerOnGrid(form)) ?? ranged[0];
  if (!player || !spot.board) return [];
  const opponent = players.length === 2 ? players.find((each) => each !== player) : undefined;
  const body = { range: handOf(player), opponent: opponent && handOf(opponent), ...spot };
  const from = { range: fieldOf(player), opponent: opponent && fieldOf(opponent) };
  return [
    `What player ${numberOf(player)} holds on this board`,
    form.ask("holdings", "/v1/odds/board", body, { after: equity, from }),
  ];
}

function askFlops([first], { board, dead, game }, equity) {
  const hand = handOf(first);
  if (board || !(cardsIn(hand)?.length === 2 || ONE_CLASS.test(hand))) return null;
  if (dead) return { name: "flops", note: "Flops are counted on a full deck. Clear the dead cards to see them." };
  return form.ask("flops", "/v1/odds/flop", { hand, game }, { after: equity, from: { hand: fieldOf(first) } });
}

/** One player has no equity to show, but a fault in their hand or the board is still marked. */
function checkAlone(player, spot) {
  const body = { players: [handOf(player), "random"], ...spot, method: "sampled", trials: 1000 };
  body.players.places = [player[PLACE], player[PLACE]];
  form.ask("alone", "/v1/odds/equity", body);
}

export function oddsPart() {
  const read = form.read();
  const { players, board, dead, game } = read;
  const spot = { board, dead, ...gameOf(read, players.map(handOf)) };
  const equity =
    players.length < 2
      ? { name: "equity", note: "For equity, fill in two players or more." }
      : form.ask("equity", "/v1/odds/equity", { players: listOf(players, handOf), ...spot });
  if (players.length === 1) checkAlone(players[0], spot);
  const outs = equity.reply && askOuts(players, spot, equity);
  const hasTwoCards = (equity.reply || players.length === 1) && !isOmaha(game);
  const [holdingsTitle, holdings] = hasTwoCards ? askHoldings(players, spot, equity) : [];
  const flops = hasTwoCards && askFlops(players, spot, equity);
  const grid = !isOmaha(game) && rangeGrid(form, game);
  const first = players.length > 0 && numberOf(players[0]);
  return [
    formCard(
      form,
      heading("The spot"),
      grid, // above every field, so that no message can move it under the pointer
      hint(
        isOmaha(game)
          ? "Each player is four to six cards (AsKsQhJh), a pattern (AA**, KK**ds) or random."
          : "Each player is two cards (AhKh) or a range (TT+, AQs+, KQo:0.5, 15%, random).",
      ),
      rowList(form, "players", {
        entries: (at, _, index) => [[at(), { label: `Player ${index + 1}` }]],
        add: "Add a player",
        onAdd: (index) => Object.assign(form.values, { grid: String(index) }),
      }),
      line(form, [["board", { size: "wide" }], "dead", "game"]),
      gameOptions(form),
    ),
    results(
      form,
      card("Equity", equity, renderEquity),
      card(`Player ${first}'s outs`, outs, (reply) => renderOuts(reply, first)),
      card(holdingsTitle, holdings, renderHoldings),
      card(`What player ${first} flops`, flops, renderFlops),
    ),
  ];
}
