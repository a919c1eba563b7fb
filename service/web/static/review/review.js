// Review: take hand histories in, and ask about them. Each of the `*-view.js` shows a part of the answer.

import { askNow, noteEdit } from "../lib/answers.js";
import { button, formCard, line, revealWhenReady } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openedPart } from "../lib/state.js";
import { card, counted, focusOn, heading, hint, quiet, results } from "../lib/view.js";
import { hands, takeFiles, takeHands } from "./hand-files.js";
import { renderLeaks } from "./leaks-view.js";
import { renderMistakes } from "./mistakes-view.js";
import { askAbout, filterFields, form } from "./review-form.js";
import { renderFiles, renderResults } from "./review-view.js";
import { renderStatistics } from "./statistics-view.js";

const ROOMS =
  "PokerStars, GGPoker, PokerNow, CoinPoker, Ignition, partypoker, Winamax, 888poker, WPN and Open Hand History";
const PLAYERS_OFFERED = 12;
const MOST_PLAYERS = 1000;

/** A player who was picked belongs to the hands that they were picked from. */
async function open(taking) {
  form.set({ player: "" });
  await taking;
  revealWhenReady(form.id);
  askNow();
}

async function takeExample() {
  const response = await fetch("static/example-hands.txt").catch(() => null);
  if (response?.ok) await takeHands({ files: [], pasted: await response.text() });
  else hands.notice = "The server cannot be reached.";
}

function choose({ target }) {
  if (target.files.length) open(takeFiles([...target.files]));
  target.value = "";
}

function paste({ target }) {
  noteEdit();
  takeHands({ pasted: target.value });
}

function clear() {
  takeHands({ files: [], pasted: "" });
  form.change(() => form.fill({}));
}

const isDrop = (event) => openedPart() === "review" && event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => isDrop(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!isDrop(event)) return;
  event.preventDefault();
  open(takeFiles([...event.dataTransfer.files]));
});

function playerButtons(players) {
  const isPicked = (name) => name === form.values.player;
  const pick = ({ name, hands: count }) =>
    button(`${name} (${count})`, () => form.set({ player: isPicked(name) ? "" : name }), {
      "aria-pressed": isPicked(name),
    });
  return [
    h(
      "div",
      { class: "tools players", role: "group", "aria-label": "Players to pick from" },
      players.slice(0, PLAYERS_OFFERED).map(pick),
    ),
    h(
      "datalist",
      { id: "players" },
      players.map(({ name }) => h("option", { value: name })),
    ),
  ];
}

function sources() {
  const named = (files) => (files.length > 1 ? counted(files.length, "file") : files[0].name);
  const keepOnlyAdded = () => open(takeHands({ files: hands.added, pasted: "" }));
  return [
    hands.files.length > 0 && h("p", { class: "source" }, `Reviewing ${named(hands.files)}`),
    hands.added.length > 0 &&
      h(
        "p",
        { class: "warning", role: "status" },
        `Added ${named(hands.added)} to the hands that were here. `,
        button("Review only the new", keepOnlyAdded),
      ),
    hands.notice && h("p", { class: "warning", role: "status" }, hands.notice),
  ];
}

function statisticsCard(read, after) {
  if (!form.values.statistics) {
    const show = () => form.set({ statistics: "true" }, focusOn("#statistics"));
    return h("div", { class: "card" }, heading("The players"), button("Show statistics", show, { class: "add" }));
  }
  const order = { sort: form.values.sort, choose: (sort) => form.set({ sort }) };
  const answer = askAbout("statistics", "stats", hands.sent, read, { most_players: MOST_PLAYERS }, after);
  return card("The players", answer, (reply) => renderStatistics(reply, order));
}

function answers(read, review) {
  const { reply, isPending } = review;
  const { player, owner } = read;
  const hasPlayer = reply?.summary.length > 0;
  const leaks = hasPlayer && askAbout("leaks", "leaks", hands.sent, read, { player, owner }, review);
  const shown = (name) => hasPlayer && quiet({ name, reply, isPending });
  const names = [...new Set(reply?.summary.flatMap(({ heroes }) => heroes))];
  const title = (what) => `${what}: ${names.length > 1 ? "you" : names[0]}`;
  const other = player && player !== owner && names[0];
  return [
    card(title("Leaks"), leaks && quiet(leaks), (found) => renderLeaks(found, other)),
    card(title("Mistakes"), shown("mistakes"), renderMistakes),
    card(title("Results"), shown("results"), renderResults),
    card("The files", review, renderFiles),
    reply?.hands.length > 0 && statisticsCard(read, leaks || review),
  ];
}

export function reviewPart() {
  const read = form.read();
  const { player, owner, count_pair_outs: countsPairs } = read;
  const options = { include: "actions,costly_ranges", player, owner, count_pair_outs: countsPairs };
  const review = hands.sent
    ? askAbout("files", "review", hands.sent, read, options)
    : { name: "files", note: "Drop or paste hand histories, or try the example." };
  const cards = answers(read, review);
  return [
    formCard(
      form,
      heading("Hand histories"),
      hint(`Drop files or zip archives anywhere on this tab, a month at a time if you like. It reads ${ROOMS}.`),
      h("label", {}, "Choose files", h("input", { type: "file", multiple: true, onchange: choose })),
      sources(),
      h(
        "label",
        {},
        "Or paste hands",
        h("textarea", { name: "history", rows: 3, spellcheck: "false", value: hands.pasted, oninput: paste }),
      ),
      h(
        "div",
        { class: "tools" },
        button("Try the example", () => open(takeExample())),
        button("Clear", clear),
      ),
      line(form, [["owner", { list: "players" }]]),
      line(form, [["player", { list: "players" }]]),
      playerButtons(review.reply?.players ?? []),
      filterFields(),
    ),
    results(form, cards),
  ];
}
