// Draw a form: its fields, its lists of rows, and each fault beside its field.

import { askNow, isBusy } from "./answers.js";
import { h, refresh } from "./dom.js";
import { filled, isLeftOut, nameIn } from "./form.js";
import { focusOn, hint, keptSection, unfold } from "./view.js";

let awaited = null; // the card of a form whose outcome is still to be brought into view

const errorId = (form, name) => `error-${form.id}-${name}`;

/** Once the answers have come, show the first of them, or else the first fault. */
export function revealWhenReady(id) {
  awaited = id;
}

export const formCard = (form, ...content) => namedFormCard(form.id, form, ...content);

/** For a form that is drawn as several cards. Its answers are in the `results` of the same id. */
export function namedFormCard(id, form, ...content) {
  function submit(event) {
    event.preventDefault();
    revealWhenReady(id);
    askNow();
  }
  if (awaited === id && !isBusy()) {
    awaited = null;
    refresh(() => reveal(id));
  }
  const places = form.places();
  const loose = id === form.id ? [...form.faults.keys()].filter((name) => !places.has(name)) : [];
  return h(
    "form",
    { id, class: "card", novalidate: true, onsubmit: submit },
    content,
    faults(form, loose),
    h("button", { class: "primary" }, "Calculate"),
  );
}

const holds = (part, isWanted) =>
  Array.isArray(part)
    ? part.some((each) => holds(each, isWanted))
    : Boolean(part?.properties) && (isWanted(part.properties) || holds(part.children, isWanted));

const lastSet = new Map(); // by section: the names of its settings in force

/** Fields that most spots do not need. It opens for a fault, and for each setting that appears. */
export function folded(form, title, ...content) {
  const name = `${form.id}: ${title}`;
  const set = form.inForce().flatMap(([field]) => (holds(content, (own) => own.name === field) ? [field] : []));
  const isNews = set.some((field) => !lastSet.get(name)?.includes(field));
  lastSet.set(name, set);
  if (isNews || holds(content, (own) => own.class === "error")) unfold(name);
  return keptSection(name, title, content);
}

/** Buttons of which one is pressed. `choices` give each value's label. */
export const switcher = (label, choices, chosen, choose) =>
  h(
    "div",
    { class: "tools switcher", role: "group", "aria-label": label },
    Object.entries(choices).map(([value, words]) =>
      button(words, () => choose(value), {
        id: `switch-${words.replaceAll(" ", "-")}`,
        "aria-pressed": value === chosen,
      }),
    ),
  );

function reveal(id) {
  document.querySelector(`#${id} [aria-invalid]`)?.focus({ preventScroll: true });
  const fault = document.querySelector(`#${id} .error`);
  const first = document.querySelector(`[data-for="${id}"] .card`);
  const { top, height } = first?.getBoundingClientRect() ?? {};
  if (fault) fault.scrollIntoView({ block: "center" });
  else if (top < 0 || top > innerHeight / 2)
    first.scrollIntoView({ block: height < innerHeight / 2 ? "nearest" : "start" });
}

function faults(form, names) {
  return names.map((name) => {
    const label = form.labelOf(name);
    return (
      form.faults.has(name) &&
      h(
        "p",
        { id: errorId(form, name), class: "error", role: "alert" },
        label && h("b", {}, `${label}: `),
        form.faults.get(name),
      )
    );
  });
}

/** A line of fields. Each is a name, or [name, {label, size, onchange, ...attributes}]; or false. */
export function line(form, entries, ...more) {
  const places = form.places();
  const shown = entries.map((entry) => entry && [entry].flat());
  return h(
    "div",
    { class: "fields" },
    shown.map((entry) => entry && control(form, entry[0], places.get(entry[0]), entry[1] ?? {})),
    more,
    faults(
      form,
      shown.map((entry) => entry?.[0]),
    ),
  );
}

function control(
  form,
  name,
  { field, owner, key, label: fullLabel },
  { label = field.label, size, onchange, ...given },
) {
  const set = (typed) => form.change(() => (onchange ? onchange(typed) : Object.assign(owner, { [key]: typed })));
  const isWrong = form.faults.has(name);
  const common = {
    name,
    "aria-label": fullLabel,
    "aria-invalid": isWrong || null,
    "aria-describedby": isWrong ? errorId(form, name) : null,
    ...given,
  };
  if (field.kind === "flag") {
    const toggle = ({ target }) => set(target.checked === field.isOn ? "" : String(target.checked));
    return h(
      "label",
      { class: "check" },
      h("input", {
        type: "checkbox",
        checked: owner[key] ? owner[key] === "true" : field.isOn,
        onchange: toggle,
        ...common,
      }),
      label,
    );
  }
  const typed = { value: owner[key], oninput: ({ target }) => set(target.value) };
  if (field.kind === "choice") {
    const choices = Object.entries(field.choices).sort(([first], [second]) => (second === "") - (first === ""));
    return h(
      "label",
      { class: size ?? "wide" },
      label,
      h(
        "select",
        { ...typed, ...common },
        choices.map(([value, words]) => h("option", { value }, words)),
      ),
    );
  }
  const typing = {
    inputmode: field.kind === "number" ? "decimal" : null,
    placeholder: field.placeholder,
    class: field.isLong ? "wrapped" : null,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  };
  return h("label", { class: size }, label, h(field.isLong ? "textarea" : "input", { ...typed, ...typing, ...common }));
}

export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);

/** Options: `entries(at, row, index)` for `line`; `add`, the button's text; `next(rows)`, or null
 * for no more; `placeOf(row)`, where it goes if not last; `onAdd(index)`. */
export function rowList(form, list, { entries, add, next = () => ({}), placeOf, canInsert, note, tools, onAdd }) {
  const [field, rows] = [form.fields[list], form.values[list]];
  const focusInList = (selector) => focusOn(`#${form.id} [data-rows="${list}"] ${selector}`);
  const upcoming = rows.length < field.most && next(rows);
  function insert(index) {
    const first = nameIn(list, index, field.needs[0]);
    form.change(
      () => {
        rows.splice(index, 0, filled(field.fields, upcoming));
        onAdd?.(index);
      },
      focusInList(`[name="${first}"]`),
    );
  }
  function drawRow(row, index) {
    const name = field.nameOf(row, index);
    const remove = () => form.change(() => rows.splice(index, 1), focusInList(".add"));
    return line(
      form,
      entries((key = "") => nameIn(list, index, key), row, index),
      canInsert &&
        button("+", () => insert(index + 1), {
          class: "icon",
          disabled: !upcoming,
          "aria-label": `Insert after ${name}`,
        }),
      button("×", remove, { class: "icon", disabled: rows.length <= field.least, "aria-label": `Remove ${name}` }),
    );
  }
  const blanks = rows.flatMap((row, index) => (isLeftOut(field, row) ? [field.nameOf(row, index)] : []));
  return h(
    "fieldset",
    { "data-rows": list },
    h("legend", {}, field.label),
    rows.map(drawRow),
    h(
      "div",
      { class: "tools" },
      upcoming && button(add, () => insert(placeOf?.(upcoming) ?? rows.length), { class: "add" }),
      tools,
    ),
    blanks.length > 0 && hint(`Left out until filled in: ${blanks.join(", ")}.`),
    note && hint(note),
  );
}

const stops = new Map(); // for each grid of buttons, the one that Tab comes to

/** One stop for the Tab key, with the arrow keys moving inside. `cells` are [label, attributes]. */
export function buttonGrid(id, label, cells, attributes) {
  function move(event) {
    const columns = getComputedStyle(event.currentTarget).gridTemplateColumns.split(" ").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    event.currentTarget.children[stops.get(id) + step]?.focus();
  }
  const stop = Math.min(stops.get(id) ?? 0, cells.length - 1);
  const cell = ([text, own], index) =>
    h(
      "button",
      { type: "button", tabindex: index === stop ? 0 : -1, onfocus: () => refresh(stops.set(id, index)), ...own },
      text,
    );
  return h("div", { id, role: "group", "aria-label": label, onkeydown: move, ...attributes }, cells.map(cell));
}
