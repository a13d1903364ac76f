//! Compared dice: both sides sort their dice, and each pair costs its loser a hit point.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Draft;
use super::table::DiceRule;
use crate::error::budget::{Budget, cost};
use crate::error::{At, Error, Result, limits, refuse};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{ArmyId, Branch, COMBAT, Choice, Field, Node, State};

pub const DICE_COUNTS: usize = limits::COMPARED_DICE.most as usize + 1;

#[derive(Clone)]
pub struct Comparison {
    sides: i64,
    most_dice: Pair<u32>,
    bonus: Pair<i64>,
    attacker_wins_ties: bool,
    /// By the two numbers of dice, worked out when first needed.
    losses: Rc<[[OnceCell<Vec<f64>>; DICE_COUNTS]; DICE_COUNTS]>,
}

pub fn check(dice: &DiceRule) -> Result<()> {
    let limit = if dice.compares() { limits::COMPARED_DIE_SIDES } else { limits::DIE_SIDES };
    limit.check_positive(dice.sides).at("sides")?;
    for (key, most) in [("attackerDice", dice.attacker_dice), ("defenderDice", dice.defender_dice)] {
        let why = ("dice-for-compare", "this is needed where dice are compared, and only there");
        refuse(most.is_some() != dice.compares(), key, why)?;
        limits::COMPARED_DICE.check_positive(most.unwrap_or(1)).at(key)?;
    }
    Ok(())
}

pub fn lower(Draft { table, options, .. }: &Draft) -> Result<Option<Comparison>> {
    let dice = table.dice;
    let given = [
        (options.attacker_dice.is_some(), "attackerDice"),
        (options.defender_dice.is_some(), "defenderDice"),
        (options.attacker_bonus.is_some(), "attackerBonus"),
        (options.defender_bonus.is_some(), "defenderBonus"),
        (options.attacker_wins_ties, "attackerWinsTies"),
    ];
    if !dice.compares() {
        let why = ("only-with-compare", "this is only for games that compare sorted dice, such as risk");
        return given.into_iter().try_for_each(|(given, key)| refuse(given, key, why)).map(|()| None);
    }
    let why = ("no-low-luck", "compared dice have no chances to add up");
    refuse(options.low_luck, "lowLuck", why)?;
    refuse(options.low_luck_rounds, "lowLuckRounds", why)?;
    let most =
        |most: Option<u64>| limits::COMPARED_DICE.check_positive(most.unwrap_or(1)).map(|most| most as u32);
    let bonus = |bonus: Option<i64>| match bonus.unwrap_or(0) {
        bonus if bonus.unsigned_abs() <= dice.sides => Ok(bonus),
        bonus => {
            let message = ("not-a-bonus", "{value} is not a bonus from -{least} to {most}");
            Err(Error::new(message, &[&bonus, &dice.sides, &dice.sides]))
        }
    };
    Ok(Some(Comparison {
        sides: dice.sides as i64,
        most_dice: Pair([
            most(options.attacker_dice.or(dice.attacker_dice)).at("attackerDice")?,
            most(options.defender_dice.or(dice.defender_dice)).at("defenderDice")?,
        ]),
        bonus: Pair([
            bonus(options.attacker_bonus).at("attackerBonus")?,
            bonus(options.defender_bonus).at("defenderBonus")?,
        ]),
        attacker_wins_ties: options.attacker_wins_ties,
        losses: Rc::default(),
    }))
}

impl Comparison {
    pub fn play(&self, field: &mut Field, state: State) -> Node {
        let dice = Pair::from_fn(|role| self.dice(field, role, state.armies[role]));
        if dice.0.contains(&0) {
            return state.pass();
        }
        let losses = self.losses(dice, field.budget);
        let mut after = |role: Role, hits| {
            let side = &mut field.armies[role];
            let hit = side.any_hit();
            (0..hits).fold(state.armies[role], |army, _| side.after(army, hit))
        };
        let (mut branches, mut others) = (Vec::new(), Vec::new());
        for (lost, &chance) in losses.iter().enumerate() {
            branches.push(Branch::new(chance, [after(Attacker, lost)].into(), lost));
            others.push(after(Defender, losses.len() - 1 - lost));
        }
        let branches = Branch::arrange(branches, &field.armies[Attacker], state.armies[Attacker]);
        Node::Choice(Choice { chooser: Attacker, side: Attacker, branches, others: others.into() })
    }

    /// The number of dice that an army rolls.
    pub fn dice(&self, field: &Field, role: Role, army: ArmyId) -> usize {
        let (roster, force) = (field.armies[role].roster(army), field.armies[role].force);
        let rolling = roster.units(force).filter(|(_, group)| roster.engages(group));
        let dice =
            rolling.filter_map(|(stack, group)| Some(u32::from(stack.count) * group.roll(COMBAT)?.dice));
        dice.sum::<u32>().min(self.most_dice[role]) as usize
    }

    /// Entry k is the chance that the attacker loses k of the pairs, and the defender the others.
    #[inline(always)]
    pub fn losses(&self, dice: Pair<usize>, budget: &Budget) -> &[f64] {
        self.losses[dice[Attacker]][dice[Defender]].get_or_init(|| self.count_losses(dice, budget))
    }

    fn count_losses(&self, dice: Pair<usize>, budget: &Budget) -> Vec<f64> {
        let Pair([attacks, defences]) = Pair::from_fn(|role| {
            let mut throws = sorted_throws(dice[role], self.sides);
            throws.iter_mut().for_each(|(faces, _)| faces[0] += self.bonus[role]);
            throws
        });
        let mut ways = vec![0.0; dice[Attacker].min(dice[Defender]) + 1];
        budget.spend(attacks.len() * defences.len() * cost::SCATTER * ways.len());
        let loses =
            |&(attack, defence): &(&i64, &i64)| attack + i64::from(self.attacker_wins_ties) <= *defence;
        for (attack, attack_ways) in &attacks {
            for (defence, defence_ways) in &defences {
                ways[attack.iter().zip(defence).filter(loses).count()] += attack_ways * defence_ways;
            }
        }
        let total: f64 = ways.iter().sum();
        ways.into_iter().map(|ways| ways / total).collect()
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
