import { classes, html, useId, useLayoutEffect, useRef } from "../ui.js";

const ICONS = {
  home: "M3 11.5 12 3l9 8.5M5.5 10v10.5h5V15h3v5.5h5V10",
  tables: "M3 4h18v16H3zm0 5.5h18M3 15h18M9.5 4v16",
  prepare: "m3 6 6-2 6 2 6-2v14l-6 2-6-2-6 2zm6-2v14m6-12v14",
  rulings: "M12 3v18m-5 0h10M4 7h16M6 7l-3 7a3 3 0 0 0 6 0zm12 0-3 7a3 3 0 0 0 6 0z",
  write: "m4 20 1-5L16.5 3.5l4 4L9 19zM14 6l4 4",
  plot: "M4 3v17h17M7.5 15l4-5 3.5 3 5-7",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  forces: "M3 6h18v12H3zm0 0 18 12M21 6 3 18",
  orders: "M5 3h14v18H5zm4 5h6m-6 4h6m-6 4h3",
  play: "M7 4v16l13-8z",
  left: "m15 5-7 7 7 7",
  shot: "M12 2v5m0 10v5M2 12h5m10 0h5M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm0 6.5v1",
  battle: "M5 22V3m0 1h14l-3 4.5 3 4.5H5",
  rules: "M12 6C10 4.5 7 4 3 4v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2zm0 0v14",
  undo: "M8 4 3 9l5 5M3 9h11a6 6 0 0 1 0 12h-3",
  redo: "m16 4 5 5-5 5m5-5H10a6 6 0 0 0 0 12h3",
  close: "m6 6 12 12M18 6 6 18",
  more: "M4 7h16M4 12h16M4 17h16",
  link: "M10 14a4 4 0 0 0 6 0l4-4a4 4 0 0 0-6-6l-1 1m1 5a4 4 0 0 0-6 0l-4 4a4 4 0 0 0 6 6l1-1",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zm1.5 4.5h.1M12 12h.1m3.4 3.5h.1",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  back: "M9 5h12v14H9l-6-7zm3 4 6 6m0-6-6 6",
};

export const Icon = ({ name }) => html`
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>
`;

export const IconButton = ({ icon, label, ...rest }) => html`
  <button class="square" aria-label=${label} title=${label} ...${rest}><${Icon} name=${icon} /></button>
`;

export const Notice = ({ bad, children }) => html`
  <div class=${classes("notice", bad && "bad")} role=${bad ? "alert" : "status"}>${children}</div>
`;

export const Fault = ({ error }) => error && html`<${Notice} bad>${error}<//>`;

export const Chip = ({ on, children, ...rest }) => html`
  <button class="chip" aria-pressed=${Boolean(on)} ...${rest}>${children}</button>
`;

/** `options` are [value, words] pairs. */
export const Select = ({ options, value, onChange, ...rest }) => html`
  <select onChange=${(event) => onChange(event.target.value)} ...${rest}>
    ${options.map(([one, words]) => html`<option key=${one} value=${one} selected=${one === value}>${words}</option>`)}
  </select>
`;

export function Labelled({ label, ...rest }) {
  const id = useId();
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      <${Select} id=${id} ...${rest} />
    </div>
  `;
}

/** A dialog that rises from the bottom on a phone. `foot` stays in reach while the rest scrolls. */
export function Sheet({ title, onClose, tools, foot, children }) {
  const dialog = useRef();
  const id = useId();
  useLayoutEffect(() => {
    const [shown, opener] = [dialog.current, document.activeElement];
    shown.showModal();
    shown.querySelector(".body").focus();
    return () => {
      shown.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  function cancel(event) {
    if (event.target !== dialog.current) return; // closing a file picker sends this too
    event.preventDefault();
    onClose();
  }
  // A browser closes it regardless on a second Escape, though `onClose` may have only gone back a step.
  const reopen = ({ target }) => target.isConnected && target.showModal();
  return html`
    <dialog ref=${dialog} class="sheet" aria-labelledby=${id} onCancel=${cancel} onClose=${reopen}>
      <header>
        <h2 id=${id}>${title}</h2>
        ${tools}
        <${IconButton} icon="close" label="Close" onClick=${onClose} />
      </header>
      <div class="body stack" tabindex="0">${children}</div>
      ${foot && html`<footer>${foot}</footer>`}
    </dialog>
  `;
}

/** A name, and a few quiet words after it. */
export const Term = ({ name, about }) => html`<p><b>${name}</b> <small>${about}</small></p>`;

/** A box for a file's text. */
export function TextBox({ label, help, onChange, ...rest }) {
  const id = useId();
  return html`
    <div class="field">
      <div class="label">
        <label for=${id}>${label}</label>
        <small>${help}</small>
      </div>
      <textarea
        id=${id}
        spellcheck=${false}
        autocapitalize="off"
        onInput=${({ target }) => onChange(target.value)}
        ...${rest}
      />
    </div>
  `;
}
