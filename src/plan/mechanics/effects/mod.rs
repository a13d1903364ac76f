//! Effects: what factions, technologies and cards do, in a closed vocabulary of moments and actions.

mod acts;
mod format;
mod modifiers;
mod reactions;

pub use acts::{act, join, react, rest};
pub use format::{Action, Effect, Faction, Moment, Rule, Vocabulary, Whose, check_among};
pub use modifiers::Modifiers;
pub use reactions::Reactions;

use super::Draft;
use super::initiative::{Weapon, find_weapon};
use super::table::Table;
use super::volleys::OpeningVolley;
use crate::error::{At, Result, limits};
use crate::input::names::same;
use crate::input::{Pair, Role};
use crate::plan::force::NAMED_ROLLS;
use crate::plan::{Exchange, Field, Force, Group, Position, Rolls, Roster, Step, Types};

/// A rule that one side has, or is under.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    pub rule: &'a Rule,
    pub owner: Role,
    /// The side whose units, dice or losses it applies to.
    pub subject: Role,
    /// The places of its effect's copies in its owner's list. A faction's rule has none.
    pub copies: &'a [usize],
}

/// A rule that can make a difference in this battle.
#[derive(Clone)]
pub struct InPlay {
    place: u8,
    owner: Role,
    pub subject: Role,
    copies: Vec<usize>,
    pub when: Moment,
    pub action: Action,
    of: Rolls,
    units: Types,
    targets: Types,
    /// Its owner must have so many of these.
    needs: (u32, Types),
    pub uses: Option<usize>,
    amount: i64,
    /// The faces that are critical.
    faces: f64,
    chosen: bool,
    rolled: bool,
    rested: bool,
    sacrifice: Vec<Types>,
    weapon: usize,
    /// The volley that it fires again.
    pub exchange: Option<Exchange>,
}

/// How an army stands with the effects.
#[derive(Default)]
pub struct Standing {
    pub grants: u64,
    pub ready: u64,
    pub uses_left: usize,
    pub repairs: bool,
}

/// The types with one of these names, and their upgrades. No names are all types.
pub fn select(table: Table, names: &[String]) -> Types {
    let upgrades = |base: &String| names.iter().any(|name| same(name, base));
    if names.is_empty() {
        Types::MAX
    } else {
        table.select(names) | table.types(&|unit| unit.upgrade_of.as_ref().is_some_and(upgrades))
    }
}

impl Rule {
    pub fn types(&self, table: Table) -> Types {
        select(table, &self.units)
            & if self.except.is_empty() { Types::MAX } else { !select(table, &self.except) }
    }

    /// How many units its owner needs, and of which types.
    pub fn needs(&self, table: Table) -> (u32, Types) {
        (self.at_least.unwrap_or((!self.r#while.is_empty()).into()) as u32, select(table, &self.r#while))
    }
}

/// Puts the rules that can make a difference into the plan, once it has its forces.
pub fn lower(
    draft: &mut Draft,
    held: &[Held],
    openings: &[OpeningVolley],
    muted: Pair<Types>,
    weapons: &[Weapon],
) -> Result<()> {
    let (table, mut refired) = (draft.table, Vec::new());
    // An extra die goes to the best unit, so it waits for the bonuses.
    let waits = |held: &&Held| held.rule.r#do == Action::ExtraDice;
    for &Held { rule, owner, subject, copies } in
        held.iter().filter(|held| !waits(held)).chain(held.iter().filter(waits))
    {
        let named = |name: &String| {
            NAMED_ROLLS.iter().position(|roll| same(roll, name)).map_or(0, |place| 1 << place)
        };
        let of = rule.of.iter().map(|name| named(name) | draft.ability(name)).reduce(|of, roll| of | roll);
        let (forces, units, needs) = (&draft.plan.forces, rule.types(table), rule.needs(table));
        let opening = openings
            .iter()
            .find(|opening| rule.ability.as_ref().is_some_and(|name| same(name, &opening.ability)));
        let volley = opening.and_then(|opening| opening.volley(draft, subject, muted[subject.enemy()]));
        let matters = match (rule.when, rule.r#do) {
            (Moment::Always, action) => action == Action::Join && needs.0 > 0,
            (_, Action::Fire) if rule.ability.is_some() => volley.is_some(),
            (_, Action::Repair | Action::Absorb | Action::NoSustain) | (Moment::Sustain, _) => {
                forces[subject].groups.iter().any(|group| group.is(units) && group.hit_points > 1)
            }
            _ => true,
        };
        let is_over = rule.when == Moment::Start && draft.options.under_way;
        if !matters
            || is_over
            || of == Some(0)
            || forces[subject].count(units) == 0
            || forces[owner].count(needs.1) < needs.0
        {
            continue;
        }
        let place = draft.plan.effects.len();
        limits::RULES_IN_PLAY.check(place as u64 + 1).at("effects").at(owner.key())?;
        refired.extend(volley.map(|volley| (place, Pair::default().with(subject, vec![volley]))));
        draft.plan.effects.push(InPlay {
            place: place as u8,
            owner,
            subject,
            copies: copies.to_vec(),
            when: rule.when,
            action: rule.r#do,
            of: of.unwrap_or(Rolls::MAX),
            units,
            targets: select(table, &rule.targets),
            needs,
            uses: rule.uses.map(|uses| uses as usize * copies.len().max(1)),
            amount: rule.amount.unwrap_or(1),
            faces: rule.hits_on.map_or(0.0, |value| table.dice.faces(value)),
            chosen: rule.chosen,
            rolled: rule.rolled,
            rested: rule.rested,
            sacrifice: rule.sacrifice.chunks(1).map(|name| select(table, name)).collect(),
            weapon: rule.weapon.as_ref().map_or(Ok(0), |name| find_weapon(weapons, name))?,
            exchange: None,
        });
    }
    for (place, volleys) in refired {
        draft.plan.effects[place].exchange = Some(draft.exchange(volleys));
    }
    Ok(())
}

/// The effects whose bits are in `set`.
pub fn among(effects: &[InPlay], set: u64) -> impl Iterator<Item = &InPlay> {
    effects[..if set == 0 { 0 } else { effects.len() }].iter().filter(move |effect| effect.bit() & set != 0)
}

fn set_of(effects: &[InPlay], test: &dyn Fn(&InPlay) -> bool) -> u64 {
    effects.iter().filter(|effect| test(effect)).fold(0, |set, effect| set | effect.bit())
}

/// Those that bear on a kind of roll, or on its hits.
pub fn bearing_on(effects: &[InPlay], roll: Rolls) -> u64 {
    set_of(effects, &|effect| {
        effect.rested
            || (effect.of & roll != 0 && (effect.when == Moment::Roll || effect.when.is_under_fire()))
    })
}

/// Those of `set` that bear on how `victim` takes hits.
pub fn on_victim(effects: &[InPlay], set: u64, victim: Role) -> u64 {
    set & set_of(effects, &|effect| effect.subject == victim && effect.when != Moment::Roll)
}

pub fn counts_targets(effects: &[InPlay], set: u64) -> bool {
    among(effects, set).any(|effect| effect.action == Action::DicePerTarget)
}

pub fn splits(effects: &[InPlay], role: Role, shooter: &Group, roll: Rolls, weapon: usize) -> bool {
    let splitters = effects.iter().filter(|effect| effect.action == Action::Split && effect.subject == role);
    splitters
        .into_iter()
        .any(|effect| effect.weapon == weapon && effect.of & roll != 0 && shooter.is(effect.units))
}

/// The places in `owner`'s list of the copies that it has played, wholly or in part.
pub fn played(field: &Field, armies: Position, owner: Role) -> Vec<usize> {
    let mut played = Vec::new();
    for effect in field.plan.effects.iter().filter(|effect| effect.owner == owner) {
        let Some(uses) = effect.uses else { continue };
        let spent = effect.spent(field.armies[effect.subject].roster(armies[effect.subject]));
        played.extend(&effect.copies[..(spent * effect.copies.len()).div_ceil(uses)]);
    }
    played
}

/// The step that follows any hits, if they can set anything off.
pub fn reaction(effects: &[InPlay]) -> Option<Step> {
    effects.iter().any(|effect| effect.when.is_under_fire() && effect.is_act()).then_some(Step::React)
}

fn add_acts(effects: &[InPlay], steps: &mut Vec<Step>, test: &dyn Fn(&InPlay) -> bool) {
    for effect in effects.iter().filter(|effect| test(effect)) {
        steps.push(Step::Act(effect.place.into()));
        steps.extend(reaction(effects).filter(|_| effect.action != Action::Repair));
    }
}

fn add_rests(effects: &[InPlay], steps: &mut Vec<Step>) {
    let rests = |role: &Role| effects.iter().any(|effect| effect.rested && effect.subject == *role);
    steps.extend(Role::BOTH.into_iter().filter(rests).map(Step::Rest));
}

pub fn before_volleys(effects: &[InPlay]) -> Vec<Step> {
    effects
        .iter()
        .filter(|effect| effect.action == Action::Join)
        .map(|effect| Step::Join(effect.place.into()))
        .collect()
}

pub fn at_start(effects: &[InPlay], steps: &mut Vec<Step>) {
    add_rests(effects, steps);
    add_acts(effects, steps, &|effect| effect.when == Moment::Start);
}

pub fn at_round_start(effects: &[InPlay], steps: &mut Vec<Step>) {
    add_acts(effects, steps, &|effect| effect.when == Moment::RoundStart);
}

pub fn at_round_end(effects: &[InPlay], steps: &mut Vec<Step>) {
    add_acts(effects, steps, &|effect| effect.when == Moment::RoundEnd && effect.rested);
    add_acts(effects, steps, &|effect| effect.when == Moment::RoundEnd && !effect.rested);
    add_rests(effects, steps);
}

impl InPlay {
    fn bit(&self) -> u64 {
        1 << self.place
    }

    /// Whether it takes a step to play.
    fn is_act(&self) -> bool {
        matches!(self.action, Action::Hit | Action::Destroy | Action::DestroyAll)
    }

    /// Uses are kept with the side that an effect applies to, so that one roster decides what a hit does.
    pub fn spent(&self, roster: &Roster) -> usize {
        roster.spent.iter().filter(|&&place| place == self.place).count()
    }

    fn is_ready(&self, roster: &Roster) -> bool {
        self.uses.is_none_or(|uses| self.spent(roster) < uses)
    }

    pub fn spend(&self, roster: &mut Roster) {
        if self.uses.is_some() && self.is_ready(roster) {
            roster.spent.insert(roster.spent.partition_point(|&place| place < self.place), self.place);
        }
    }
}

impl Standing {
    #[inline(never)]
    pub fn of(effects: &[InPlay], role: Role, roster: &Roster, force: &Force) -> Self {
        let mut standing = Self::default();
        for effect in effects {
            let (least, types) = effect.needs;
            if effect.owner == role && (least == 0 || roster.count(force, &|group| group.is(types)) >= least)
            {
                standing.grants |= effect.bit();
            }
            if effect.subject == role {
                standing.ready |= if effect.is_ready(roster) { effect.bit() } else { 0 };
                standing.uses_left += effect.uses.map_or(0, |uses| uses - effect.spent(roster));
                standing.repairs |= effect.action == Action::Repair;
            }
        }
        standing
    }
}
