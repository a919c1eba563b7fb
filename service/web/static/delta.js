// Delta odds: the line's form, and the questions that it asks. `ledger.js` shows the answers.

import { openPart } from "./address.js";
import { button, formCard, line, rowList } from "./controls.js";
import { h } from "./dom.js";
import { Form, GAMES, PLACE, amount, choice, flag, listOf, rows, share, text } from "./form.js";
import { renderLedger, renderPayoff } from "./ledger.js";
import { readNumber } from "./typing.js";
import { card, chartCard, decimal, heading, hint, results, short, words } from "./view.js";

const PATH = "/v1/delta-odds";
const STREETS = ["preflop", "flop", "turn", "river"];

const STREET_FIELDS = {
  street: choice("Street", Object.fromEntries(STREETS.map((name) => [name, words(name)]))),
  bet: amount("Bet"),
  outs: amount("Outs"),
  probability: share("Chance to win"),
  invested: amount("Invested", { placeholder: "0" }),
  callers: amount("Callers"),
  pot: amount("Pot before", { placeholder: "as left" }),
};

const form = new Form(
  "line",
  {
    pot: amount("Starting pot", { isRequired: true }),
    stack: amount("Stack", { placeholder: "optional" }),
    game: choice("Game", GAMES),
    streets: rows("Streets", STREET_FIELDS, { least: 1, most: 4, needs: ["bet"], nameOf: (row) => words(row.street) }),
    hand: text("Your hand", { placeholder: "such as 6d5d" }),
    board: text("Board", { placeholder: "such as KdTd2c Js" }),
    opponents: rows(
      "Opponents",
      { "": text("Opponent", { placeholder: "a hand or a range" }) },
      { least: 0, most: 5, needs: [""], nameOf: (_, index) => `Opponent ${index + 1}` },
    ),
    count_pair_outs: flag("Count pair outs"),
    "rake/rate": share("Rake", { placeholder: "such as 5%" }),
    "rake/cap": amount("Rake cap", { placeholder: "none" }),
    call_curve: rows(
      "Call curve: how often a bet is called",
      { bet: amount("Bet"), probability: share("Called") },
      { least: 0, most: 100, needs: ["bet", "probability"], nameOf: (_, index) => `Point ${index + 1}` },
    ),
    payoff_basis: choice("Pay off", { "": "Whole line", last_street: "Last call" }),
    payoff_bet: amount("Try a bet", { placeholder: "optional" }),
    odds_decimals: choice("Round odds", { "": "No", 1: "To 0.1" }),
  },
  {
    pot: "7.50",
    stack: "122.59",
    streets: [
      { street: "flop", bet: "5.50", outs: "9" },
      { street: "turn", bet: "14", outs: "9" },
    ],
    call_curve: [
      [0, 100],
      [40, 94],
      [70, 48],
      [103.09, 10],
    ].map(([bet, called]) => ({ bet, probability: `${called}%` })),
  },
  { opponent: "opponents/0" }, // as saved addresses may have it
);

export function openLine(values) {
  form.fill(values);
  openPart("delta");
  scrollTo(0, 0);
}

const hasCards = () => Boolean(form.values.hand.trim());

/** A street's chance comes from one place only: the cards, or else the field that is on screen. */
function isUnused(name) {
  const [list, index, key] = name.split("/");
  if (list !== "streets" || !["outs", "probability"].includes(key)) return false;
  return hasCards() || (key === "outs") === (form.values.streets[index].street === "river");
}

function readLine() {
  const {
    streets,
    opponents,
    call_curve: curve,
    "rake/rate": rate,
    "rake/cap": cap,
    odds_decimals: decimals,
    ...rest
  } = form.read(isUnused);
  for (const street of hasCards() ? [] : streets) {
    const key = street.street === "river" ? "probability" : "outs";
    street[key] ??= form.refuse(`streets/${street[PLACE]}/${key}`, "Type this, or give your hand and the board.");
  }
  return {
    ...rest,
    streets: streets.length
      ? listOf(streets)
      : form.refuse("streets/0/bet", "Fill this in. A street that was checked has a bet of 0."),
    opponents: opponents.length ? listOf(opponents, (row) => row[""]) : undefined,
    rake:
      (rate ?? cap) === undefined ? undefined : { rate: rate ?? form.refuse("rake/rate", "A cap needs a rate."), cap },
    call_curve: curve.length > 1 ? listOf(curve.sort((first, second) => first.bet - second.bet)) : undefined,
    odds_decimals: decimals && Number(decimals),
  };
}

/** A fault in the bet that is tried never costs the ledger. */
function askAboutBet(ledger, body, bet) {
  const stackLeft = ledger.reply.stack_left;
  if (bet === undefined) return null;
  const isTooLarge = !ledger.isPending && stackLeft !== null && bet > stackLeft;
  const tried = isTooLarge ? form.refuse("payoff_bet", `Only ${decimal(stackLeft)} is left to bet.`) : bet;
  return form.ask("tried-bet", PATH, { ...body, payoff_bet: tried }, { after: ledger });
}

export function deltaPart() {
  const { payoff_bet: bet, ...body } = readLine();
  const ledger = form.ask("ledger", PATH, body);
  const payoff = ledger.reply?.stack_left !== 0 && ledger.reply?.payoff;
  const tried = payoff && askAboutBet(ledger, body, bet);
  const drawn = tried && !tried.isBlocked ? { ...body, payoff_bet: bet } : body;
  const chart = (name, after) => form.ask(`${name}-chart`, `${PATH}/charts/${name}`, drawn, { after });
  const breakEven = payoff && (payoff.debt > 0 || payoff.best_bet) && chart("break-even", ledger);
  const debt = payoff && payoff.best_bet && chart("debt", breakEven); // the service draws one at a time
  return [
    drawForm(ledger),
    results(
      form,
      card("The ledger", ledger, renderLedger),
      card(
        "The bet you tried",
        tried?.reply ? { ...tried, reply: { payoff: tried.reply.payoff } } : tried,
        renderPayoff,
      ),
      h(
        "div",
        { class: "pair" },
        chartCard(breakEven, "How often each bet must be called to repay the debt"),
        chartCard(debt, "The debt that each bet leaves"),
      ),
    ),
  ];
}

function drawForm(ledger) {
  function streetFields(at, row) {
    const found = ledger.reply?.streets.find(({ street }) => street === row.street);
    const counted = hasCards() && {
      disabled: true,
      value: ledger.isPending || !found ? "" : short(found.outs),
      label: "Outs, counted",
    };
    const chance = row.street === "river" && !counted ? at("probability") : [at("outs"), counted || {}];
    return [
      at("street"),
      at("bet"),
      chance,
      at("invested"),
      [at("callers"), { placeholder: String(found?.callers ?? 0) }],
      at("pot"),
    ];
  }
  function nextStreet(streets) {
    const street = STREETS[STREETS.indexOf(streets.at(-1).street) + 1];
    return street && { street, outs: streets.at(-1).outs };
  }
  const betOf = (point) => readNumber(point.bet, {}).value ?? Number.MAX_VALUE;
  const sortCurve = () =>
    form.change(({ call_curve: points }) => points.sort((first, second) => betOf(first) - betOf(second)));
  return formCard(
    form,
    heading("The line"),
    hint("A draw that calls at a bad price runs up a debt. Find out how much, and which bet can win it back."),
    line(form, ["pot", "stack", "game"]),
    rowList(form, "streets", {
      entries: streetFields,
      add: "Add a street",
      next: nextStreet,
      note: "Bet is the total to match. Invested is what you already have in on that street, such as a blind or a bet that was raised. Callers are the others who also match it, not counting the bettor.",
    }),
    heading("The cards"),
    line(form, [
      ["hand", { size: "wide" }],
      ["board", { size: "wide" }],
    ]),
    hint(
      hasCards()
        ? "The outs are counted from these cards. Clear your hand to type them yourself."
        : "Optional. With your hand, the outs are counted from the cards.",
    ),
    rowList(form, "opponents", {
      entries: (at, _, index) => [[at(), { label: `Opponent ${index + 1}` }]],
      add: "Add an opponent",
    }),
    line(form, ["count_pair_outs"]),
    line(form, ["rake/rate", "rake/cap"]),
    rowList(form, "call_curve", {
      entries: (at) => [at("bet"), at("probability")],
      add: "Add a point",
      canInsert: true,
      tools: button("Sort by bet", sortCurve),
      note: form.values.call_curve.length === 1 && "A curve needs two points.",
    }),
    line(form, ["payoff_basis", "payoff_bet", "odds_decimals"]),
  );
}
