// A shot as a link: #shot/stargrunt/fire?squad=regular:d12%2Bd8&range=20&ruling=stargrunt.hits=round-up
// Every ruling is spelled out, so that a link means the same on any phone and after a default changes.
// A shot in the user's own game has that game's id and whole text in the rule set's place: #shot/my-ID.PACKED/shoot?…
import { ownGame, receiveGame } from "../games.js";
import { allRulesets, remember, rememberIn, settings } from "../settings.js";
import { named, shared } from "../ui.js";

/** The rulings and house rules of the link that was followed. They hold for that shot, and are not saved. */
export const linked = shared({ key: null, force: null, fault: "", opening: false });

const pairsOf = (values) =>
  Object.entries(values).flatMap(([name, value]) => [value].flat().map((one) => [name, one ?? ""]));

export function linkTo({ ruleset, procedure, situation, plus = [], measure, rulings, rules, seed, dice }) {
  const pairs = [
    ...pairsOf(situation),
    ...plus.map((changes) => ["plus", String(new URLSearchParams(pairsOf(changes)))]),
    ...Object.entries(rulings).map(([id, option]) => ["ruling", `${id}=${option}`]),
    ...Object.entries({ measure, rules, seed, dice: dice?.join(",") }).filter(([, value]) => value != null),
  ];
  const query = String(new URLSearchParams(pairs)).replace(/%3A|%3D|%2C/g, decodeURIComponent);
  const game = ownGame(ruleset);
  return `#shot/${game ? `${ruleset}.${game.packed}` : ruleset}/${encodeURIComponent(procedure)}?${query}`;
}

/**
 * Puts the shot in the address bar, so that it too can be shared. An address under the user's own rules names this
 * browser, where it is then never taken for someone else's link.
 */
export function showAddress(hash, isOwn) {
  // The address changes a moment before the page hears of it. A new one must not be overwritten unread.
  if (location.hash !== followed) return;
  if (!settings.get().browser) remember({ browser: Math.random().toString(36).slice(2, 8) });
  history.replaceState({ shown: true }, "", isOwn ? `${hash}&browser=${settings.get().browser}` : hash);
  followed = location.hash;
}

let wasLink = false;
let followed = location.hash;

/** `moved` is false when the page has just loaded. */
export function followLink(hash, moved) {
  const leavingLink = wasLink;
  wasLink = false;
  followed = hash;
  linked.set({ key: null, force: null, fault: "", opening: false });
  const [, ruleset, packed, name, query] = hash.match(/^#shot\/([^/?.]*)\.?([^/?]*)\/?([^?]*)\??(.*)$/) ?? [];
  if (!name && !packed) return;
  const pairs = new URLSearchParams(query);
  const show = (id) => showShot(id, name, pairs, moved, leavingLink);
  // This browser's own address goes with its game as that is now. Any other link brings the text that it was made with.
  const held = ownGame(ruleset)?.packed;
  if (!packed || held === packed || (held && isOwnAddress(pairs))) return show(ruleset);
  linked.set({ opening: true });
  receiveGame(packed).then(({ id, error }) => {
    if (location.hash !== hash) return;
    const fault = error ?? (ownGame(id).book ? "" : "The game in this link has faults. Pick Write or load a game to see them.");
    linked.set({ opening: false, fault });
    if (!fault) show(id);
  });
}

const isOwnAddress = (pairs) => pairs.has("browser") && pairs.get("browser") === settings.get().browser;

function showShot(ruleset, inAddress, pairs, moved, leavingLink) {
  const book = named(allRulesets(), ruleset);
  const procedure = book?.procedures.find((one) => encodeURIComponent(one.name).toLowerCase() === inAddress.toLowerCase());
  if (!procedure) {
    remember({ rolling: null });
    return linked.set({ fault: `This link is for ${book?.own ? book.title : ruleset} ${inAddress}, which this version of Firelane does not have.` });
  }
  const { name } = procedure;
  const rulings = Object.fromEntries(pairs.getAll("ruling").map((ruling) => ruling.split("=")));
  const key = `${ruleset}/${name}`;
  wasLink = !isOwnAddress(pairs);
  const force = { rulings, rules: pairs.get("rules") ?? undefined };
  if (wasLink) linked.set({ key, force });
  rememberIn("procedures", ruleset, name);
  remember({ ruleset });
  // After a reload or Back, the form has values at least as new as the address, unless a link has replaced them.
  if (history.state?.shown && !(moved && (wasLink || leavingLink))) return;
  const read = (from, { name, kind, repeated }) => {
    if (from !== pairs && from.get(name) === "") return null;
    return kind === "flag" ? from.get(name) !== "false" : repeated ? from.getAll(name) : from.get(name);
  };
  const valuesIn = (from) =>
    Object.fromEntries(procedure.inputs.filter((one) => from.has(one.name)).map((one) => [one.name, read(from, one)]));
  const situation = valuesIn(pairs);
  const others = pairs.getAll("plus").map((changes) => new URLSearchParams(changes));
  const total = others.length ? { plus: others.map(valuesIn), measure: pairs.get("measure") ?? undefined } : {};
  const strays = [pairs, ...others]
    .flatMap((from) => [...from.keys()])
    .filter((key) => !named(procedure.inputs, key))
    .filter((key) => !["plus", "measure", "ruling", "rules", "seed", "dice", "browser"].includes(key));
  rememberIn("values", key, { ...situation, ...total });
  remember({ rolling: null });
  linked.set({ fault: strays.length ? `This link's ${strays.join(", ")} is not an input here.` : "" });
  if (pairs.has("seed")) {
    const entered = pairs
      .get("dice")
      ?.split(",")
      .map((face) => ({ face }));
    remember({
      rolling: { shot: { ruleset, procedure: name, situation, ...force }, seed: pairs.get("seed"), entered },
    });
  }
}
