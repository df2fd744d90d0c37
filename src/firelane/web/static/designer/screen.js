// The Write screen: the list of the user's games, or the one that is open, with its faults and its odds.
import { engine, useAnswer } from "../engine.js";
import { games, ownGame } from "../games.js";
import { ownBooks } from "../kept-games.js";
import { Fault, Icon, IconButton, Notice } from "../parts/basics.js";
import { Document } from "../parts/document.js";
import { removesMost, replaceDraft, UndoDraft } from "../parts/drafts.js";
import { Failure } from "../parts/retry.js";
import { Steps } from "../parts/steps.js";
import { houseOf, remember, settings } from "../settings.js";
import { classes, html, named, useEffect, useRef, useState } from "../ui.js";
import { Editor, goToLine } from "./editor.js";
import { Help } from "./help.js";
import { Library } from "./library.js";
import { faultsOfTheDice, Odds, useOdds, Verdict } from "./odds.js";
import { edit, open, reading, readSoon, typedText } from "./reading.js";
import { forgetLink, SendSheet, useLinkedGame } from "./sending.js";
import { titleOf } from "./titles.js";

/**
 * @import { OwnGame } from "../kept-games.js"
 * @import { Reading, Remark } from "./reading.js"
 */

/** @type {[name: string, icon: string][]} A wide screen always shows the text, and so has no Text step. */
const STEPS = [
  ["Text", "write"],
  ["Odds", "plot"],
  ["As read", "orders"],
  ["Help", "rules"],
];
const WIDE = matchMedia("(min-width: 860px)");
/** @type {Map<string, string>} The text that each game's odds are compared with: as it was first opened on this visit. */
const earlierTexts = new Map();

export function WriteScreen() {
  games.use();
  const game = ownGame(settings.use().ruleset);
  const isReady = engine.use().state === "ready";
  const [listing, setListing] = useState(false);
  /** @param {boolean} list */
  function show(list) {
    setListing(list);
    scrollTo(0, 0);
  }
  function opened() {
    forgetLink();
    show(false);
  }
  const link = useLinkedGame(opened);
  let body = html`<${Library} onOpen=${opened} />`;
  if (link.busy) body = html`<p class="quiet" aria-busy="true">Opening the game in this link…</p>`;
  else if (game && !listing && !link.fault) body = html`<${Game} key=${game.id} game=${game} onBack=${() => show(true)} />`;
  return html`
    <h2 class="unseen">Write a game</h2>
    ${!isReady && html`<${Notice}>Faults and odds will show once Python has started. What you type is kept.<//>`}
    <${Fault} error=${link.fault} />
    ${body}
  `;
}

function useIsWide() {
  const [isWide, setIsWide] = useState(WIDE.matches);
  useEffect(() => {
    const follow = () => setIsWide(WIDE.matches);
    WIDE.addEventListener("change", follow);
    return () => WIDE.removeEventListener("change", follow);
  }, []);
  return isWide;
}

/** @param {{ game: OwnGame, onBack: () => void }} props */
function Game({ game, onBack }) {
  const { id } = game;
  const text = typedText(game);
  const { last } = reading.use();
  const read = last.id === id ? last : {};
  useEffect(() => readSoon(id), [text]);
  useEffect(() => open(id), []);

  const [, setComparedFrom] = useState("");
  if (game.text && !earlierTexts.has(id)) earlierTexts.set(id, game.text);
  const earlier = earlierTexts.get(id) === game.text ? undefined : earlierTexts.get(id);
  function compareFromHere() {
    earlierTexts.set(id, game.text ?? "");
    setComparedFrom(game.text ?? "");
  }
  const described = named(ownBooks(), id);
  const book = described && { ...described, text: game.text };
  const odds = useOdds(book, earlier);

  const isWide = useIsWide();
  const [picked, setStep] = useState("Text");
  const step = isWide && picked === "Text" ? "Odds" : picked;
  const [sending, setSending] = useState(false);
  const box = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const draft = {
    name: id,
    holds: "text",
    get: () => ({ text: typedText(ownGame(id)) }),
    set: (/** @type {{ text: string }} */ to) => edit(id, to.text),
  };
  const change = (/** @type {string} */ to) => (removesMost(text, to) ? replaceDraft(draft, { text: to }) : edit(id, to));
  const isFaulty = Boolean(read.faults?.length);
  const faults = read.faults && [...read.faults, ...(game.text === text ? faultsOfTheDice(odds) : [])];

  let side = html`<${Help} />`;
  if (step !== "Help" && !book) side = html`<p class="card quiet">This will show once the game has no faults.</p>`;
  else if (step === "As read") side = html`<${AsRead} id=${id} />`;
  else if (step === "Odds") side = html`<${Odds} book=${book} earlier=${earlier} odds=${odds} onCompareFromHere=${compareFromHere} />`;
  return html`
    <div class="game-head">
      <${IconButton} class="square bare" icon="left" label="All games" onClick=${onBack} />
      <h2>${titleOf(game)}</h2>
      <button onClick=${() => setSending(true)}>Save or send</button>
      ${book && html`<${Uses} whyNoUnits=${read.why_no_units} />`}
    </div>
    <div class="columns writing">
      <section class="game-editor" aria-label="Text" hidden=${!isWide && step !== "Text"}>
        <${Editor} box=${box} text=${text} faults=${faults ?? []} findings=${read.findings ?? []} onChange=${change} />
        <div id="game-remarks" aria-live="polite" aria-busy=${read.text !== text}>
          ${!isWide && book && !faults?.length && html`<${Verdict} odds=${odds} />`}
          <${Remarks} read=${{ ...read, faults }} onGo=${(/** @type {number} */ line) => box.current && goToLine(box.current, line)} />
        </div>
        <${UndoDraft} editor=${draft} />
      </section>
      <div class="side">
        <${Steps} steps=${STEPS.slice(isWide ? 1 : 0)} open=${step} onOpen=${setStep} />
        ${step !== "Text" && step !== "Help" && book && isFaulty && html`<p class="last-sound">From the last version that had no faults</p>`}
        ${step === "Odds" && houseOf(id).house && html`<p class="quiet">These odds leave out your house rules for this game.</p>`}
        ${step !== "Text" && side}
      </div>
    </div>
    ${sending && html`<${SendSheet} game=${game} onClose=${() => setSending(false)} />`}
  `;
}

/** @param {{ read: Reading, onGo: (line: number) => void }} props */
function Remarks({ read: { id, error, faults, findings = [] }, onGo }) {
  if (id && error) return html`<${Failure} answer=${{ error, retry: () => open(id) }} />`;
  if (!faults) return html`<p class="quiet">Reading the game…</p>`;
  /** @type {(kind: string) => (remark: Remark) => unknown} */
  const row = (kind) => (remark) => html`
    <button class=${classes("remark", kind)} onClick=${() => onGo(remark.line)}>
      <b>Line ${remark.line}</b>
      <span>${remark.message.replace(new RegExp(`^Line ${remark.line} `), "This ")}</span>
    </button>
  `;
  if (faults.length) return [faults.length > 1 && html`<p class="quiet">${faults.length} faults</p>`, faults.map(row("faulty"))];
  return html`<p class="quiet">No faults.${findings.length > 0 && " These are worth a look."}</p>${findings.map(row("doubtful"))}`;
}

/** @param {{ whyNoUnits?: string | null }} props The open game is the selected rule set, so each screen opens on it. */
function Uses({ whyNoUnits }) {
  const [explained, setExplained] = useState(false);
  /** @param {Event} event */
  function needsUnits(event) {
    if (whyNoUnits) event.preventDefault();
    setExplained(!explained);
  }
  return html`
    <nav class="game-uses" aria-label="Use this game">
      <a href="#shot"><${Icon} name="shot" />Shot</a>
      <a href="#tables"><${Icon} name="tables" />Tables</a>
      <a href="#rules" onClick=${() => remember({ tab: "Paper" })}><${Icon} name="print" />Paper</a>
      <a href="#prepare" onClick=${needsUnits}><${Icon} name="prepare" />Scenario</a>
      <a href="#battle" onClick=${needsUnits}><${Icon} name="battle" />Battle</a>
    </nav>
    ${explained && whyNoUnits && html`<${Notice}>${whyNoUnits}<//>`}
  `;
}

/** @param {{ id: string }} props */
function AsRead({ id }) {
  const shown = useAnswer({ action: "game", text: ownGame(id)?.text, as: "document" });
  return html`
    <section class="card stack" aria-label="As read" aria-busy=${shown.stale}>
      <p class="quiet">This is how Firelane understood the text. Check it against what you meant.</p>
      <${Failure} answer=${shown} />
      ${shown.document && html`<${Document} sections=${shown.document} />`}
    </section>
  `;
}
