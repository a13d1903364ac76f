// Dice whose faces matter beyond their hits: those that are rolled again, lifted, or destroy something.
// A throw lists each die's result. A side's throws are a list of `[throw, chance]`.
import { facesOf, merged } from "./dice.js";
import { appliesTo, meant } from "./muster.js";

const total = (entries, measure) => entries.reduce((sum, entry) => sum + measure(entry), 0);
const massOf = (throws) => total(throws, ([, chance]) => chance);
const scoreOf = (results) => total(results, ({ hits }) => hits);
const isMiss = ({ hits }) => hits === 0;
const keyOf = (results) => String(results.map(({ key }) => key).sort());
const killOf = (names) => ({ can: meant(names), destroys: true, anywhere: true });

/** Every throw of `dice`, beside the results that are `kept`. */
const thrown = (dice, kept = []) =>
  dice.reduce(
    (throws, die) =>
      merged(
        throws.flatMap(([results, before]) => die.results.map(([one, chance]) => [[...results, one], before * chance])),
        keyOf,
      ),
    [[kept, 1]],
  );

function diceOf(shots, lifts) {
  return shots.flatMap(({ dice }, shot) =>
    dice.map((figures) => {
      const { unit, ...rest } = figures;
      const die = { ...figures, shot, lifts: lifts.filter((rule) => appliesTo(rule)(unit)) };
      const resultsOf = (rerolls) => {
        const results = facesOf({ ...figures, rerolls }).map(([{ hits, isNear, isCritical }, chance]) => {
          const [near, destroys] = [isNear && die.lifts.length > 0, isCritical && die.critical.destroys];
          return [{ die, hits, near, destroys, key: JSON.stringify([shot, rest, hits, near, !!destroys]) }, chance];
        });
        return merged(results, ({ key }) => key);
      };
      // A miss that is rolled again has had its own reroll already.
      return Object.assign(die, { results: resultsOf(figures.rerolls), again: { results: resultsOf(false) } });
    }),
  );
}

/** The branch as two, by a test of one side's throw: where it holds, and where it does not. */
const split = (branch, side, test) =>
  [true, false].map((holds) => ({
    ...branch,
    throws: branch.throws.with(
      side,
      branch.throws[side].filter(([results]) => test(results) === holds),
    ),
  }));

function rollMisses(branch, side) {
  const throws = branch.throws[side].flatMap(([results, before]) =>
    thrown(
      results.filter(isMiss).map(({ die }) => die.again),
      results.filter((one) => !isMiss(one)),
    ).map(([again, chance]) => [again, before * chance]),
  );
  return { ...branch, throws: branch.throws.with(side, merged(throws, keyOf)) };
}

function rollAll(branch, side, fresh) {
  const mass = massOf(branch.throws[side]);
  return {
    ...branch,
    throws: branch.throws.with(
      side,
      fresh[side].map(([results, chance]) => [results, mass * chance]),
    ),
  };
}

function playRollAgain(branch, rule, fresh) {
  const [own, enemy] = [rule.subject, 1 - rule.subject];
  const mean = total(fresh[enemy], ([results, chance]) => chance * scoreOf(results));
  const played = (one) => ({ ...one, uses: [...one.uses, rule] });
  const [above, below] = split(branch, enemy, (results) => scoreOf(results) > mean + 1e-9);
  const forced = played(rollAll(above, enemy, fresh));
  if (rule.own === "all") return [rollAll(forced, own, fresh), below];
  if (rule.own !== "misses") return [forced, below];
  const [missed, perfect] = split(below, own, (results) => results.some(isMiss));
  return [rollMisses(forced, own), played(rollMisses(missed, own)), perfect];
}

function playLift(branch, rule, left) {
  const side = rule.subject;
  const chosen = (results) =>
    results
      .filter(({ near, die }) => near && die.lifts.includes(rule))
      .sort((one, other) => one.die.shot - other.die.shot)
      .slice(0, left);
  const counts = new Set(branch.throws[side].map(([results]) => chosen(results).length));
  return [...counts].map((count) => {
    const [{ throws }] = split(branch, side, (results) => chosen(results).length === count);
    const lifted = throws[side].map(([results, chance]) => [
      chosen(results).reduce(
        (all, one) => all.with(all.indexOf(one), { ...one, hits: one.die.worth ?? 1, near: false }),
        results,
      ),
      chance,
    ]);
    return { throws: throws.with(side, lifted), uses: [...branch.uses, ...Array(count).fill(rule)] };
  });
}

/**
 * Lists `[{uses, draw}, chance]`: the `rules` that are played on both sides' `shots`, and `draw(side, pick)`, which gives
 * that side's hits. Within one entry, the two sides' hits are independent.
 */
export function rollByFace(shots, rules, state) {
  const those = (action) => rules.filter((rule) => rule.do === action);
  const fresh = shots.map((own, side) =>
    thrown(
      diceOf(
        own,
        those("lift").filter(({ subject }) => subject === side),
      ),
    ),
  );
  let branches = [{ throws: fresh, uses: [] }];
  const play = (step) => {
    branches = branches.flatMap(step).filter(({ throws }) => throws.every(({ length }) => length > 0));
  };
  for (const rule of those("rollAgain")) play((branch) => playRollAgain(branch, rule, fresh));
  for (const rule of those("lift")) play((branch) => playLift(branch, rule, state[rule.subject].usesLeft(rule)));

  return branches.map(({ throws, uses }) => {
    const tallies = throws.map((own, side) => {
      const tally = (results) => ({
        destroyed: results.map(({ destroys }) => destroys).filter(Boolean),
        hits: shots[side].map((_, shot) => scoreOf(results.filter(({ die }) => die.shot === shot))),
      });
      const mass = massOf(own);
      return merged(
        own.map(([results, chance]) => [tally(results), chance / mass]),
        JSON.stringify,
      );
    });
    const draw = (side, pick) => {
      const [{ destroyed, hits }] = tallies[side][pick(tallies[side].map(([, chance]) => chance))];
      return [...destroyed.map(killOf), ...hits.flatMap((count, shot) => Array(count).fill(shots[side][shot].hit))];
    };
    return [{ uses, draw }, massOf(throws[0]) * massOf(throws[1])];
  });
}

/** Low luck has no faces, so there the chances to destroy add up as a shot of their own. */
export function pooledKills(shots) {
  const deadly = shots.flatMap(({ dice }) => dice).filter(({ critical }) => critical?.destroys);
  const dice = deadly.map(({ sides, critical }) => ({ sides, faces: critical.faces }));
  return dice.length > 0 ? [{ hit: killOf(deadly[0].critical.destroys), dice, lowLuck: true }] : [];
}
