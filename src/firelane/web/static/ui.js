// Preact with htm's templates, and the few helpers that every screen uses. Text is only ever set as text.
import { h } from "./vendor/preact.js";
import { useLayoutEffect, useReducer } from "./vendor/hooks.js";
import htm from "./vendor/htm.js";

export { render } from "./vendor/preact.js";
export { useEffect, useErrorBoundary, useId, useLayoutEffect, useMemo, useRef, useState } from "./vendor/hooks.js";
export const html = htm.bind(h);

/** A value that outlives any screen. `use()` redraws the calling component when it changes. */
export function shared(value) {
  const watchers = new Set();
  return {
    get: () => value,
    set(changes) {
      value = { ...value, ...changes };
      for (const watcher of watchers) watcher(value);
    },
    watch: (watcher) => watchers.add(watcher),
    use() {
      const [, redraw] = useReducer((count) => count + 1, 0);
      useLayoutEffect(() => {
        watchers.add(redraw);
        return () => watchers.delete(redraw);
      }, []);
      return value;
    },
  };
}

export const spoken = (name) => String(name).replace(/([a-z])[-_](?=[a-z])/gi, "$1 ");
export const choiceLabel = (input, choice) => new Map(Object.entries(input?.labels ?? {})).get(choice) ?? spoken(choice);
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const titled = (name) => sentence(spoken(name));
export const named = (list, name) => list.find((one) => one.name === name);
export const isBlank = (value) => value == null || value === "" || value.length === 0;
export const classes = (...names) => names.filter(Boolean).join(" ");
export const toggled = (list, item) => (list.includes(item) ? list.filter((one) => one !== item) : [...list, item]);
