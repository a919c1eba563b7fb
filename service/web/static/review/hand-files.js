// The hands under review: files, and pasted text. They stay out of the address, and outlast a reload.

import { refresh } from "../lib/dom.js";
import { keepLarge, recall, recallLarge } from "../lib/storage.js";

const ITEM = "oddsmith-hands";
const START_OF_A_PICTURE = 50_000;

/** `sent` is the FormData of them all, and `added` the files that last joined others. */
export const hands = { files: [], pasted: "", sent: null, added: [], notice: "" };

function show(files, pasted) {
  const isSame = files === hands.files && pasted.trim() === hands.pasted.trim();
  const all = pasted.trim() ? [...files, new File([pasted], "pasted text")] : files;
  const sent = new FormData();
  for (const file of all) sent.append("files", file);
  Object.assign(hands, { files, pasted, added: [], notice: "" }, isSame ? {} : { sent: all.length ? sent : null });
  refresh();
}

export async function takeHands({ files = hands.files, pasted = hands.pasted, added = [] }) {
  show(files, pasted);
  hands.added = added;
  if ((await keepLarge(ITEM, hands.sent && { files, pasted })) || !hands.sent) return;
  hands.notice = "This browser will not store these hands, so a reload will lose them.";
  refresh();
}

/** A browser refuses to send a file that has changed since it was chosen. A picture's start says what it is. */
async function copyOf(file) {
  const isPicture = /^(image|video)\/|pdf$/.test(file.type);
  return new File([await file.slice(0, isPicture ? START_OF_A_PICTURE : file.size).arrayBuffer()], file.name);
}

/** New files join those under review, so that no drop loses any work. */
export async function takeFiles(chosen) {
  try {
    const files = await Promise.all(chosen.map(copyOf));
    const kept = hands.files.filter((old) => !files.some(({ name, size }) => name === old.name && size === old.size));
    await takeHands({ files: [...kept, ...files], added: kept.length || hands.pasted.trim() ? files : [] });
  } catch {
    hands.notice = "That could not be opened. Choose files or a zip archive, and not a folder.";
    refresh();
  }
}

if (recall(ITEM))
  recallLarge(ITEM).then((kept) => {
    if (hands.sent) return;
    if (kept) show(kept.files, kept.pasted);
    else hands.notice = "The hands that were here could not be kept. Choose them again.";
    refresh();
  });
