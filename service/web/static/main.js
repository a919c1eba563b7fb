// The frame of the page: its tabs, and the one that is open.

import { caribbeanPart } from "./caribbean/caribbean.js";
import { deltaPart } from "./delta/delta.js";
import { askAfresh, isBusy, progressOfWork, withAnswers } from "./lib/answers.js";
import { h, mount, refresh } from "./lib/dom.js";
import { keyButton, keyPrompt } from "./lib/key.js";
import { openedPart, openPart, readAddress } from "./lib/state.js";
import { whole } from "./lib/view.js";
import { oddsPart } from "./odds/odds.js";
import { playPart } from "./play/play.js";
import { practicePart } from "./practice/practice.js";
import { pushFoldPart } from "./push-fold/push-fold.js";
import { reviewPart } from "./review/review.js";
import { solverPart } from "./solver/solver.js";

const PARTS = new Map([
  ["delta", ["Delta odds", deltaPart]],
  ["caribbean", ["Caribbean", caribbeanPart]],
  ["odds", ["Odds", oddsPart]],
  ["review", ["Review", reviewPart]],
  ["solver", ["Solver", solverPart]],
  ["play", ["Play", playPart]],
  ["push-fold", ["Push or fold", pushFoldPart]],
  ["practice", ["Practice", practicePart]],
]);
const names = [...PARTS.keys()];
const shownPart = () => (PARTS.has(openedPart()) ? openedPart() : names[0]);

function tab(name, index) {
  function move({ key }) {
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
    if (target === undefined) return;
    const next = names.at(target % names.length);
    openPart(next);
    refresh(() => document.getElementById(`tab-${next}`).focus());
  }
  const isOpen = name === shownPart();
  const state = { "aria-selected": isOpen, "aria-controls": isOpen ? name : null, tabindex: isOpen ? 0 : -1 };
  return h(
    "button",
    { role: "tab", id: `tab-${name}`, ...state, onclick: () => openPart(name), onkeydown: move },
    PARTS.get(name)[0],
  );
}

function progressBar(progress) {
  if (!progress) return null;
  const { done, total } = progress;
  return [
    h("progress", { max: total, value: done, "aria-label": "Hands done" }),
    h("span", { "aria-hidden": true }, `${whole(done)} of ${whole(total)} hands`),
  ];
}

function page() {
  const part = shownPart();
  const panel = withAnswers(PARTS.get(part)[1]);
  return [
    h(
      "header",
      {},
      h("h1", {}, h("img", { src: "static/favicon.svg", alt: "", width: 30, height: 30 }), "Oddsmith"),
      h("div", { role: "tablist", "aria-label": "Calculators" }, names.map(tab)),
      h("nav", {}, keyButton(), h("a", { href: "docs", target: "_blank" }, "API docs")),
    ),
    h(
      "main",
      {},
      h("p", { id: "busy", role: "status" }, isBusy() && "Calculating…", progressBar(progressOfWork())),
      keyPrompt(askAfresh),
      h("section", { id: part, role: "tabpanel", "aria-labelledby": `tab-${part}` }, panel),
    ),
  ];
}

readAddress();
mount(document.body, page);
