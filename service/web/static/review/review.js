// Review: take hand histories in, and ask about them. Each of the `*-view.js` shows a part of the answer.

import { askNow, noteEdit } from "../lib/answers.js";
import { button, formCard, line, revealWhenReady } from "../lib/controls.js";
import { h, refresh } from "../lib/dom.js";
import { Form, flag, text } from "../lib/form.js";
import { openedPart } from "../lib/state.js";
import { card, counted, heading, hint, results } from "../lib/view.js";
import { canBeDivided, divide, hands, isOversized, takeFiles, takeHands } from "./hand-files.js";
import { renderMistakes } from "./mistakes-view.js";
import { renderFiles, renderResults } from "./review-view.js";
import { renderStatistics } from "./statistics-view.js";

const ROOMS =
  "PokerStars, GGPoker, PokerNow, CoinPoker, Ignition, partypoker, Winamax, 888poker, WPN and Open Hand History";
const TOO_MANY =
  "This file holds more hands than one request takes. If it is an archive, unpack it and choose its files: they are then reviewed in parts. The command “oddsmith review” takes any number.";
const PLAYERS_OFFERED = 12;

const form = new Form(
  "hands",
  {
    player: text("Player", { placeholder: "each hand's hero" }),
    owner: text("Which one is you?", { placeholder: "only a PokerNow log needs this" }),
    count_pair_outs: flag("Count pair outs"),
    statistics: flag("Statistics"),
    sort: text("Sort"),
  },
  {},
);

async function open(taking) {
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
  form.set({ player: "", owner: "", statistics: "", sort: "" });
}

const isDrop = (event) => openedPart() === "review" && event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => isDrop(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!isDrop(event)) return;
  event.preventDefault();
  open(takeFiles([...event.dataTransfer.files]));
});

/** A part that is too much for one request is divided until it is not. */
function askReview(part, { player, owner, count_pair_outs: countsPairs }) {
  if (!part) return { name: "files", note: "Drop or paste hand histories, or try the example." };
  const options = { include: "actions,costly_ranges", player, owner, count_pair_outs: countsPairs };
  const query = new URLSearchParams(Object.entries(options).filter(([, value]) => value));
  const review = isOversized(part) ? null : form.ask("files", `/v1/hands/review?${query}`, part);
  if (review && (review.isPending || !["too_large", "too_expensive"].includes(review.problem?.code))) return review;
  form.faults.clear();
  if (!canBeDivided(part)) return { name: "files", note: TOO_MANY };
  divide(part);
  return { name: "files", isPending: true, note: "Dividing the hands into parts…" };
}

function partButtons() {
  function show(part) {
    hands.part = part;
    refresh();
  }
  return [
    hint(
      "These are more hands than one request takes, so they are reviewed a part at a time. The command “oddsmith review” adds them all up.",
    ),
    h(
      "div",
      { class: "tools" },
      hands.parts.map((_, part) =>
        button(`Part ${part + 1}`, () => show(part), { "aria-pressed": part === hands.part }),
      ),
    ),
  ];
}

function playerButtons(players) {
  const pick = ({ name, hands: count }) =>
    button(`${name} (${count})`, () => form.set({ player: name }), { "aria-pressed": name === form.values.player });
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

function statisticsCard(part, review) {
  if (!form.values.statistics)
    return h(
      "div",
      { class: "card" },
      heading("The players"),
      button("Show statistics", () => form.set({ statistics: "true" }), { class: "add" }),
    );
  const order = { sort: form.values.sort, choose: (sort) => form.set({ sort }) };
  return card("The players", form.ask("statistics", "/v1/hands/stats", part, { after: review }), (reply) =>
    renderStatistics(reply, order),
  );
}

export function reviewPart() {
  const part = hands.parts[hands.part];
  const review = askReview(part, form.read());
  const { reply, isPending } = review;
  const shown = (name) => reply?.summary.length > 0 && { name, reply: { ...reply, warnings: [] }, isPending };
  return [
    formCard(
      form,
      heading("Hand histories"),
      hint(`Drop files or zip archives anywhere on this tab. It reads ${ROOMS}.`),
      h("label", {}, "Choose files", h("input", { type: "file", multiple: true, onchange: choose })),
      hands.files.length > 0 &&
        h(
          "p",
          { class: "source" },
          `Reviewing ${hands.files.length > 1 ? counted(hands.files.length, "file") : hands.files[0].name}`,
        ),
      hands.notice && h("p", { class: "warning", role: "status" }, hands.notice),
      h(
        "label",
        {},
        "Or paste hands",
        h("textarea", { name: "history", rows: 5, spellcheck: "false", value: hands.pasted, oninput: paste }),
      ),
      h(
        "div",
        { class: "tools" },
        button("Try the example", () => open(takeExample())),
        button("Clear", clear),
      ),
      hands.parts.length > 1 && partButtons(),
      line(form, [["owner", { list: "players" }]]),
      line(form, [["player", { list: "players" }]]),
      playerButtons(reply?.players ?? []),
      line(form, ["count_pair_outs"]),
    ),
    results(
      form,
      card("Mistakes", shown("mistakes"), renderMistakes),
      card("The files", review, renderFiles),
      card("Results", shown("results"), renderResults),
      reply?.hands.length > 0 && statisticsCard(part, review),
    ),
  ];
}
