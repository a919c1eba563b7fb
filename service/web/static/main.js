// The tabs, the state in the address, and the API key.

import { setApiKey } from "./api.js";
import { bonusCalculator, tableCalculator } from "./caribbean.js";
import { deltaCalculator } from "./delta.js";
import { clearErrors, showError, stateOf } from "./form.js";
import { oddsCalculator } from "./odds.js";

const parts = new Map([
  ["delta", [deltaCalculator]],
  ["caribbean", [tableCalculator, bonusCalculator]],
  ["odds", [oddsCalculator]],
]);
const names = [...parts.keys()];
const calculators = [...parts.values()].flat();
const tabOf = (name) => document.getElementById(`tab-${name}`);
let current;

function open(name) {
  current = name;
  for (const each of names) {
    document.getElementById(each).hidden = each !== name;
    Object.assign(tabOf(each), { ariaSelected: String(each === name), tabIndex: each === name ? 0 : -1 });
  }
  for (const calculator of parts.get(name)) if (calculator.isStale) calculator.run();
}

// The address reads `#part=odds&spot.board=Qh7h2c`: a form's id, a dot and a field's name.
function writeAddress() {
  const entries = parts.get(current).flatMap(({ form }) =>
    stateOf(form).filter(([, value]) => value).map(([name, value]) => [`${form.id}.${name}`, value]),
  );
  history.replaceState(null, "", `#${new URLSearchParams([["part", current], ...entries])}`.replaceAll("%2F", "/"));
}

function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  for (const calculator of calculators) {
    const prefix = `${calculator.form.id}.`;
    const entries = [...address].filter(([name]) => name.startsWith(prefix));
    calculator.restore(new Map(entries.map(([name, value]) => [name.slice(prefix.length), value])));
  }
  open(parts.has(address.get("part")) ? address.get("part") : names[0]);
}

names.forEach((name, index) => {
  tabOf(name).addEventListener("click", () => {
    open(name);
    writeAddress();
  });
  tabOf(name).addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = tabOf(names.at((index + step) % names.length));
    next.focus();
    next.click();
  });
});

document.getElementById("key").addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const key = form.elements.key.value.trim();
  clearErrors(form);
  if (!/^[!-~]+$/.test(key)) return showError(form, "/key", "A key has only ASCII letters, digits and signs.");
  setApiKey(key);
  form.hidden = true;
  for (const calculator of calculators) calculator.isStale = true;
  return open(current);
});

document.addEventListener("asking", writeAddress);
addEventListener("hashchange", readAddress);
readAddress();
