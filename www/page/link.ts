// A page's state as the fragment of a link: `1.<tab>.<data><check>`. docs/page.md has the format.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

/** The calculators. Battles and attacks share a button. */
export const TABS = ["duel", "battle", "wager", "attack"] as const;
export type Tab = (typeof TABS)[number];
export type GameTab = Extract<Tab, "battle" | "attack">;

export interface PageState {
  tab: Tab;
  input: object;
  view: object;
  /** What the player has said. Often that is just the input. */
  document: object;
}

const VERSION = 1;
const CHECK_LENGTH = 4;
/** Far more than any state needs. It bounds what a link can inflate to. */
const LONGEST = 60_000;

/** Text that states often contain, which links then need not spell out. Part of version 1: never change it. */
const DICTIONARY = strToU8(
  '"guesserFunds":100000,"setterFunds":100000,"declaredRounds":100,"solveFrom":1,"solveChance":0.05,"bet":"declarationStake":' +
    '"options":{"lowLuck":true,"underWay":true,"keepLandUnit":true,"defenderDice":"attackerBonus":"defenderBonus":' +
    '"submerge":true,"order":"listed","retreat":{"afterRound":"atUnitsLeft":"firstStrike":true,"hitsOn":"modifier":"damage":"dice":"hp":' +
    '"game":"twilight-imperium-4","theatre":"space""ground""dreadnought""flagship""war-sun""mech""pds""game":"risk""army"' +
    '"game":"axis-allies-1942","theatre":"land""sea""antiaircraft""artillery""tank""bomber""submarine""destroyer""cruiser""carrier""battleship""transport"' +
    '[{"n":10,"m":10,"p":0.51,"q":0.5},{"open":["needed","retreat","map","timeline","ledger"],"target":0.9,"side":"attacker","prize":10,"die":0}]' +
    '[{"attacker":{"units":[{"name":"Infantry","count":6,"hit":"1/6","cost":3},{"name":"Tanks","count":2,"hit":"1/2","cost":6}]},' +
    '"defender":{"units":[{"type":"infantry","count":1},{"type":"fighter","count":0},{"type":"' +
    '}]}},{"open":[],"target":0.9,"side":"attacker","prize":10,"die":0}]',
);

export function encodeLink({ tab, input, view, document = input }: PageState): string {
  const parts = JSON.stringify(document) === JSON.stringify(input) ? [input, view] : [input, view, document];
  const bytes = deflateSync(strToU8(JSON.stringify(parts)), { level: 9, dictionary: DICTIONARY });
  const data = btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const body = `${VERSION}.${tab}.${data}`;
  return body + check(body);
}

/** The state, or what is wrong with the link. Punctuation after it belongs to the sentence that it was copied from. */
export function decodeLink(given: string): PageState | "damagedLink" | "newerLink" {
  const [fragment = ""] = /^.*[\da-z]/.exec(given.replace(/%[\dA-Fa-f]{2}/g, " ")) ?? [];
  const [, version, name, data = ""] = /^(\d+)\.(\w+)\.([\w-]+)$/.exec(fragment) ?? [];
  if (Number(version) > VERSION) return "newerLink";
  const tab = TABS.find((tab) => tab === name);
  const isWhole = check(fragment.slice(0, -CHECK_LENGTH)) === fragment.slice(-CHECK_LENGTH);
  if (Number(version) !== VERSION || !tab || !isWhole || fragment.length > LONGEST) return "damagedLink";
  try {
    const bytes = strToU8(atob(data.slice(0, -CHECK_LENGTH).replaceAll("-", "+").replaceAll("_", "/")), true);
    const [input, view, document = input] = JSON.parse(strFromU8(inflateSync(bytes, { dictionary: DICTIONARY })));
    if ([input, view, document].every((part) => part?.constructor === Object)) return { tab, input, view, document };
  } catch {
    // Whatever went wrong, the link is no good.
  }
  return "damagedLink";
}

/** FNV-1a, in letters and digits, since chat programs drop punctuation from the end of a link. */
function check(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return ((hash >>> 0) % 36 ** CHECK_LENGTH).toString(36).padStart(CHECK_LENGTH, "0");
}
