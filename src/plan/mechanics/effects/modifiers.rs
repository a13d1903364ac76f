//! The effects that change a roll.

use super::{Action, InPlay, Moment, among};
use crate::plan::casualties::{Aim, Otherwise};
use crate::plan::dice_pool::{self, Throw};
use crate::plan::{Force, Group, Types};

/// What the effects make of a volley as a whole.
#[derive(Default)]
pub struct Modifiers {
    pub blocked: bool,
    pub unblocked: bool,
    pub any_target: bool,
    /// The effects that were used up.
    pub spends: u64,
    overflows: bool,
    /// Shooters, and the targets that their hits prefer.
    aims: Vec<(Types, Types)>,
}

impl Modifiers {
    /// Changes `throws` by the effects in `set`.
    pub fn apply(
        effects: &[InPlay],
        set: u64,
        force: &Force,
        throws: &mut Vec<Throw>,
        count_enemies: &dyn Fn(Types) -> u32,
    ) -> Self {
        let mut whole = Self::default();
        for effect in among(effects, set).filter(|effect| effect.when == Moment::Roll) {
            let applies = |throw: &Throw| {
                throw.units > 0 && throw.faces.is_finite() && force.groups[throw.group].is(effect.units)
            };
            let Some(best) = dice_pool::best(throws, &applies) else { continue };
            let amount = effect.amount as u32;
            whole.spends |= effect.uses.map_or(0, |_| effect.bit());
            match effect.action {
                Action::ExtraDice => throws.push(Throw { units: 1, dice: amount, ..throws[best] }),
                Action::Aim => whole.aims.push((effect.units, effect.targets)),
                Action::AnyTarget => whole.any_target = true,
                Action::Overflow => whole.overflows = true,
                Action::Block => whole.blocked = true,
                Action::Unblock => whole.unblocked = true,
                action => throws.iter_mut().filter(|throw| applies(throw)).for_each(|throw| match action {
                    Action::Bonus => throw.faces += effect.amount as f64,
                    Action::DiceEach => throw.dice += amount,
                    Action::DicePerTarget => throw.dice = count_enemies(effect.targets),
                    Action::Reroll => throw.rerolls = true,
                    Action::Multiply => throw.worth = throw.worth.max(amount),
                    Action::Critical => throw.critical = (effect.faces.min(throw.sides), amount),
                    Action::Silence => throw.units = 0,
                    _ => {}
                }),
            }
        }
        whole
    }

    /// The aim of a group's hits, in a volley that can reach `types`.
    pub fn aim(&self, shooter: &Group, types: Types) -> Aim {
        match self.aims.iter().find(|aim| shooter.is(aim.0)) {
            Some(&(_, preferred)) if types == Types::MAX => {
                Aim { otherwise: Otherwise::HitsAnyone, ..Aim::at(preferred) }
            }
            _ if self.overflows => Aim { otherwise: Otherwise::Damages, ..Aim::at(types) },
            _ => Aim::at(types),
        }
    }
}
