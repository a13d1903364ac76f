//! How compared dice fall, by the number that each side rolls.

use std::cell::OnceCell;

use super::{Armies, Branch, Choice, Choices, Joint, Position, Scope};
use crate::error::budget::{Budget, cost};
use crate::error::{Result, limits};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::Comparison;

pub const DICE_COUNTS: usize = limits::COMPARED_DICE.most as usize + 1;

/// A plan has at most one comparison, so this need not tell several apart.
#[derive(Default)]
pub struct Comparisons([[OnceCell<Vec<f64>>; DICE_COUNTS]; DICE_COUNTS]);

impl Comparisons {
    /// Entry k is the chance that the attacker loses k of the pairs, and the defender the others.
    pub fn losses(&self, comparison: &Comparison, dice: Pair<usize>, budget: &Budget) -> &[f64] {
        self.0[dice[Attacker]][dice[Defender]].get_or_init(|| {
            let (losses, throws) = comparison.losses(dice);
            budget.spend(cost::SCATTER * throws * losses.len());
            losses
        })
    }

    /// One branch for each split of the pairs. There is none if a side has no dice.
    pub fn branches<'a>(
        &self,
        comparison: &Comparison,
        (armies, choices): (&mut Pair<Armies<'a>>, &mut Pair<Choices>),
        position: Position,
        scopes: Pair<Scope>,
    ) -> Result<Option<Joint>> {
        let dice = Pair::from_fn(|role| {
            comparison.dice(role, armies[role].roster(position[role]), armies[role].force)
        });
        if dice.0.contains(&0) {
            return Ok(None);
        }
        let losses = self.losses(comparison, dice, armies[Attacker].budget);
        let mut after = |role: Role, hits| -> Result<Choice> {
            let (side, choices) = (&mut armies[role], &mut choices[role]);
            let hit = side.any_hit();
            let choice = (0..hits).try_fold(Choice::of(position[role]), |choice, _| {
                choices.after(side, choice, hit, scopes[role])
            })?;
            Ok(choices.narrowed(side, choice, scopes[role]))
        };
        let (mut branches, mut others) = (Vec::new(), Vec::new());
        for (lost, &chance) in losses.iter().enumerate().filter(|loss| *loss.1 > 0.0) {
            branches.push(Branch { chance, choice: after(Attacker, lost)?, other: others.len() as u32 });
            others.push(after(Defender, losses.len() - 1 - lost)?);
        }
        Ok(Some(Joint { side: Attacker, branches: branches.into(), others: others.into() }))
    }
}
