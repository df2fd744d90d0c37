// One roll of a shot, from a seed or from real dice.
import { ask, newSeed, useAnswer } from "../engine.js";
import { remember } from "../settings.js";
import { html } from "../ui.js";
import { Fault, Sheet } from "../parts/basics.js";
import { Keypad, rollTheRest, Trace } from "../parts/dice.js";
import { linkTo } from "./link.js";
import { CopyLink } from "./share.js";

/** The seed is fixed now, so that a die rolled for you keeps its face from one prompt to the next. */
export const startRoll = (shot, real) => remember({ rolling: { shot, seed: newSeed(), entered: real ? [] : null } });

export function RollSheet({ rolling }) {
  const { shot, seed, entered } = rolling;
  const request = { action: "roll", ...shot, seed, dice: entered?.map((die) => die.face) };
  const answer = useAnswer(request);
  const close = () => remember({ rolling: null });
  const onEntered = (dice) => remember({ rolling: { ...rolling, entered: dice } });
  const onRollRest = async () => onEntered(await rollTheRest((dice) => ask({ ...request, dice }), entered));
  const rulings = Object.entries(answer.rulings ?? {}).map(([id, option]) => `Ruling ${id}=${option}. `);
  const foot =
    answer.trace &&
    html`
      <div class="row fill">
        <button onClick=${() => startRoll(shot, Boolean(entered))}>Roll again</button>
        <button class="primary" onClick=${close}>Done</button>
      </div>
    `;
  return html`
    <${Sheet} title=${entered ? "Real dice" : "Roll"} onClose=${close} foot=${foot}>
      <${Fault} error=${answer.error} />
      <p class="result" aria-live="polite" key="result">${answer.answer}</p>
      ${
        answer.trace
          ? html`
              <${Trace} key=${answer.asked.seed} steps=${answer.trace} />
              <p class="quiet">${rulings}${answer.seed != null && `Seed ${answer.seed}.`}</p>
              <div class="row"><${CopyLink} hash=${linkTo(request)} /></div>
            `
          : answer.asked?.dice && entered && html`<${Keypad} ...${{ answer, entered, onEntered, onRollRest }} />`
      }
    <//>
  `;
}
