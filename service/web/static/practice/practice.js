// Practice: a round of drills, with a score. The address holds the seed, and each round's answers.

import { openHand } from "../caribbean/caribbean.js";
import { renderDecision } from "../caribbean/caribbean-view.js";
import { gainOrLoss, renderAdvice } from "../delta/advice-view.js";
import { openRequest } from "../delta/delta.js";
import { classGrid, classOf } from "../lib/class-grid.js";
import { button, line } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { amount, choice, Form, flag, text } from "../lib/form.js";
import { linkTo } from "../lib/state.js";
import { badge, card, cards, decimal, focusOn, heading, hint, paragraph, results, words } from "../lib/view.js";
import { openTable } from "../push-fold/push-fold.js";

const ROUND = 10;
const ROUNDS_KEPT = 12;
const KINDS = { draw: "Draws", implied_odds: "Implied odds", push_fold: "Push or fold", caribbean: "Caribbean Stud" };
const CARD = /\b([2-9TJQKA][shdc])\b/;

const form = new Form(
  "drill",
  {
    kind: choice("Practise", KINDS),
    seed: amount("Round number", { isRequired: true }),
    close: flag("Only close spots"),
    // Each is its name, the place of each choice as digits, the question shown, and the score.
    rounds: text("Rounds"), // such as "draw/5/:0110:3:2 caribbean/5/true:1:0:1"
  },
  { seed: 1 },
);

function explainPush({ pushes: [push], decision }, { seat, hand }) {
  const play = seat ? push.calls[seat - 1] : push;
  const grid = (label, { hands }, marked) =>
    h(
      "div",
      {},
      hint(label),
      classGrid(label, (name) => ({ weight: hands[name].frequency }), { marked }),
    );
  return [
    paragraph(
      `${seat ? "Calling" : "Going all-in"} with this hand ${gainOrLoss(decision.gain)} big blinds against folding.`,
    ),
    h(
      "div",
      { class: "pair" },
      grid(
        `You (${play.position}) ${seat ? "call" : "push"} with the blue hands. Yours is outlined.`,
        play,
        classOf(hand),
      ),
      seat > 0 && grid(`They (${push.position}) push with these.`, push),
    ),
  ];
}

const explainDraw = (reply, body) => renderAdvice(reply, { ...body, opponents: true });

// For each route that explains: how to show its answer, its tab, and how to open the spot there.
const EXPLAINERS = {
  "/v1/delta-odds": [explainDraw, "Delta odds", openRequest],
  "/v1/tournament/push-fold": [explainPush, "Push or fold", openTable],
  "/v1/caribbean/call-ev": [renderDecision, "Caribbean", openHand],
};

const roundName = () => ["kind", "seed", "close"].map((name) => form.values[name].trim()).join("/");
const newRound = () => form.set({ seed: String(1 + Math.floor(Math.random() * 999_999)) }, focusOn("#question"));

const keptRounds = () => form.values.rounds.split(" ").filter(Boolean);

function progress(name = roundName()) {
  const [, given = "", at, right] = (keptRounds().find((each) => each.startsWith(`${name}:`)) ?? "").split(":");
  const answers = given.replace(/[^01]/g, "").slice(0, ROUND);
  const shown = Math.min(Math.max(0, Number.parseInt(at, 10) || 0), answers.length, ROUND - 1);
  return { answers, at: shown, right: Number(right) || 0 };
}

function save(changes, then) {
  const { answers, at, right } = { ...progress(), ...changes };
  const others = keptRounds().filter((each) => !each.startsWith(`${roundName()}:`));
  form.set({ rounds: [...others, [roundName(), answers, at, right].join(":")].slice(-ROUNDS_KEPT).join(" ") }, then);
}

function earlierRounds() {
  const names = keptRounds().map((each) => each.split(":")[0]);
  const resume = (name) => {
    const [[kind, seed, close], { answers, right }] = [name.split("/"), progress(name)];
    const label = `${KINDS[kind]}, round ${seed}: ${right} of ${answers.length}`;
    return Object.hasOwn(KINDS, kind) && button(label, () => form.set({ kind, seed, close }, focusOn("#question")));
  };
  const others = names.filter((name) => name !== roundName()).reverse();
  return (
    others.length > 0 && h("div", { class: "tools", role: "group", "aria-label": "Earlier rounds" }, others.map(resume))
  );
}

/** The reason stands just above the button, so both come into view. A second Enter must not end a round. */
function showOnward() {
  const onward = document.querySelector("#onward");
  (progress().answers.length < ROUND ? onward : document.querySelector("#question"))?.focus({ preventScroll: true });
  onward?.scrollIntoView({ block: "nearest" });
}

function renderQuestion({ drills }) {
  const { answers, at } = progress();
  const { question, choices, answer, margin, explanation: why } = drills[at];
  const chosen = choices[answers[at]];
  const right = [...answers].filter((place, index) => drills[index].choices[place] === drills[index].answer).length;
  const choose = (name, place) =>
    button(words(name), () => save({ answers: answers + place, right: right + (name === answer) }, showOnward), {
      class: "primary",
    });
  const next = () => save({ at: at + 1 }, focusOn("#question"));
  const isLast = at === ROUND - 1;
  return [
    [
      hint(`Question ${at + 1} of ${ROUND}. Score: ${right} of ${answers.length}.`),
      h(
        "p",
        { class: "question" },
        question.split(CARD).map((part, place) => (place % 2 ? cards([part]) : part)),
      ),
      chosen &&
        paragraph(
          chosen === answer ? badge("Right", "good") : badge("Wrong", "bad"),
          ` The answer is to ${answer}. The other choice costs ${decimal(margin)}.`,
        ),
      chosen && h("p", { class: "why" }, why),
    ],
    h(
      "div",
      { class: "choices" },
      chosen
        ? button(isLast ? "Start a new round" : "Next question", isLast ? newRound : next, {
            id: "onward",
            class: "primary",
          })
        : choices.map(choose),
    ),
  ];
}

function explanation(round) {
  const { answers, at } = progress();
  if (!round.reply || round.isPending || at === answers.length) return null;
  const { path, body } = round.reply.drills[at].request;
  const [render, tab, open] = EXPLAINERS[path];
  return card("The figures", form.ask(`why-${form.values.kind}-${at}`, path, body), (reply, asked) => [
    ...render(reply, asked),
    button(`Open in ${tab}`, () => open(asked), { class: "add" }),
  ]);
}

export function practicePart() {
  const { kind, seed, close } = form.read();
  const round = form.ask("question", "/v1/drills", { kind, seed, close, count: ROUND });
  return [
    h(
      "div",
      { id: form.id, class: "card" },
      heading("Practice"),
      line(form, ["kind", "seed", "close"]),
      h(
        "div",
        { class: "tools" },
        button("New spots", newRound),
        h("a", { href: linkTo("practice", form, ["rounds"]), target: "_blank" }, "Link to these spots"),
      ),
      earlierRounds(),
    ),
    // A question that is still on its way must not be answered with the last round's.
    results(form, card(null, round.isPending ? { ...round, reply: null } : round, renderQuestion), explanation(round)),
  ];
}
