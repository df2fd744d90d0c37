// All the paper for a scenario or a roster: the handouts, the pack, the cards and the map.
import { remember, settings } from "../settings.js";
import { html, useState } from "../ui.js";
import { Chip, Labelled } from "./basics.js";
import { PrintButton } from "./paper.js";
import { PrintingNotices, saveFile, usePrinting } from "./printing.js";

const SIZES = [
  ["a4", "A4"],
  ["letter", "Letter"],
];

export function PaperSize() {
  const choose = (/** @type {string} */ paper) => remember({ paper });
  return html`<${Labelled} label="Paper size" options=${SIZES} value=${settings.use().paper} onChange=${choose} />`;
}

/**
 * `source` has the keys with which a request gives the forces: `scenario` or `roster`, and any `ruleset`, `rosters`,
 * `rules`, `rulings` and `balance_report`.
 * @param {{source: Record<string, unknown>, hasMap?: boolean}} props
 */
export const ScenarioPaper = ({ source, hasMap }) => html`
  <div class="stack">
    <${PaperSize} />
    <${Handouts} source=${source} />
    <section class="card stack" aria-label="For the table">
      <h3>For the table</h3>
      <p class="quiet">
        The pack has the reference sheet, range stick and templates, with the map and each side's cards.
        Print it at 100%, not "fit to page".
      </p>
      <div class="row fill">
        <${PrintButton} request=${{ print: "pack", ...source }}>Print a pack<//>
        <${PrintButton} request=${{ print: "cards", ...source }}>Print cards<//>
        ${hasMap && html`<${PrintButton} request=${{ print: "map", ...source }}>Print the map<//>`}
      </div>
    </section>
  </div>
`;

/** @param {{source: Record<string, unknown>}} props */
export function Handouts({ source }) {
  const [balance, setBalance] = useState(true);
  const printing = usePrinting({ print: "handouts", ...source, balance });
  const { done, busy, start } = printing;
  return html`
    <section class="card stack" aria-label="Handouts">
      <h3>Handouts</h3>
      <p class="quiet">
        Each player's PDF has their briefing, their units and what they know of the enemy. The referee's has everything.
        ${source.balance_report ? " It uses the balance that you have already worked out." : " Working out the balance takes a minute or two for a game on a map."}
      </p>
      <div class="chips">
        <${Chip} on=${balance} onClick=${() => setBalance(!balance)}>With the balance<//>
      </div>
      <button class="primary" disabled=${busy} onClick=${() => (done ? saveFile(done) : start())}>
        ${done ? "Save them all as a zip" : "Make the handouts"}
      </button>
      <${PrintingNotices} printing=${printing} />
      <div class="list">
        ${done?.files?.map(
          (file) => html`
            <button class="option" onClick=${() => saveFile(file)}>
              <b>${file.filename}</b>
              <small>${file.pages === 1 ? "1 page" : `${file.pages} pages`}</small>
            </button>
          `,
        )}
      </div>
    </section>
  `;
}
