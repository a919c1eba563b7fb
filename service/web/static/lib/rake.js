// The rake's two fields, which Delta odds and Solver share.

import { amount, share } from "./form.js";
import { asPercent } from "./typing.js";

export const RAKE_FIELDS = {
  "rake/rate": share("Rake", { placeholder: "such as 5" }),
  "rake/cap": amount("Rake cap", { placeholder: "none" }),
};

export function rakeOf(form, { "rake/rate": rate, "rake/cap": cap }) {
  if ((rate ?? cap) === undefined) return undefined;
  return { rate: rate ?? form.refuse("rake/rate", "A cap needs a rate."), cap };
}

/** The reverse of `rakeOf`. */
export const rakeValues = ({ rake }) => ({
  "rake/rate": rake?.rate ? asPercent(rake.rate) : "",
  "rake/cap": rake?.cap,
});
