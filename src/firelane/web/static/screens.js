// The page's screens, and the frame that leads between them.
//
// At the table, a referee moves between a shot, the battle and the tables, so on a phone those share one bar.
// Preparing a scenario and writing rules are longer jobs. Each takes over that bar for its own steps.
import { BattleScreen } from "./battle/screen.js";
import { WriteScreen } from "./designer/screen.js";
import { HomeScreen } from "./home.js";
import { Icon } from "./parts/basics.js";
import { PrepareScreen } from "./prepare/screen.js";
import { RulesScreen, TablesScreen } from "./rules/screen.js";
import { ShotScreen } from "./shot/screen.js";
import { classes, html } from "./ui.js";

/**
 * Each screen by its address. Only a longer job has a `job`, which is its title on a phone.
 * @type {Record<string, {title: string, Screen: () => unknown, job?: string}>}
 */
export const SCREENS = {
  home: { title: "Home", Screen: HomeScreen },
  shot: { title: "Shot", Screen: ShotScreen },
  battle: { title: "Battle", Screen: BattleScreen },
  tables: { title: "Tables", Screen: TablesScreen },
  prepare: { title: "Prepare", Screen: PrepareScreen, job: "Prepare a scenario" },
  rules: { title: "Rules", Screen: RulesScreen, job: "Write house rules" },
  write: { title: "Write", Screen: WriteScreen, job: "Write a game" },
};

/** @param {{screen: string, children: unknown}} props */
export function Header({ screen, children }) {
  const job = SCREENS[screen]?.job;
  return html`
    <header class=${classes("top", job && "in-job")}>
      ${job && html`<a class="leave" href="#home"><${Icon} name="left" />Home</a>`}
      <h1>
        <img src="icons/icon.svg" alt="" width="34" height="34" />
        <span class="brand">Firelane</span>
        ${job && html`<span class="job">${job}</span>`}
      </h1>
      <nav aria-label="Screens">
        ${Object.entries(SCREENS).map(
          ([name, one]) => html`
            <a href="#${name}" class=${classes(one.job && "longer")} aria-current=${name === screen && "page"}>
              <${Icon} name=${name} />
              ${one.title}
            </a>
          `,
        )}
      </nav>
      ${children}
    </header>
  `;
}
