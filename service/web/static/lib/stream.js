// Read a reply that comes as JSON lines, and put it together as a plain reply would be.

/** Resolves to {reply} or {problem}. `onProgress` takes each `{done, total}`. */
export async function readStream(response, onProgress) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const lists = { hands: [], skipped: [] };
  let rest = "";
  const read = () => reader.read().catch(() => ({ done: true }));
  for (let chunk = await read(); !chunk.done; chunk = await read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const line of lines) {
      const { progress, hand, skipped, result, problem } = JSON.parse(line);
      if (progress) onProgress(progress);
      if (hand) lists.hands.push(slimmed(hand));
      if (skipped) lists.skipped.push(skipped);
      if (result) return { reply: { ...result, ...lists } };
      if (problem) return { problem };
    }
  }
  return { problem: { detail: "The connection broke before the answer was complete." } };
}

/** A month of hands must fit a phone, and only those with a play in doubt are ever opened. */
function slimmed(hand) {
  if (hand.plays?.some(({ grade, cost }) => grade !== "good" && cost > 0)) return hand;
  const players = hand.players.filter(({ name }) => name === hand.player);
  return { ...hand, players, actions: null, calls: null, decisions: [], plays: [] };
}
