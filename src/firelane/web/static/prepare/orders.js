// The Orders step: the kind of game and its length, and each side's briefing, players and late or hidden units.
import { Chip, Icon, Labelled, Select } from "../parts/basics.js";
import { plain } from "../parts/controls.js";
import { html, useState } from "../ui.js";
import { Findings, setCell, sideName, unitName, unitsOf } from "./editor.js";
import { isYes, TableForm } from "./fields.js";
import { edited } from "./store.js";

/** @import { Cells, Editor, Finding, Outline } from "./types.js" */

const [BOTH, STAND_UP] = ["both", "stand-up"];

/** @param {Outline} outline Whether it is a whole game, with movement and objectives. */
const hasTurns = (outline) => Boolean(outline.map || outline.turns || outline.side.some((side) => side.orders));

/** @param {Outline} outline The place of the attacker, or BOTH. A side with no orders does the opposite of its enemy. */
function attackerOf(outline) {
  const [first, second] = [0, 1].map((place) => plain(outline.side[place]?.orders ?? ""));
  if (first === second) return first === "defend" ? null : BOTH;
  return first === "attack" || second === "defend" ? 0 : 1;
}

/** @param {{ editor: Editor }} props */
export function OrdersStep({ editor }) {
  const { outline, forms, check } = editor;
  const isWholeGame = hasTurns(outline) || outline.turns === "";
  const scaled = check.scale && { unit: forms.scales[check.scale] };
  const scales = Object.keys(forms.scales);
  const about = [
    { name: "name", kind: "text", help: "", common: true },
    { name: "notes", kind: "text", long: 3, help: "The story so far, and any special rules.", common: true },
  ];
  const game = [
    isWholeGame &&
      forms.map && { name: "turns", kind: "whole", least: 1, most: forms.map.most_turns, default: forms.map.turns, help: "How long the game lasts." },
    !outline.map && { ...forms.range, ...scaled, name: "range", help: "How far apart the sides start, with no map." },
    isWholeGame && { ...forms.map?.length, ...scaled, name: "visibility", help: "How far units can see. Leave it empty for no limit." },
    scales.length > 0 && { name: "scale", kind: "choice", choices: scales, default: scales[0], help: "The size of the figures." },
    !isWholeGame && { name: "wasted-shots", kind: "flag", default: false, help: "Targets are declared before any dice are rolled." },
  ].flatMap((input) => (input ? [{ ...input, common: true }] : []));
  // A key with a fault but no field here, such as a misspelt one, can at least be removed.
  const hasField = (/** @type {unknown} */ key) => ["first", "map", ...[...about, ...game].map(({ name }) => name)].includes(String(key));
  const strays = (check.faults ?? []).filter(({ at }) => at.length === 1 && !hasField(at[0]) && at[0] in outline);
  const stray = (/** @type {Finding} */ { at }) => html`
    <${Findings} editor=${editor} path=${at} />
    <button onClick=${() => editor.remove((to) => delete to[at[0]])}>Remove ${at[0]} = ${JSON.stringify(outline[at[0]])}</button>
  `;
  const names = outline.side.map((_, place) => sideName(outline, place));
  const first = names.find((name) => plain(name) === plain(outline.first)) ?? "";
  return html`
    <div class="sides" aria-busy=${check.stale}>
      <section class="card stack" aria-label="The scenario">
        <${Findings} editor=${editor} path=${[]} />
        ${strays.map(stray)}
        <${TableForm} editor=${editor} path=${[]} inputs=${about} />
      </section>
      <section class="card stack" aria-label="The game">
        ${forms.map && html`<${WhoAttacks} editor=${editor} isWholeGame=${isWholeGame} />`}
        <${TableForm} editor=${editor} path=${[]} inputs=${game} />
        <${Labelled}
          label="Whose fire takes effect first"
          options=${[["", "Neither: losses come off together"], ...names.map((name) => [name, name])]}
          value=${first}
          onChange=${(/** @type {string} */ name) => editor.change((to) => setCell(to, "first", name || null, true))}
        />
        <${Findings} editor=${editor} path=${["first"]} />
      </section>
      ${outline.side.map((_, side) => html`<${SideOrders} editor=${editor} side=${side} isWholeGame=${isWholeGame} />`)}
    </div>
  `;
}

/** @param {{ editor: Editor, isWholeGame: boolean }} props */
function WhoAttacks({ editor, isWholeGame }) {
  const { outline, forms } = editor;
  const now = isWholeGame ? attackerOf(outline) : STAND_UP;
  /** @param {string | number} choice */
  const choose = (choice) =>
    editor.change((to) => {
      for (const [place, side] of to.side.entries()) {
        setCell(side, "orders", choice === STAND_UP ? null : choice === BOTH || choice === place ? "attack" : "defend");
      }
      if (!to.map) to.range ||= forms.blank.range;
      setCell(to, "turns", choice === STAND_UP ? null : to.turns || forms.map?.turns);
    });
  const choices = [
    ...outline.side.slice(0, 2).map((_, place) => [place, `${sideName(outline, place)} attacks`]),
    [BOTH, "Both attack"],
    ...(outline.map ? [] : [[STAND_UP, "Stand-up fight"]]),
  ];
  const help = isWholeGame
    ? "A defender starts with every objective. The side with the most points after the last turn wins."
    : "Nobody moves. Both sides fire until one is beaten.";
  return html`
    <div class="field" role="group" aria-labelledby="who-attacks">
      <div class="label"><b id="who-attacks">Orders</b><small>${help}</small></div>
      <div class="chips fill">
        ${choices.map(([choice, words]) => html`<${Chip} on=${choice === now} onClick=${() => choose(choice)}>${words}<//>`)}
      </div>
      ${outline.side.map((_, place) => html`<${Findings} editor=${editor} path=${["side", place]} />`)}
    </div>
  `;
}

/** @param {{ editor: Editor, side: number, isWholeGame: boolean }} props */
function SideOrders({ editor, side, isWholeGame }) {
  const { outline, draft, forms } = editor;
  const [own, name] = [outline.side[side], sideName(outline, side)];
  const units = own.units ?? [];
  const inUse = [own.player, ...units.map((unit) => unit.player)].filter(Boolean).map(String);
  const players = [...new Set([...(draft.players?.[side] ?? []), ...inUse])];
  const turns = Number(outline.turns) || forms.map?.turns || 1;
  const briefing = { name: "briefing", kind: "text", long: 4, common: true, help: "Only this side's players see this." };
  /** @type {(place: number, key: string, value: unknown) => void} */
  const set = (place, key, value) => editor.change((to) => setCell(unitsOf(to, side)[place], key, value, key === "player"));
  /** @type {(unit: Cells, place: number) => unknown} */
  function row(unit, place) {
    const { player = "", arrives = 1, hidden } = { ...own, ...unit };
    const later = Array.from({ length: Math.min(turns, 100) - 1 }, (_, turn) => String(turn + 2));
    const arrivals = [...new Set(["1", ...later, String(arrives || 1)])];
    return html`
      <div class="unit-orders" role="group" aria-label=${unitName(unit)}>
        <b>${unitName(unit)}</b>
        ${
          players.length > 0 &&
          html`<${Select} aria-label="Player" value=${String(player)} options=${[...(own.player ? [] : [["", "No player"]]), ...players.map((one) => [one, one])]}
            onChange=${(/** @type {string} */ to) => set(place, "player", to || null)} />`
        }
        ${
          isWholeGame &&
          html`
            <${Select} aria-label="Arrives" value=${String(arrives || 1)}
              options=${arrivals.map((turn) => [turn, turn === "1" ? "At the start" : `Turn ${turn.replace(/^t(urn)?\s*/i, "")}`])}
              onChange=${(/** @type {string} */ turn) => set(place, "arrives", turn === "1" && !own.arrives ? null : turn)} />
            <${Chip} on=${isYes(hidden)} onClick=${() => set(place, "hidden", !isYes(hidden) || (isYes(own.hidden) ? false : null))}>Hidden<//>
            ${Number(arrives) > turns && html`<span class="finding warning">The game ends after turn ${turns}, so it will never play.</span>`}
          `
        }
      </div>
    `;
  }
  return html`
    <section class="card side-card side-${side % 4}" aria-label=${name}>
      <header><h3>${name}</h3></header>
      <${TableForm} editor=${editor} path=${["side", side]} inputs=${[briefing]} />
      <${Players} editor=${editor} side=${side} players=${players} />
      ${(isWholeGame || players.length > 0) && units.map(row)}
    </section>
  `;
}

/** @param {{ editor: Editor, side: number, players: string[] }} props */
function Players({ editor: { store }, side, players }) {
  const [typed, setTyped] = useState("");
  /** @type {(names: string[], edit: (tables: Cells[]) => void) => void} */
  function setPlayers(names, edit) {
    const now = edited(store.get(), (to) => edit([to.side[side], ...unitsOf(to, side)]));
    const all = now.outline?.side.map((_, place) => (place === side ? names : (now.players?.[place] ?? [])));
    store.set({ ...now, players: all });
  }
  /** @param {SubmitEvent} event The first player takes every unit. */
  function add(event) {
    event.preventDefault();
    const name = typed.trim().replace(/\s+/g, " ");
    setTyped("");
    if (!name || players.some((one) => plain(one) === plain(name))) return;
    setPlayers([...players, name], ([, ...units]) => {
      if (!players.length) for (const unit of units) unit.player = name;
    });
  }
  /** @param {string} name */
  const remove = (name) =>
    setPlayers(
      players.filter((one) => one !== name),
      (tables) => {
        for (const table of tables) if (String(table.player) === name) delete table.player;
      },
    );
  const chip = (/** @type {string} */ name) => html`
    <button class="chip held" aria-label="Remove the player ${name}" onClick=${() => remove(name)}>${name}<${Icon} name="close" /></button>
  `;
  return html`
    <div class="field">
      <div class="label"><b>Players</b><small>Each gets a handout with their own units.</small></div>
      ${players.length > 0 && html`<div class="chips">${players.map(chip)}</div>`}
      <form class="row" onSubmit=${add}>
        <input class="grow" aria-label="A player's name" placeholder="A player's name" maxlength="100" value=${typed}
          onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ { currentTarget }) => setTyped(currentTarget.value)} />
        <button disabled=${!typed.trim()}>Add</button>
      </form>
    </div>
  `;
}
