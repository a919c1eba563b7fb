// The API key. Its prompt takes no focus, and stays until the server has accepted a key.

import { apiKey, setApiKey } from "./api.js";
import { h, refresh } from "./dom.js";

const prompt = { isOpen: false, isChecking: false, typed: "", fault: "" };

export function noteOutcome(problem) {
  if (problem?.code === "unauthorized") {
    Object.assign(prompt, { isOpen: true, isChecking: false, fault: apiKey() ? "That key was not accepted." : "" });
  } else if (prompt.isChecking && (!problem || problem.errors.length)) {
    Object.assign(prompt, { isOpen: false, isChecking: false, typed: "", fault: "" });
  }
}

export function keyButton() {
  function toggle() {
    prompt.isOpen = !prompt.isOpen;
    refresh(() => document.querySelector("#key input")?.focus());
  }
  return (
    (apiKey() || prompt.isOpen) &&
    h("button", { type: "button", "aria-expanded": prompt.isOpen, onclick: toggle }, "API key")
  );
}

export function keyPrompt(onChange) {
  function submit(event) {
    event.preventDefault();
    const key = prompt.typed.trim();
    prompt.isChecking = /^[!-~]+$/.test(key);
    prompt.fault = prompt.isChecking ? "" : "A key has only ASCII letters, digits and signs.";
    if (prompt.isChecking) {
      setApiKey(key);
      onChange();
    }
    refresh();
  }
  const input = { name: "key", type: "password", autocomplete: "off", required: true, value: prompt.typed };
  return (
    prompt.isOpen &&
    h(
      "form",
      { id: "key", class: "card", onsubmit: submit },
      h(
        "label",
        {},
        "This server asks for an API key",
        h("input", { ...input, oninput: ({ target }) => Object.assign(prompt, { typed: target.value }) }),
      ),
      prompt.fault && h("p", { class: "error", role: "alert" }, prompt.fault),
      h("button", { class: "primary" }, "Use this key"),
      h(
        "p",
        { class: "hint", role: "status" },
        prompt.isChecking
          ? "This key is not accepted yet. It is checked with the next answer."
          : "It stays in this browser tab, and is never put in the address.",
      ),
    )
  );
}
