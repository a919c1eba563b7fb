// A review's answers: the summary, what was skipped, and the calls.

import { button } from "./controls.js";
import { openLine } from "./delta.js";
import { h, refresh } from "./dom.js";
import {
  badge,
  cards,
  counted,
  decimal,
  figures,
  hint,
  paragraph,
  percent,
  section,
  table,
  verdictBadge,
  whole,
  words,
} from "./view.js";

const CALLS_AT_A_TIME = 25;
const MOST_SKIPS_LISTED = 200;
const BOARD_CARDS = { flop: 3, turn: 4, river: 5 };

let callsShown = CALLS_AT_A_TIME;

function describeDraws({ currency, draws: { hands, hits, loss, repaid, balance } }) {
  if (!hands) return paragraph(`No call in ${currency} was a draw's.`);
  const price = loss < 0 ? `gained ${decimal(-loss)}` : `lost ${decimal(loss)}`;
  return paragraph(
    balance < 0 ? badge("The draws did not pay their debts", "bad") : badge("The draws paid their debts", "good"),
    ` ${counted(hands, "draw")} hit ${counted(hits, "time")}. The calls ${price} on price, and later betting brought ${decimal(repaid)}: a balance of ${decimal(balance)} ${currency}.`,
  );
}

export function renderSummary({ summary, hands, skipped }) {
  const causes = [...new Set(skipped.map(({ code }) => code))].map(
    (code) => `${whole(skipped.filter((each) => each.code === code).length)} ${words(code).toLowerCase()}`,
  );
  const skip = ({ id, line, detail }) => h("li", {}, `Line ${line}${id ? `, hand ${id}` : ""}: ${detail}`);
  const totals = (each) =>
    figures([
      [`Hands played, ${each.currency}`, whole(each.hands)],
      ["Won", decimal(each.net)],
      ["All-in EV", decimal(each.ev_net)],
      ["Won, in big blinds", decimal(each.net_bb, 1)],
      ["All-ins", whole(each.all_ins)],
    ]);
  return [
    [
      paragraph(
        h("b", {}, `${counted(hands.length, "hand")} read`),
        skipped.length ? `, and ${whole(skipped.length)} skipped: ${causes.join(", ")}.` : ", and none skipped.",
      ),
      summary.map(describeDraws),
    ],
    summary.map(totals),
    skipped.length > 0 &&
      section(
        "Why each was skipped",
        h("ul", {}, skipped.slice(0, MOST_SKIPS_LISTED).map(skip)),
        skipped.length > MOST_SKIPS_LISTED && hint(`These are the first ${MOST_SKIPS_LISTED}.`),
      ),
  ];
}

const cardsOf = (hand) => hand.players.find(({ name }) => name === hand.player).cards;
const cents = (amount) => Number(amount.toFixed(2));

/** The line whose ledger has the review's prices: each street's pot, its last call, and the stack left. */
function lineOf(hand, options) {
  const calls = hand.calls.filter(({ outs }) => outs);
  const streets = calls.map(({ street, to_call: toCall, pot, callers, stack_left: left }, index) => {
    const spent = index ? cents(calls[index - 1].stack_left - left) : toCall;
    const bet = spent >= toCall && spent * (2 + callers) <= pot ? spent : toCall;
    return {
      street,
      bet,
      invested: cents(bet - toCall) || "",
      callers: callers || "",
      pot: cents(pot - bet * (2 + callers)),
    };
  });
  return {
    pot: streets[0].pot,
    stack: cents(streets.reduce((sum, { bet }) => sum + bet, calls.at(-1).stack_left)),
    game: hand.game,
    streets: streets.map((street, index) => (index ? street : { ...street, pot: "" })),
    hand: cardsOf(hand).join(" "),
    board: hand.board.slice(0, BOARD_CARDS[calls.at(-1).street]).join(" "),
    count_pair_outs: options.count_pair_outs,
  };
}

export function renderCalls({ hands }, options) {
  const cost = ({ hand, call }) => (call.loss === null ? -Number.MAX_VALUE : call.loss / hand.big_blind);
  const calls = hands
    .flatMap((hand) => hand.calls.map((call) => ({ hand, call })))
    .sort((first, second) => cost(second) - cost(first));
  function item({ hand, call }) {
    const price = `Called ${decimal(call.to_call)} for a pot of ${decimal(call.pot)}, needing ${percent(call.required_equity, 1)}`;
    const holding = call.outs
      ? `with ${counted(call.outs, "out")} (${percent(call.probability, 1)})`
      : `with ${words(call.made).toLowerCase()}`;
    const loss =
      call.outs &&
      `${call.loss < 0 ? "Gain" : "Loss"} ${decimal(Math.abs(call.loss))} (${decimal(Math.abs(call.loss) / hand.big_blind, 1)} bb)`;
    return h(
      "li",
      {},
      h(
        "div",
        { class: "tools" },
        cards(cardsOf(hand)),
        " on ",
        cards(hand.board.slice(0, BOARD_CARDS[call.street])),
        verdictBadge(call.verdict),
        loss && h("b", {}, loss),
      ),
      paragraph(
        `Hand ${hand.id}, ${call.street}. ${price}, ${holding}.`,
        call.shown && ` Against the cards shown: ${percent(call.shown.equity, 1)}.`,
      ),
      call.outs && button("Open in Delta odds", () => openLine(lineOf(hand, options)), { class: "add" }),
    );
  }
  return [
    !calls.length && hint("The player ended no flop, turn or river by calling."),
    h("ol", { class: "calls" }, calls.slice(0, callsShown).map(item)),
    calls.length > callsShown &&
      button(`Show more of the ${whole(calls.length)} calls`, () => refresh((callsShown += 4 * CALLS_AT_A_TIME)), {
        class: "add",
      }),
    hint(
      "A draw's call is judged on what the player could see, and ranked by its loss in big blinds. Other calls follow. Cards are shown only at a showdown, so those figures are biased.",
    ),
  ];
}
