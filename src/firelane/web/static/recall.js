// The latest answers, kept so that a repeat visit shows its last screen while Python is still starting.
//
// An answer is recalled only for the very same request to the very same engine, so it cannot be out of date.

const STORE = `firelane answers ${new URL(".", location.href).pathname}`;
const PAUSE_MS = 300;

/** @type {Map<string, number>} */
const timers = new Map();

/** There is no such store over plain HTTP, or where storage is switched off. */
const store = () => globalThis.caches?.open(STORE).catch(() => null);

/**
 * Keeps one answer in each `slot`, once the taps have paused.
 * @param {string} slot
 * @param {string} question
 * @param {object} answer
 */
export function keepAnswer(slot, question, answer) {
  async function write() {
    const kept = new Response(JSON.stringify({ question, answer }));
    await (await store())?.put(slot, kept).catch(() => {});
  }
  clearTimeout(timers.get(slot));
  timers.set(slot, setTimeout(write, PAUSE_MS));
}

/**
 * @param {string} slot
 * @param {string} question
 * @returns {Promise<object | undefined>}
 */
export async function recallAnswer(slot, question) {
  const kept = await (await (await store())?.match(slot))?.json().catch(() => null);
  return kept?.question === question ? kept.answer : undefined;
}
