// A line of betting as it is typed and kept: "check, bet 66".

import { readNumber } from "./typing.js";
import { decimal, words } from "./view.js";

const PASSIVE = ["check", "call", "fold"];
const SIZED = /^(bet|raise)s?\s*(?:to\s*)?(.+)$/;
const ALL_IN = /^all[\s_-]?in$/;

export const stepsIn = (typed = "") =>
  typed
    .split(/[;,]\s*(?=[a-z]|$)/i)
    .map((step) => step.trim().toLowerCase())
    .filter(Boolean);

/** Takes an action of a reply. */
export const stepOf = ({ action, amount }) => (PASSIVE.includes(action) ? action : `${action} ${amount}`);

/** Takes a play of a request. */
export const writtenPlay = (play) => (typeof play === "string" ? play : Object.entries(play)[0].join(" "));

export const nameOfStep = (step) =>
  words(step.replace(/\d+(\.\d+)?/, (total) => decimal(Number(total))).replace(/raise (to )?/, "raise to "));

/** Returns a step as a request has it, or else what `refuse(fault)` does. */
export function playOf(step, refuse) {
  if (PASSIVE.includes(step.replace(/s$/, ""))) return step.replace(/s$/, "");
  const [, move, total] = step.match(SIZED) ?? [];
  if (!move) return refuse(`“${step}” is not an action. Write check, call, fold, bet 66 or raise 200.`);
  if (ALL_IN.test(total)) return { [move]: "all_in" };
  const { value, fault } = readNumber(total, {});
  return fault ? refuse(fault) : { [move]: value };
}
