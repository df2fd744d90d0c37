// A shot as a link: #shot/stargrunt/fire?squad=regular:d12%2Bd8&range=20&ruling=stargrunt.hits=round-up
// Every ruling is spelled out, so that a link means the same on any phone and after a default changes.
import { engine } from "../engine.js";
import { remember, rememberIn } from "../settings.js";
import { named, shared } from "../ui.js";

/** The rulings and house rules of the link that was followed. They hold for that shot, and are not saved. */
export const linked = shared({ key: null, force: null, fault: "" });

export function linkTo({ ruleset, procedure, situation, rulings, rules, seed, dice }) {
  const pairs = [
    ...Object.entries(situation).flatMap(([name, value]) => [value].flat().map((one) => [name, one])),
    ...Object.entries(rulings).map(([id, option]) => ["ruling", `${id}=${option}`]),
    ...Object.entries({ rules, seed, dice: dice?.join(",") }).filter(([, value]) => value != null),
  ];
  const query = String(new URLSearchParams(pairs)).replace(/%3A|%3D|%2C/g, decodeURIComponent);
  return `#shot/${ruleset}/${procedure}?${query}`;
}

export function followLink(hash) {
  linked.set({ key: null, force: null, fault: "" });
  const [, ruleset, name, query] = hash.match(/^#shot\/([^/?]*)\/([^?]*)\??(.*)$/) ?? [];
  if (ruleset === undefined) return;
  const procedure = named(named(engine.get().rulesets, ruleset)?.procedures ?? [], name);
  if (!procedure) return linked.set({ fault: `This link is for ${ruleset} ${name}, which this Firelane lacks.` });
  const pairs = new URLSearchParams(query);
  const rulings = Object.fromEntries(pairs.getAll("ruling").map((ruling) => ruling.split("=")));
  const force = { rulings, rules: pairs.get("rules") ?? undefined };
  const read = ({ name, kind, repeated }) =>
    kind === "flag" ? pairs.get(name) !== "false" : repeated ? pairs.getAll(name) : pairs.get(name);
  const situation = Object.fromEntries(
    procedure.inputs.filter((input) => pairs.has(input.name)).map((input) => [input.name, read(input)]),
  );
  const strays = [...pairs.keys()].filter(
    (key) => !(key in situation) && !["ruling", "rules", "seed", "dice"].includes(key),
  );
  const key = `${ruleset}/${name}`;
  rememberIn("values", key, situation);
  rememberIn("procedures", ruleset, name);
  remember({ ruleset });
  linked.set({ key, force, fault: strays.length ? `This link's ${strays.join(", ")} is not an input here.` : "" });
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
