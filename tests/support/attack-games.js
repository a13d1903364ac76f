// The four built-in games of attacks, played by their rules and not by their rule sets. Each gives a distribution of totals.
import { certain, hands, map, numbered, repeat, rolled, then, withRerolls, worthOf, wounded } from "./attack-oracle.js";

const D6 = numbered(6);
const count = (hand, face) => hand.filter((own) => own === face).length;
const faces = (counts) => Object.entries(counts).flatMap(([face, times]) => Array(times).fill(face));

/** "fail", "pass" or "critical". */
function check(needs, modifier, critical, reroll) {
  const read = (face) =>
    face === 1 ? "fail" : face >= critical ? "critical" : face + Math.sign(modifier) >= needs ? "pass" : "fail";
  const isRerolled = (face) => (reroll === "ones" && face === 1) || (reroll === "failed" && read(face) === "fail");
  return then(D6, (face) => (isRerolled(face) ? map(D6, read) : certain(read(face))));
}

function warhammer({ weapons, target }) {
  const { models = 1, wounds, toughness, save = 99, invulnerable = 99, feelNoPain = 99, damageReduction = 0 } = target;
  const hurt = (damage, weapon) =>
    then(rolled(weapon.damage), (points) =>
      wounded(damage, Math.max(1, points - damageReduction), { models, wounds }, feelNoPain),
    );
  let states = certain({ damage: 0, waiting: [] });
  for (const [place, weapon] of weapons.entries()) {
    const { strength, ap = 0 } = weapon;
    const cover = target.cover && !weapon.ignoresCover && !(ap === 0 && save <= 3) ? 1 : 0;
    const needs =
      strength >= 2 * toughness
        ? 2
        : strength > toughness
          ? 3
          : strength === toughness
            ? 4
            : 2 * strength <= toughness
              ? 6
              : 5;
    const saving = (state) =>
      then(D6, (face) =>
        face > 1 && (face + ap + cover >= save || face >= invulnerable)
          ? certain(state)
          : map(hurt(state.damage, weapon), (damage) => ({ ...state, damage })),
      );
    const wounding = (state) =>
      then(check(needs, weapon.woundModifier ?? 0, weapon.anti ?? 6, weapon.rerollWounds), (result) => {
        if (result === "critical" && weapon.devastatingWounds)
          return certain({ ...state, waiting: [...state.waiting, place] });
        return result === "fail" ? certain(state) : saving(state);
      });
    const hit = weapon.torrent
      ? certain("pass")
      : check(weapon.skill, weapon.hitModifier ?? 0, weapon.criticalHit ?? 6, weapon.rerollHits);
    const hitting = (state) =>
      then(hit, (result) => {
        if (result !== "critical") return result === "pass" ? wounding(state) : certain(state);
        return then(rolled(weapon.sustainedHits ?? 0), (more) =>
          repeat(more, weapon.lethalHits ? saving(state) : wounding(state), wounding),
        );
      });
    const blast = weapon.blast ? Math.floor(models / 5) : 0;
    states = repeat(weapon.count ?? 1, states, (state) =>
      then(rolled(weapon.attacks), (attacks) => repeat(attacks + blast, certain(state), hitting)),
    );
  }
  const damages = then(states, ({ damage, waiting }) =>
    waiting.reduce((all, place) => then(all, (now) => hurt(now, weapons[place])), certain(damage)),
  );
  return map(damages, (damage) => ({ damage, slain: Math.floor(damage / wounds) }));
}

function legion({ weapons, target, goal }) {
  const { surge, aim = 0, precise = 0, surgeTokens = 0 } = weapons[0];
  const { models = 1, wounds = 1, dodge = 0, armor = 0 } = target;
  const all = (key) => weapons.reduce((sum, weapon) => sum + (weapon[key] ?? 0), 0);
  const dice = weapons.flatMap(({ dice }) =>
    Object.entries({ red: 5, black: 3, white: 1 }).flatMap(([colour, hit]) =>
      Array(dice[colour] ?? 0).fill(faces({ crit: 1, surge: 1, hit, blank: 6 - hit })),
    ),
  );
  const defence = (colour, times) =>
    hands(Array(times).fill(faces({ surge: 1, block: colour === "red" ? 3 : 1, blank: colour === "red" ? 2 : 4 })));
  const finish = (hand) => {
    const critical = Math.min(all("critical"), count(hand, "surge"));
    const surges = count(hand, "surge") - critical;
    const crits = count(hand, "crit") + critical + (surge === "crit" ? surges : 0);
    const hits = count(hand, "hit") + (surge === "hit" ? surges : surge ? 0 : Math.min(surges, surgeTokens));
    const covered = map(
      defence("white", target.cover ? hits : 0),
      (roll) => count(roll, "block") + (target.cover === "heavy" ? count(roll, "surge") : 0),
    );
    return then(covered, (cancelled) => {
      const left = Math.max(0, hits - cancelled - dodge);
      const impact = armor > 0 ? Math.min(left, all("impact")) : 0;
      const through = crits + impact + Math.max(0, left - impact - armor);
      return map(defence(target.die, through), (roll) => {
        const blocks =
          count(roll, "block") + Math.min(count(roll, "surge"), target.surge ? 99 : (target.surgeTokens ?? 0));
        const damage = Math.min(models * wounds, through - Math.max(0, blocks - all("pierce")));
        return { damage, slain: Math.floor(damage / wounds) };
      });
    });
  };
  return withRerolls(dice, Array(aim).fill({ most: 2 + precise }), finish, worthOf(goal, "damage"));
}

function memoir({ weapons: [{ dice }], target: { type, models, room = 99, ignoreFlags = 0 } }) {
  return map(hands(Array(dice).fill(faces({ infantry: 2, armor: 1, grenade: 1, star: 1, flag: 1 }))), (hand) => {
    const flags = count(hand, "flag");
    const damage = Math.min(
      models,
      count(hand, type) + count(hand, "grenade") + Math.max(0, flags - ignoreFlags - room),
    );
    return { damage, slain: damage, flags };
  });
}

/** A letter for each hit, building hit, key, self-hit and intercept. */
const ARCS = {
  skirmish: ["h", "h", "h", "", "", ""],
  assault: ["hh", "hhs", "hs", "hs", "hi", ""],
  raid: ["kki", "ks", "kb", "bs", "bs", "i"],
};

function arcs({ weapons: [{ dice }], target: { freshShips } }) {
  return map(hands(Object.entries(dice).flatMap(([kind, times]) => Array(times).fill(ARCS[kind]))), (hand) => {
    const [hits, buildingHits, keys, selfHits, intercepts] = [..."hbksi"].map((letter) =>
      count([...hand.join("")], letter),
    );
    return { hits, buildingHits, keys, selfHits: selfHits + (intercepts > 0 ? freshShips : 0) };
  });
}

export const BY_THE_RULES = { "warhammer-40k-10": warhammer, "star-wars-legion": legion, "memoir-44": memoir, arcs };
