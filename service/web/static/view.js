// Pieces of an answer. Text only ever enters the page as text nodes, so it cannot become markup.

import { curlFor } from "./api.js";

export const RANKS = [..."AKQJT98765432"];
export const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

const format = (value, options) => (value === null ? "–" : value.toLocaleString("en", options).replace("-", "−"));
export const decimal = (value, digits = 2) => format(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });
export const whole = (value) => format(value, { maximumFractionDigits: 0 });
export const percent = (value, digits = 2) => (value === null ? "–" : `${decimal(100 * value, digits)}%`);
export const toOne = (odds) => (odds === null ? "–" : `${decimal(odds)} : 1`);
export const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const heading = (text) => element("h2", {}, text);
export const hint = (text) => element("p", { className: "hint" }, text);
export const badge = (text, tone) => element("span", { className: `badge ${tone}` }, text);
export const warnings = (reply) => reply.warnings.map(({ detail }) => element("p", { className: "warning" }, detail));

export function figures(entries) {
  const figure = ([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value));
  return element("dl", { className: "figures" }, entries.map(figure));
}

export function table(label, columns, rows) {
  const head = element("tr", {}, columns.map((name) => element("th", { scope: "col" }, name)));
  const row = ([name, ...cells]) =>
    element("tr", {}, element("th", { scope: "row" }, name), cells.map((cell) => element("td", {}, cell)));
  const content = element("table", {}, element("thead", {}, head), element("tbody", {}, rows.map(row)));
  return element("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: label }, content);
}

export function bars(entries) {
  const cells = entries.flatMap(([name, share]) => {
    const bar = element("span", { className: "bar" });
    bar.style.setProperty("--share", `${100 * share}%`);
    return [element("span", { title: name }, name), bar, element("span", {}, percent(share))];
  });
  return element("div", { className: "bars" }, cells);
}

export const chanceBars = (chances) => bars(Object.entries(chances).map(([name, { probability }]) => [words(name), probability]));

export const colourOf = (suit) => (suit === "h" || suit === "d" ? "red" : "");

export function cards(names) {
  const card = ([rank, suit]) => element("span", { className: colourOf(suit) }, rank + (SUITS[suit] ?? ""));
  return element("span", { className: "cards" }, names.map(card));
}

export function curl(path, body, open) {
  const command = element("pre", {}, curlFor(path, body));
  return element("details", { className: "curl", open }, element("summary", {}, "Show as curl"), command);
}

/** Make a grid of buttons one stop for the Tab key, with the arrow keys moving inside it. */
export function useArrowKeys(grid, columns, start = 0) {
  const buttons = [...grid.children];
  const stopAt = (current) => buttons.forEach((button) => (button.tabIndex = button === current ? 0 : -1));
  stopAt(buttons[start] ?? buttons[0]);
  grid.addEventListener("focusin", (event) => stopAt(event.target));
  grid.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.target) + step]?.focus();
  });
}
