// Forms whose field names are paths in the request, such as `streets/0/bet`. That one convention
// builds the body, keeps the state in the address, and puts each error beside its field.

import { element } from "./view.js";

const PLAIN_NUMBER = /^-?\d{1,15}(\.\d{1,15})?$/;

const fieldsOf = (form) => [...form.querySelectorAll("[name]")];
const groupsOf = (form) => [...form.querySelectorAll("[data-rows]")];
const rowsOf = (group) => [...group.querySelectorAll(":scope > .fields")];
const valueOf = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

export const announceChange = (form) => form.dispatchEvent(new Event("input"));

export function prepareForm(form) {
  for (const group of groupsOf(form)) {
    group.querySelector(".add").addEventListener("click", () => {
      addRow(group).querySelector("[name]").focus();
      announceChange(form);
    });
  }
}

function addRow(group) {
  const remove = element("button", { type: "button", className: "remove" }, "×");
  const row = element("div", { className: "fields" }, group.querySelector("template").content.cloneNode(true), remove);
  remove.addEventListener("click", () => {
    row.remove();
    renumber(group);
    group.querySelector(".add").focus();
    announceChange(group.form);
  });
  group.querySelector(".add").before(row);
  renumber(group);
  return row;
}

function renumber(group) {
  const rows = rowsOf(group);
  rows.forEach((row, index) => {
    for (const field of row.querySelectorAll("[data-name]")) {
      field.name = [group.dataset.rows, String(index), field.dataset.name].filter(Boolean).join("/");
    }
    row.querySelector("[data-number-of-row]")?.replaceChildren(index + 1);
    Object.assign(row.querySelector(".remove"), {
      disabled: rows.length <= group.dataset.least,
      ariaLabel: `Remove row ${index + 1} of ${group.dataset.rows.replace("_", " ")}`,
    });
  });
  group.querySelector(".add").disabled = rows.length >= group.dataset.most;
}

export const stateOf = (form) => fieldsOf(form).map((field) => [field.name, valueOf(field)]);

/** `state` is a Map from field names to text. A field that it lacks is left blank. */
export function restore(form, state) {
  for (const group of groupsOf(form)) {
    const { rows: list, least, most } = group.dataset;
    const named = (index) => [...state.keys()].some((name) => `${name}/`.startsWith(`${list}/${index}/`));
    rowsOf(group).forEach((row) => row.remove());
    for (let index = 0; index < least || (index < most && named(index)); index++) addRow(group);
    renumber(group);
  }
  for (const field of fieldsOf(form)) {
    if (field.type === "checkbox") field.checked = (state.get(field.name) ?? String(field.defaultChecked)) === "true";
    else field.value = state.get(field.name) ?? "";
    if (field.selectedIndex === -1) field.selectedIndex = 0;
    if (field.type === "text" && field.value) field.closest("details")?.setAttribute("open", "");
  }
}

/** Blank fields are left out. What is not a plain number goes as typed, for the service to judge. */
export function bodyOf(form) {
  const body = {};
  for (const field of fieldsOf(form).filter((each) => !each.matches(":disabled"))) {
    let value = field.value.trim();
    if (field.type === "checkbox") value = field.checked === field.defaultChecked ? "" : field.checked;
    else if ((field.inputMode || "number" in field.dataset) && PLAIN_NUMBER.test(value)) value = Number(value);
    const inList = "name" in field.dataset;
    if (value === "" && !inList) continue;
    const path = field.name.split("/");
    const last = path.pop();
    const parent = path.reduce((outer, key, depth) => (outer[key] ??= inList && depth === 0 ? [] : {}), body);
    if (value !== "" || Array.isArray(parent)) parent[last] = value;
  }
  return body;
}

export function clearErrors(form) {
  form.querySelectorAll(".error").forEach((message) => message.remove());
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

export function showError(form, pointer, detail) {
  const field = fieldsOf(form).find(({ name }) => pointer && `/${name}/`.startsWith(`${pointer}/`));
  const id = `error-${form.id}-${field?.name ?? ""}`;
  if (document.getElementById(id)) return;
  const message = element("p", { id, className: "error", role: "alert" }, detail);
  if (!field) return form.querySelector(".primary").before(message);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", id);
  field.closest("details")?.setAttribute("open", "");
  const row = field.closest(".fields");
  return row ? row.append(message) : field.closest("label").after(message);
}
