//! Compared dice: both sides sort their dice, and each pair costs its loser a hit point.

use super::{COMBAT, Force, Roster};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};

#[derive(Clone)]
pub struct Comparison {
    pub sides: i64,
    pub most_dice: Pair<u32>,
    /// Added to the highest die.
    pub bonus: Pair<i64>,
    pub attacker_wins_ties: bool,
}

impl Comparison {
    /// The number of dice that an army rolls.
    pub fn dice(&self, role: Role, roster: &Roster, force: &Force) -> usize {
        let rolling = roster.units(force).filter(|(_, group)| roster.engages(group));
        let dice =
            rolling.filter_map(|(stack, group)| Some(u32::from(stack.count) * group.roll(COMBAT)?.dice));
        dice.sum::<u32>().min(self.most_dice[role]) as usize
    }

    /// Entry k is the chance that the attacker loses k of the pairs, and the defender the others. With it comes the
    /// number of pairs of throws that were compared.
    pub fn losses(&self, dice: Pair<usize>) -> (Vec<f64>, usize) {
        let Pair([attacks, defences]) = Pair::from_fn(|role| {
            let mut throws = sorted_throws(dice[role], self.sides);
            throws.iter_mut().for_each(|(faces, _)| faces[0] += self.bonus[role]);
            throws
        });
        let mut ways = vec![0.0; dice[Attacker].min(dice[Defender]) + 1];
        let loses =
            |&(attack, defence): &(&i64, &i64)| attack + i64::from(self.attacker_wins_ties) <= *defence;
        for (attack, attack_ways) in &attacks {
            for (defence, defence_ways) in &defences {
                ways[attack.iter().zip(defence).filter(loses).count()] += attack_ways * defence_ways;
            }
        }
        let total: f64 = ways.iter().sum();
        (ways.into_iter().map(|ways| ways / total).collect(), attacks.len() * defences.len())
    }
}

/// Every throw of `dice` dice from the highest face down, and the number of ways to roll it.
fn sorted_throws(dice: usize, sides: i64) -> Vec<(Vec<i64>, f64)> {
    (1..=dice).fold(vec![(Vec::new(), 1.0)], |throws, rolled| {
        let extend = |(faces, ways): &(Vec<i64>, f64), face: i64| {
            let equal = faces.iter().filter(|&&other| other == face).count() + 1;
            ([&faces[..], &[face]].concat(), ways * rolled as f64 / equal as f64)
        };
        let lower_faces = |throw: &(Vec<i64>, f64)| 1..=throw.0.last().copied().unwrap_or(sides);
        throws.iter().flat_map(|throw| lower_faces(throw).map(move |face| extend(throw, face))).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    #[test]
    fn three_dice_against_two() {
        let risk =
            Comparison { sides: 6, most_dice: Pair([3, 2]), bonus: Pair([0, 0]), attacker_wins_ties: false };
        for (chance, ways) in risk.losses(Pair([3, 2])).0.into_iter().zip([2890.0, 2611.0, 2275.0]) {
            assert_near(chance, ways / 7776.0);
        }
    }
}
