import { html, useEffect, useState } from "../ui.js";
import { Icon } from "../parts/basics.js";

/** Over plain HTTP there is no clipboard, so the link is shown to be copied by hand. */
export function CopyLink({ hash }) {
  const [state, setState] = useState("");
  useEffect(() => setState(""), [hash]);
  const address = new URL(hash, location.href).href;
  async function copy() {
    try {
      await navigator.clipboard.writeText(address);
      setState("copied");
    } catch {
      setState("shown");
    }
  }
  return html`
    <button class="bare" onClick=${copy} aria-live="polite">
      <${Icon} name="link" />
      ${state === "copied" ? "Link copied" : "Copy link"}
    </button>
    ${
      state === "shown" &&
      html`<input readonly aria-label="Link" value=${address} onFocus=${({ target }) => target.select()} />`
    }
  `;
}
