// A game's title, and the file and the copies that are named after it.
import { ownBooks, ownGames } from "../kept-games.js";
import { download } from "../parts/files.js";
import { named } from "../ui.js";
import { typedText } from "./reading.js";

/** @import { OwnGame } from "../kept-games.js" */

const HEADING = /^#+[ \t]+(\S.*)/m;

/** @param {OwnGame} game */
export const titleOf = (game) =>
  named(ownBooks(), game.id)?.title ?? typedText(game).match(HEADING)?.[1].slice(0, 100) ?? "Untitled game";

/** @type {(text: string, title: string) => string} */
export const retitled = (text, title) =>
  text.trimStart().startsWith("#") && HEADING.test(text) ? text.replace(HEADING, () => `# ${title}`) : `# ${title}\n${text}`;

/** @param {OwnGame} game */
export const fileNameOf = (game) => `${titleOf(game).toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 40) ?? "game"}.md`;

/** @param {OwnGame} game */
export const saveGame = (game) => download(fileNameOf(game), typedText(game), "text/markdown");

/** @param {OwnGame} game Its text, under a title that no other game has. */
export function copyOf(game) {
  const [taken, title] = [ownGames().map(titleOf), titleOf(game).replace(/ \(\d+\)$/, "")];
  let number = 2;
  while (taken.includes(`${title} (${number})`)) number++;
  return retitled(typedText(game), `${title} (${number})`);
}
