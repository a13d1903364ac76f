//! The rules of factions and cards that are in play. A set of them is one bit for each, by its place in the plan.

use super::{COMBAT, Exchange, Force, Group, Redo, Rolls, Roster, Types};
use crate::input::Role;

/// A rule that can make a difference in this battle.
#[derive(Clone)]
pub struct InPlay {
    pub place: u8,
    /// Of those that come at one moment, the lowest is played first.
    pub turn: usize,
    pub owner: Role,
    pub origin: Origin,
    /// The side whose units, dice or losses it applies to.
    pub subject: Role,
    /// The places of its effect's copies in its owner's list.
    pub copies: Vec<usize>,
    pub when: Moment,
    pub of: Rolls,
    pub units: Types,
    /// Its owner must have so many of these.
    pub needs: (u32, Types),
    pub uses: Option<usize>,
    /// It lapses after round one.
    pub first_round: bool,
    pub operation: Operation,
}

/// Where a rule is in the rule set.
#[derive(Clone, Copy, PartialEq)]
pub struct Origin {
    /// Its effect's place, unless it is a faction's or a theatre's.
    pub effect: Option<usize>,
    /// Its place among the rules there.
    pub rule: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Always,
    Roll,
    Rolled,
    Hit,
    Sustain,
    Loss,
    Opening,
    Start,
    RoundStart,
    RoundEnd,
}

/// What a rule does. The rule-set format describes each, as the action of the same name.
#[derive(Clone)]
pub enum Operation {
    Join,
    Add(Arrival),
    /// For each use, a unit moves to the twin of its group that has this effect among its loans.
    Lend {
        /// A copy is gone with its unit, and not by being played.
        lasts: bool,
    },
    /// With the owner's dice that are rolled again, beside the enemy's.
    RollAgain(Redo),
    Lift,
    RepairIt,
    Modify(Modifier),
    Split {
        weapon: usize,
    },
    Cancel(u32),
    Absorb(u32),
    NoSustain,
    Cover,
    DestroyIt,
    Repair {
        amount: u32,
        rested: bool,
    },
    Attack(Attack),
    /// A volley is fired again.
    Refire(Exchange),
    DestroyAll,
}

/// A change to a roll.
#[derive(Clone, Copy)]
pub enum Modifier {
    Bonus(f64),
    DiceEach(u32),
    ExtraDice(u32),
    DicePerTarget(Types),
    Reroll { low_luck_bonus: Option<f64> },
    Multiply(u32),
    Critical { faces: f64, extra_hits: u32 },
    Kill { faces: f64, targets: Types },
    Prefer(Types),
    AnyTarget,
    Overflow,
    Silence,
    Block,
    Unblock,
}

/// Units that join a side.
#[derive(Clone)]
pub struct Arrival {
    /// Each type, or its upgrade, and how many.
    pub units: Vec<(Types, u32)>,
    /// Of them all together.
    pub hit_points: usize,
    /// If there are such types, it takes one unit of them: of its own side, and of the enemy.
    pub replaces: Option<Types>,
    pub turns: Option<Types>,
    pub least_enemies: usize,
}

/// Hits on the enemy that are no part of a volley.
#[derive(Clone)]
pub struct Attack {
    pub score: Score,
    pub targets: Types,
    /// Whether the hits are wasted when none of the targets is left.
    pub only: bool,
    /// Spare hit points are no help.
    pub destroys: bool,
    /// The side that scores the hits assigns them.
    pub chosen: bool,
    /// It does so for each die before any is rolled, those of its other copies included.
    pub declared: bool,
    /// It costs one unit, of the first of these that the side has.
    pub sacrifice: Vec<Types>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Score {
    Hits(u32),
    /// So many dice, of which so many faces hit, of so many.
    Dice(u32, u32, u32),
    /// So many dice, on the value of the unit whose loss set it off.
    DiceOfLost(u32),
    /// One plain die for each of the best so many units of these types.
    DiceOfBest(u32, Types),
}

impl Moment {
    /// Whether it is a step of its own, and not set off by one.
    pub fn is_timed(self) -> bool {
        matches!(self, Self::Opening | Self::Start | Self::RoundStart | Self::RoundEnd)
    }

    /// Whether it comes once, before the rounds.
    pub fn is_before_rounds(self) -> bool {
        matches!(self, Self::Opening | Self::Start)
    }

    pub fn is_about_dice(self) -> bool {
        matches!(self, Self::Roll | Self::Rolled)
    }

    pub fn is_under_fire(self) -> bool {
        matches!(self, Self::Hit | Self::Sustain | Self::Loss)
    }
}

impl InPlay {
    pub fn bit(&self) -> u64 {
        1 << self.place
    }

    /// Whether it is [due](Roster::due) once it is played, and takes a step to resolve.
    pub fn takes_a_step(&self) -> bool {
        matches!(
            self.operation,
            Operation::Add(_) | Operation::Attack(_) | Operation::Refire(_) | Operation::DestroyAll
        )
    }

    /// Whether it costs something, so that a side may prefer to keep it.
    pub fn is_optional(&self) -> bool {
        self.uses.is_some() || !self.sacrifice().is_empty()
    }

    pub fn sacrifice(&self) -> &[Types] {
        if let Operation::Attack(attack) = &self.operation { &attack.sacrifice } else { &[] }
    }

    /// Whether the side that it applies to is glad of it.
    pub fn helps_subject(&self) -> bool {
        match self.operation {
            Operation::Modify(Modifier::Bonus(bonus)) => bonus >= 0.0,
            Operation::Modify(Modifier::Silence | Modifier::Block) => false,
            _ => !matches!(self.operation, Operation::NoSustain | Operation::DestroyIt),
        }
    }

    /// Whether it can apply once the opening is over.
    pub fn is_in_rounds(&self) -> bool {
        !self.when.is_before_rounds() && (self.when != Moment::Roll || self.of & COMBAT != 0)
    }

    pub fn is_declared(&self) -> bool {
        matches!(self.operation, Operation::Attack(Attack { declared: true, .. }))
    }

    pub fn rolls_again(&self) -> bool {
        matches!(self.operation, Operation::RollAgain(_))
    }

    pub fn repairs(&self) -> bool {
        matches!(self.operation, Operation::Repair { .. } | Operation::RepairIt)
    }

    /// Whether it changes a roll in the same way in every state, and leaves each die a plain hit or miss.
    pub fn is_steady(&self) -> bool {
        matches!(
            self.operation,
            Operation::Modify(Modifier::Bonus(_) | Modifier::Reroll { .. } | Modifier::DiceEach(_))
        ) && self.uses.is_none()
            && self.needs.0 == 0
            && !self.first_round
    }

    /// What it can still take from an army's rank: each use, and the hit points that it brings.
    pub fn potential(&self, roster: &Roster) -> usize {
        let left = self.uses.map_or(0, |uses| uses - self.spent(roster));
        let Operation::Add(arrival) = &self.operation else { return left };
        left + arrival.hit_points * (left + roster.due.iter().filter(|due| due.0 == self.place).count())
    }

    /// How often it can still strike the enemy, and how often at the most, if it is an attack that can run out.
    pub fn strikes(&self, roster: &Roster, force: &Force) -> Option<[usize; 2]> {
        let Operation::Attack(Attack { sacrifice, .. }) = &self.operation else { return None };
        let types = sacrifice.iter().fold(0, |all, types| all | types);
        let is_fixed = |group: &Group| !group.is(types) || group.most() == group.count;
        let [left, most] = match self.uses {
            Some(uses) => [uses - self.spent(roster), uses],
            None if types != 0 && force.groups.iter().all(is_fixed) => {
                [roster.count(force, |group| group.is(types)), force.count(types)].map(|count| count as usize)
            }
            None => return None,
        };
        Some([most.min(left + roster.due.iter().filter(|due| due.0 == self.place).count()), most])
    }

    /// Whether its subject has any of the units that it applies to.
    pub fn has_units(&self, roster: &Roster, force: &Force) -> bool {
        self.units == Types::MAX || roster.count(force, |group| group.is(self.units)) > 0
    }

    /// Whether it repairs only units that have not sustained damage in this round.
    pub fn needs_rest(&self) -> bool {
        matches!(self.operation, Operation::Repair { rested: true, .. })
    }

    /// Whether its owner has the units that it takes.
    pub fn is_granted_by(&self, roster: &Roster, force: &Force) -> bool {
        let (least, types) = self.needs;
        least == 0
            || roster.count(force, |group: &Group| group.is(types) && group.r#type & roster.waiting == 0)
                >= least
    }

    /// Uses are kept with the side that an effect applies to, so that one roster decides what a hit does.
    pub fn spent(&self, roster: &Roster) -> usize {
        roster.spent.iter().filter(|&&place| place == self.place).count()
    }

    pub fn is_ready(&self, roster: &Roster) -> bool {
        self.uses.is_none_or(|uses| self.spent(roster) < uses)
            && !(self.first_round && roster.lapsed)
            && roster.held & self.bit() == 0
    }

    pub fn spend(&self, roster: &mut Roster) {
        if self.uses.is_some() && self.is_ready(roster) {
            roster.spent.insert(roster.spent.partition_point(|&place| place < self.place), self.place);
        }
    }

    /// The places in its owner's list of the copies that have been played, wholly or in part.
    pub fn copies_played(&self, subject: &Roster, force: &Force) -> &[usize] {
        let lasts = matches!(self.operation, Operation::Lend { lasts: true });
        let gone = self.spent(subject)
            - subject.count(force, |group| lasts && group.loans & self.bit() != 0) as usize;
        let played = self.uses.map_or(0, |uses| (gone * self.copies.len()).div_ceil(uses));
        &self.copies[..played]
    }
}

/// The effects of a set.
pub fn among(effects: &[InPlay], set: u64) -> impl Iterator<Item = &InPlay> {
    effects[..if set == 0 { 0 } else { effects.len() }].iter().filter(move |effect| effect.bit() & set != 0)
}

pub fn set_of(effects: &[InPlay], test: impl Fn(&InPlay) -> bool) -> u64 {
    effects.iter().filter(|effect| test(effect)).fold(0, |set, effect| set | effect.bit())
}

/// Those that bear on a kind of roll, or on its hits.
pub fn bearing_on(effects: &[InPlay], roll: Rolls) -> u64 {
    set_of(effects, |effect| {
        effect.needs_rest()
            || (effect.of & roll != 0 && (effect.when.is_about_dice() || effect.when.is_under_fire()))
    })
}

/// Those that bear on how `victim` takes hits.
pub fn on_victim(effects: &[InPlay], victim: Role) -> u64 {
    set_of(effects, |effect| effect.subject == victim && !effect.when.is_about_dice())
}
