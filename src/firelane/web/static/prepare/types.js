// The shapes of a scenario that is being edited, and of what the engine says about it.

/**
 * @import { Point } from "../map/types.js"
 *
 * @typedef {Record<string, any>} Cells A TOML table. Its values are as the user typed them, so they may be anything.
 * @typedef {Cells & { units?: Cells[] }} Side
 * @typedef {Cells & { side: Side[] }} Outline The scenario's tables, with each key in its proper spelling.
 *
 * @typedef {object} Draft
 * @property {string} text The file that it began as. Saving writes the outline's changes into this.
 * @property {string} ruleset
 * @property {string | null} [game] The text of its game file, if it is not for a built-in game.
 * @property {string} [gameId] Which of the user's games that is. The draft follows its later changes.
 * @property {string} [log] For reinforcements, the battle that they join. Its own rules are then used.
 * @property {boolean} [asText] The user chose to edit the text, so it stays as text until they go back.
 * @property {string} [title] The game's title.
 * @property {{ landscape: string, seed: number | string }} [generated] The map that was last generated for it.
 * @property {Outline} [outline] A draft has none while it is being edited as text.
 * @property {Record<string, string>} [rosters] The text of each file that its sides name. Their units are in the outline.
 * @property {string[]} [notes] Warnings about the files that it was loaded from.
 * @property {string} [pasted] Spreadsheet rows that have not been added yet.
 * @property {string[][]} [players] For each side, any players who have no unit yet.
 *
 * @typedef {(string | number)[]} Path The keys and list places that lead to a value in an outline.
 * @typedef {{ at: Path, text: string }} Finding
 * @typedef {{ error?: string, retry?: () => void, stale?: boolean }} Answer
 * @typedef {{ name: string, at: Point, radius: number, points: number }} Objective
 *
 * @typedef {object} Checked Units are keyed by their side's place and their own, as in "0.2".
 * @property {Finding[]} [faults]
 * @property {Finding[]} [warnings]
 * @property {Record<string, string>} [summaries]
 * @property {Record<string, Cells>} [implied] What a unit has only from its name, such as its vehicle.
 * @property {Record<string, [x: number, y: number, facing: number][]>} [spots] Where units would stand at the start.
 * @property {{ turns: number, orders: string[], deploy: Point[][], objectives: Objective[] } | null} [field]
 * @property {Record<string, boolean>} [on_foot]
 * @property {string | null} [scale]
 * @property {{ outline: Outline }} [asked]
 *
 * @typedef {object} Column
 * @property {string} name
 * @property {string} kind
 * @property {string} help
 * @property {string[]} choices
 * @property {unknown} default
 * @property {boolean} common
 * @property {boolean} of_stand
 * @property {boolean} of_map
 * @property {boolean} names_unit
 * @property {boolean} [repeated]
 *
 * @typedef {{ name: string, about: string, units: Cells[] }} Entry Something that can be added to a side.
 * @typedef {object} Forms
 * @property {Column[]} columns
 * @property {{ title: string, entries: Entry[] }[]} catalogue
 * @property {Cells} range
 * @property {Record<string, string>} scales
 * @property {{ size: Point, length: Cells, turns: number, most_turns: number, landscapes: string[] } | null} map
 * @property {Outline} blank
 *
 * @typedef {object} Store Where a draft is kept.
 * @property {() => Draft} get
 * @property {(draft: Draft, run?: string) => void} set Changes in a row that name the same `run` are undone together.
 * @property {(draft: Draft) => void} replace As `set`, for a change that throws some of the user's work away.
 *
 * @typedef {object} Editor
 * @property {Draft} draft
 * @property {Outline} outline
 * @property {Store} store
 * @property {Forms} forms
 * @property {Checked & Answer} check
 * @property {(edit: (outline: Outline) => void, run?: string) => void} change `edit` changes a copy in place.
 * @property {(edit: (outline: Outline) => void) => void} remove As `change`, for an edit that deletes something.
 */

export {};
