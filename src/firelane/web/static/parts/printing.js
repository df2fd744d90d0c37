// Asking the engine for paper, and saving what it makes.
import { ask } from "../engine.js";
import { withGameText } from "../kept-games.js";
import { askAtLength } from "../longwork.js";
import { settings } from "../settings.js";
import { html, useLayoutEffect, useRef, useState } from "../ui.js";
import { Fault, Notice } from "./basics.js";
import { download } from "./files.js";

/**
 * @typedef {object} PaperFile
 * @property {string} filename
 * @property {string} pdf The file's bytes in base64, even if it is a zip.
 * @property {number} [pages]
 *
 * @typedef {PaperFile & {warnings: string[], files?: PaperFile[]}} Printed Handouts are a zip of their `files`.
 *
 * @typedef {object} Printing
 * @property {() => Promise<Printed | undefined>} start
 * @property {() => void} stop
 * @property {boolean} [busy]
 * @property {number} [share] How much of a long job is done, from 0 to 1.
 * @property {string} [error]
 * @property {Printed} [done]
 */

// These may have a balance, which can take minutes and must not hold up the rest of the page.
const LONG = ["handouts", "pack"];

/**
 * Makes the paper when it is asked to. What it made for an earlier request is never shown for this one.
 * @param {Record<string, unknown>} request
 * @returns {Printing}
 */
export function usePrinting(request) {
  const whole = { action: "print", ...request, paper: settings.use().paper };
  const key = JSON.stringify(whole);
  const [state, setState] = useState(/** @type {Partial<Printing> & {key?: string}} */ ({}));
  const running = useRef(/** @type {AbortController | null} */ (null));
  function stop() {
    running.current?.abort();
    setState({});
  }
  useLayoutEffect(() => stop, [key]);
  async function start() {
    running.current = new AbortController();
    const { signal } = running.current;
    setState({ key, busy: true });
    const tell = (/** @type {{done: number, total: number}} */ { done, total }) =>
      signal.aborted || setState({ key, busy: true, share: done / total });
    const response = await (LONG.includes(String(request.print))
      ? askAtLength(withGameText(whole), tell, signal)
      : ask(whole, /** @type {object} */ ({ signal })));
    if (signal.aborted) return undefined;
    const done = response.pdf ? response : undefined;
    setState({ key, done, error: response.error });
    return done;
  }
  return { ...(state.key === key && state), start, stop };
}

/** @param {PaperFile} file */
export function saveFile({ filename, pdf }) {
  const bytes = Uint8Array.from(atob(pdf), (byte) => byte.charCodeAt(0));
  download(filename, bytes, filename.endsWith(".zip") ? "application/zip" : "application/pdf");
}

/** @param {{printing: Printing}} props */
export const PrintingNotices = ({ printing: { busy, share, stop, error, done } }) => html`
  ${busy && html`<${Notice}>Making the pages… <progress aria-label="Done so far" value=${share || undefined} /> <button onClick=${stop}>Stop</button><//>`}
  <${Fault} error=${error} />
  ${done?.warnings.map((warning) => html`<${Notice}>${warning}<//>`)}
`;
