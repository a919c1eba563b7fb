// Call or fold: the advice on each street with its one value, and the equity against the price.

import { h } from "../lib/dom.js";
import { badge, decimal, hint, paragraph, percent, words } from "../lib/view.js";

const ADVICE = {
  call: ["Call", "good"],
  fold: ["Fold", "bad"],
  call_if_paid: ["Call, if they keep betting", "neutral"],
  call_if_checked: ["Call, if they slow down", "neutral"],
};

export const isAhead = (street) => street.lead_now > 0.5 || street.verdict === "made_hand";
export const goesToShowdown = (street) => street.all_in || street.street === "river";
export const gainOrLoss = (value) => `${value >= 0 ? "gains" : "loses"} ${decimal(Math.abs(value))}`;

/** Against exact hands there is no estimate, and the advice rests on two ways that the betting may go. */
function valueInWords(street) {
  const { ev_realized: value, ev_played_out: playedOut, ev_checked_down: checkedDown } = street;
  if (goesToShowdown(street)) return `Calling ${gainOrLoss(value ?? playedOut)} on average.`;
  if (value !== null) return `Calling ${gainOrLoss(value).replace(" ", " about ")} on average.`;
  return `Calling ${gainOrLoss(playedOut)} if they keep betting, and ${gainOrLoss(checkedDown)} if they stop.`;
}

/** Takes a street of delta odds, or a decision of a review. */
export function adviceInWords(street) {
  const [name, tone] = ADVICE[street.advice] ?? [words(street.advice), "neutral"];
  return [badge(name, tone), ` ${valueInWords(street)}`, street.is_close && " It is close."];
}

export const equityInWords = ({ equity, probability, required_equity: needed }, who = "You have") =>
  `${who} ${percent(equity ?? probability, 1)} of the pot at showdown, and the price needs ${percent(needed, 1)}.`;

/** Where the equity alone would point the other way, say what makes the difference. */
function whatLaterBetsDo({ advice, equity, required_equity: needed }) {
  if (advice === "call" && equity < needed) return " The bets that you win later make up the gap.";
  return advice === "fold" && equity >= needed && " But later bets will keep you from collecting it.";
}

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
        paragraph(equityInWords(street), whatLaterBetsDo(street)),
    );
  return [
    streets.map(advise),
    streets.some((street) => street.ev_realized !== null && !goesToShowdown(street)) &&
      hint("The value is an estimate of good play by both sides on the later streets. Raising now is not weighed."),
  ];
}

export function renderLaterBets({ streets }, { later_bet: share }) {
  const script = share
    ? `they bet ${percent(share, 0)} of the pot after every card, with every hand`
    : "nobody bets again";
  const scripted = streets.filter((street) => street.ev_played_out !== null && !goesToShowdown(street));
  if (!scripted.length) return [hint("No call here has later bets to come.")];
  return [
    scripted.map((street) => paragraph(`If ${script}, the ${street.street} call ${gainOrLoss(street.ev_played_out)}.`)),
    hint("This is a script of your own. The advice above takes both sides to play well."),
  ];
}
