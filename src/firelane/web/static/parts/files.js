// Files in and out of the browser.
import { ask } from "../engine.js";
import { html, useRef } from "../ui.js";

export function download(name, content, type = "text/plain") {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// One byte past what the engine takes is enough for it to refuse by name, however large the file.
export const bounded = (file) => file.slice(0, 5_000_001);

export function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(bounded(file));
  });
}

/** `{text}` or `{error}`. The engine decodes it, as it does for the command line. */
export const textOf = async (file) => ask({ action: "decode", content: await inBase64(file) });

export function FileButton({ onFile, children, ...rest }) {
  const input = useRef();
  function chosen({ target }) {
    const [file] = target.files;
    if (file) onFile(file);
    target.value = "";
  }
  return html`
    <button onClick=${() => input.current.click()} ...${rest}>${children}</button>
    <input ref=${input} type="file" hidden onChange=${chosen} />
  `;
}
