// What is not tied to one unit: the referee's other actions, the report, and the file.
import { engine, useAnswer } from "../engine.js";
import { classes, html, titled } from "../ui.js";
import { Fault, Select, Sheet, Term } from "../parts/basics.js";
import { Document } from "../parts/document.js";
import { download } from "../parts/files.js";
import { PrintButton } from "../parts/paper.js";
import { leaveSeat } from "../club/seat.js";
import { openShare } from "../club/share.js";
import { draftOf, exportBattle, exportLog, fileName, isReferee, onLog, setDraft, table, take } from "./game.js";
import { blankOffer } from "./inputs.js";
import { battle, putAway } from "./saved.js";

export function MenuSheet({ view, onReport, onClose }) {
  const closing = (act) => () => {
    onClose();
    act();
  };
  const offer = (one) => html`
    <button class=${classes(one.danger && "danger")} onClick=${closing(() => take(one))}>${one.label}</button>
  `;
  const actions = Object.keys(isReferee(view) ? view.forms : {}).map((action) => [action, titled(action)]);
  const other = (action) => closing(() => setDraft(draftOf(blankOffer(view, action))))();
  const rulings = Object.entries(view.rulings).map(([id, option]) => ({ name: id, about: option }));
  // What is downloaded or printed has only what this seat or side may know.
  const { side } = table.get();
  const known = useAnswer(view.seat || side ? onLog("download") : null);
  const log = view.seat || side ? known.log : battle.get().game.log;
  const isPartial = Boolean(side) || !isReferee(view);
  const canShare = isReferee(view) && engine.get().engine === "server";
  const leave = view.seat
    ? html`<button onClick=${closing(leaveSeat)}>Leave this seat</button>`
    : html`
        <button class="danger" onClick=${closing(() => putAway(`${view.name || view.title}, turn ${view.turn}`))}>
          Put this battle away
        </button>
      `;
  return html`
    <${Sheet} title="Battle menu" onClose=${onClose}>
      <div class="list">${view.offers.filter((one) => !one.danger).map(offer)}</div>
      ${
        actions.length > 0 &&
        html`
          <${Select}
            aria-label="Any other action"
            options=${[["", "Any other action…"], ...actions]}
            value=""
            onChange=${other}
          />
        `
      }
      <h3>Report and files</h3>
      <${Fault} error=${known.error} />
      <div class="list" aria-busy=${known.stale}>
        ${canShare && html`<button onClick=${closing(openShare)}>Share</button>`}
        <button onClick=${closing(onReport)}>Report</button>
        <button disabled=${!log} onClick=${() => exportLog(log, view.name)}>
          ${isPartial ? "Download what you can see" : "Download the battle"}
        </button>
        ${side && html`<button onClick=${exportBattle}>Download the battle, with its secrets</button>`}
        ${log && html`<${PrintButton} request=${{ print: "cards", battle: log }}>Print the state of play<//>`}
        ${log && view.map && html`<${PrintButton} request=${{ print: "map", battle: log }}>Print the map<//>`}
      </div>
      ${
        rulings.length > 0 &&
        html`
          <details>
            <summary>Rulings in this battle</summary>
            ${rulings.map((ruling) => html`<${Term} ...${ruling} />`)}
          </details>
        `
      }
      <div class="list set-apart">
        ${view.offers.filter((one) => one.danger).map(offer)}
        ${leave}
      </div>
    <//>
  `;
}

export function ReportSheet({ view, onClose }) {
  const report = useAnswer(onLog("report", { as: "both" }));
  const saving = (suffix, text, type) => () => download(fileName(view.name, suffix), text, type);
  const foot =
    report.document &&
    html`
      <div class="row fill">
        <button onClick=${saving("md", report.markdown, "text/markdown")}>Save as Markdown</button>
        <button onClick=${saving("html", report.html, "text/html")}>Save as HTML</button>
      </div>
    `;
  return html`
    <${Sheet} title="Report" onClose=${onClose} foot=${foot}>
      <${Fault} error=${report.error} />
      ${report.document && html`<${Document} sections=${report.document} />`}
    <//>
  `;
}
