// The Balance step: who is likely to win.
import { useAnswer } from "../engine.js";
import { Document } from "../parts/document.js";
import { Failure } from "../parts/retry.js";
import { inForce } from "../settings.js";
import { html, useState } from "../ui.js";
import { WhenSound } from "./faults.js";
import { wholeScenario } from "./questions.js";

/** @import { Editor } from "./types.js" */

const GAMES = 20;

/** @param {{ editor: Editor }} props */
export const BalanceStep = ({ editor }) => html`
  <${WhenSound} editor=${editor} to="balance it"><${Balance} editor=${editor} /><//>
`;

/** @param {{ editor: Editor }} props */
function Balance({ editor }) {
  const [asked, setAsked] = useState(false);
  const games = editor.check.field ? GAMES : undefined;
  const request = { action: "balance", as: "document", scenario: wholeScenario(editor.draft), brief: true, games };
  const answer = useAnswer(asked ? { ...request, ...inForce() } : null, { slow: true });
  return html`
    <section class="card stack" aria-label="Balance" aria-busy=${answer.stale}>
      ${!asked && html`<button class="primary" onClick=${() => setAsked(true)}>Work out who wins</button>`}
      ${answer.stale && html`<button onClick=${() => setAsked(false)}>Stop</button>`}
      <${Failure} answer=${answer} />
      ${!answer.stale && answer.document && html`<${Document} sections=${answer.document} />`}
    </section>
  `;
}
