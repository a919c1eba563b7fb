// Pick a Caribbean hand by clicking cards. A click never overwrites text that is not plain cards.

import { button, buttonGrid, revealWhenReady } from "./controls.js";
import { h, refresh } from "./dom.js";
import { cardsIn, RANKS, ranksIn, SUITS } from "./typing.js";
import { colourOf, hint } from "./view.js";

export const HAND_SIZE = 5;
const SUIT_NAMES = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
const CARD_FIELDS = ["hand", "upcard", "exposed", "dead"];

let picksOthers = false;

const holderOf = (values, card) => CARD_FIELDS.find((name) => cardsIn(values[name])?.includes(card));

/** The field that the next click fills, if any can be. */
function target(values) {
  if (picksOthers) return cardsIn(values.dead) && "dead";
  const held = cardsIn(values.hand);
  if (held) return held.length < HAND_SIZE ? "hand" : "upcard";
  return ranksIn(values.hand)?.length === HAND_SIZE ? "upcard" : null;
}

const isTaken = (holder) => Boolean(holder) && (holder === "dead") !== picksOthers;

function pick(values, card) {
  const [holder, field] = [holderOf(values, card), target(values)];
  if (isTaken(holder)) return;
  if (holder)
    values[holder] = cardsIn(values[holder])
      .filter((each) => each !== card)
      .join(" ");
  else if (field === "upcard") values.upcard = ranksIn(values.hand) ? card[0] : card;
  else if (field) values[field] = [...cardsIn(values[field]), card].join(" ");
}

export function picker(form) {
  const { values } = form;
  function cell(rank, suit) {
    const holder = holderOf(values, rank + suit);
    const state = { "aria-pressed": Boolean(holder), "aria-disabled": isTaken(holder), "data-holder": holder };
    function onclick() {
      if (!holder && target(values) === "upcard") revealWhenReady(form.id);
      form.change(() => pick(values, rank + suit));
    }
    return [
      `${rank}\n${SUITS[suit]}`,
      { class: colourOf(suit), "aria-label": `${rank} of ${SUIT_NAMES[suit]}`, ...state, onclick },
    ];
  }
  function clear() {
    picksOthers = false;
    form.set(Object.fromEntries(CARD_FIELDS.map((name) => [name, ""])));
  }
  const next = {
    hand: "A click adds to your hand.",
    upcard: "A click sets the dealer's upcard.",
    dead: "A click adds another player's card.",
  };
  const others = h("input", {
    type: "checkbox",
    checked: picksOthers,
    onchange: () => {
      picksOthers = !picksOthers;
      refresh();
    },
  });
  return [
    buttonGrid(
      "picker",
      "Cards to pick",
      Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => cell(rank, suit))),
    ),
    h(
      "div",
      { class: "tools" },
      button("Clear", clear),
      h("label", { class: "check" }, others, "Pick other players' cards"),
    ),
    hint(next[target(values)] ?? "Finish or clear what is typed to pick cards."),
  ];
}
