// Review: the controls that take hand histories in, and take them out again.

import { askNow, noteEdit } from "../lib/answers.js";
import { button, revealWhenReady } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openedPart } from "../lib/state.js";
import { counted, hint, keptSection } from "../lib/view.js";
import { hands, takeFiles, takeHands } from "./hand-files.js";
import { form } from "./review-form.js";

const ROOMS =
  "PokerStars, GGPoker, PokerNow, CoinPoker, Ignition, partypoker, Winamax, 888poker, WPN and Open Hand History";
const MOST_FILES_SHOWN = 5;

/** A player who was picked belongs to the hands that they were picked from. */
async function open(taking) {
  form.set({ player: "" });
  await taking;
  revealWhenReady(form.id);
  askNow();
}

async function takeExample() {
  const response = await fetch("static/example-hands.txt").catch(() => null);
  if (response?.ok) await takeHands({ example: new File([await response.text()], "example") });
  else hands.notice = "The server cannot be reached.";
}

function choose({ target }) {
  if (target.files.length) open(takeFiles([...target.files]));
  target.value = "";
}

function paste({ target }) {
  noteEdit();
  takeHands({ pasted: target.value });
}

function clear() {
  takeHands({ files: [], pasted: "" });
  form.change(() => form.fill({}));
}

const isDrop = (event) => openedPart() === "review" && event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => isDrop(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!isDrop(event)) return;
  event.preventDefault();
  open(takeFiles([...event.dataTransfer.files]));
});

const named = (files) => (files.length > 1 ? counted(files.length, "file") : files[0].name);
const notice = (...content) => h("p", { class: "warning", role: "status" }, content);

function fileList() {
  const remove = (file) => takeHands({ files: hands.files.filter((each) => each !== file) });
  const item = (file) =>
    h(
      "li",
      {},
      file.name,
      button("×", () => remove(file), { class: "icon", "aria-label": `Remove ${file.name}` }),
    );
  const list = h("ul", { class: "sources", "aria-label": "The files" }, hands.files.map(item));
  return hands.files.length > MOST_FILES_SHOWN ? keptSection("files", counted(hands.files.length, "file"), list) : list;
}

function whatIsReviewed() {
  const hasOwn = hands.files.length > 0 || hands.pasted.trim();
  if (hands.example)
    return notice("Reviewing the example alone. ", hasOwn && button("Back to your hands", () => open(takeHands({}))));
  const keepOnlyAdded = () => open(takeHands({ files: hands.added, pasted: "" }));
  return [
    hands.files.length > 0 && fileList(),
    hands.added.length > 0 &&
      notice(`Added ${named(hands.added)} to the hands that were here. `, button("Review only the new", keepOnlyAdded)),
  ];
}

export const sourceFields = () => [
  hint(`Drop files or zip archives anywhere on this tab, a month at a time if you like. It reads ${ROOMS}.`),
  h("label", {}, "Choose files", h("input", { type: "file", multiple: true, onchange: choose })),
  whatIsReviewed(),
  hands.notice && notice(hands.notice),
  h(
    "label",
    {},
    "Or paste hands",
    h("textarea", { name: "history", rows: 3, spellcheck: "false", value: hands.pasted, oninput: paste }),
  ),
  h(
    "div",
    { class: "tools" },
    button("Try the example", () => open(takeExample())),
    button("Clear", clear),
  ),
];
