// Call or fold: the advice on each street with its one value, and what a draw's hit must bring.

import { h } from "../lib/dom.js";
import { badge, cards, decimal, hint, paragraph, percent, short, whole, words } from "../lib/view.js";

const ADVICE = {
  call: ["Call", "good"],
  fold: ["Fold", "bad"],
  call_if_paid: ["Call, if they keep betting", "neutral"],
  call_if_checked: ["Call, if they slow down", "neutral"],
};

export const goesToShowdown = (street) => street.all_in || street.street === "river";
export const isDraw = (street) =>
  street.to_call > 0 && street.debt !== null && !(street.lead_now > 0.5) && !goesToShowdown(street);
export const gainOrLoss = (value) => `${value >= 0 ? "gains" : "loses"} ${decimal(Math.abs(value))}`;

/** Against exact hands there is no estimate, and the advice rests on two ways that the betting may go. */
function valueInWords(street) {
  const { ev_realized: value, ev_played_out: playedOut, ev_checked_down: checkedDown } = street;
  if (goesToShowdown(street)) return `Calling ${gainOrLoss(value ?? playedOut)} on average.`;
  if (value !== null) return `Calling ${gainOrLoss(value).replace(" ", " about ")} on average.`;
  return `Calling ${gainOrLoss(playedOut)} if they keep betting, and ${gainOrLoss(checkedDown)} if they stop.`;
}

function adviceInWords(street) {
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

/** Rounded, since it is an estimate, but never so far as to cross the debt. */
function about(repaid, debt) {
  const isClear = Math.abs(repaid - debt) > 1 && repaid >= 10;
  return isClear ? whole(repaid) : decimal(repaid);
}

/** With an estimate, or else by how much an opponent with known cards must pay off. */
function whatAHitMustBring({ advice, debt, repaid_per_hit: repaid, ev_realized: estimate, stack_left: left }) {
  if (debt <= 0) return advice === "call" && "The pot alone pays for this call.";
  if (estimate !== null) {
    const hope =
      repaid > 0 ? `and should bring about ${about(repaid, debt)}` : "but later bets will only cost you more";
    return `Each hit must bring ${decimal(debt)}, ${hope}.`;
  }
  if (advice === "call") return false;
  const must = `They ${advice === "call_if_paid" || !advice ? "must" : "would have to"} pay off ${decimal(debt)} each time you hit`;
  return left !== null && left < debt && advice !== "call_if_paid"
    ? `${must}, and only ${decimal(left)} is left to bet.`
    : `${must}.`;
}

function outsOf({ outs, out_cards: named }) {
  if (!named?.length) return false;
  const worth = outs !== null && outs !== named.length && `, worth ${short(outs)} against these hands`;
  return paragraph("Outs", worth, ": ", cards(named));
}

function whyNoAdvice(street, body) {
  if (!street.to_call) return "There is nothing to call.";
  if (street.street === "preflop" && body.opponents) return "Before the flop, advice needs a range or an all-in.";
  return body.opponents ? "There is no advice: see the note below." : "For advice, add an opponent.";
}

/** Later bets that the request fixes take the estimate's place, as they do in the advice. */
export function renderAdvice(reply, body) {
  const isScripted = body.later_bet !== undefined;
  const streets = reply.streets.map((each) =>
    isScripted && each.ev_played_out !== null ? { ...each, ev_realized: null, is_close: null } : each,
  );
  const advise = (street) =>
    h(
      "div",
      { class: "advice" },
      paragraph(
        h("b", {}, `${words(street.street)} `),
        street.advice ? adviceInWords(street) : whyNoAdvice(street, body),
      ),
      isDraw(street) && [h("p", { class: "owed" }, whatAHitMustBring(street)), outsOf(street)],
      street.to_call > 0 && street.equity !== null && paragraph(equityInWords(street), whatLaterBetsDo(street)),
    );
  const later = streets.filter((street) => street.advice && !goesToShowdown(street));
  return [
    streets.map(advise),
    later.some((street) => street.ev_realized !== null) &&
      hint("The value is an estimate of good play by both sides on the later streets. Raising now is not weighed."),
    later.some((street) => street.ev_realized === null) &&
      hint(`To keep betting is to bet ${percent(body.later_bet ?? 2 / 3, 0)} of the pot after every card.`),
    reply.method === "sampled" &&
      hint(
        `Sampled, with a standard error of up to ${percent(Math.max(...streets.map((each) => each.std_error)), 3)}.`,
      ),
  ];
}
