// One side in the middle of a battle. It is changed in place, so each way that the dice can fall gets its own copy.

export class Army {
  spent = [];
  /** Reactions that wait to be played. */
  due = [];
  /** "leaving" once it has made up its mind to retreat, and "withdrawn" when only seaborne units stay. */
  stance = "";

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
    const units = this.units.map(({ lot, hp, hurt, away }) => `${lot}:${hp}${hurt ? "!" : ""}${away ? "a" : ""}`);
    return `${units} ${this.spent.map(({ place }) => place).sort()} ${this.due.map(({ rule, unit }) => [rule.place, unit?.lot])} ${this.stance}`;
  }

  engages(unit) {
    return unit.fights && !unit.away && (unit.seaborne || this.stance !== "withdrawn");
  }

  get engaged() {
    return this.units.filter((unit) => this.engages(unit));
  }

  get survivors() {
    return this.units.filter(({ fights }) => fights);
  }

  /** Of like units the most damaged is lost first, and of those the one that was hit in this round. */
  sort() {
    this.units.sort((one, other) => one.lot - other.lot || one.hp - other.hp || !!other.hurt - !!one.hurt);
  }

  change(unit, changes) {
    this.units[this.units.indexOf(unit)] = { ...unit, ...changes };
    this.units = this.units.filter(({ hp }) => hp > 0);
    this.sort();
  }

  canUse(rule) {
    return !rule.uses || this.spent.filter(({ place }) => place === rule.place).length < rule.uses * (rule.copies ?? 1);
  }

  use(rule) {
    if (rule.uses) this.spent.push(rule);
  }
}
