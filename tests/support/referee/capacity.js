// Who has room on board, and who is lost for lack of it.
import { among, appliesTo, isMet, ROLES } from "./muster.js";

const holdsOf = (carriers) =>
  carriers.flatMap(({ holds = [], hp, whole }) => holds.filter(({ undamaged }) => !undamaged || hp === whole));

/** Those of `passengers` that find room, from the last. A `dock` has so many places, for any but cargo. */
export function carried(carriers, passengers, { dock = 0, stows = [] } = {}) {
  const holds = holdsOf(carriers);
  const berths = [
    ...holds.flatMap(({ units, count }) => Array(count).fill(among(units))),
    ...Array(dock).fill(({ cargo }) => !cargo),
  ];
  const aboard = [];
  const findBerth = (unit, tried) =>
    berths.some((fits, index) => {
      if (tried.has(index) || !fits(unit)) return false;
      tried.add(index);
      if (aboard[index] && !findBerth(aboard[index], tried)) return false;
      aboard[index] = unit;
      return true;
    });
  const isStowed = (unit) =>
    stows.some((rule) => appliesTo(rule)(unit)) && holds.some(({ units }) => among(units)(unit));
  return passengers.toReversed().filter((unit) => isStowed(unit) || findBerth(unit, new Set()));
}

function withoutRoom({ theatre, options, rules }, state, side, dock) {
  const { units } = state[side];
  const { stranded } = theatre;
  const strands = (options.stranded || stranded?.always) && (stranded?.side ?? ROLES[side]) === ROLES[side];
  // Of those outside the battle, only one that takes hits for the fleet is known to be with it.
  const isWithFleet = (unit) =>
    unit.fights || rules.some((rule) => rule.do === "cover" && rule.subject === side && appliesTo(rule)(unit));
  const passengers = [
    ...units.filter((unit) => !unit.cargo && strands && isWithFleet(unit) && among(stranded?.units)(unit)),
    ...units.filter(({ cargo }) => cargo).sort((one, other) => one.cargo - other.cargo),
  ];
  const stows = rules.filter(
    (rule) => rule.do === "stow" && rule.subject === side && isMet(rule, state[rule.owner].units),
  );
  const aboard = carried(units, passengers, { dock, stows });
  return passengers.filter((unit) => !aboard.includes(unit));
}

/** The state after a check of one side's capacity. */
export function strand(referee, state, side) {
  const homeless = referee.options.stranded ? [] : withoutRoom(referee, referee.start, side, 0);
  const lost = withoutRoom(referee, state, side, homeless.filter(({ cargo }) => !cargo).length);
  const army = state[side].copy();
  army.units = army.units.filter((unit) => !lost.includes(unit));
  return state.with(side, army);
}
