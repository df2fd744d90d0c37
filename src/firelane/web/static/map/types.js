// The shapes of what the engine says about a game on a map. Lengths are the table's, with y running up.

/**
 * @typedef {[number, number]} Point
 * @typedef {Point[][]} Area Closed loops. A point is in the area if it is inside an odd number of them.
 *
 * @typedef {object} Unit
 * @property {string} name
 * @property {string} side
 * @property {string} about
 * @property {string[]} markers
 * @property {boolean} out
 * @property {Point | null} at A unit in reserve has none.
 * @property {number} facing
 * @property {boolean} hidden
 * @property {boolean} hurt
 * @property {number} suppression
 * @property {boolean} on_foot
 * @property {number | null} arrives
 * @property {Point[]} path Its move this turn.
 * @property {Point[][]} footprint Its stands, in a game that gives them a size.
 *
 * @typedef {Unit & { at: Point }} Placed A unit that is on the table.
 * @typedef {{ name: string, at: Point, radius: number, points: number }} Objective
 * @typedef {{ name: string, orders: string, briefing: string, deploy: Point[] }} Side
 * @typedef {{ kind: string, side: string, unit: string, label: string, points: Point[], radius?: number }} Mark
 * @typedef {{ do: string, label: string, values: Record<string, unknown>, ask: string[], more: string[],
 *   hint?: string, shot?: boolean, aims?: "point" | "direction" | "enemy" | null,
 *   choices?: Record<string, { value: unknown }[]> }} Offer
 * @typedef {{ turn: number, told: string[], unit: string | string[] | null, reason: string }} Told
 * @typedef {{ name: string, role: "referee" | "player" | "spectator", side: string | null, units: string[] }} Seat
 *
 * @typedef {object} View A battle as it stands.
 * @property {string} name
 * @property {string} title
 * @property {number} turn
 * @property {number} revision
 * @property {number} actions How many actions are in force.
 * @property {string} advice
 * @property {string | null} to_move
 * @property {string | null} phase
 * @property {{ text: string } | null} result
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {string | null} [undone] For a player or a spectator, what the referee has just undone.
 * @property {{ size: Point, unit: string, turns: number, objectives: Objective[], sides: Side[] }} map
 * @property {Record<string, Unit>} units
 * @property {{ name: string, to_act: string[], groups: { name: string, units: string[] }[] }[]} sides
 * @property {Record<string, string | null>} held
 * @property {Record<string, number>} points
 * @property {string[]} ready The units that have a legal action.
 * @property {string[]} legal The labels of those `offers` that are legal.
 * @property {Offer[]} offers
 * @property {{ unit: string, due: boolean, choice: boolean, mine?: boolean, text: string, offer: Offer }[]} owed
 * @property {{ unit: string, target: string }[]} shots
 * @property {string[]} harmed The targets that the last action harmed.
 * @property {Mark[]} marks
 * @property {Told[]} recent
 * @property {boolean} unseen Whether the last action was a secret one.
 * @property {Seat} [seat] This and the next three are only in a shared battle.
 * @property {string[]} [waiting_for]
 * @property {boolean} [your_turn]
 * @property {{ side: string, text: string, notes: [string, string][] }[]} [briefing]
 * @property {unknown[]} dice
 * @property {string[]} warnings
 * @property {Record<string, { inputs: { name: string, kind: string, required: boolean }[] }>} forms
 *
 * @typedef {{ svg: string, names: { name: string, at: Point }[], edge: number, spacing: number,
 *   colours: Record<string, string>[] }} Ground
 * @typedef {{ name: string, measured: string, answer: string, chances: string[], values: object }} Target
 * @typedef {{ sight?: Area | null, targets?: Target[] }} Outlook What a unit sees from one place.
 * @typedef {Outlook & { inputs: Record<string, unknown>, at: Point, facing: number, path: Point[], text: string,
 *   marks: Mark[], breaches: string[], legal: boolean }} Plan What an action aimed at the ground would do.
 */

export {};
