// Practice: a round of drills, with a score. The address holds the seed and the answers so far.

import { openHand } from "../caribbean/caribbean.js";
import { renderDecision } from "../caribbean/caribbean-view.js";
import { renderAdvice } from "../delta/advice-view.js";
import { openRequest } from "../delta/delta.js";
import { button, line } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { amount, choice, Form, flag, text } from "../lib/form.js";
import { linkTo } from "../lib/state.js";
import { badge, card, cards, decimal, heading, hint, paragraph, results, signed, words } from "../lib/view.js";
import { openTable } from "../push-fold/push-fold.js";
import { gainGrid } from "../push-fold/push-fold-view.js";

const ROUND = 10;
const CARD = /\b([2-9TJQKA][shdc])\b/;

const form = new Form(
  "drill",
  {
    kind: choice("Practise", { draw: "Draws", push_fold: "Push or fold", caribbean: "Caribbean Stud" }),
    seed: amount("Round number", { isRequired: true }),
    close: flag("Only close spots"),
    answers: text("Answers"), // the place of each choice made, as digits
    at: text("Question"),
  },
  { seed: 1 },
);

function explainPush({ pushes: [push], decision }, { seat }) {
  return [
    paragraph(`Going all-in with this hand earns ${signed(decision.gain)} big blinds over folding.`),
    gainGrid(seat ? push.calls[seat - 1] : push, 1),
    hint("Blue hands go all-in in this spot."),
  ];
}

// For each route that explains: how to show its answer, its tab, and how to open the spot there.
const EXPLAINERS = {
  "/v1/delta-odds": [(reply, body) => renderAdvice(reply, { ...body, opponents: true }), "Delta odds", openRequest],
  "/v1/tournament/push-fold": [explainPush, "Push or fold", openTable],
  "/v1/caribbean/call-ev": [renderDecision, "Caribbean Stud", openHand],
};

const focusOn = (selector) => () => document.querySelector(selector)?.focus();
const startRound = (changes) => Object.assign(form.values, changes, { answers: "", at: "" });
const newRound = () => form.change(() => startRound({ seed: String(1 + Math.floor(Math.random() * 999_999)) }));

function progress() {
  const answers = form.values.answers.replace(/[^01]/g, "").slice(0, ROUND);
  return { answers, at: Math.min(Math.max(0, Number.parseInt(form.values.at, 10) || 0), answers.length, ROUND - 1) };
}

function renderQuestion({ drills }) {
  const { answers, at } = progress();
  const { question, choices, answer, margin } = drills[at];
  const chosen = choices[answers[at]];
  const right = [...answers].filter((place, index) => drills[index].choices[place] === drills[index].answer).length;
  const choose = (name, place) =>
    button(words(name), () => form.set({ answers: answers + place }, focusOn("#onward")), { class: "primary" });
  const next = () => form.set({ at: String(at + 1) }, focusOn("#question .choices button"));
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
  return card("Why", form.ask(`why-${form.values.kind}-${at}`, path, body), (reply, asked) => [
    ...render(reply, asked),
    button(`Open in ${tab}`, () => open(asked), { class: "add" }),
  ]);
}

export function practicePart() {
  const { kind, seed, close } = form.read();
  const round = form.ask("question", "/v1/drills", { kind, seed, close, count: ROUND });
  const restarts = (name) => [name, { onchange: (typed) => startRound({ [name]: typed }) }];
  return [
    h(
      "div",
      { id: form.id, class: "card" },
      heading("Practice"),
      line(form, ["kind", "seed", "close"].map(restarts)),
      h(
        "div",
        { class: "tools" },
        button("New spots", newRound),
        h("a", { href: linkTo("practice", form, ["answers", "at"]) }, "Link to these spots"),
      ),
    ),
    // A question that is still on its way must not be answered with the last round's.
    results(form, card(null, round.isPending ? { ...round, reply: null } : round, renderQuestion), explanation(round)),
  ];
}
