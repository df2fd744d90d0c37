// A game on its way out, as a file or a link, and on its way in from a link.
import { pack, receiveGame } from "../games.js";
import { NotLastingNote } from "../lasting.js";
import { Sheet } from "../parts/basics.js";
import { CopyLink } from "../shot/share.js";
import { html, useEffect, useLayoutEffect, useState } from "../ui.js";
import { typedText } from "./reading.js";
import { fileNameOf, saveGame } from "./titles.js";

/** @import { OwnGame } from "../kept-games.js" */

const LONG_LINK = 2000;
const LINK = /^#write\/(.+)/;

/** @param {{ game: OwnGame, onClose: () => void }} props The link holds the text as typed, so that a friend can help with a fault. */
export function SendSheet({ game, onClose }) {
  const text = typedText(game);
  const [packed, setPacked] = useState("");
  useEffect(() => void pack(text).then(setPacked), [text]);
  return html`
    <${Sheet} title="Save or send" onClose=${onClose}>
      <p class="quiet">This browser keeps your work as you go. A file opens on another device, and on the command line.</p>
      <button class="primary" onClick=${() => saveGame(game)}>Save ${fileNameOf(game)}</button>
      <${NotLastingNote} advice="Save the file to keep a copy." />
      <div class="row">${packed && html`<${CopyLink} hash=${`#write/${packed}`} />`}</div>
      <small>
        The link holds the whole game, and whoever opens it gets a copy of their own.
        ${packed.length > LONG_LINK && " This one is long. If a chat app cuts it short, send the file."}
      </small>
    <//>
  `;
}

/**
 * Adds the game that the address holds.
 * @type {(onOpen: () => void) => { busy?: boolean, fault?: string }}
 */
export function useLinkedGame(onOpen) {
  const [state, setState] = useState(/** @type {{ busy?: boolean, fault?: string }} */ ({}));
  async function follow() {
    const packed = location.hash.match(LINK)?.[1];
    if (!packed) return;
    setState({ busy: true });
    const { error } = await receiveGame(packed);
    setState({ fault: error });
    if (!error) onOpen();
  }
  useLayoutEffect(() => {
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return location.hash.match(LINK) ? state : {};
}

/** Once a game is open, a reload should show its edits, and not add the link's text again. */
export function forgetLink() {
  if (LINK.test(location.hash)) history.replaceState(null, "", "#write");
}
