// PDFs.
import { html } from "../ui.js";
import { PrintingNotices, saveFile, usePrinting } from "./printing.js";

export function PrintButton({ request, children }) {
  const printing = usePrinting(request);
  async function print() {
    const done = await printing.start();
    if (done) saveFile(done);
  }
  return html`
    <button disabled=${printing.busy} onClick=${print}>${children}</button>
    <${PrintingNotices} printing=${printing} />
  `;
}
