// Requests are tied to what they ask. A view calls `ask` each time it is drawn, and a request goes
// out only when its path or body has changed, and is not one that was answered before.

import { asProblem, Problem, send } from "./api.js";
import { refresh } from "./dom.js";
import { noteOutcome } from "./key.js";

const TYPING_PAUSE_MS = 300;
const PATIENCE_MS = 20_000;
const UPLOAD_PATIENCE_MS = 120_000;
const MOST_REMEMBERED = 60;
const MOST_REVIEWS = 6; // each may hold a month of hands

const remembered = new Map(); // outcomes by request, the latest last
let slots = new Map(); // by the name of the card that shows each
let lastSlots = slots;
let lastEdit = -Infinity;

export function noteEdit() {
  lastEdit = performance.now();
}

export const progressOfWork = () =>
  [...slots.values()].find((slot) => slot.isPending && slot.progress?.total)?.progress;

export const isBusy = () => [...slots.values()].some((slot) => slot.isPending);

/** Draws a view, and calls off the requests that it no longer asks for. */
export function withAnswers(view) {
  [lastSlots, slots] = [slots, new Map()];
  const drawn = view();
  for (const [name, slot] of lastSlots) if (slots.get(name) !== slot) slot.stop();
  return drawn;
}

/**
 * Returns {path, body, reply, problem, isPending, secondsLeft}. While it is pending, `reply` and
 * `body` are those of the last answer. With `after`, it waits until that answer has come.
 */
export function ask(name, path, body, after) {
  const [last, key] = [lastSlots.get(name), keyOf(path, body)];
  const isHeld = Boolean(after?.isPending) && !remembered.has(key);
  const slot = last?.key === key ? last : new Slot(key, path, body, last?.outcome);
  slots.set(name, slot);
  if (!isHeld && !slot.hasStarted) slot.start(lastEdit + TYPING_PAUSE_MS - performance.now());
  return { name, ...slot.outcome, isPending: slot.isPending, secondsLeft: slot.secondsLeft };
}

/** For Calculate: no more waiting for the typing to pause, and what failed is tried again. */
export function askNow() {
  lastEdit = -Infinity;
  for (const slot of slots.values()) if (slot.hasStarted && !slot.request && !remembered.has(slot.key)) slot.start(0);
  refresh();
}

/** A job has done what was too much for one request. */
export function forgetRefusals() {
  for (const [key, { problem }] of remembered) if (problem?.code === "too_expensive") remembered.delete(key);
  askNow();
}

/** After a change of key, which only a new request can check. */
export function askAfresh() {
  remembered.clear();
  for (const slot of slots.values()) slot.start(0);
  refresh();
}

/** Resolves to {reply} or {problem}, for an action that needs an answer and has no card. */
export async function answerTo(path, body, request = new AbortController(), onProgress = () => {}) {
  const key = keyOf(path, body);
  if (remembered.has(key)) return remembered.get(key);
  const patience = body instanceof FormData ? UPLOAD_PATIENCE_MS : PATIENCE_MS;
  const late = new Problem({ detail: `The server did not answer in ${patience / 1000} seconds.` });
  let timer = setTimeout(() => request.abort(late), patience);
  function hear(progress) {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(late), patience);
    onProgress(progress);
  }
  const outcome = { path, body };
  try {
    const reply = await send(path, body, { signal: request.signal, onProgress: hear });
    outcome.reply = reply instanceof Blob ? URL.createObjectURL(reply) : reply;
  } catch (error) {
    outcome.problem = asProblem(error);
  }
  clearTimeout(timer);
  if (!request.signal.aborted) noteOutcome(outcome.problem);
  if (outcome.reply || outcome.problem.errors.length) remember(path, body, outcome);
  return outcome;
}

export function remember(path, body, outcome) {
  remembered.set(keyOf(path, body), { ...outcome, path, body });
  const reviews = [...remembered].filter(([, each]) => each.body instanceof FormData);
  for (const [key] of reviews.slice(0, -MOST_REVIEWS)) remembered.delete(key);
  if (remembered.size <= MOST_REMEMBERED) return;
  const [[oldest, { reply }]] = remembered;
  remembered.delete(oldest);
  if (typeof reply === "string") URL.revokeObjectURL(reply);
}

const fileNumbers = new WeakMap();
let files = 0;

function keyOf(path, body) {
  if (body instanceof FormData && !fileNumbers.has(body)) fileNumbers.set(body, ++files);
  return `${path} ${fileNumbers.get(body) ?? JSON.stringify(body)}`;
}

class Slot {
  constructor(key, path, body, earlier) {
    Object.assign(this, { key, path, body, isPending: true, outcome: earlier?.reply ? earlier : {} });
  }

  start(delay) {
    this.stop();
    this.hasStarted = true;
    this.isPending = !remembered.has(this.key);
    if (this.isPending) this.timer = setTimeout(() => this.run(), delay);
    else this.outcome = remembered.get(this.key);
  }

  stop() {
    clearTimeout(this.timer);
    this.request?.abort();
    this.request = this.secondsLeft = undefined;
  }

  async run() {
    const request = new AbortController();
    this.request = request;
    const outcome = await answerTo(this.path, this.body, request, (progress) =>
      refresh(Object.assign(this, { progress })),
    );
    if (this.request !== request) return;
    Object.assign(this, { outcome, isPending: false, request: undefined });
    if (outcome.problem?.retryAfter) this.countDown(outcome.problem.retryAfter);
    refresh();
  }

  countDown(seconds) {
    this.secondsLeft = seconds;
    if (seconds) this.timer = setTimeout(() => this.countDown(seconds - 1), 1000);
    else this.start(0);
    refresh();
  }
}
