// The first screen: the things that people come for.
import { battle } from "./battle/saved.js";
import { Icon } from "./parts/basics.js";
import { allRulesets, remember, settings } from "./settings.js";
import { html } from "./ui.js";

export function HomeScreen() {
  const { game } = battle.use();
  const { house } = settings.use();
  return html`
    <div class="home">
      <h2>What would you like to do?</h2>
      <${Job} to="shot" title="Work out a shot" about="See the exact odds. Roll, or tap in your own dice." />
      <${Job}
        to="battle"
        title=${game ? "Go on with your battle" : "Play a battle"}
        about="Play the computer on a map, or let Firelane referee the game on your table."
      />
      <${Job}
        to="prepare"
        title="Prepare a scenario"
        about="Pick the forces, draw the map, balance the sides, and print the cards and handouts."
      />
      <${Job}
        to="rules"
        title="Write house rules"
        about="Change a game's tables and rulings, and see what that does to the odds."
      />
      <${Job} to="write" title="Write your own game" about="Type its charts and dice on one page, and then play it here." />
      ${house && html`<p class="quiet">House rules in force: ${house.name}</p>`}
      <h3 id="shortcuts">Or go straight to a shot in your game</h3>
      <div class="shortcuts" role="group" aria-labelledby="shortcuts">${allRulesets().map(shortcut)}</div>
    </div>
  `;
}

/** @param {{name: string, title: string}} ruleset */
const shortcut = ({ name, title }) => html`<a href="#shot" onClick=${() => remember({ ruleset: name })}>${title}</a>`;

/** @param {{to: string, title: string, about: string}} props */
const Job = ({ to, title, about }) => html`
  <a class="card job-card" href="#${to}">
    <${Icon} name=${to} />
    <b>${title}</b>
    <span>${about}</span>
  </a>
`;
