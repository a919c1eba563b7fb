// Solver: each street is solved from what the one before hands on. The last that is reached is shown.

import { classOf } from "../lib/class-grid.js";
import { button, formCard, revealWhenReady } from "../lib/controls.js";
import { refresh } from "../lib/dom.js";
import { jobFor, jobProgress, startJob, stopJob } from "../lib/jobs.js";
import { openSpot } from "../lib/state.js";
import { stepsIn } from "../lib/steps.js";
import { cardsIn } from "../lib/typing.js";
import { card, focusOn, heading, quiet, results } from "../lib/view.js";
import { addedTo, noteAmounts, spotOf, spotWithCard, tableOf, valuesOf, withPlay } from "./requests.js";
import { dropOutdated, form, laterStreets, readForm, solverFields, startsBeforeFlop } from "./solver-form.js";
import { renderHand, renderSolution } from "./solver-view.js";
import { trailCard } from "./trail-view.js";

const PREFLOP = { street: "preflop", line: "preflop_line", path: "/v1/solve/preflop" };
const JOB = "solver";

/** `held` is a hand to show the values of. */
export function openSolve(body, held) {
  revealWhenReady(form.id);
  const hand = held && (body.hand ? held.join("") : "");
  openSpot("solver", () => form.fill({ ...valuesOf(body), hand, shown: held && classOf(held) }));
  refresh(focusOn("#solution"));
}

/** A step that Back undoes. */
function step(changes, then) {
  openSpot("solver", () => dropOutdated(Object.assign(form.values, changes)));
  refresh(then);
}

function askAbout(stage, body, after) {
  const from = {
    line: stage.line,
    board: stage.card,
    bets: stage.bets,
    stacks: form.values.stacks.length ? "stacks" : "depth",
  };
  const answer = form.ask(`solved-${stage.street}`, stage.path ?? "/v1/solve", body, { after, from });
  if (answer.reply && !answer.isPending) noteAmounts(answer);
  return answer;
}

/** Returns the streets reached, each with its `answer`; the last has none if it waits for its card. */
function walk(read) {
  const stages = [...(startsBeforeFlop() ? [PREFLOP] : []), ...laterStreets()];
  const reached = [];
  for (const [place, stage] of stages.entries()) {
    const before = reached.at(-1)?.answer;
    const given = before?.reply?.next?.body;
    if (place && !given) break;
    if (place && !(read[stage.card]?.length > 1)) return [...reached, stage];
    const spotOfStreet = () =>
      stage.card === "board" ? spotOf(read, given) : spotWithCard(given, read[stage.card], stage.card);
    const body = withPlay(stage === PREFLOP ? tableOf(read) : spotOfStreet(), read, stage);
    const isLast = !read[stages[place + 1]?.card];
    const asked = isLast ? addedTo(body, read) : body;
    reached.push({ ...stage, asked, answer: askAbout(stage, asked, before) });
  }
  return reached;
}

function lockOn({ line: name, locked: street }, range, action) {
  const { [name]: line, locks } = form.values;
  const isHere = (each) => each.street === street && each.line === line;
  const others = locks.filter((each) => !isHere(each) || (each.range !== range && range !== "random"));
  step({ locks: [...others, { range, street, line, action }] });
}

/** A tree that is too large for one request may be solved as a job. Its lines are then quick to walk. */
function jobCard({ asked, answer }) {
  const isRefused = !answer.isPending && answer.problem?.code === "too_expensive";
  if (!isRefused) return null;
  const key = JSON.stringify({ ...asked, line: undefined });
  const job = jobFor(JOB, key);
  const isAtWork = job && !job.isDone;
  if (isAtWork) form.faults.clear();
  const offer = button("Solve it as a job", () => startJob(JOB, key, answer.path, asked), { class: "add" });
  const note = "This is too large to solve at once. A job may take many minutes, and goes on if you leave the tab.";
  return card("The best play", { name: "solution", reply: {} }, () => [
    note,
    isAtWork ? jobProgress(job, "Solving", () => stopJob(JOB)) : offer,
  ]);
}

function handCard({ street, asked, answer }, { hand, seat }) {
  if (!hand || street === "preflop" || !answer.reply || answer.reply.to_act === null) return null;
  if (seat !== undefined && Number(seat) !== answer.reply.to_act) return null;
  return card(
    "Your hand",
    quiet(form.ask("your-hand", "/v1/solve", { ...asked, hand }, { after: answer })),
    renderHand,
  );
}

export function solverPart() {
  const read = readForm();
  const reached = walk(read);
  const last = reached.findLast(({ answer }) => answer);
  // An old answer stays on screen while a new one comes, and its buttons must not lead anywhere.
  const onceCurrent =
    (act) =>
    (...given) =>
      !last.answer.isPending && act(...given);
  const go = (stage, steps) => step({ [stage.line]: steps.join(", ") }, focusOn("#solution"));
  const walking = {
    shown: form.values.shown || (cardsIn(read.hand)?.length === 2 ? classOf(read.hand) : read.hand),
    take: onceCurrent((action) => go(last, [...stepsIn(form.values[last.line]), action])),
    choose: (shown) => form.set({ shown }),
    lock: last.card && onceCurrent((range, action) => lockOn(last, range, action)),
  };
  const solution =
    jobCard(last) ??
    card("The best play", { ...last.answer, name: "solution" }, (reply) => renderSolution(reply, walking));
  const cards = [trailCard(reached, { go, step }), handCard(last, read), solution];
  return [formCard(form, heading("The hand"), solverFields()), results(form, cards)];
}
