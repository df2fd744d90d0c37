// The referee's Share sheet: putting a battle on the server, and handing out its seats.
import { ask } from "../engine.js";
import { html, shared, titled, useEffect, useState } from "../ui.js";
import { Chip, Fault, Notice, Sheet } from "../parts/basics.js";
import { battle, putAway } from "../battle/saved.js";
import { forgetSeat, leaveSeat, takeSeat } from "./seat.js";

/**
 * @import { View } from "../map/types.js"
 * @typedef {{ name: string, side: string | null, token: string, link: string, qr: string }} Link
 * @typedef {{ seats?: Link[], file?: string, reachable?: boolean, error?: string }} Seats
 */

const sheet = shared({ open: false });
export const openShare = () => sheet.set({ open: true });
const close = () => sheet.set({ open: false });

/** @param {{ view: View }} props */
export function ShareSheet({ view }) {
  if (!sheet.use().open) return null;
  return html`<${Sheet} title="Share" onClose=${close}><${view.seat ? Links : Begin} view=${view} /><//>`;
}

/** @param {{ view: View }} props */
function Begin({ view }) {
  const [{ error, busy }, setState] = useState({ error: "", busy: false });
  async function share() {
    const { log, players } = battle.get().game;
    setState({ error: "", busy: true });
    const answer = await ask({ log, computer: players?.computer ?? [] }, { route: "api/share" });
    if (answer.error) return setState({ error: answer.error, busy: false });
    await putAway(`${view.name || view.title}, turn ${view.turn}, before it was shared`);
    takeSeat(answer.token);
  }
  return html`
    <p>
      Each player gets a link for their own phone, and sees only what their side knows. You become the referee, and see
      everything.
    </p>
    <p class="quiet">The battle moves to a file on the computer that runs Firelane. This browser keeps a copy as it stands now.</p>
    <${Fault} error=${error} />
    <button class="primary" disabled=${busy} aria-busy=${busy} onClick=${share}>Share this battle</button>
  `;
}

/** One code is shown at a time, so that a player cannot scan the other side's. */
function Links() {
  const [{ seats = [], file, reachable, error }, setAnswer] = useState(/** @type {Seats} */ ({}));
  const [[picked, confirming], setPicked] = useState(["", ""]);
  const { token } = battle.get().game;

  /** @param {{ replace?: string, stop?: boolean }} change */
  async function send(change) {
    /** @type {Seats} */
    const answer = await ask({ token, ...change }, { route: "api/seats" });
    setPicked((now) => [now[0], ""]);
    setAnswer((earlier) => (answer.error ? { ...earlier, error: answer.error } : answer));
    if (change.stop && !answer.error) {
      close();
      forgetSeat(token);
      leaveSeat();
    }
    const own = answer.seats?.find(({ name }) => name === "referee");
    if (own && own.token !== token) takeSeat(own.token);
  }
  useEffect(() => void send({}), []);

  /** @type {(label: string, warning: string, change: object) => unknown} */
  const confirmed = (label, warning, change) =>
    confirming === label
      ? html`
          <${Notice}>
            ${warning}
            <div class="row">
              <button class="danger" onClick=${() => send(change)}>${label}</button>
              <button onClick=${() => setPicked([picked, ""])}>Cancel</button>
            </div>
          <//>
        `
      : html`<button onClick=${() => setPicked([picked, label])}>${label}</button>`;
  const chip = (/** @type {Link} */ { name, side }) => html`
    <${Chip} key=${name} on=${name === picked} onClick=${() => setPicked([name === picked ? "" : name, ""])}>
      ${side ? name : titled(name)}${side && side !== name && ` (${side})`}
    <//>
  `;
  const seat = seats.find(({ name }) => name === picked);
  const selectAll = (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select();
  return html`
    <${Fault} error=${error} />
    ${
      reachable === false &&
      html`<${Notice}><span>These links work only on this computer. For phones, stop Firelane and run <code>firelane serve --lan</code>.</span><//>`
    }
    <div class="chips" role="group" aria-label="Seats" aria-busy=${!file && !error}>${seats.map(chip)}</div>
    ${
      seat
        ? html`
            <img class="qr" src=${seat.qr} alt="The QR code for ${seat.name}" />
            <input readonly aria-label="The link for ${seat.name}" value=${seat.link} onFocus=${selectAll} />
            ${confirmed("Replace this link", "The old link stops working, so this player must scan the new code.", { replace: picked })}
          `
        : html`<p>Tap a player's name, and let them scan the QR code. For a big screen, use Spectator.</p>`
    }
    ${
      file &&
      !seat &&
      html`
        <p class="quiet shared-file">The battle is saved in ${file}.</p>
        ${confirmed("Stop sharing", "Every link stops working, yours too. The battle stays in its saved file, which you can open again later.", { stop: true })}
      `
    }
  `;
}
