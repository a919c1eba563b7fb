// Pick a Caribbean hand by clicking cards. The text fields stay the one source of truth.

import { announceChange } from "./form.js";
import { RANKS, SUITS, colourOf, element, useArrowKeys } from "./view.js";

export const HAND_SIZE = 5;
const SUIT_NAMES = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

/** The cards that can be made out, for display only: the service is the judge of the text. */
export function cardsIn(text) {
  const lettered = Object.entries(SUITS).reduce((plain, [letter, symbol]) => plain.replaceAll(symbol, letter), text);
  const found = lettered.replaceAll("10", "T").matchAll(/([2-9tjqka])\s*([shdc])/gi);
  return [...found].map(([, rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
}

/** Returns a function that brings the buttons up to date with the fields. */
export function buildPicker(grid, form) {
  const { hand, upcard } = form.elements;

  function pick(card) {
    const held = cardsIn(hand.value);
    if (held.includes(card)) hand.value = held.filter((each) => each !== card).join(" ");
    else if (cardsIn(upcard.value).includes(card)) upcard.value = "";
    else if (held.length < HAND_SIZE) hand.value = [...held, card].join(" ");
    else upcard.value = card;
    announceChange(form);
  }

  function refresh() {
    const [held, shown] = [cardsIn(hand.value), cardsIn(upcard.value)];
    for (const button of grid.children) {
      button.ariaPressed = String([...held, ...shown].includes(button.value));
      button.classList.toggle("upcard", shown.includes(button.value));
    }
  }

  for (const [suit, symbol] of Object.entries(SUITS)) {
    for (const rank of RANKS) {
      const properties = { type: "button", value: rank + suit, className: colourOf(suit), ariaLabel: `${rank} of ${SUIT_NAMES[suit]}` };
      grid.append(element("button", { ...properties, onclick: () => pick(rank + suit) }, `${rank}\n${symbol}`));
    }
  }
  useArrowKeys(grid, RANKS.length);
  form.addEventListener("input", refresh);
  return refresh;
}
