// Call or fold: the advice on each street, and the equity against the price.

import { h } from "../lib/dom.js";
import { badge, decimal, hint, paragraph, percent, words } from "../lib/view.js";

const ADVICE = {
  call: ["Call", "good", ({ least, most }) => `Calling gains ${span(least, most)} on average.`],
  fold: ["Fold", "bad", ({ least, most }) => `Calling loses ${span(-most, -least)} on average.`],
  call_if_paid: [
    "Call, if they keep betting",
    "neutral",
    ({ least, most }) =>
      `Calling gains ${decimal(most)} if later bets pay off your hits, and loses ${decimal(-least)} if none come.`,
  ],
  call_if_checked: [
    "Call, if they slow down",
    "neutral",
    ({ least, most }) =>
      `Calling gains ${decimal(most)} if it is checked down, and loses ${decimal(-least)} if they keep betting.`,
  ],
};

const span = (low, high) => (decimal(low) === decimal(high) ? decimal(low) : `${decimal(low)} to ${decimal(high)}`);

export const isAhead = (street) => street.lead_now > 0.5 || street.verdict === "made_hand";

/** Takes a street of delta odds, or a decision of a review. */
export function adviceInWords(street) {
  const values = [street.ev_played_out, street.ev_checked_down ?? street.ev_played_out];
  const [name, tone, sentence] = ADVICE[street.advice] ?? [words(street.advice), "neutral", () => ""];
  return [badge(name, tone), " ", sentence({ least: Math.min(...values), most: Math.max(...values) })];
}

export const equityInWords = ({ equity, probability, required_equity: needed }) =>
  `You have ${percent(equity ?? probability, 1)} of the pot at showdown, and the price needs ${percent(needed, 1)}.`;

function whyNoAdvice(street, body) {
  if (!street.to_call) return "There is nothing to call.";
  if (!body.hand) return "For advice, give your hand and the board.";
  if (street.street === "preflop") return "Before the flop there is advice only on an all-in.";
  return body.opponents ? "There is no advice: see the note below." : "For advice, add an opponent.";
}

export function renderAdvice({ streets }, body) {
  const advise = (street) =>
    h(
      "div",
      { class: "advice" },
      paragraph(
        h("b", {}, `${words(street.street)} `),
        street.advice ? adviceInWords(street) : whyNoAdvice(street, body),
      ),
      street.to_call > 0 &&
        body.hand &&
        street.equity !== null &&
        paragraph(street.lead_now > 0.5 && "You are ahead now. ", equityInWords(street)),
    );
  return [
    streets.map(advise),
    streets.some(({ advice, all_in: isAllIn, street }) => advice && !isAllIn && street !== "river") &&
      hint(
        "Each call is valued twice: with no more betting, and with a later bet after every card. Raising is not weighed.",
      ),
  ];
}
