// Any of the engine's documents for a forum: a picture to save, or a table to copy as Markdown or BBCode.
import { useAnswer } from "../engine.js";
import { html, useState } from "../ui.js";
import { Chip, Fault, Notice, Sheet } from "./basics.js";
import { download } from "./files.js";
import { Failure } from "./retry.js";

/**
 * @typedef {object} Props
 * @property {object[][]} document The `document` of a response, or some of its sections.
 * @property {string} name What the saved picture is called, without its ending.
 * @property {string} [svg] The picture to save, in place of one of the whole document.
 */

const FORMS = { picture: "Picture", markdown: "Markdown", bbcode: "BBCode" };
// Twice the drawn size stays sharp on a phone. Safari has no canvas of more pixels than this.
const SHARPNESS = 2;
const MOST_PIXELS = 16_000_000;

/** @param {Props & {brief?: boolean}} props A `brief` button is for a screen that has many. */
export function ForForum({ brief, ...props }) {
  const [open, setOpen] = useState(false);
  return html`
    <button class=${brief ? "bare" : ""} onClick=${() => setOpen(true)}>
      ${brief ? "Copy or save" : "Save or copy for a forum"}
    </button>
    ${open && html`<${Choices} ...${props} onClose=${() => setOpen(false)} />`}
  `;
}

/** @param {Props & {onClose: () => void}} props */
function Choices({ document, name, svg, onClose }) {
  // It keeps what was there when it opened, even if a balance is still running behind it.
  const [asked] = useState({ action: "forum", document });
  const answer = useAnswer(asked);
  const [form, setForm] = useState("picture");
  const chip = (/** @type {string[]} */ [one, words]) =>
    html`<${Chip} on=${one === form} onClick=${() => setForm(one)}>${words}<//>`;
  const made = () =>
    form === "picture"
      ? html`<${SavePicture} svg=${svg ?? answer.svg} fault=${answer.no_picture} name=${name} />`
      : html`<${CopyText} key=${form} text=${answer[form]} form=${form} />`;
  return html`
    <${Sheet} title="For a forum" onClose=${onClose}>
      <div class="chips">${Object.entries(FORMS).map(chip)}</div>
      <${Failure} answer=${answer} />
      ${answer.markdown ? made() : answer.stale && html`<p class="quiet">Getting it ready…</p>`}
    <//>
  `;
}

/** @param {{svg: string | null, fault?: string, name: string}} props */
function SavePicture({ svg, fault, name }) {
  if (!svg) return html`<${Fault} error=${fault} />`;
  const address = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return html`
    <div class="row fill">
      <button class="primary" onClick=${async () => download(`${name}.png`, await asPng(address), "image/png")}>
        Save as PNG
      </button>
      <button onClick=${() => download(`${name}.svg`, svg, "image/svg+xml")}>Save as SVG</button>
    </div>
    <img class="preview" src=${address} alt="The picture that will be saved" />
  `;
}

/** @param {string} address */
async function asPng(address) {
  const picture = Object.assign(new Image(), { src: address });
  await picture.decode();
  const scale = Math.min(SHARPNESS, Math.sqrt(MOST_PIXELS / (picture.width * picture.height)));
  const [width, height] = [picture.width, picture.height].map((length) => Math.floor(length * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/**
 * Over plain HTTP there is no clipboard, so the text is also there to be copied by hand.
 * @param {{text: string, form: "markdown" | "bbcode"}} props
 */
function CopyText({ text, form }) {
  const [said, setSaid] = useState("");
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setSaid("Copied. Paste it into your post.");
    } catch {
      setSaid("This browser will not copy for you. Tap the text, and copy it from there.");
    }
  }
  const select = (/** @type {{target: HTMLTextAreaElement}} */ { target }) => target.select();
  return html`
    <button class="primary" onClick=${copy}>Copy as ${FORMS[form]}</button>
    ${said && html`<${Notice}>${said}<//>`}
    <textarea readonly rows="12" wrap="off" aria-label=${FORMS[form]} value=${text} onFocus=${select} />
  `;
}
