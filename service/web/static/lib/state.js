// The one owner of the page's state, which lives in the address: `#part=odds&spot.board=Qh7h2c`
// names the tab, and then a form's id, a dot and a field. A form that is left out shows its example.
//
// An edit rewrites the current step of the browser's history, and a change of tab adds a step.
// Steps that differ only by tab are one *sitting*: they share their spots, so Back never undoes
// typing. A link, a step in the solver, or a spot opened from another tab starts a new sitting, and
// Back returns to the old one as it was left.

import { refresh } from "./dom.js";

const RETRY_MS = 2000;
const forms = [];
const latest = new Map(); // by sitting: {spots, editedAt}
const leftFrom = new Map(); // by sitting: the id of the control that led away from it
let sitting, retry;
let part = null;

export const keepInAddress = (form) => forms.push(form);
export const openedPart = () => part;

const newSitting = () => `${Date.now()}-${Math.random()}`;
const entriesOf = (form) => form.entries().map(([name, text]) => [`${form.id}.${name}`, text]);
const hashOf = (name, spots) => `#${new URLSearchParams([["part", name ?? ""], ...spots])}`.replaceAll("%2F", "/");

/** A link to one form's spot, with nothing of the other tabs. `leftOut` names fields to drop. */
export function linkTo(name, form, leftOut = []) {
  const spots = entriesOf(form).filter(([key]) => !leftOut.includes(key.slice(form.id.length + 1)));
  return new URL(hashOf(name, spots), location.href).href;
}

function write(method) {
  const { spots, editedAt } = latest.get(sitting);
  const hash = hashOf(part, spots);
  clearTimeout(retry);
  try {
    history[method]({ sitting, editedAt }, "", hash);
  } catch {
    // Safari throws on a burst of these, where other browsers ignore it.
  }
  if (location.hash !== hash) retry = setTimeout(() => write(method), RETRY_MS);
}

export function saveEdit(method = "replaceState") {
  latest.set(sitting, { spots: forms.flatMap(entriesOf), editedAt: Date.now() });
  write(method);
}

export function openPart(name) {
  if (name === part) return;
  part = name;
  write("pushState");
  refresh();
}

/** Open a tab on a new spot, which `fill` puts in its form. Back undoes it. */
export function openSpot(name, fill) {
  leftFrom.set(sitting, document.activeElement?.id);
  [sitting, part] = [newSitting(), name];
  fill();
  saveEdit("pushState");
  refresh();
}

export function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const step = history.state?.sitting ? history.state : { sitting: newSitting(), editedAt: 0 };
  [sitting, part] = [step.sitting, address.get("part")];
  const isStale = latest.get(sitting)?.editedAt >= step.editedAt;
  const { spots, editedAt } = isStale ? latest.get(sitting) : { spots: [...address], editedAt: step.editedAt };
  for (const form of forms) {
    const own = spots.filter(([name]) => name.startsWith(`${form.id}.`));
    form.restore(new Map(own.map(([name, text]) => [name.slice(form.id.length + 1), text])));
  }
  latest.set(sitting, { spots: forms.flatMap(entriesOf), editedAt });
  if (isStale) write("replaceState");
  else history.replaceState({ sitting, editedAt }, "");
  refresh();
}

addEventListener("popstate", () => {
  readAddress();
  refresh(() => document.getElementById(leftFrom.get(sitting))?.focus());
});
