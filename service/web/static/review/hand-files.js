// The hands under review: files and pasted text, or the example in their place.
// They stay out of the address, and outlast a reload.

import { refresh } from "../lib/dom.js";
import { keepLarge, recall, recallLarge } from "../lib/storage.js";
import { listed } from "../lib/view.js";

const ITEM = "oddsmith-hands";
const NOT_TEXT = /^(image|video|audio)\/|pdf$/;

/** `sent` is the FormData of what is reviewed, and `id` names it. `added` are the files that last joined others. */
export const hands = { files: [], pasted: "", example: null, sent: null, id: null, added: [], notice: "" };

function show({ files, pasted, example, id = String(Math.random()) }) {
  const isSame = files === hands.files && pasted.trim() === hands.pasted.trim() && example === hands.example;
  const own = pasted.trim() ? [...files, new File([pasted], "pasted text")] : files;
  const all = example ? [example] : own;
  const sent = new FormData();
  for (const file of all) sent.append("files", file);
  Object.assign(hands, { files, pasted, example, added: [], notice: "" });
  if (!isSame) Object.assign(hands, { id, sent: all.length ? sent : null });
  refresh();
}

export async function takeHands({
  files = hands.files,
  pasted = hands.pasted,
  example = null,
  added = [],
  notice = "",
}) {
  show({ files, pasted, example });
  Object.assign(hands, { added, notice });
  if ((await keepLarge(ITEM, hands.sent && { files, pasted, example, id: hands.id })) || !hands.sent) return;
  hands.notice = "This browser will not store these hands, so a reload will lose them.";
  refresh();
}

async function isSameFile(one, other) {
  if (one.name !== other.name || one.size !== other.size) return false;
  const [first, second] = await Promise.all([one, other].map(async (file) => new Uint8Array(await file.arrayBuffer())));
  return first.every((byte, place) => byte === second[place]);
}

/** New files join those under review, so that no drop loses any work. */
export async function takeFiles(chosen) {
  const pictures = chosen.filter(({ type }) => NOT_TEXT.test(type));
  const notice = pictures.length ? `Left out, as no hand history: ${listed(pictures.map(({ name }) => name))}.` : "";
  try {
    const files = [];
    for (const file of chosen.filter((each) => !pictures.includes(each))) {
      const copy = new File([await file.arrayBuffer()], file.name); // a browser will not send a file that has changed
      const repeats = await Promise.all(hands.files.map((old) => isSameFile(old, copy)));
      if (!repeats.includes(true)) files.push(copy);
    }
    const added = hands.files.length || hands.pasted.trim() ? files : [];
    if (pictures.length === chosen.length) hands.notice = notice;
    else await takeHands({ files: files.length ? [...hands.files, ...files] : hands.files, added, notice });
  } catch {
    hands.notice = "That could not be opened. Choose files or a zip archive, and not a folder.";
  }
  refresh();
}

if (recall(ITEM))
  recallLarge(ITEM).then((kept) => {
    if (hands.sent) return;
    if (kept) show(kept);
    else hands.notice = "The hands that were here could not be kept. Choose them again.";
    refresh();
  });
