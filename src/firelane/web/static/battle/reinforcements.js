// The Reinforcements form's units. They are picked in the same editor as a scenario's forces.
import { Icon } from "../parts/basics.js";
import { Failure } from "../parts/retry.js";
import { useEditor } from "../prepare/editor.js";
import { Forces } from "../prepare/forces.js";
import { openDraft } from "../prepare/questions.js";
import { html, named, useEffect, useRef, useState } from "../ui.js";
import { battle } from "./saved.js";

/**
 * @import { Draft, Outline, Store } from "../prepare/types.js"
 * @typedef {object} RosterInput
 * @property {string} ruleset
 * @property {{ name: string, units: string[] }[]} sides Those that are in the battle, with their units' names.
 */

/**
 * The value is a scenario of the sides that get new units. A form that was stored half done may hold CSV text instead.
 * @param {{ input: RosterInput, value: Outline | string | null, onChange: (value: Outline | null) => void }} props
 */
export function Reinforcements({ input: { ruleset, sides }, value, onChange }) {
  const [aside, setAside] = useState(/** @type {Partial<Draft>} */ ({}));
  const [earlier, setEarlier] = useState(/** @type {Draft | null} */ (null));
  const given = (typeof value === "object" && value?.side) || [];
  const side = [...sides.map(({ name }) => named(given, name) ?? { name }), ...given.filter(({ name }) => !named(sides, name))];
  const latest = useRef(/** @type {Draft} */ ({}));
  latest.current = { ...aside, text: "", ruleset, log: battle.get().game?.log, outline: { side } };

  /** @param {Partial<Draft>} draft */
  function keep({ outline, pasted, notes }) {
    const joining = outline?.side.filter(({ units }) => units?.length) ?? [];
    setAside({ pasted, notes });
    onChange(joining.length ? { side: joining } : null);
  }
  /** @type {Store} */
  const store = {
    get: () => latest.current,
    set(draft) {
      setEarlier(null);
      keep(draft);
    },
    replace(draft) {
      setEarlier(latest.current);
      keep(draft);
    },
  };
  useEffect(() => {
    if (typeof value !== "string") return;
    openDraft({ text: value }, latest.current).then(({ draft }) => keep(draft?.outline ? draft : { pasted: value }));
  }, []);
  const { editor, waiting } = useEditor(store, { emptySides: true });
  if (!editor) return html`<${Failure} answer=${waiting} /><span aria-busy=${!waiting.error} />`;
  return html`
    <div class="stack">
      <${Forces} editor=${editor} others=${sides.map(({ units }) => units)}>
        ${earlier && html`<button onClick=${() => store.set(earlier)}><${Icon} name="undo" />Put back what was here</button>`}
      <//>
    </div>
  `;
}
