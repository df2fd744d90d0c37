// The games that this browser keeps, and the ways to start another.
import { ask, useAnswer } from "../engine.js";
import { addGame, ownGames, removeGame } from "../games.js";
import { storeGame } from "../kept-games.js";
import { NotLastingNote } from "../lasting.js";
import { Fault, Icon, Notice } from "../parts/basics.js";
import { FileButton, textOf } from "../parts/files.js";
import { Failure } from "../parts/retry.js";
import { remember } from "../settings.js";
import { html, useState } from "../ui.js";
import { copyOf, saveGame, titleOf } from "./titles.js";

/** @import { OwnGame } from "../kept-games.js" */

const BLANK = `# My game

## Attack

\`\`\`rule
ask needed from 2 to 6, usually 4

hit = roll d6 >= needed

result hit
\`\`\`
`;

/** @param {{ onOpen: () => void }} props It is called once a game has been selected. */
export function Library({ onOpen }) {
  const [{ busy, fault }, setState] = useState(/** @type {{ busy?: boolean, fault?: string }} */ ({}));
  const [deleted, setDeleted] = useState(/** @type {{ game: OwnGame, title: string }[]} */ ([]));
  const shipped = useAnswer({ action: "game" });
  const kept = ownGames().reverse();

  /** @param {{ text?: string, error?: string } | Promise<{ text?: string, error?: string }>} source */
  async function start(source) {
    setState({ busy: true });
    const { text = "", error: unread } = await source;
    const error = unread ?? (await addGame(text)).error;
    setState({ fault: error });
    if (!error) onOpen();
  }
  /** @param {OwnGame} game */
  function open(game) {
    remember({ ruleset: game.id });
    onOpen();
  }
  /** @param {OwnGame} game */
  function discard(game) {
    setDeleted([...deleted, { game, title: titleOf(game) }]);
    removeGame(game.id);
  }
  /** @param {OwnGame} game */
  function restore(game) {
    storeGame(game.id, game);
    setDeleted(deleted.filter((one) => one.game !== game));
  }
  const row = (/** @type {OwnGame} */ game) => html`
    <div class="kept" role="group" aria-label=${titleOf(game)} key=${game.id}>
      <button class="option" onClick=${() => open(game)}>
        <b>${titleOf(game)}</b>
        <small>${game.draft === undefined ? "Ready to play" : "Has faults to fix"}</small>
      </button>
      <div class="row">
        <button class="bare" disabled=${busy} onClick=${() => start({ text: copyOf(game) })}>Copy</button>
        <button class="bare" onClick=${() => saveGame(game)}>Save the file</button>
        <button class="bare apart" onClick=${() => discard(game)}>Delete</button>
      </div>
    </div>
  `;
  const starter = (/** @type {{ name: string, title: string, about: string }} */ { name, title, about }) => html`
    <button class="option" disabled=${busy} onClick=${() => start(ask({ action: "game", starter: name }))}>
      <b>${title}</b>
      <small>${about}</small>
    </button>
  `;
  const hasList = kept.length + deleted.length > 0;
  return html`
    <div class=${hasList ? "columns" : "narrow library-alone"}>
      ${
        hasList &&
        html`
          <section class="card stack" aria-labelledby="kept">
            <h2 id="kept">Your games</h2>
            ${deleted.map(
              ({ game, title }) => html`
                <${Notice}>${title} was deleted. <button onClick=${() => restore(game)}><${Icon} name="undo" />Undo</button><//>
              `,
            )}
            ${kept.map(row)}
            <${NotLastingNote} advice="Save a game's file to keep a copy." />
          </section>
        `
      }
      <section class="card stack" aria-labelledby="starting" aria-busy=${busy || shipped.stale}>
        <h2 id="starting">Start a game</h2>
        <p>A game is one page of text. Its tables are the charts, and a few short lines say how the dice are rolled.</p>
        <div class="row fill">
          <button disabled=${busy} onClick=${() => start({ text: BLANK })}>Blank game</button>
          <${FileButton} disabled=${busy} onFile=${(/** @type {File} */ file) => start(textOf(file))}>Load a file<//>
        </div>
        <${Fault} error=${fault} />
        <${Failure} answer=${shipped} />
        ${shipped.starters && html`<h3>Or change one of ours</h3><div class="list">${shipped.starters.map(starter)}</div>`}
      </section>
    </div>
  `;
}
