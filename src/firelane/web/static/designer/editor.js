// A game's text, with line numbers, and a mark on each line that the engine has a remark about.
import { classes, html, useLayoutEffect, useMemo, useRef } from "../ui.js";
import { pastedTable, UNNAMED } from "./pasting.js";

/**
 * @import { Remark } from "./reading.js"
 * @typedef {{ current: HTMLTextAreaElement | null }} Box
 */

const INDENT = "    ";

/** @param {string} text Typing it is the only way to change a text box that its Undo can take back. */
const type = (text) => document.execCommand("insertText", false, text);

/** @param {ClipboardEvent & { target: HTMLTextAreaElement }} event */
function pasteCells(event) {
  const { value, selectionStart: start, selectionEnd: end } = event.target;
  const table = pastedTable(event.clipboardData?.getData("text/plain") ?? "", value.slice(0, start), value.slice(end));
  if (!table) return;
  event.preventDefault();
  type(table);
  const name = table.indexOf(UNNAMED);
  if (name >= 0) event.target.setSelectionRange(start + name, start + name + UNNAMED.length);
}

/** @param {KeyboardEvent & { target: HTMLTextAreaElement }} event */
function keepIndent(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  const before = event.target.value.slice(0, event.target.selectionStart);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const indent = line.slice(0, line.length - line.trimStart().length);
  const deeper = /^\s*(if|else|repeat)\b.*:\s*$/.test(line) ? INDENT : "";
  if (!line.trim() || !(indent + deeper)) return;
  event.preventDefault();
  type(`\n${indent}${deeper}`);
}

/** @type {(box: HTMLTextAreaElement, line: number) => void} */
export function goToLine(box, line) {
  const lines = box.value.split("\n").slice(0, line);
  const end = lines.join("\n").length;
  box.setSelectionRange(end, end);
  box.focus();
  box.scrollTo(0, (line - 1) * Number.parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 3);
}

/** @param {{ box: Box, text: string, faults: Remark[], findings: Remark[], onChange: (text: string) => void }} props */
export function Editor({ box, text, faults, findings, onChange }) {
  const margin = useRef(/** @type {HTMLElement | null} */ (null));
  const count = text.split("\n").length;
  const numbers = useMemo(() => Array.from({ length: count }, (_, place) => place + 1).join("\n"), [count]);
  const follow = () => margin.current?.style.setProperty("--scrolled", `${box.current?.scrollTop ?? 0}px`);
  useLayoutEffect(follow);
  /** @type {(remarks: Remark[], kind: string) => unknown[]} */
  const marks = (remarks, kind) =>
    [...new Set(remarks.map(({ line }) => line))]
      .filter((line) => line <= count)
      .map((line) => html`<div class=${classes("marked-line", kind)} style=${{ "--line-number": line }}><b>${line}</b></div>`);
  return html`
    <div class="game-text" style=${{ "--digits": Math.max(2, String(count).length) }}>
      <div class="behind" aria-hidden="true" ref=${margin}>
        <pre>${numbers}</pre>
        ${marks(findings, "doubtful")} ${marks(faults, "faulty")}
      </div>
      <textarea
        ref=${box}
        aria-label="Game file"
        aria-describedby="game-remarks"
        aria-invalid=${faults.length > 0}
        wrap="off"
        spellcheck=${false}
        autocapitalize="off"
        autocorrect=${false}
        autocomplete="off"
        value=${text}
        onInput=${(/** @type {{ target: HTMLTextAreaElement }} */ { target }) => onChange(target.value)}
        onScroll=${follow}
        onPaste=${pasteCells}
        onKeyDown=${keepIndent}
      />
    </div>
  `;
}
