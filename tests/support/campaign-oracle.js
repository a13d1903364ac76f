// Plays a whole campaign unit by unit: one battle of the referee's for every army that can be left.
import { endings } from "./oracle.js";
import { carried } from "./referee/capacity.js";
import { merged } from "./referee/dice.js";
import { among, ROLES, rowOf, ruleSetOf, rulesOf } from "./referee/muster.js";

const singly = (side) => (side?.units ?? []).flatMap((unit) => Array(unit.count).fill({ ...unit, count: 1 }));
const fightsIn = (order) => (unit) => order?.includes(unit.type) ?? true;

function inOrder(units, usual, order) {
  if (!usual || order === "listed") return units;
  return units.toSorted((one, other) => usual.indexOf(one.type) - usual.indexOf(other.type));
}

/** A branch is `{holder, army, hasFought}`, where we are party 0. One that is over has no holder. */
export function playCampaign({ then = [], ...first }) {
  const game = ruleSetOf(first);
  const { lowLuck, lowLuckRounds, stranded } = first.options ?? {};
  const stages = stagesOf(game, first, then);
  let [branches, expectedSwing] = [[[{ holder: 1, army: { units: [] } }, 1]], 0];
  const steps = stages.map((step, index) => {
    const { place } = step;
    const [role, needed] = [step.kind === "advance" ? 0 : 1, step.kind === "wave" ? 1 : 0];
    let fought = 0;
    const play = ([before, mass]) => {
      const branch = game.repairs && !step.keepDamage ? repaired(before) : before;
      if (branch.holder !== needed) return [[role === 0 ? {} : branch, mass]];
      const { reinforcements = {} } = step;
      const standing = { ...branch.army, retreat: undefined, ...reinforcements };
      standing.faction ??= branch.army.faction;
      standing.order ??= branch.army.order;
      standing.submerge ||= branch.army.submerge;
      standing.holdSustain ||= branch.army.holdSustain;
      standing.effects = [...(reinforcements.effects ?? []), ...(branch.army.effects ?? [])];
      const { units, lost } = marchers(game, step, branch, standing, role);
      standing.units = units;
      if (role === 0 && !units.some(fightsIn(place.attacker))) return [[{}, mass]];
      expectedSwing -= mass * lost;
      const sides = role === 0 ? [standing, step.defender] : [step.attacker, standing];
      sides[0] = { ...sides[0], retreat: step.retreat ?? sides[0].retreat };
      const attacking = step.kind === "counter" ? 1 : 0;
      sides[attacking] = { ...sides[attacking], units: [...sides[attacking].units, ...(step.boarding ?? [])] };
      const options = index === 0 ? step.options : (step.options ?? { lowLuck, lowLuckRounds, stranded });
      const [attacker, defender] = sides;
      const [referee, ends] = endings({ game: first.game, theatre: place.id, attacker, defender, options });
      fought += mass;
      return ends.map(([state, outcome, chance]) => {
        expectedSwing += mass * chance * referee.swing(state) * (attacking === 0 ? 1 : -1);
        const stays = referee.succeeds(0, state, outcome) ? 0 : 1;
        const strikes = ({ when, subject, do: action }) => when === "opening" && action === "hit" && subject !== stays;
        return [
          {
            holder: stays === 0 ? attacking : 1 - attacking,
            army: garrison(referee, state, stays, sides[stays]),
            hasFought: referee.start[1 - stays].survivors.length > 0 || referee.rules.some(strikes),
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

/** The steps with the first battle, each with its theatre, the cargo that is `boarding` there, and any `toLoad`. */
function stagesOf(game, first, then) {
  const start = { kind: "wave", attacker: first.attacker, reinforcements: first.defender, options: first.options };
  let [theatre, since] = [first.theatre, []];
  return [start, ...then].map((step) => {
    const invades = (step.theatre ?? theatre) !== theatre;
    theatre = step.theatre ?? theatre;
    const stage = { ...step, invades, place: game.theatres.find(({ id }) => id === theatre) ?? game.theatres[0] };
    if (invades) {
      const cargo = singly(step.cargo).map((unit) => ({ ...unit, cargo: 1 + stage.place.attacker.indexOf(unit.type) }));
      const sailsWithUs = (unit) =>
        since.slice(1).every(({ kind }) => kind !== "wave") && !fightsIn(since[0].place.attacker)(unit);
      since[0].boarding = cargo.filter(sailsWithUs);
      stage.from = since[0].place;
      [stage.toLoad, since] = [cargo.filter((unit) => !sailsWithUs(unit)), []];
    }
    since.push(stage);
    return stage;
  });
}

function repaired(branch) {
  const units = branch.army?.units.map((unit) => ({ ...unit, damage: undefined }));
  return units ? { ...branch, army: { ...branch.army, units } } : branch;
}

/** The side that holds the territory after a battle, as it could be listed for the next. */
function garrison(referee, state, side, listed) {
  const { captures, carried: needCarriers, spoils } = referee.theatre;
  const army = state[side];
  const there = (side === 0 && captures ? army.engaged.filter(among(captures)) : army.units).filter(
    ({ given }) => given,
  );
  const aboard = carried(there, there.filter(among(needCarriers)));
  const units = there
    .filter((unit) => !among(needCarriers)(unit) || aboard.includes(unit))
    .sort((one, other) => one.listing - other.listing)
    .map(({ given, arrives, hp, whole, lot }) => {
      // A lent hit point goes back, with any damage to it.
      const own =
        referee.start[side].units.find((unit) => unit.lot === lot)?.whole ?? referee.reserves[side][arrives].whole;
      const unit = arrives ? { type: given.type } : given;
      return {
        ...unit,
        count: 1,
        seaborne: undefined,
        ashore: true,
        damage: Math.min(whole - hp, own - 1) || undefined,
      };
    });
  const taken = side === 0 ? state[1].units.filter((unit) => !unit.fights && among(spoils)(unit)) : [];
  units.push(...taken.map(({ type }) => ({ type, count: 1 })));

  const effects = [...(listed.effects ?? [])];
  const loans = army.units.flatMap(({ lent = [] }) => lent);
  for (const { id, uses, place } of state.flatMap(({ spent }) => spent).filter(({ owner, id }) => owner === side && id))
    if (!uses && loans.includes(place)) loans.splice(loans.indexOf(place), 1);
    else effects.splice(effects.indexOf(id), 1);
  return { ...listed, units, effects };
}

/** Who of a garrison and its reinforcements takes part in a step, and the cost of the cargo that found no room. */
function marchers(game, step, { army, hasFought }, standing, role) {
  const { place, invades } = step;
  const row = (unit) => ({ ...rowOf(game, standing, unit), unit, hp: -(unit.damage ?? 0), whole: 0 });
  const order = place[ROLES[role]];
  const rules = rulesOf(
    game,
    place,
    { [ROLES[role]]: standing, [ROLES[1 - role]]: step.defender ?? step.attacker },
    role,
  );
  const fires = ({ abilities }, test) =>
    place.volleys?.some((one) => test(one) && abilities.some(({ name }) => name === one.ability));
  const fights = fightsIn(order);
  const isNamed = (one) => rules.some((rule) => ["join", "cover"].includes(rule.do) && among(rule.units)(one));
  const all = army.units.map(row);
  let [rows, cargo, lost] = [all.filter(({ unit }) => !unit.cargo), all.filter(({ unit }) => unit.cargo), 0];
  let reinforcements = singly(step.reinforcements);
  if (invades) {
    cargo.push(...step.toLoad.map(row));
    const inLine = cargo.toSorted((one, other) => one.unit.cargo - other.unit.cargo);
    const loaded = carried(rows, inLine, { stows: rules.filter((rule) => rule.do === "stow") });
    lost = cargo.filter((one) => !loaded.includes(one)).reduce((sum, { unit, cost }) => sum + (unit.cost ?? cost), 0);
    // Aircraft have had their battle. Troops that joined the fleet's have not.
    rows = rows.filter((one) =>
      fights(one) ? !fightsIn(step.from.attacker)(one) : !(hasFought && fires(one, ({ onlyFresh }) => onlyFresh)),
    );
    cargo = cargo
      .filter((one) => loaded.includes(one))
      .map((one) => ({
        unit: { ...one.unit, cargo: undefined, ashore: undefined, seaborne: among(place.seaborne)(one) || undefined },
      }));
    if (singly(step.cargo).length > 0)
      reinforcements = reinforcements.map((unit) => ({ ...unit, ashore: !unit.seaborne }));
  }
  rows = rows.filter(
    (one) =>
      fights(one) ||
      isNamed(one) ||
      among(place.bystanders)(one) ||
      fires(one, ({ side }) => (side ?? ROLES[role]) === ROLES[role]),
  );
  const behind = inOrder(rows.filter(fights), order, standing.order).slice(
    0,
    role === 0 ? (step.leave ?? (invades ? 0 : (game.leave ?? 0))) : 0,
  );
  const unitsOf = (those) => those.filter((one) => !behind.includes(one)).map(({ unit }) => unit);
  return { units: [...unitsOf(rows), ...reinforcements, ...unitsOf(cargo)], lost };
}
