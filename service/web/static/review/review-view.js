// A review's answers: what each file gave, and the player's results.

import { h } from "../lib/dom.js";
import { badge, counted, decimal, figures, hint, paragraph, section, whole, words } from "../lib/view.js";
import { inPlainWords } from "../lib/wording.js";
import { winningsChart } from "./winnings-view.js";

const MOST_SKIPS_LISTED = 200;
const MOST_PROBLEMS_SHOWN = 3;

const SKIPS = {
  unsupported_game: "of another game",
  unsupported_language: "in another language",
  duplicate: "seen before",
  does_not_balance: "in which the chips do not add up",
};

const list = (items) =>
  h(
    "ul",
    {},
    items.map((item) => h("li", {}, item)),
  );

const plainly = (detail) => detail && inPlainWords({ detail }, () => undefined);

function describeFile({ name, hands, skipped, problem }) {
  return `${name}: ${plainly(problem) ?? `${counted(hands, "hand")}${skipped ? `, and ${whole(skipped)} skipped` : ""}.`}`;
}

export function renderFiles({ files, hands, skipped, filtered_out: filteredOut }) {
  const causes = [...new Set(skipped.map(({ code }) => code))].map(
    (code) => `${whole(skipped.filter((each) => each.code === code).length)} ${SKIPS[code] ?? code}`,
  );
  const skip = ({ file, id, line, detail }) =>
    `${file}${line ? `, line ${line}` : ""}${id ? `, hand ${id}` : ""}: ${detail}`;
  const troubled = files.filter(({ problem }) => problem);
  return [
    [
      paragraph(
        h("b", {}, `${counted(hands.length + filteredOut, "hand")} read`),
        skipped.length ? `, and ${whole(skipped.length)} skipped: ${causes.join(", ")}.` : ", and none skipped.",
        filteredOut > 0 && ` The filters leave ${whole(hands.length)}.`,
        troubled.length > MOST_PROBLEMS_SHOWN && ` ${whole(troubled.length)} files have a problem.`,
      ),
      troubled.slice(0, MOST_PROBLEMS_SHOWN).map((file) => h("p", { class: "warning" }, describeFile(file))),
    ],
    section(files.length > 1 ? `Each of the ${whole(files.length)} files` : "The file", list(files.map(describeFile))),
    skipped.length > 0 &&
      section(
        "Why each was skipped",
        list(skipped.slice(0, MOST_SKIPS_LISTED).map(skip)),
        skipped.length > MOST_SKIPS_LISTED && hint(`These are the first ${MOST_SKIPS_LISTED}.`),
      ),
  ];
}

function describeDraws({ currency, draws: { hands, hits, loss, repaid, balance } }) {
  const price = loss < 0 ? `gained ${decimal(-loss)}` : `lost ${decimal(loss)}`;
  return paragraph(
    balance < 0 ? badge("The draws did not pay their debts", "bad") : badge("The draws paid their debts", "good"),
    ` ${counted(hands, "draw")} hit ${counted(hits, "time")}. The calls ${price} on price, and later betting brought ${decimal(repaid)}: a balance of ${decimal(balance)} ${currency}.`,
  );
}

/** One tournament's chips are not another's, so tournaments are shown in big blinds. */
function inBigBlinds({ draws, ...total }) {
  const { loss_bb: loss, repaid_bb: repaid, balance_bb: balance } = draws;
  return {
    ...total,
    name: "tournaments",
    currency: "big blinds",
    net: total.net_bb,
    ev_net: total.ev_net_bb,
    rake_paid: null,
    draws: { ...draws, loss, repaid, balance },
  };
}

/** Chips of different kinds are never added up. */
const apart = (total) =>
  total.by_kind
    ? Object.entries(total.by_kind).map(([kind, each]) =>
        kind === "tournament" ? inBigBlinds(each) : { ...each, currency: `${words(kind).toLowerCase()} chips` },
      )
    : [total];

export function renderResults({ summary, hands }) {
  const totals = (each) => [
    figures([
      [`Hands played, ${each.name ?? each.currency}`, whole(each.hands)],
      [each.name ? "Won, in big blinds" : "Won", decimal(each.net)],
      ["All-in EV", decimal(each.ev_net)],
      ["Big blinds per 100", decimal(each.bb_per_100, 1)],
      ...(each.rake_paid === null ? [] : [["Rake paid", decimal(each.rake_paid)]]),
    ]),
    each.heroes.length > 1 &&
      hint(`This adds up ${counted(each.heroes.length, "name")}: ${each.heroes.slice(0, 8).join(", ")}.`),
    each.draws.hands > 0 && describeDraws(each),
  ];
  const own = hands.filter(({ player }) => player !== null);
  return [
    own.length < hands.length &&
      paragraph(`These are for the ${whole(own.length)} of ${counted(hands.length, "hand")} that this player was in.`),
    summary.flatMap(apart).map(totals),
    [...Map.groupBy(own, ({ kind }) => kind)].map(([kind, ofKind]) => winningsChart(ofKind, words(kind))),
  ];
}
