// A priced action, as the review and a hand in play both show it.

import { h } from "./dom.js";
import { nameOfStep, stepOf } from "./steps.js";
import { badge, decimal, percent, table, words } from "./view.js";

const TONES = { good: "good", close: "neutral", mistake: "bad" };

export const gradeBadge = ({ grade }) => badge(words(grade), TONES[grade]);
export const nameOfPlay = (play) => nameOfStep(stepOf(play));
export const bestOption = ({ options }) => options.reduce((best, each) => (each.ev > best.ev ? each : best));
export const takenOption = (play) => play.options.find((each) => stepOf(each) === stepOf(play));

export function optionsTable(play, label) {
  const isSolved = play.options.some(({ frequency }) => frequency !== null);
  const row = (option) => [
    option === takenOption(play) ? h("b", {}, `${nameOfPlay(option)} (played)`) : nameOfPlay(option),
    decimal(option.ev),
    ...(isSolved ? [percent(option.frequency, 0)] : []),
  ];
  return table(label, ["Option", "Worth", ...(isSolved ? ["The solver plays it"] : [])], play.options.map(row));
}
