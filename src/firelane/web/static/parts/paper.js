// PDFs. Only the server can make them: their library does not run in a browser.
import { ask, engine } from "../engine.js";
import { settings } from "../settings.js";
import { html, useState } from "../ui.js";
import { Fault, Notice } from "./basics.js";
import { download } from "./files.js";

export const canPrint = () => engine.get().engine === "server";

export function PrintButton({ request, children }) {
  const [state, setState] = useState({});
  if (!canPrint()) return null;
  async function print() {
    setState({ busy: true });
    const { pdf, filename, ...said } = await ask({ ...request, paper: settings.get().paper }, { route: "print" });
    if (pdf)
      download(
        filename,
        Uint8Array.from(atob(pdf), (byte) => byte.charCodeAt(0)),
        "application/pdf",
      );
    setState(said);
  }
  return html`
    <button disabled=${state.busy} onClick=${print}>${children}</button>
    <${Fault} error=${state.error} />
    ${state.warnings?.map((warning) => html`<${Notice}>${warning}<//>`)}
  `;
}
