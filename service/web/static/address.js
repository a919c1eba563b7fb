// Every form's state lives in the address: `#part=odds&spot.board=Qh7h2c` is a form's id, a dot and
// a field's name. A change of tab is a step in the browser's history; an edit is not.

import { refresh } from "./dom.js";

const OWN_STEP = { isOwn: true };
const forms = [];
export const place = { part: null };

export const keepInAddress = (form) => forms.push(form);

export function writeAddress(method = "replaceState") {
  const entries = forms.flatMap((form) => form.entries().map(([name, text]) => [`${form.id}.${name}`, text]));
  const query = new URLSearchParams([["part", place.part ?? ""], ...entries]);
  try {
    history[method](OWN_STEP, "", `#${query}`.replaceAll("%2F", "/"));
  } catch {
    // Browsers refuse a burst of these. The next edit writes the whole state again.
  }
}

export function openPart(part) {
  if (part === place.part) return;
  writeAddress();
  place.part = part;
  writeAddress("pushState");
  refresh();
}

/** A step of the page's own only names the tab: its spots may be older than those on screen. */
export function readAddress({ keepSpots = false } = {}) {
  const address = new URLSearchParams(location.hash.slice(1));
  place.part = address.get("part");
  for (const form of keepSpots ? [] : forms) {
    const own = [...address].filter(([name]) => name.startsWith(`${form.id}.`));
    if (own.length) form.restore(new Map(own.map(([name, text]) => [name.slice(form.id.length + 1), text])));
  }
  if (keepSpots) writeAddress();
  refresh();
}

addEventListener("popstate", ({ state }) => readAddress({ keepSpots: Boolean(state?.isOwn) }));
