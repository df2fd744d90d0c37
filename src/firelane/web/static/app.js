import { engine, engineStarted } from "./engine.js";
import { games } from "./games.js";
import { NotLastingNotice } from "./lasting.js";
import { keepOffline, offline, takeNewer } from "./offline.js";
import { remember, settings } from "./settings.js";
import { html, render, useErrorBoundary } from "./ui.js";
import { Notice } from "./parts/basics.js";
import { useWakeLock } from "./battle/awake.js";
import { exportBattle } from "./battle/game.js";
import { battle, openSaved } from "./battle/saved.js";
import { followSeatLink } from "./club/seat.js";
import { Header, SCREENS } from "./screens.js";
import { followLink } from "./shot/link.js";

const OFFLINE = {
  saving: "Saving for offline…",
  kept: "Ready for offline",
  failed: "Not saved for offline",
  insecure: "Offline needs HTTPS",
};

function followAddress(event) {
  followSeatLink();
  const [screen] = location.hash.slice(1).split("/");
  followLink(location.hash, Boolean(event));
  if (Object.hasOwn(SCREENS, screen)) remember({ screen });
  scrollTo(0, 0);
}

function Status() {
  const { state } = engine.use();
  const kept = offline.use().state;
  const text = { starting: "Starting Python…", failed: "Charts only" }[state] ?? OFFLINE[kept];
  const mood = state === "starting" || kept === "saving" ? "working" : state === "ready" && kept === "kept" && "good";
  return html`<p class="status ${mood || ""}" role="status">${text}</p>`;
}

function Notices() {
  const { state, fault } = engine.use();
  const { newer } = offline.use();
  const { game, unsaved: battleUnsaved } = battle.use();
  const { newer: format, unsaved, screen } = settings.use();
  const kinds = ["house", "houseDraft", "gameHouses", "rosters", "rulings"];
  const drafts = games.get().unsaved.length > 0 || kinds.some((key) => unsaved.includes(key));
  return html`
    ${
      state === "failed" &&
      html`<${Notice} bad>Python could not start here (${fault}). The printed charts still work.<//>`
    }
    ${
      format &&
      html`<${Notice}>A newer Firelane saved your settings, in format ${format}. They are left as they are.<//>`
    }
    ${
      game &&
      screen === "battle" &&
      !game.token &&
      !battleUnsaved &&
      html`<${NotLastingNotice} label="Download the battle" onDownload=${exportBattle} />`
    }
    ${
      drafts &&
      html`
        <${Notice} bad>
          This browser is not storing your latest rules or roster, so a reload would lose them. Save them as files.
        <//>
      `
    }
    ${
      newer &&
      !game &&
      html`
        <${Notice}>
          A new version is ready.
          <button onClick=${takeNewer}>Update</button>
        <//>
      `
    }
  `;
}

function Contained({ children }) {
  const [fault] = useErrorBoundary((error) => console.error(error));
  if (!fault) return children;
  function afresh() {
    remember({ values: {}, procedures: {}, rolling: null });
    location.replace(location.pathname);
  }
  return html`
    <${Notice} bad>
      This screen went wrong (${fault.message}). Any battle is still saved.
      <button onClick=${afresh}>Reload with fresh forms</button>
    <//>
  `;
}

function App() {
  const { screen } = settings.use();
  useWakeLock(Boolean(battle.use().game));
  const { Screen } = SCREENS[screen] ?? SCREENS.home;
  return html`
    <${Header} screen=${screen}><${Status} /><//>
    <main>
      <${Notices} />
      <${Contained} key=${screen}><${Screen} /><//>
    </main>
  `;
}

try {
  await Promise.all([engineStarted, openSaved()]);
  followAddress();
  addEventListener("hashchange", followAddress);
  render(html`<${App} />`, document.body);
  if (engine.get().engine === "browser") keepOffline();
} catch (error) {
  document.body.textContent = `Firelane could not load (${error.message}). Check the network, and reload.`;
}
