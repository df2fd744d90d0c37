// The browser's storage, which can be switched off, full or damaged. Nothing here throws.
import { shared } from "./ui.js";

// Sites under other paths of one host share its storage.
export const HOME = `firelane ${new URL(".", location.href).pathname}`;

/** @type {(storage: "localStorage" | "sessionStorage", key: string) => any} */
export function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(storage: "localStorage" | "sessionStorage", key: string, value: unknown) => boolean} With null, it deletes. */
export function write(storage, key, value) {
  try {
    if (value) window[storage].setItem(key, JSON.stringify(value));
    else window[storage].removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} prefix */
function idsAfter(prefix) {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));
  } catch {
    return [];
  }
}

/**
 * Things of one kind, each stored under its own key, which every tab follows. In `state`, `kept` has them by id, and
 * `unsaved` has the ids of those that could not be stored.
 * @param {string} kind
 * @param {(stored: any) => unknown} isUsable
 * @param {(changed: string[]) => void} [onOtherTab] It is given the ids that another tab has changed.
 */
export function storedById(kind, isUsable, onOtherTab) {
  const prefix = `${HOME} ${kind} `;
  const entries = () => idsAfter(prefix).map((id) => [id, read("localStorage", prefix + id)]);
  const readAll = () => Object.fromEntries(entries().filter(([, stored]) => isUsable(stored)));
  const state = shared({ kept: readAll(), unsaved: [] });

  /** @type {(id: string, thing: object | null) => void} With null, it is deleted. */
  function keep(id, thing) {
    const { [id]: _, ...others } = state.get().kept;
    const unsaved = state.get().unsaved.filter((/** @type {string} */ other) => other !== id);
    const written = write("localStorage", prefix + id, thing);
    state.set({ kept: thing ? { ...others, [id]: thing } : others, unsaved: written || !thing ? unsaved : [...unsaved, id] });
  }

  /** Takes up what other tabs have stored. What could not be stored exists only here, so it stays. */
  function catchUp() {
    const { kept, unsaved } = state.get();
    const now = { ...readAll(), ...Object.fromEntries(unsaved.map((/** @type {string} */ id) => [id, kept[id]])) };
    const changed = Object.keys({ ...kept, ...now }).filter((id) => JSON.stringify(now[id]) !== JSON.stringify(kept[id]));
    if (!changed.length) return;
    state.set({ kept: now });
    onOtherTab?.(changed);
  }

  addEventListener("storage", ({ key }) => (key ?? prefix).startsWith(prefix) && catchUp());
  addEventListener("pageshow", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  return { state, keep };
}
