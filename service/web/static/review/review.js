// Review: ask about the hands that were taken in. Each of the `*-view.js` shows a part of the answer.

import { button, formCard, line } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { jobFor, jobProgress, startJob, stopJob } from "../lib/jobs.js";
import { card, focusOn, heading, hint, paragraph, quiet, results } from "../lib/view.js";
import { renderChanges } from "./changes-view.js";
import { hands } from "./hand-files.js";
import { renderLeaks } from "./leaks-view.js";
import { renderMistakes } from "./mistakes-view.js";
import { askAbout, filterFields, form, pathFor } from "./review-form.js";
import { renderFiles, renderResults } from "./review-view.js";
import { sourceFields } from "./sources.js";
import { renderStatistics } from "./statistics-view.js";

const PLAYERS_OFFERED = 12;
const MOST_PLAYERS = 1000;
const JOB = "review";

function playerButtons(players, field, label) {
  const isPicked = (name) => name === form.values[field];
  const pick = ({ name, hands: count }) =>
    button(`${name} (${count})`, () => form.set({ [field]: isPicked(name) ? "" : name }), {
      "aria-pressed": isPicked(name),
    });
  return h(
    "div",
    { class: "tools players", role: "group", "aria-label": label },
    players.slice(0, PLAYERS_OFFERED).map(pick),
  );
}

const asksForOwner = ({ code, detail }) => code === "no_player" && detail.includes("`owner`");

function ownerCard({ players }) {
  return h(
    "div",
    { id: "owner", class: "card" },
    heading("Which player are you?"),
    paragraph("A PokerNow log shows your cards, but not whose they are. Pick your name."),
    playerButtons(players, "owner", "Your name"),
  );
}

function statisticsCard(read, after) {
  if (!form.values.statistics) {
    const show = () => form.set({ statistics: "true" }, focusOn("#statistics"));
    return h("div", { class: "card" }, heading("The players"), button("Show statistics", show, { class: "add" }));
  }
  const order = { sort: form.values.sort, choose: (sort) => form.set({ sort }) };
  const answer = askAbout("statistics", pathFor("stats", read, { most_players: MOST_PLAYERS }), hands.sent, after);
  return card("The players", answer, (reply) => renderStatistics(reply, order));
}

function reviewAt(solve, read) {
  const { player, owner, count_pair_outs: countsPairs } = read;
  const options = { solve, include: "actions,costly_ranges,leaks", player, owner, count_pair_outs: countsPairs };
  const path = pathFor("review", read, options);
  const key = `${hands.id} ${path}`;
  return { path, job: jobFor(JOB, key), start: () => startJob(JOB, key, path, hands.sent) };
}

/** The fullest review there is: a job's, or else what a stream can do. */
function askForReview(usual, full) {
  const done = [full, usual].find(({ job }) => job?.isDone);
  if (done) return { name: "files", reply: done.job.reply, words: form.wordsFor() };
  return askAbout("files", usual.path, hands.sent);
}

function jobControls({ job, start }, label, doing, note) {
  if (job?.isDone) return null;
  return job ? jobProgress(job, doing, () => stopJob(JOB)) : [button(label, start, { class: "add" }), hint(note)];
}

function answers(read, review, usual, full) {
  const { reply, isPending, problem } = review;
  const hasPlayer = reply?.summary.length > 0;
  const shown = (name) => hasPlayer && quiet({ name, reply, isPending });
  const names = [...new Set(reply?.summary.flatMap(({ heroes }) => heroes))];
  const title = (what) => `${what}: ${names.length > 1 ? "you" : names[0]}`;
  const other = read.player && read.player !== read.owner && names[0];
  const lasts = "It runs on the server, and goes on if you change tab or reload.";
  const solveAll = jobControls(
    full,
    "Solve every bet",
    "Solving every bet",
    `This prices checks, bets and raises after the flop too. ${lasts}`,
  );
  const files = reply
    ? { ...review, reply: { ...reply, warnings: reply.warnings.filter((each) => !asksForOwner(each)) } }
    : review;
  return [
    reply?.warnings.some(asksForOwner) && ownerCard(reply),
    card(title("What to change"), shown("changes"), () => [...renderChanges(reply, other), solveAll]),
    card(title("Leaks"), shown("leaks"), () => renderLeaks(reply.leaks, other)),
    card(title("Mistakes"), shown("mistakes"), renderMistakes),
    card(title("Results"), shown("results"), renderResults),
    card("The files", files, renderFiles),
    problem?.code === "too_expensive" &&
      h("div", { class: "card" }, jobControls(usual, "Review them as a job", "Reviewing", lasts)),
    reply?.hands.length > 0 && statisticsCard(read, review),
  ];
}

export function reviewPart() {
  const read = form.read();
  const [usual, full] = ["preflop", "all"].map((solve) => reviewAt(solve, read));
  const review = hands.sent
    ? askForReview(usual, full)
    : { name: "files", note: "Drop or paste hand histories, or try the example." };
  const cards = answers(read, review, usual, full);
  const players = review.reply?.players ?? [];
  return [
    formCard(
      form,
      heading("Hand histories"),
      sourceFields(),
      line(form, [["player", { list: "players" }]]),
      !review.reply?.warnings.some(asksForOwner) && playerButtons(players, "player", "Players to pick from"),
      h(
        "datalist",
        { id: "players" },
        players.map(({ name }) => h("option", { value: name })),
      ),
      line(form, [["owner", { list: "players" }]]),
      filterFields(),
    ),
    results(form, cards),
  ];
}
