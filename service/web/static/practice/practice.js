// Practice: a round of drills, with a score. The address holds the seed and the answers so far.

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
const CARD = /\b([2-9TJQKA][shdc])\b/;

const form = new Form(
  "drill",
  {
    kind: choice("Practise", {
      draw: "Draws",
      implied_odds: "Implied odds",
      push_fold: "Push or fold",
      caribbean: "Caribbean Stud",
    }),
    seed: amount("Round number", { isRequired: true }),
    close: flag("Only close spots"),
    answers: text("Answers"), // the place of each choice made, as digits
    at: text("Question"),
    round: text("The round answered"),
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

/** A drill that scripts the later bets is answered by that script, and not by the estimate. */
function explainDraw(reply, body) {
  const scripted = reply.streets.map((street) => ({ ...street, ev_realized: null, is_close: null }));
  return renderAdvice(body.later_bet ? { streets: scripted } : reply, { ...body, opponents: true });
}

// For each route that explains: how to show its answer, its tab, and how to open the spot there.
const EXPLAINERS = {
  "/v1/delta-odds": [explainDraw, "Delta odds", openRequest],
  "/v1/tournament/push-fold": [explainPush, "Push or fold", openTable],
  "/v1/caribbean/call-ev": [renderDecision, "Caribbean", openHand],
};

const roundName = () => ["kind", "seed", "close"].map((name) => form.values[name].trim()).join("/");
const newRound = () => form.set({ seed: String(1 + Math.floor(Math.random() * 999_999)) }, focusOn("#question"));

/** A score is kept until another round is answered, so a stray key in the round's number loses nothing. */
function progress() {
  if (form.values.round !== roundName()) return { answers: "", at: 0 };
  const answers = form.values.answers.replace(/[^01]/g, "").slice(0, ROUND);
  return { answers, at: Math.min(Math.max(0, Number.parseInt(form.values.at, 10) || 0), answers.length, ROUND - 1) };
}

/** The reason stands just above the button, so both come into view. */
function showOnward() {
  const onward = document.querySelector("#onward");
  onward?.focus({ preventScroll: true });
  onward?.scrollIntoView({ block: "nearest" });
}

function renderQuestion({ drills }) {
  const { answers, at } = progress();
  const { question, choices, answer, margin, explanation: why } = drills[at];
  const chosen = choices[answers[at]];
  const right = [...answers].filter((place, index) => drills[index].choices[place] === drills[index].answer).length;
  const choose = (name, place) =>
    button(words(name), () => form.set({ answers: answers + place, at: String(at), round: roundName() }, showOnward), {
      class: "primary",
    });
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
        h("a", { href: linkTo("practice", form, ["answers", "at", "round"]), target: "_blank" }, "Link to these spots"),
      ),
    ),
    // A question that is still on its way must not be answered with the last round's.
    results(form, card(null, round.isPending ? { ...round, reply: null } : round, renderQuestion), explanation(round)),
  ];
}
