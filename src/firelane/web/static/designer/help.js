// The language of game files in brief, for a designer who has no manual to hand.
import { html } from "../ui.js";

/** @type {Record<string, [example: string, meaning: string][]>} */
const TOPICS = {
  "The file": [
    ["# My game", "The first heading is the title."],
    ["## Weapons\n| weapon | reach |\n|--------|-------|\n| rifle  | 24\"   |", "A table takes the name of the heading above it. You can paste one from a spreadsheet."],
    ["## Shoot\n```rule\nhit = roll d6 >= 4\nresult hit\n```", "A rule also takes the name of the heading above it. Any other text is help, and is printed on the sheet."],
    ["7   2-4   9+   up to 12   over 12", "Row or column headings can be ranges of numbers. A look-up uses the first that fits."],
  ],
  Inputs: [
    ["ask weapon from weapons", "A row of a table."],
    ["ask stance from standing, prone", "One of a few words."],
    ['ask men from 1 to 12, usually 10 "Help."', "A whole number, with a default and its help."],
    ["ask range in inches", "A distance. It can also be in cm, metres or yards."],
    ["ask damage as dice", "Dice, or a plain number."],
    ["ask moved yes or no", "A yes-or-no input. The default is no."],
  ],
  Steps: [
    ["needed = weapon.hits_on", "Sets a name, here to a cell of the chosen row."],
    ['needed += 1 if moved "on the move"', "A modifier, with a condition and a reason."],
    ['no shot if range > weapon.reach "too far"', "Refuses the shot. It must come before any dice."],
    ['if cover = "hard":\n    needed += 2\nelse:\n    needed += 1', "Branches. There is also else if."],
    ["repeat hits while slain < 5:\n    slain += 1", "A loop. The while is optional."],
    ["effect = chart[roll d6][range] otherwise 0", "A row, then a column, and a value for a blank cell."],
    ["min  max  abs  round_up  round_down", "Functions. Tests join with and, or and not."],
  ],
  Dice: [
    ["throw = roll (men * 2) d6", "Rolls a handful of dice. Used as a number, it gives their total."],
    ["hits = count(throw >= 4)", "How many dice meet a test."],
    ["total(throw)  highest(throw, 2)  lowest(throw)", "The sum, the sum of the best two, and the worst die."],
    ["reroll throw = 1\nreroll 2 of throw < 4", "Rolls those dice again, once at most."],
    ["explode throw = 6", "Rolls an extra die for each die that meets the test."],
    ["throw = roll 2 red with roll 3 black", "Joins two handfuls. A table with a copies column is a die with named faces."],
    ["chits = draw 3 pot\nscore = total(chits.value)", "Draws chits from a table that has a copies column."],
  ],
  Results: [
    ["result hits, kills", "The results that the rule reports."],
    ['chance kills >= 1 "to kill anyone"', "A chance to show first in the odds."],
    ["firer gives weapon, men\ntarget gives cover\ntarget loses kills from men", "These three lines give the game rosters, cards, battles and balance."],
  ],
};

export const Help = () => html`
  <section class="card stack game-help" aria-label="Help">
    ${Object.entries(TOPICS).map(
      ([topic, lines]) => html`
        <h3>${topic}</h3>
        ${lines.map(([example, meaning]) => html`<div><pre>${example}</pre><small>${meaning}</small></div>`)}
      `,
    )}
  </section>
`;
