// One form and its answers: ask when it changes, drop what is outdated, show errors and progress.

import { Problem, apiKey, post } from "./api.js";
import { bodyOf, clearErrors, prepareForm, restore, showError, stateOf } from "./form.js";
import { curl, hint } from "./view.js";

const TYPING_PAUSE_MS = 300;

export class Calculator {
  /** `answer(body, calculator)` makes the requests. `example` fills the rows that the HTML lacks. */
  constructor(formId, answer, example = {}) {
    this.form = document.getElementById(formId);
    this.results = document.querySelector(`[data-for="${formId}"]`);
    this.answer = answer;
    this.example = new Map([...stateOf(this.form), ...Object.entries(example)]);
    prepareForm(this.form);
    this.form.addEventListener("input", () => this.run(TYPING_PAUSE_MS));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run();
    });
  }

  restore(state) {
    restore(this.form, state.size ? state : this.example);
    this.isStale = true;
  }

  async run(delay = 0) {
    this.controller?.abort();
    const { signal } = (this.controller = new AbortController());
    this.isStale = false;
    this.setBusy(true);
    await new Promise((resolve) => setTimeout(resolve, delay));
    if (signal.aborted) return;
    this.form.dispatchEvent(new Event("asking", { bubbles: true }));
    clearErrors(this.form);
    try {
      await this.answer(bodyOf(this.form), this);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) this.setBusy(false);
    }
  }

  /** Fill a card with `render(reply)` and the curl. Resolves to the reply, or to null on an error. */
  async show(cardId, path, body, render, pointerInForm = (pointer) => pointer) {
    const card = document.getElementById(cardId);
    const { signal } = this.controller;
    let reply = null;
    let failure;
    try {
      reply = await post(path, body, signal);
    } catch (error) {
      failure = error instanceof Problem ? error : new Problem({ detail: "The service cannot be reached. Try again." });
    }
    signal.throwIfAborted();
    if (failure) this.report(failure, pointerInForm);
    const content = reply ? render(reply) : [hint(failure.errors.length ? "Change the marked field to see this." : failure.message)];
    const wasOpen = card.querySelector(".curl")?.open ?? false;
    card.replaceChildren(...content.flat().filter(Boolean), curl(path, body, wasOpen));
    return reply;
  }

  /** Put a note in a card for which there is nothing to ask; with no text, hide the card. */
  note(cardId, text) {
    document.getElementById(cardId).replaceChildren(...(text ? [hint(text)] : []));
  }

  report(problem, pointerInForm) {
    for (const { pointer, detail } of problem.errors) showError(this.form, pointerInForm(pointer), detail);
    if (problem.code !== "unauthorized") return;
    const keyForm = document.getElementById("key");
    keyForm.hidden = false;
    keyForm.elements.key.focus();
    if (apiKey()) showError(keyForm, "/key", "That key was not accepted.");
  }

  setBusy(isBusy) {
    this.results.ariaBusy = String(isBusy);
    document.getElementById("busy").textContent = document.querySelector('[aria-busy="true"]') ? "Calculating…" : "";
  }
}
