// The names of the seats at a table.

const LATE = ["LJ", "HJ", "CO", "BTN", "SB", "BB"];

/** From the first to act before the flop. */
export function positionsOf(seats) {
  const early = Array.from(
    { length: Math.max(0, seats - LATE.length) },
    (_, index) => `UTG${index ? `+${index}` : ""}`,
  );
  return [...early, ...LATE].slice(-seats);
}
