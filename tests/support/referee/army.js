// One side in the middle of a battle. It is changed in place, so each way that the dice can fall gets its own copy.

export class Army {
  spent = [];
  /** Reactions that wait to be played. */
  due = [];
  /** "leaving" once it has made up its mind to retreat, and "withdrawn" when only seaborne units stay. */
  stance = "";
  /** Whether the rules that are only for round one are over. */
  isLate = false;

  /** `mends` says whether it matters to a repair that a unit was hit in this round. */
  constructor(units, mends) {
    Object.assign(this, { units, mends });
    this.sort();
  }

  copy() {
    return Object.assign(Object.create(Army.prototype), this, {
      units: [...this.units],
      spent: [...this.spent],
      due: [...this.due],
    });
  }

  get key() {
    const units = this.units.map(
      ({ lot, hp, hurt, away, waitsFor, lent = "" }) =>
        `${lot}:${hp}${hurt ? "!" : ""}${away ? "a" : ""}${waitsFor === undefined ? "" : "w"}+${lent}`,
    );
    const due = this.due.map(({ rule, unit }) => [rule.place, unit?.lot, unit?.lent]);
    return `${units} ${this.spent.map(({ place }) => place).sort()} ${due} ${this.stance} ${this.isLate}`;
  }

  engages(unit) {
    return unit.fights && !unit.away && unit.waitsFor === undefined && (unit.seaborne || this.stance !== "withdrawn");
  }

  get engaged() {
    return this.units.filter((unit) => this.engages(unit));
  }

  get survivors() {
    return this.units.filter(({ fights }) => fights);
  }

  /**
   * Of a lot, those with lent figures are lost last. Of like units the most damaged is lost first, and of those the one
   * that is not about to be repaired, or else was hit in this round.
   */
  sort() {
    this.units.sort(
      (one, other) =>
        one.lot - other.lot ||
        (one.lent?.length ?? 0) - (other.lent?.length ?? 0) ||
        (one.lent?.[0] ?? 0) - (other.lent?.[0] ?? 0) ||
        one.hp - other.hp ||
        !!one.mending - !!other.mending ||
        !!other.hurt - !!one.hurt,
    );
  }

  change(unit, changes) {
    this.units[this.units.indexOf(unit)] = { ...unit, ...changes };
    this.units = this.units.filter(({ hp }) => hp > 0);
    this.sort();
  }

  usesLeft(rule) {
    if (rule.firstRound && this.isLate) return 0;
    return (rule.uses ?? Infinity) * (rule.copies ?? 1) - this.spent.filter(({ place }) => place === rule.place).length;
  }

  canUse(rule) {
    return this.usesLeft(rule) > 0;
  }

  use(rule) {
    // A campaign needs to know how many loans were made, to tell how many were lost.
    if (rule.uses || rule.do === "lend") this.spent.push(rule);
  }
}
