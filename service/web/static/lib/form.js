// A form's state: what was typed, as text, and what that means. `controls.js` draws it.

import { ask, noteEdit } from "./answers.js";
import { refresh } from "./dom.js";
import { keepInAddress, saveEdit } from "./state.js";
import { readNumber } from "./typing.js";
import { inPerCent, inPlainWords } from "./wording.js";

export const text = (label, options) => ({ label, kind: "text", ...options });
export const amount = (label, options) => ({ label, kind: "number", ...options });
export const share = (label, options) => amount(`${label}, %`, { isShare: true, ...options });
export const choice = (label, choices) => ({ label, kind: "choice", choices });
export const flag = (label, isOn = false) => ({ label, kind: "flag", isOn });

/** Options: `least`, `most`, `nameOf(row, index)`, and `needs`: a row that lacks one is left out,
 * unless `mayWait(row)` says that it may not be. */
export const rows = (label, fields, options) => ({ label, kind: "rows", fields, ...options });

export const nameIn = (list, index, name) => [list, index, name].filter((part) => part !== "").join("/");

/** A list for a request, which remembers the row that each item came from. */
export const listOf = (read, item = (row) => row) =>
  Object.assign(
    read.map((row) => item(row)),
    { places: read.map((row) => row[PLACE]) },
  );
export const PLACE = Symbol("place");

export class Form {
  /** `example` and `fill` take text by field name, and for rows a list of such objects.
   * `afterEdit(values)` may change what an edit has outdated. `settings` name the fields that are
   * easy to overlook, so that the results list those which are set. */
  constructor(id, fields, example, { afterEdit, settings = [] } = {}) {
    Object.assign(this, { id, fields, afterEdit, settings, example: filled(fields, example) });
    Object.assign(this, { faults: new Map(), isUnused: () => false });
    this.values = filled(fields, example);
    keepInAddress(this);
  }

  fill(values) {
    this.values = filled(this.fields, values);
  }

  set(changes, then) {
    this.change((values) => Object.assign(values, changes), then);
  }

  change(edit, then) {
    edit(this.values);
    this.afterEdit?.(this.values);
    noteEdit();
    saveEdit();
    refresh(then);
  }

  /** Every field on screen, by its full name. */
  places() {
    const places = new Map();
    for (const [name, field] of Object.entries(this.fields)) {
      if (field.kind !== "rows")
        places.set(name, { field, owner: this.values, key: name, label: field.fullLabel ?? field.label });
      else
        this.values[name].forEach((row, index) => {
          for (const [key, inner] of Object.entries(field.fields)) {
            const label = [field.nameOf(row, index), key && inner.label.toLowerCase()].filter(Boolean).join(", ");
            places.set(nameIn(name, index, key), { field: inner, owner: row, key, label, isInRow: true });
          }
        });
    }
    return places;
  }

  /** For the address. A blank row has entries too, so that it keeps its place. */
  entries() {
    if (JSON.stringify(this.values) === JSON.stringify(this.example)) return [];
    const kept = [...this.places()].filter(
      ([, { owner, key, isInRow }], index) => owner[key] || !index || (isInRow && key === Object.keys(owner)[0]),
    );
    return kept.map(([name, { owner, key }]) => [name, owner[key]]);
  }

  restore(entries) {
    if (!entries.size) return this.fill(this.example);
    const values = Object.fromEntries(entries);
    for (const [list, { kind, fields, least, most }] of Object.entries(this.fields)) {
      if (kind !== "rows") continue;
      const indices = [...entries.keys()]
        .map((name) => name.split("/"))
        .filter(([head]) => head === list)
        .map(([, index]) => Number.parseInt(index, 10) || 0);
      const length = Math.min(most, Math.max(least, ...indices.map((index) => index + 1)));
      values[list] = Array.from({ length }, (_, index) =>
        Object.fromEntries(Object.keys(fields).map((key) => [key, entries.get(nameIn(list, index, key))])),
      );
    }
    return this.fill(values);
  }

  /** Start each drawing with this. A blank is undefined, and a number that cannot be read is NaN. */
  read(isUnused = () => false) {
    Object.assign(this, { faults: new Map(), isUnused });
    const readField = (name, field, typed) => (isUnused(name) ? undefined : this.readField(name, field, typed.trim()));
    return mapped(this.fields, (field, name) => {
      if (field.kind !== "rows") return readField(name, field, this.values[name]);
      return this.values[name].flatMap((row, index) =>
        isLeftOut(field, row)
          ? []
          : [
              {
                ...mapped(field.fields, (inner, key) => readField(nameIn(name, index, key), inner, row[key])),
                [PLACE]: index,
              },
            ],
      );
    });
  }

  /** The settings in use that are not as by default, each as [name, label, its value in words]. */
  inForce() {
    const isSetting = (name) => this.settings.includes(name) || this.settings.includes(name.replace(/\/\d+/, ""));
    return [...this.places()].flatMap(([name, { field, owner, key, label }]) => {
      const typed = owner[key].trim();
      const isDefault = !typed || (field.kind === "choice" && typed === firstChoice(field));
      if (isDefault || !isSetting(name) || this.isUnused(name)) return [];
      const shown = field.kind === "flag" ? { true: "yes", false: "no" } : field.choices;
      return [[name, label, shown?.[typed] ?? typed]];
    });
  }

  readField(name, field, typed) {
    if (field.kind === "flag") return typed ? typed === "true" : undefined; // blank: as by default
    if (!typed) return field.isRequired ? this.refuse(name, "Fill this in.") : undefined;
    if (field.kind !== "number") return typed;
    const { value, fault } = readNumber(typed, field);
    return fault ? this.refuse(name, fault) : value;
  }

  refuse(name, fault) {
    if (!this.faults.has(name)) this.faults.set(name, fault);
    return NaN;
  }

  /** As `ask`, with each fault put beside its field. `from` names the field behind a request's own, or an error's code. */
  ask(card, path, body, { after, from = {} } = {}) {
    if (holdsNaN(body)) return { name: card, isBlocked: true };
    const answer = ask(card, path, body, after);
    if (answer.body && !answer.isPending) answer.body = body; // an equal one may have come from other rows
    const nameOf = (pointer) => {
      const [head, ...rest] = pointer.split("/").slice(1);
      if (body?.[head]?.places && rest.length) rest[0] = body[head].places[rest[0]];
      return [from[head] ?? head, ...rest].join("/");
    };
    const words = this.wordsFor((name) => nameOf(`/${name}`));
    const errors = answer.isPending ? [] : (answer.problem?.errors ?? []);
    const names = errors.map((error) => this.fieldFor(from[error.code] ?? nameOf(error.pointer)));
    for (const [index, error] of errors.entries()) {
      const isShare = this.places().get(names[index])?.field.isShare;
      this.refuse(names[index], isShare && error.code === "out_of_range" ? inPerCent(error.detail) : words(error));
    }
    const isMarked = names.some((name) => this.places().has(name));
    return {
      ...answer,
      words,
      isBlocked: errors.length > 0,
      note: errors[0] && !isMarked ? words(errors[0]) : undefined,
    };
  }

  /** Returns what puts an error or a warning in this form's words. */
  wordsFor(fieldOf = (name) => name) {
    return (fault) => inPlainWords(fault, (name) => this.labelOf(fieldOf(name)));
  }

  /** A fault in a whole row goes to its first field. One in a whole list stays with the form. */
  fieldFor(name) {
    if (name in this.fields) return name;
    const names = [...this.places().keys()];
    return (
      names.find((each) => `${each}/`.startsWith(`${name}/`)) ??
      names.findLast((each) => name.startsWith(`${each}/`)) ??
      name
    );
  }

  labelOf(name) {
    const inRows = Object.values(this.fields).find((field) => field.fields?.[name])?.fields[name];
    return this.places().get(name)?.label ?? (this.fields[name] ?? this.fields[`${name}s`] ?? inRows)?.label;
  }
}

export const isLeftOut = (list, row) => list.needs.some((key) => !row[key].trim()) && (list.mayWait?.(row) ?? true);

const mapped = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));
const holdsNaN = (value) =>
  Number.isNaN(value) || (Boolean(value) && typeof value === "object" && Object.values(value).some(holdsNaN));

export function filled(fields, values) {
  return mapped(fields, (field, name) => {
    if (field.kind === "rows") return (values[name] ?? []).map((row) => filled(field.fields, row));
    const typed = String(values[name] ?? "");
    if (field.kind === "choice") return Object.hasOwn(field.choices, typed) ? typed : firstChoice(field);
    return field.kind === "flag" && typed === String(field.isOn) ? "" : typed;
  });
}

// An object lists keys that are numbers first, so the blank one is asked for by name.
const firstChoice = ({ choices }) => ("" in choices ? "" : Object.keys(choices)[0]);
