// The drawing of a battle's ground, which never changes and so is asked for once.
import { engine, useAnswer } from "../engine.js";
import { keepAnswer, recallAnswer } from "../recall.js";
import { useEffect, useState } from "../ui.js";
import { table } from "../battle/game.js";
import { aboutTheMap } from "./orders.js";

const SLOT = "ground";

/** On a repeat visit to the offline site, the one that was kept is shown while Python starts. */
export function useGround() {
  const [request] = useState(() => aboutTheMap("ground"));
  const [recalled, setRecalled] = useState(/** @type {object | undefined} */ (undefined));
  const answer = useAnswer(request);
  useEffect(() => {
    if (engine.get().engine !== "browser") return;
    // A log's first line has all of the ground.
    const question = `${engine.get().version} ${table.get().log.split("\n", 1)[0]}`;
    if (answer.svg) keepAnswer(SLOT, question, { ...answer, asked: null });
    else recallAnswer(SLOT, question).then(setRecalled);
  }, [answer.svg]);
  return answer.svg || !recalled ? answer : recalled;
}
