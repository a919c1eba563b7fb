// Numbers and cards as people type them, and as the page itself prints them.

const GROUPED = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/; // 218,047
const GROUPED_BY_POINTS = /^[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})$/; // 1.250,50
const PLAIN = /^(\d+[.,]?\d*|[.,]\d+)$/;
const CARD = /([2-9tjqka])\s*([shdc])/gi;
const SEPARATORS = /[\s,;[\]()-]/g;

export const RANKS = [..."AKQJT98765432"];
export const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };

/** Returns {value} or {fault}. A comma before three digits groups them; any other is the decimal mark.
 * A share is always in per cent, with or without its sign. */
export function readNumber(text, { isShare, isPositive, mayBePerCent }) {
  let digits = text
    .normalize("NFKC")
    .replace(/[$€£]/g, "")
    .trim()
    .replace(/(?<=\d)[ '](?=\d{3}\b)/g, "");
  if (isShare || mayBePerCent) digits = digits.replace(/\s*%$/, "");
  if (/^[-−]/.test(digits)) return { fault: "Must not be negative." };
  if (GROUPED.test(digits) && !isShare) digits = digits.replaceAll(",", "");
  else if (GROUPED_BY_POINTS.test(digits)) digits = digits.replaceAll(".", "");
  if (!PLAIN.test(digits))
    return { fault: `“${text}” is not a number. Write it as ${isShare ? "35 or 2.5" : "5.50 or 1,250"}.` };
  const value = Number(`${digits.replace(",", ".")}e${isShare ? -2 : 0}`);
  if (isShare && value > 1) return { fault: "Must be from 0 to 100." };
  if (isPositive && !value) return { fault: "Must be above 0." };
  if (value > 1e15 || (value && value < 1e-9))
    return { fault: `Is too ${value > 1 ? "large" : "small"} to work with.` };
  return { value };
}

export const asPercent = (share) => String(Number((100 * share).toPrecision(12)));

const lettered = (text) =>
  Object.entries(SUITS).reduce(
    (plain, [letter, symbol]) => plain.replaceAll(symbol, letter),
    text.normalize("NFKC").replaceAll("\ufe0f", "").replaceAll("10", "T"),
  );

/** The cards of a text that holds nothing else; otherwise null. The service is the final judge. */
export function cardsIn(text = "") {
  if (lettered(text).replace(CARD, "").replace(SEPARATORS, "")) return null;
  return [...lettered(text).matchAll(CARD)].map(([, rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
}

/** The same for ranks without suits, such as AKJ83. */
export function ranksIn(text = "") {
  const ranks = [...lettered(text).replace(SEPARATORS, "").toUpperCase()];
  return ranks.length && ranks.every((rank) => RANKS.includes(rank)) ? ranks : null;
}
