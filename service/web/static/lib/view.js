// Pieces of an answer.

import { askNow } from "./answers.js";
import { curlFor } from "./api.js";
import { h, refresh } from "./dom.js";
import { SUITS } from "./typing.js";
import { describeProblem } from "./wording.js";

const format = (value, options) =>
  value === null ? "–" : value.toLocaleString("en", { signDisplay: "negative", ...options }).replace("-", "−");
export const decimal = (value, digits = 2) =>
  format(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });
export const short = (value) => format(value, { maximumFractionDigits: 1 });
export const whole = (value) => format(value, { maximumFractionDigits: 0 });
export const percent = (value, digits = 2) => (value === null ? "–" : `${decimal(100 * value, digits)}%`);
export const toOne = (odds) => (odds === null ? "–" : `${decimal(odds)}\u00a0:\u00a01`);
export const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const heading = (text) => h("h2", {}, text);
export const paragraph = (...content) => h("p", {}, content);
export const hint = (text) => h("p", { class: "hint" }, text);
export const badge = (text, tone) => h("span", { class: `badge ${tone}` }, text);
export const section = (title, ...content) => h("details", {}, h("summary", {}, title), content);
export const when = (time) => time?.slice(0, 16).replace("T", " ") ?? "no date";
export const focusOn = (selector) => () => document.querySelector(selector)?.focus();

/** A form's answers, under the settings that shape them. */
export function results(form, ...content) {
  const set = (form.inForce?.() ?? []).map(([, label, value]) => h("li", {}, `${label}: `, h("b", {}, value)));
  const settings = set.length > 0 && h("ul", { class: "settings", "aria-label": "Settings in force" }, set);
  return h("div", { class: "results", "data-for": form.id }, settings, content);
}

const unfolded = new Set();
export const unfold = (name) => unfolded.add(name);
export const isUnfolded = (name) => unfolded.has(name);

/** A section that is still open when its tab is come back to. */
export function keptSection(name, title, ...content) {
  const ontoggle = ({ target }) => refresh(target.open ? unfolded.add(name) : unfolded.delete(name));
  return h("details", { open: isUnfolded(name), ontoggle }, h("summary", {}, title), content);
}

/**
 * The card for an answer, or for a note {name, note} where there is nothing to ask.
 * `render(reply, body)` gives a list, whose first item is read out when it changes.
 */
export function card(title, answer, render) {
  if (!answer) return null;
  const { name, path, body, reply, problem, isPending, isBlocked, note, secondsLeft } = answer;
  const [headline, ...rest] = reply
    ? render(reply, body)
    : [hint(note ?? (isBlocked ? "Change the marked field to see this." : ""))];
  const hasFailed = problem && !isBlocked && !isPending;
  return h(
    "div",
    { id: name, class: "card", tabindex: -1, "aria-busy": Boolean(isPending) },
    title && heading(title),
    h("div", { class: "headline", role: "status" }, headline),
    hasFailed && h("p", { class: "warning", role: secondsLeft ? "timer" : "status" }, describeProblem(answer)),
    hasFailed && !problem.code && h("button", { type: "button", class: "add", onclick: askNow }, "Try again"),
    reply?.warnings?.map((warning) => h("p", { class: "warning" }, answer.words(warning))),
    rest,
    path &&
      body &&
      h("details", { class: "curl" }, h("summary", {}, "Show as curl"), h("pre", {}, curlFor(path, body))),
  );
}

export const chartCard = (answer, description) =>
  card(null, answer, (address) => [null, h("img", { src: address, alt: description })]);

export function figures(entries) {
  return h(
    "dl",
    { class: "figures" },
    entries.map((entry) => entry && h("div", {}, h("dt", {}, entry[0]), h("dd", {}, entry[1]))),
  );
}

export function table(label, columns, rows, sorted) {
  const head = h(
    "tr",
    {},
    columns.map((name, place) => h("th", { scope: "col", "aria-sort": sorted?.[place] }, name)),
  );
  const row = ([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    );
  return h(
    "div",
    { class: "scroll", tabindex: 0, role: "region", "aria-label": label },
    h("table", {}, h("thead", {}, head), h("tbody", {}, rows.map(row))),
  );
}

export const bar = (share) => h("span", { class: "bar", "--share": `${100 * share}%` });

export function bars(entries) {
  return h(
    "div",
    { class: "bars" },
    entries.map(([name, share]) => [h("span", { title: name }, name), bar(share), h("span", {}, percent(share))]),
  );
}

export const chanceBars = (chances) =>
  bars(Object.entries(chances).map(([name, { probability }]) => [words(name), probability]));

export const colourOf = (suit) => (suit === "h" || suit === "d" ? "red" : null);

export function cards(names) {
  return h(
    "span",
    { class: "cards" },
    names.map(([rank, suit]) => h("span", { class: colourOf(suit) }, rank + (SUITS[suit] ?? ""))),
  );
}

const VERDICT_TONES = {
  direct_odds: "good",
  all_in_odds: "good",
  nothing_to_call: "neutral",
  made_hand: "neutral",
};
export const verdictBadge = (verdict) =>
  badge(words(verdict).replace("All in", "All-in"), VERDICT_TONES[verdict] ?? "bad");

/** An answer without its warnings, for a card that follows the one which shows them. */
export const quiet = (answer, name = answer.name) => ({
  ...answer,
  name,
  reply: answer.reply && { ...answer.reply, warnings: [] },
});
