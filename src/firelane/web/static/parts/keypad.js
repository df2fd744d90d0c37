// The keypad for real dice. It keeps only a list of taps, which the engine reads: see battle/keypad.py.
import { useAnswer } from "../engine.js";
import { classes, html, sentence, shared, useLayoutEffect, useRef, useState } from "../ui.js";
import { Fault, Icon } from "./basics.js";
import { Handful, kindOf, Trace } from "./dice.js";
import "./doubletap.js";
import { Failure } from "./retry.js";
import { Tally } from "./tally.js";

/**
 * @typedef {{ key?: string, face?: string | number, result?: string, rest?: boolean, change?: number, hits?: number,
 *   more?: boolean }} Tap `more` marks a tap that came with the next one, and goes back with it.
 * @typedef {{ entered: Tap[], results?: boolean }} Entry `results` is whether results are shown in place of keys.
 * @typedef {{ label: string, sides: number | null, face: unknown, place: number | null, digits: number }} Die
 * @typedef {{ kind: string, dice?: Die[], text?: string }} Step
 * @typedef {{ title: string, steps: Step[], outcome?: string, place?: number | null }} Part
 * @typedef {object} Prompt
 * @property {string} title
 * @property {Die[]} dice
 * @property {Record<string, string>} asks What the dice with each label need.
 * @property {string[]} chits
 * @property {string} hit The faces that hit, if the number of hits will do.
 * @property {boolean} can_tally Whether the handful is large enough to give as a count of each face.
 * @property {string} typed
 * @property {Step[]} working
 * @property {boolean} takes_result
 * @property {string[]} results
 * @typedef {{ accepted: number, refusal: string, story?: Part[], prompt?: Prompt }} Shown
 * @typedef {ReturnType<typeof useKeypad>} Pad
 */

const ROLL_FOR_ME = "?";

/**
 * Sends the taps with `request`, and gives what `Story` and `Keys` need. Taps never wait for the engine.
 * @param {object} request
 * @param {Entry} entry
 * @param {(changes: Partial<Entry>) => void} onChange
 */
export function useKeypad(request, { entered, results }, onChange) {
  /** @type {any} */
  const answer = useAnswer({ ...request, taps: entered, results });
  const [refusal, setRefusal] = useState("");
  // The last keypad that came stays up while a request is dropped.
  const latest = useRef(/** @type {{ shown?: Shown, taps: Tap[] }} */ ({ taps: [] }));
  if (answer.keypad) latest.current = { shown: answer.keypad, taps: answer.asked.taps };
  const { shown, taps } = latest.current;
  const caughtUp = !answer.stale && answer.keypad;

  useLayoutEffect(() => {
    if (!caughtUp || answer.append || answer.recorded || answer.keypad.accepted >= entered.length) return;
    setRefusal(answer.keypad.refusal);
    onChange({ entered: entered.slice(0, answer.keypad.accepted) });
  }, [caughtUp]);

  /** @param {Partial<Entry>} changes */
  function update(changes) {
    setRefusal("");
    onChange(changes);
  }
  const follows = JSON.stringify(entered.slice(0, taps.length)) === JSON.stringify(taps);
  return {
    answer,
    refusal,
    story: shown?.story ?? [],
    prompt: shown?.prompt,
    unanswered: follows ? entered.slice(taps.length) : [],
    results: Boolean(results),
    isEmpty: !entered.length,
    /** @param {Tap[]} taps */
    enter: (...taps) => update({ entered: [...entered, ...taps] }),
    back() {
      let end = entered.length - 1;
      while (entered[end - 1]?.more) end--;
      update({ entered: entered.slice(0, end) });
    },
    /** @param {boolean} results */
    showResults: (results) => update({ results }),
    /** @type {(place: number, results?: boolean) => void} Picking another face gives back the one picked before. */
    change(place, results = false) {
      const others = entered.at(-1)?.change === undefined ? entered : entered.slice(0, -1);
      update({ entered: [...others, { change: place }], results });
    },
  };
}

/**
 * The rolls so far, with what each did. Any face or result in it can be tapped to change it.
 * @param {{ pad: Pad }} props
 */
export function Story({ pad }) {
  const { story, prompt } = pad;
  const end = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (prompt) end.current?.scrollIntoView({ block: "nearest" });
  }, [story]);
  /** @param {Part} part */
  const outcome = ({ outcome, place }) =>
    place == null
      ? html`<p class="outcome">${outcome}</p>`
      : html`<button aria-label="Change: ${outcome}" onClick=${() => pad.change(place, true)}>${outcome}</button>`;
  const parts = prompt && !story.at(-1)?.steps.length ? story.slice(0, -1) : story;
  const changeable = parts.some((part) => part.steps.length || part.place != null);
  return html`
    ${
      prompt &&
      html`
        <details>
          <summary>How this is worked out</summary>
          <${Trace} steps=${prompt.working} />
        </details>
      `
    }
    <div class="story" role="log" aria-label="Rolls so far">
      ${parts.map(
        (part) => html`
          <div>
            ${part.title && html`<p class="quiet">${part.title}</p>`}
            <${Trace} steps=${part.steps} onChange=${pad.change} />
            ${part.title && part.outcome && outcome(part)}
          </div>
        `,
      )}
      <small ref=${end}>${changeable && "Tap a die or a result to change it."}</small>
    </div>
  `;
}

/**
 * The handful, with the taps that the engine has not yet answered filled in.
 * @param {Prompt} prompt
 * @param {Tap[]} unanswered
 */
function withTaps(prompt, unanswered) {
  const dice = prompt.dice.map((die) => ({ ...die }));
  let [typed, ahead] = [prompt.typed, /** @type {unknown[]} */ ([])];
  for (const { key, face, result, hits } of unanswered) {
    const die = dice.find((one) => one.face == null);
    if (!die || (key ?? face) === undefined) ahead = [...ahead, key ?? face ?? result ?? hits ?? "…"];
    else if (key !== undefined && typed.length + 1 < die.digits) typed += key;
    else [die.face, typed] = [face ?? typed + key, ""];
  }
  return { dice, typed, ahead, next: dice.find((die) => die.face == null) };
}

// Someone who counts one large handful will want to count the next.
const preference = shared({ tallying: false });

/**
 * Says who rolls what, and takes the faces or just the result. `singly` offers to roll one die and stop.
 * @param {{ pad: Pad, singly?: boolean }} props
 */
export function Keys({ pad, singly = true }) {
  const { answer, prompt } = pad;
  const { tallying } = preference.use();
  const faults = html`<${Failure} answer=${answer} /><${Fault} error=${pad.refusal} />`;
  const back = html`
    <button disabled=${pad.isEmpty} onClick=${pad.back}>
      <${Icon} name="back" />
      Back
    </button>
  `;
  if (!prompt) return html`<div class="keypad" aria-busy=${answer.stale}>${faults}${answer.error && back}</div>`;
  const { dice, typed, ahead, next } = withTaps(prompt, pad.unanswered);
  const takesResult = prompt.takes_result && !typed && dice.every((die) => die.face == null);
  const byResult = takesResult && pad.results;
  const untouched = !typed && !ahead.length && dice.every((die) => die.face == null);
  // Once someone counts their dice, the small handfuls that follow can be counted too.
  const canTally = untouched && !byResult && (prompt.can_tally || (prompt.hit && (tallying || dice.length > 5)));
  const byTally = canTally && tallying;
  const asked = next && instruction(next, prompt.asks[next.label], !prompt.title, canTally ? dice.length : 1);
  const wanted = byResult ? "give the result." : (asked ?? "…");
  return html`
    <div class="keypad" aria-busy=${answer.stale}>
      ${faults}
      <p class="prompt" aria-live="polite">${prompt.title && `${prompt.title}: `}<b>${wanted}</b></p>
      ${ahead.length > 0 && html`<p class="ahead quiet">Entered: ${ahead.join(", ")}</p>`}
      <div class="hand">
        ${!byResult && !byTally && html`<${InHand} pad=${pad} dice=${dice} next=${next} />`}
        ${
          canTally &&
          html`
            <button class="bare" onClick=${() => preference.set({ tallying: !byTally })}>
              ${byTally ? "Give each die" : "Say how many"}
            </button>
          `
        }
        ${
          takesResult &&
          html`
            <button class="bare" onClick=${() => pad.showResults(!byResult)}>
              ${byResult ? "Give the dice" : "Give just the result"}
            </button>
          `
        }
      </div>
      ${
        byResult
          ? html`<${Results} pad=${pad} results=${prompt.results} />`
          : byTally
            ? html`<${Tally} key=${dice[0].place} prompt=${prompt} onEnter=${pad.enter} />`
            : html`<${Faces} pad=${pad} die=${next ?? dice.at(-1)} chits=${prompt.chits} typed=${typed} />`
      }
      <div class="row fill">
        ${back}
        ${!byResult && !byTally && singly && html`<button onClick=${() => pad.enter({ face: ROLL_FOR_ME })}>Roll this</button>`}
        <button onClick=${() => pad.enter({ rest: true })}>Roll the rest</button>
      </div>
    </div>
  `;
}

/** @type {(die: Die, need: string | undefined, opens: boolean, count: number) => string} */
function instruction(die, need, opens, count) {
  const [dice, chits] = count > 1 ? [count + kindOf(die), `${count} chits`] : [`a ${kindOf(die)}`, "a chit"];
  const action = die.sides ? `roll ${dice} (${die.label})` : `draw ${chits}`;
  const words = `${action}.${need ? ` ${sentence(need)}.` : ""}`;
  return opens ? sentence(words) : words;
}

/** @param {{ pad: Pad, dice: Die[], next?: Die }} props */
function InHand({ pad, dice, next }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => box.current?.querySelector(".next")?.scrollIntoView({ block: "nearest" }));
  /** @param {Die} die */
  const stateOf = (die) => (die === next ? "next" : die.face == null ? "wanted" : "");
  return html`<div ref=${box}><${Handful} dice=${dice} stateOf=${stateOf} onChange=${pad.change} /></div>`;
}

/** @param {{ pad: Pad, results: string[] }} props */
function Results({ pad, results }) {
  const none = !pad.answer.stale && !pad.answer.error && !results.length;
  return html`
    <div class="list results">
      ${none && html`<p>This roll has too many results to list. Give its dice.</p>`}
      ${results.map((result) => html`<button onClick=${() => pad.enter({ result })}>${result}</button>`)}
    </div>
  `;
}

/** @param {{ pad: Pad, die: Die, chits: string[], typed: string }} props */
function Faces({ pad, die, chits, typed }) {
  const byDigits = die.digits > 1;
  const faces = Array.from({ length: byDigits || chits.length ? 0 : (die.sides ?? 0) }, (_, index) => String(index + 1));
  const keys = byDigits ? [..."1234567890"] : chits.length ? chits : faces;
  return html`
    <div class=${classes("keys", byDigits && "five")}>
      ${
        byDigits &&
        html`
          <button class="digits" aria-label="Change the digit ${typed}" disabled=${!typed} onClick=${pad.back}>
            ${typed.padEnd(die.digits, "_")}
          </button>
        `
      }
      ${keys.map((key) => html`<button key=${key} onClick=${() => pad.enter({ key })}>${key}</button>`)}
    </div>
  `;
}
