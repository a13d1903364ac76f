// Plays a whole campaign unit by unit: one battle of the referee's for every army that can be left.
import { endings } from "./oracle.js";
import { carried } from "./referee/casualties.js";
import { among, ROLES, rowOf, ruleSetOf } from "./referee/muster.js";
import { merged } from "./referee/referee.js";

const singly = (side) => (side?.units ?? []).flatMap((unit) => Array(unit.count).fill({ ...unit, count: 1 }));

/** A branch is `{holder, army, hasFought}`, where we are party 0. One that is over has no holder. */
export function playCampaign({ then = [], ...first }) {
  const game = ruleSetOf(first);
  const { lowLuck, lowLuckRounds, stranded } = first.options ?? {};
  const start = { kind: "wave", attacker: first.attacker, reinforcements: first.defender, options: first.options };
  let [branches, theatre, expectedSwing] = [[[{ holder: 1, army: { units: [] } }, 1]], first.theatre, 0];
  const steps = [start, ...then].map((step) => {
    const invades = (step.theatre ?? theatre) !== theatre;
    theatre = step.theatre ?? theatre;
    const place = game.theatres.find(({ id }) => id === theatre) ?? game.theatres[0];
    const [role, needed] = [step.kind === "advance" ? 0 : 1, step.kind === "wave" ? 1 : 0];
    let fought = 0;
    const play = ([branch, mass]) => {
      if (branch.holder !== needed) return [[role === 0 ? {} : branch, mass]];
      const { units, lost } = marchers(game, place, branch, step, role, invades);
      const { reinforcements = {} } = step;
      const standing = { ...branch.army, retreat: undefined, order: undefined, ...reinforcements, units };
      standing.faction ??= branch.army.faction;
      standing.submerge ||= branch.army.submerge;
      standing.holdSustain ||= branch.army.holdSustain;
      standing.effects = [...(reinforcements.effects ?? []), ...(branch.army.effects ?? [])];
      if (role === 0 && !units.some(({ type }) => place.attacker?.includes(type) ?? true)) return [[{}, mass]];
      const sides = role === 0 ? [standing, step.defender] : [step.attacker, standing];
      sides[0] = { ...sides[0], retreat: step.retreat ?? sides[0].retreat };
      const options = step === start ? step.options : (step.options ?? { lowLuck, lowLuckRounds, stranded });
      const [referee, ends] = endings({ game: first.game, theatre, attacker: sides[0], defender: sides[1], options });
      const attacking = step.kind === "counter" ? 1 : 0;
      fought += mass;
      expectedSwing -= mass * lost;
      return ends.map(([state, outcome, chance]) => {
        expectedSwing += mass * chance * referee.swing(state) * (attacking === 0 ? 1 : -1);
        const stays = referee.succeeds(0, state, outcome) ? 0 : 1;
        const army = garrison(referee, state, stays, sides[stays]);
        return [
          {
            holder: stays === 0 ? attacking : 1 - attacking,
            army,
            hasFought: referee.start[1 - stays].survivors.length > 0,
          },
          mass * chance,
        ];
      });
    };
    branches = merged(branches.flatMap(play), JSON.stringify);
    return {
      fought,
      expectedSwing,
      held: branches.reduce((sum, [{ holder }, mass]) => sum + (holder === 0 ? mass : 0), 0),
    };
  });
  return { held: steps.at(-1).held, expectedSwing, steps };
}

function garrison(referee, state, side, listed) {
  const { captures } = referee.theatre;
  const army = state[side];
  const stay = side === 1 ? army.units : captures ? army.engaged.filter(among(captures)) : army.units;
  const units = stay
    .filter(({ group }) => group !== undefined)
    .sort((one, other) => one.group - other.group)
    .map(({ group, hp, whole }) => ({
      ...listed.units[group],
      count: 1,
      seaborne: undefined,
      damage: referee.game.repairs ? undefined : whole - hp || undefined,
    }));
  const effects = [...(listed.effects ?? [])];
  for (const { id } of state.flatMap(({ spent }) => spent).filter(({ owner, id }) => owner === side && id))
    effects.splice(effects.indexOf(id), 1);
  return { ...listed, units, effects };
}

function marchers(game, place, { army, hasFought }, step, role, invades) {
  const row = (unit) => ({ ...rowOf(game, army, unit), unit, hp: -(unit.damage ?? 0), whole: 0 });
  const order = place[ROLES[role]];
  const inOrder = (rows) =>
    order ? rows.toSorted((one, other) => order.indexOf(one.type) - order.indexOf(other.type)) : rows;
  const fires = ({ abilities }, test) =>
    place.volleys?.some((one) => test(one) && abilities.some(({ name }) => name === one.ability));
  const fights = ({ type }) => order?.includes(type) ?? true;
  let [rows, lost] = [army.units.map(row), 0];
  if (invades) {
    const cargo = inOrder(singly(step.cargo).map(row));
    const landed = carried(rows, cargo, among);
    lost = cargo.filter((one) => !landed.includes(one)).reduce((sum, { cost }) => sum + cost, 0);
    const ships = rows.filter((ship) => !fights(ship) && !(hasFought && fires(ship, ({ onlyFresh }) => onlyFresh)));
    rows = [
      ...ships,
      ...landed.map((one) => ({ ...one, unit: { ...one.unit, seaborne: among(place.seaborne)(one) || undefined } })),
    ];
  }
  rows = rows.filter(
    (one) =>
      fights(one) || among(place.bystanders)(one) || fires(one, ({ side }) => (side ?? ROLES[role]) === ROLES[role]),
  );
  const behind = inOrder(rows.filter(fights)).slice(
    0,
    role === 0 ? (step.leave ?? (invades ? 0 : (game.leave ?? 0))) : 0,
  );
  return {
    units: [...rows.filter((one) => !behind.includes(one)).map(({ unit }) => unit), ...singly(step.reinforcements)],
    lost,
  };
}
