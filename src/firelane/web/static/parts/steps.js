// The steps of a longer job. On a phone they are the bar under the thumb, and on a laptop a row of tabs.
import { html } from "../ui.js";
import { Icon } from "./basics.js";

/** @param {{steps: [name: string, icon: string][], open: string, onOpen: (name: string) => void}} props */
export function Steps({ steps, open, onOpen }) {
  /** @param {string} name */
  function go(name) {
    onOpen(name);
    scrollTo(0, 0);
  }
  return html`
    <nav class="job-steps" aria-label="Steps">
      ${steps.map(
        ([name, icon]) => html`
          <button aria-pressed=${name === open} onClick=${() => go(name)}><${Icon} name=${icon} />${name}</button>
        `,
      )}
    </nav>
  `;
}
