// Review: take hand histories in. They stay out of the address. `night.js` shows the answers.

import { askNow, noteEdit } from "./answers.js";
import { button, formCard, line } from "./controls.js";
import { h, refresh } from "./dom.js";
import { Form, flag, text } from "./form.js";
import { renderCalls, renderSummary } from "./night.js";
import { card, chartCard, heading, hint, results } from "./view.js";

const MOST_BYTES = 8 << 20;
const ITEM = "oddsmith-hands";
const TOO_LARGE = "That is more than 8 MB. For more, use the command “oddsmith review”.";

const form = new Form(
  "hands",
  { player: text("Player", { placeholder: "each hand's hero" }), count_pair_outs: flag("Count pair outs") },
  {},
);

// Either pasted `text`, or the `name` of some files and their bytes, one to a character.
let source = JSON.parse(sessionStorage.getItem(ITEM)) ?? { text: "" };
let file = fileOf(source);
let fault = "";

function fileOf({ text: pasted, bytes }) {
  if (bytes) return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);
  return pasted.trim() ? new Blob([pasted]) : null;
}

function take(next, refusal = "") {
  [source, file, fault] = [next, fileOf(next), refusal];
  try {
    sessionStorage.setItem(ITEM, JSON.stringify(source));
  } catch {
    sessionStorage.removeItem(ITEM); // too large to outlast a reload
  }
  refresh();
}

async function takeFiles(files) {
  const refuse = (why) => take({ text: "" }, why);
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) return refuse(TOO_LARGE);
  const contents = await Promise.all(files.map((each) => each.arrayBuffer())).catch(() => null);
  if (!contents) return refuse("That could not be opened. Drop files, and not a folder.");
  const texts = contents
    .map((content) => Array.from(new Uint8Array(content), (byte) => String.fromCharCode(byte)).join(""))
    .filter(Boolean);
  if (!texts.length) return refuse("The file is empty.");
  // The files go as one, so that a hand met twice counts once. The service reads one encoding.
  const wide = texts.filter((each) => each.startsWith("\xff\xfe")).length;
  if (wide && wide < texts.length)
    return refuse("Only some of these files are saved as UTF-16. Review those on their own.");
  return take({ text: "", name: files.map(({ name }) => name).join(", "), bytes: texts.join(wide ? "\n\0" : "\n") });
}

async function takeExample() {
  const response = await fetch("static/example-hands.txt").catch(() => null);
  if (response?.ok) take({ text: await response.text() });
  else take(source, "The server cannot be reached.");
}

function drop(event) {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  takeFiles([...event.dataTransfer.files]);
}

function choose({ target }) {
  if (target.files.length) takeFiles([...target.files]);
  target.value = "";
}

function paste({ target }) {
  noteEdit();
  take({ text: target.value });
}

export function reviewPart() {
  const options = form.read();
  const query = `?${new URLSearchParams(Object.entries(options).filter(([, value]) => value))}`.replace(/\?$/, "");
  const isTooLarge = file?.size > MOST_BYTES;
  if (fault || isTooLarge) form.refuse("history", fault || TOO_LARGE);
  const review =
    file && !isTooLarge
      ? form.ask("night", `/v1/hands/review${query}`, file)
      : { name: "night", note: "Drop or paste hand histories, or try the example." };
  const hasPlayer = review.reply?.summary.length > 0;
  const chart = hasPlayer && form.ask("winnings-chart", `/v1/hands/charts/winnings${query}`, file, { after: review });
  const calls = hasPlayer && { name: "calls", reply: { hands: review.reply.hands }, isPending: review.isPending };
  return h(
    "div",
    { class: "drop", ondragover: (event) => event.preventDefault(), ondrop: drop },
    formCard(
      form,
      heading("Hand histories"),
      hint(
        "Drop files anywhere on this tab. PokerStars, GGPoker, Winamax, 888poker, WPN and Open Hand History are read: up to 5,000 hands.",
      ),
      h("label", {}, "Choose files", h("input", { type: "file", multiple: true, onchange: choose })),
      source.name && h("p", { class: "source" }, `Reviewing ${source.name}`),
      h(
        "label",
        {},
        "Or paste hands",
        h("textarea", { name: "history", rows: 8, spellcheck: "false", value: source.text, oninput: paste }),
      ),
      h(
        "div",
        { class: "tools" },
        button("Try the example", () => takeExample().then(askNow)),
        button("Clear", () => take({ text: "" })),
      ),
      line(form, ["player"]),
      line(form, ["count_pair_outs"]),
    ),
    results(
      form,
      card("The review", review, renderSummary),
      chartCard(chart, "Running winnings and all-in value, in big blinds"),
      card("Calls, costliest first", calls, (reply) => renderCalls(reply, options)),
    ),
  );
}
