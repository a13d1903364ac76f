//! How compared dice fall, by the number that each side rolls.

use std::cell::OnceCell;

use super::{Armies, Branch, Decision, Position};
use crate::error::budget::{Budget, cost};
use crate::error::limits;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::Comparison;

pub const DICE_COUNTS: usize = limits::COMPARED_DICE.most as usize + 1;

/// A plan has at most one comparison, so this need not tell several apart.
#[derive(Default)]
pub struct Comparisons([[OnceCell<Vec<f64>>; DICE_COUNTS]; DICE_COUNTS]);

impl Comparisons {
    /// Entry k is the chance that the attacker loses k of the pairs, and the defender the others.
    #[inline(always)]
    pub fn losses(&self, comparison: &Comparison, dice: Pair<usize>, budget: &Budget) -> &[f64] {
        self.0[dice[Attacker]][dice[Defender]].get_or_init(|| {
            let (losses, throws) = comparison.losses(dice);
            budget.spend(cost::SCATTER * throws * losses.len());
            losses
        })
    }

    /// One branch for each split of the pairs, with nothing to choose. There is none if a side has no dice.
    pub fn branches(
        &self,
        comparison: &Comparison,
        armies: &mut Pair<Armies>,
        position: Position,
    ) -> Option<Decision> {
        let dice = Pair::from_fn(|role| {
            comparison.dice(role, armies[role].roster(position[role]), armies[role].force)
        });
        if dice.0.contains(&0) {
            return None;
        }
        let losses = self.losses(comparison, dice, armies[Attacker].budget);
        let mut after = |role: Role, hits| {
            let hit = armies[role].any_hit();
            (0..hits).fold(position[role], |army, _| armies[role].after(army, hit))
        };
        let (mut branches, mut others) = (Vec::new(), Vec::new());
        for (lost, &chance) in losses.iter().enumerate() {
            branches.push(Branch::new(chance, [after(Attacker, lost)].into(), lost));
            others.push(after(Defender, losses.len() - 1 - lost));
        }
        let branches = Branch::arrange(branches, &armies[Attacker], position[Attacker]);
        Some(Decision { chooser: Attacker, side: Attacker, branches, others: others.into() })
    }
}
