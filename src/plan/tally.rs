//! Dice that lie on the table: they have been rolled, and an effect looks at them before their hits are assigned.

use super::effect::{InPlay, Modifier, Moment, Operation, set_of};
use super::{Batch, Hit, Marks, Otherwise, Redo, Volley};
use crate::input::Role;

/// One side's roll: what each batch of its dice shows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tally(pub Vec<Marks>);

/// The effects that need a volley's dice on the table: those that look at them, and those whose hits depend on others.
pub fn watchers(effects: &[InPlay], volley: &Volley, role: Role) -> u64 {
    let own = |is: fn(Modifier) -> bool| {
        set_of(effects, |effect| {
            effect.subject == role && matches!(effect.operation, Operation::Modify(modifier) if is(modifier))
        }) & volley.effects
    };
    let overflowing = if own(|it| matches!(it, Modifier::AnyTarget)) == 0 {
        0
    } else {
        own(|it| matches!(it, Modifier::Overflow))
    };
    let looking = set_of(effects, |effect| effect.when == Moment::Rolled) & volley.effects;
    looking | overflowing | own(|it| matches!(it, Modifier::Kill { .. }))
}

/// What a player is asked of an effect, until it plays it. Each answer has what it does to its own dice and to the enemy's.
/// So many dice could be lifted.
pub fn offers(effect: &InPlay, lifts: u16) -> Vec<Vec<[Redo; 2]>> {
    match effect.operation {
        Operation::RollAgain(Redo::Misses) => {
            vec![vec![[Redo::Misses, Redo::All]], vec![[Redo::Misses, Redo::Nothing]]]
        }
        Operation::RollAgain(own) => vec![vec![[own, Redo::All]]],
        Operation::Lift => vec![(1..=lifts).rev().map(|dice| [Redo::Lift(dice), Redo::Nothing]).collect()],
        _ => Vec::new(),
    }
}

impl Tally {
    pub fn total(&self, count: fn(&Marks) -> u16) -> u16 {
        self.0.iter().map(count).sum()
    }

    /// Whether a player could gain by having this done to these dice, which are its own or its enemy's.
    pub fn is_open_to(&self, redo: Redo, is_own: bool) -> bool {
        match redo {
            Redo::Nothing => false,
            Redo::Lift(dice) => self.total(|marks| marks.close) >= dice,
            _ if is_own => self.0.iter().any(|marks| marks.has_miss),
            _ => self.total(|marks| marks.hits + marks.kills) > 0,
        }
    }

    /// With up to so many dice that missed by one turned into hits.
    pub fn lifted(&self, mut dice: u16) -> Self {
        let mut lifted = self.clone();
        for marks in lifted.0.iter_mut().rev() {
            let own = dice.min(marks.close);
            (marks.hits, marks.close, dice) = (marks.hits + own * marks.worth, marks.close - own, dice - own);
        }
        lifted
    }

    /// What it comes to: each kind of hit that these batches can score, in the order of assignment, and how many.
    pub fn hits(&self, batches: &[Batch]) -> Vec<(Hit, u16)> {
        let (mut first, mut hits) = (Vec::new(), Vec::new());
        for (Batch { hit, kills, targets, .. }, marks) in batches.iter().zip(&self.0) {
            let bare = Hit { effects: hit.effects, ..Hit::default() };
            let spare = targets.map_or(0, |targets| marks.hits.saturating_sub(targets));
            first.push((Hit { types: *kills, destroys: true, boards: true, ..bare.clone() }, marks.kills));
            first.push((Hit { otherwise: Otherwise::Damages, ..bare }, spare));
            hits.push((hit.clone(), marks.hits));
        }
        [first, hits].concat()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, odds, with_rule};

    #[test]
    fn a_hit_is_rolled_again() {
        let rule = json!({"when": "rolled", "do": "rollAgain", "uses": 1});
        assert_near(
            odds(&with_rule(rule, json!(["ace"]), json!(["coin"]))).outcomes.attacker_wins,
            3.0 / 4.0,
        );
    }

    #[test]
    fn a_die_that_misses_by_one_is_lifted() {
        let rule = json!({"when": "rolled", "do": "lift", "uses": 1});
        assert_near(
            odds(&with_rule(rule, json!(["coin"]), json!(["ace"]))).outcomes.both_destroyed,
            4.0 / 6.0,
        );
    }
}
