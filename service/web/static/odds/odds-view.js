// Odds' answers: equity, outs, a range on a board, and flops.

import { h } from "../lib/dom.js";
import {
  bar,
  bars,
  cards,
  chanceBars,
  counted,
  decimal,
  figures,
  hint,
  listed,
  paragraph,
  percent,
  short,
  table,
  whole,
  words,
} from "../lib/view.js";

// How many of the five cards make each category. The rest are kickers.
const CARDS_THAT_MAKE = { high_card: 1, pair: 2, two_pair: 4, three_of_a_kind: 3, four_of_a_kind: 4 };

function describeRiver(players, game) {
  const winners = players.filter(({ equity }) => equity > 0);
  const names = (some) => listed(some.map(({ number }) => `player ${number}`));
  const highs = game === "omaha_hi_lo" ? players.filter((player) => player.high_equity > 0) : winners;
  const { category, cards: five } = highs[0].best_hand;
  const lows = players.filter((player) => player.low_equity > 0);
  const rivals = players.filter((player) => !highs.includes(player) && player.best_hand.category === category);
  const decidedAt = Math.max(
    -1,
    ...rivals.map(({ best_hand: rival }) => five.findIndex(([rank], place) => rank !== rival.cards[place][0])),
  );
  return paragraph(
    h(
      "b",
      {},
      words(
        `${names(highs)} ${highs.length > 1 ? "split" : "wins"}${lows.length ? " the high half" : highs.length > 1 ? " the pot" : ""}`,
      ),
    ),
    ` with ${words(category).toLowerCase()}`,
    decidedAt >= CARDS_THAT_MAKE[category] && [", by the kicker ", cards([five[decidedAt]])],
    ".",
    lows.length > 0 && ` The low half goes to ${names(lows)}.`,
  );
}

export function renderEquity(reply, body) {
  const players = reply.players.map((player, index) => ({
    ...player,
    number: body.players.places[index] + 1,
    text: body.players[index],
  }));
  const hasLow = reply.game === "omaha_hi_lo";
  const row = (player) => [
    `Player ${player.number}`,
    percent(player.win.probability),
    percent(player.tie.probability),
    ...(hasLow ? [percent(player.high_equity), percent(player.low_equity)] : []),
    player.best_hand
      ? [`${words(player.best_hand.category)} `, cards(player.best_hand.cards)]
      : whole(player.combos_count),
  ];
  const largestError = Math.max(...players.map((player) => player.std_error));
  return [
    [
      players.every((player) => player.best_hand) && describeRiver(players, reply.game),
      bars(players.map(({ number, text, equity }) => [`${number}: ${text}`, equity])),
    ],
    table(
      "Wins and ties",
      ["Player", ...(hasLow ? ["Scoops", "Shares", "High", "Low"] : ["Wins", "Ties"]), "Hands"],
      players.map(row),
    ),
    hint(
      reply.method === "exact"
        ? `Exact, over ${reply.deals === null ? "every deal" : counted(reply.deals, "deal")}.`
        : `Sampled from ${whole(reply.deals)} deals, with a standard error of up to ${percent(largestError, 3)}.`,
    ),
  ];
}

export function renderOuts(reply, number) {
  const holds = [reply.category, ...reply.draws].map(words).join(", ").toLowerCase();
  const leads = reply.lead_now > 0.5;
  const dangers = reply.cards.filter(({ lead }) => lead !== null && lead <= 0.5).map(({ card }) => card);
  const standing = leads ? "leads now" : reply.lead_now === 0 ? "is behind now" : "does not lead now";
  const share =
    reply.lead_now % 1 ? ` If the board stopped here, its share would be ${percent(reply.lead_now, 1)}.` : "";
  const lists = leads
    ? [["Cards that cost the lead", dangers]]
    : [
        ...Object.entries(reply.outs_by_category).map(([category, outs]) => [words(category), outs]),
        ["Outs to the nuts", reply.nut_outs],
        ["Split outs", reply.split_outs],
        ["Tainted outs", reply.tainted_outs],
      ];
  return [
    paragraph(h("b", {}, `Player ${number} ${standing}`), `, with ${holds}.${share}`),
    figures([
      leads ? ["Cards that cost the lead", whole(dangers.length)] : ["Outs", whole(reply.outs.length)],
      !leads && ["Discounted outs", decimal(reply.discounted_outs, 1)],
      ["Ahead next card", percent(reply.next_street.probability)],
      ["By the river", percent(reply.by_river.probability)],
    ]),
    lists.map(([name, outs]) => outs.length > 0 && paragraph(`${name}: `, cards(outs))),
    hint(`Against every other player${reply.method === "exact" ? "" : ", from a sample"}.`),
  ];
}

export function renderHoldings({ made, draws, combos_count: combos }, { opponent }) {
  const group = ([name, { combos_count: count, share, equity, range }]) => [
    h("span", { title: range }, words(name)),
    short(count),
    [bar(share), percent(share, 1)],
    ...(opponent ? [percent(equity, 1)] : []),
  ];
  const groups = (title, all) => {
    const held = Object.entries(all).filter(([, { range }]) => range);
    return held.length > 0 && table(title, [title, "Hands", "Share", ...(opponent ? ["Equity"] : [])], held.map(group));
  };
  return [
    null,
    groups("Made", made),
    groups("Draws", draws),
    hint(
      `Of the ${counted(combos, "hand")} that the board and the dead cards leave. Other players' cards count in the equity alone.`,
    ),
  ];
}

export function renderFlops({ made, events, flops }) {
  const possible = (chances) => Object.fromEntries(Object.entries(chances).filter(([, { ways }]) => ways));
  return [
    null,
    h("div", { class: "pair" }, chanceBars(possible(made)), chanceBars(possible(events))),
    hint(`Over all ${whole(flops)} flops.`),
  ];
}
