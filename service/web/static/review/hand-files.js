// The hands under review: files, and pasted text. They stay out of the address, and outlast a reload.

import { refresh } from "../lib/dom.js";
import { keepLarge, recall, recallLarge } from "../lib/storage.js";

const ITEM = "oddsmith-hands";
const MOST_BYTES = 8_000_000; // the service's 8 MiB, less the form's own lines
const SEARCHED_BYTES = 50_000;

/** `parts` are the requests that it takes, each a FormData. */
export const hands = { files: [], pasted: "", parts: [], part: 0, notice: "" };

function asPart(files) {
  const part = new FormData();
  for (const file of files) part.append("files", file);
  return part;
}

function show(files, pasted) {
  const isSame = files === hands.files && pasted.trim() === hands.pasted.trim();
  const all = pasted.trim() ? [...files, new File([pasted], "pasted text")] : files;
  Object.assign(
    hands,
    { files, pasted, notice: "" },
    isSame ? {} : { parts: all.length ? [asPart(all)] : [], part: 0 },
  );
  refresh();
}

export async function takeHands({ files = hands.files, pasted = hands.pasted }) {
  show(files, pasted);
  const isEmpty = !hands.parts.length;
  if ((await keepLarge(ITEM, isEmpty ? null : { files, pasted })) || isEmpty) return;
  hands.notice = "This browser will not store these hands, so a reload will lose them.";
  refresh();
}

/** A browser refuses to send a file that has changed since it was chosen. A picture's start says what it is. */
async function copyOf(file) {
  const isPicture = /^(image|video)\/|pdf$/.test(file.type);
  return new File([await file.slice(0, isPicture ? SEARCHED_BYTES : file.size).arrayBuffer()], file.name);
}

export async function takeFiles(chosen) {
  try {
    const files = await Promise.all(chosen.map(copyOf));
    await takeHands({ files, pasted: "" });
  } catch {
    hands.notice = "That could not be opened. Choose files or a zip archive, and not a folder.";
    refresh();
  }
}

export const isOversized = (part) => part.getAll("files").reduce((sum, { size }) => sum + size, 0) > MOST_BYTES;

/** Cuts a text history at a blank line near its middle. Returns null for any other file. */
async function halvesOf(file) {
  const middle = file.size >> 1;
  const textAt = async (start, size) =>
    new TextDecoder("latin1").decode(await file.slice(start, start + size).arrayBuffer());
  const cut = (await textAt(middle, SEARCHED_BYTES)).search(/\n\r?\n/);
  if (cut < 0 || /^(PK|\s*[[{])/.test(await textAt(0, 9))) return null;
  const halves = [file.slice(0, middle + cut + 1), file.slice(middle + cut + 1)];
  return halves.map((half, place) => [new File([half], `${file.name}, half ${place + 1}`)]);
}

const undividable = new WeakSet();
export const canBeDivided = (part) => !undividable.has(part);

/** Puts two smaller parts in the place of one that is more than a request takes. */
export async function divide(part) {
  const files = part.getAll("files");
  const middle = files.length >> 1;
  const halves = middle ? [files.slice(0, middle), files.slice(middle)] : await halvesOf(files[0]);
  const place = hands.parts.indexOf(part);
  if (!halves) undividable.add(part);
  else if (place >= 0) hands.parts.splice(place, 1, ...halves.map(asPart));
  refresh();
}

if (recall(ITEM))
  recallLarge(ITEM).then((kept) => {
    if (hands.parts.length) return;
    if (kept) show(kept.files, kept.pasted);
    else hands.notice = "The hands that were here could not be kept. Choose them again.";
    refresh();
  });
