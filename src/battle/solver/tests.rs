//! Plays the same battles through each solver, and through a brute force that shares no code with them.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Choice, Prospect, general::General, nested::Nested};
use crate::battle::field::Field;
use crate::battle::fight::Fight;
use crate::error::budget::Budget;
use crate::{Battle, BattleResult, Chance, LossOrder, Retreat, Side, Unit};

const NESTED: Choice = |field, starts| Ok(Box::new(Nested::new(field, &starts)?));
const GENERAL: Choice = General::boxed;

fn with_fight<T>(battle: &Battle, solver: Choice, play: impl FnOnce(Fight) -> T) -> T {
    let (setup, budget) = (battle.setup().unwrap(), Budget::full());
    play(Fight::open_with(Field::new(&setup, &budget), setup.retreat, solver).unwrap())
}

fn solve(battle: &Battle, solver: Choice) -> BattleResult {
    with_fight(battle, solver, |fight| fight.finish(|_| false).unwrap())
}

/// The five outcomes, the rounds, and both survivor distributions.
fn figures(result: &BattleResult) -> Vec<f64> {
    let odds = &result.outcomes;
    let head =
        [odds.attacker_wins, odds.defender_wins, odds.both_destroyed, odds.attacker_retreats, odds.stalemate];
    [&head[..], &[result.expected_rounds], &result.attacker.survivors, &result.defender.survivors].concat()
}

/// The chance to win from each pair of armies straight down the orders of loss.
fn win_chances(battle: &Battle, solver: Choice) -> Vec<f64> {
    let mut chances = BTreeMap::new();
    with_fight(battle, solver, |Fight { mut field, mut solver, .. }| {
        solver.appraise(&mut field, &mut |field, state, prospect| {
            let chance = match prospect {
                Prospect::Over(ending) => ending.is_win().into(),
                Prospect::FightOn(chance) => chance,
            };
            if (0..2).all(|side| state.0[side] <= field.armies.0[side].full().hit_points) {
                chances.insert(state.0, chance);
            }
            chance
        })
    })
    .unwrap();
    chances.into_values().collect()
}

fn assert_close(one: &[f64], other: &[f64]) {
    assert_eq!(one.len(), other.len());
    for (index, (one, other)) in one.iter().zip(other).enumerate() {
        assert!((one - other).abs() <= 1e-11 * one.abs().max(1.0), "figure {index}: {one} against {other}");
    }
}

/// Steps round by round over the hits that each side has taken, rolling every die on its own.
fn brute_force(battle: &Battle) -> Vec<f64> {
    let sides = [&battle.attacker, &battle.defender].map(|side| {
        side.units
            .iter()
            .flat_map(|unit| std::iter::repeat_n(unit, unit.count.unwrap() as usize))
            .collect::<Vec<_>>()
    });
    let left = |side: usize, hits: usize| {
        let spare: usize = sides[side].iter().map(|unit| unit.hp.unwrap() as usize - 1).sum();
        &sides[side][hits.saturating_sub(spare).min(sides[side].len())..]
    };
    let roll = |units: &[&Unit], first: bool| {
        let firing = units.iter().filter(|unit| unit.first_strike == Some(first));
        let dice =
            firing.flat_map(|unit| std::iter::repeat_n(unit.hit.unwrap().get(), unit.dice.unwrap() as usize));
        dice.fold(vec![1.0], |chances: Vec<f64>, hit| {
            let at = |hits: usize| chances.get(hits).copied().unwrap_or(0.0);
            (0..=chances.len()).map(|hits| at(hits) * (1.0 - hit) + at(hits.wrapping_sub(1)) * hit).collect()
        })
    };
    let retreat = battle.attacker.retreat.unwrap_or_default();
    let mut figures = vec![0.0; 8 + sides[0].len() + sides[1].len()];
    let mut states = BTreeMap::from([([0, 0], 1.0)]);
    for round in 0.. {
        states.retain(|&[taken, dealt], &mut mass| {
            let (attackers, defenders) = (left(0, taken), left(1, dealt));
            let leaves =
                retreat.after_round == Some(round) || retreat.at_units_left >= Some(attackers.len() as u64);
            let outcome = match (attackers.len(), defenders.len()) {
                (0, 0) => 2,
                (_, 0) => 0,
                (0, _) => 1,
                _ if attackers.iter().chain(defenders).all(|unit| unit.hit.unwrap().get() == 0.0) => 4,
                _ if round > 0 && leaves => 3,
                _ => return true,
            };
            for index in [outcome, 6 + attackers.len(), 7 + sides[0].len() + defenders.len()] {
                figures[index] += mass;
            }
            false
        });
        let ongoing: f64 = states.values().sum();
        if ongoing < 1e-15 {
            break;
        }
        figures[5] += ongoing;
        for first in [true, false] {
            for ([taken, dealt], mass) in std::mem::take(&mut states) {
                let (attack, defence) = (roll(left(0, taken), first), roll(left(1, dealt), first));
                for (hits, chance) in attack.iter().enumerate() {
                    for (losses, other) in defence.iter().enumerate() {
                        *states.entry([taken + losses, dealt + hits]).or_default() += mass * chance * other;
                    }
                }
            }
        }
    }
    figures
}

fn plain_battles(first_strikes: bool) -> impl Strategy<Value = Battle> {
    let unit = (0..4u64, 0..=6u8, 1..3u64, 1..3u64, any::<bool>()).prop_map(
        move |(count, sixths, dice, hp, first)| Unit {
            dice: Some(dice),
            hp: Some(hp),
            first_strike: Some(first && first_strikes),
            ..Unit::plain(Chance::new(f64::from(sixths) / 6.0).unwrap(), count)
        },
    );
    battles(prop::collection::vec(unit.clone(), 0..4), prop::collection::vec(unit, 0..4))
}

fn battles(
    attackers: impl Strategy<Value = Vec<Unit>>,
    defenders: impl Strategy<Value = Vec<Unit>>,
) -> impl Strategy<Value = Battle> {
    let sometimes = || prop::option::weighted(0.25, 1..4u64);
    (attackers, defenders, sometimes(), sometimes()).prop_map(
        |(attackers, defenders, after_round, at_units_left)| {
            let side = |units| Side { units, order: LossOrder::Listed, ..Side::default() };
            let retreat = Some(Retreat { after_round, at_units_left });
            Battle {
                attacker: Side { retreat, ..side(attackers) },
                defender: side(defenders),
                ..Battle::default()
            }
        },
    )
}

fn game_battles(
    game: &'static str,
    theatre: &'static str,
    types: [&'static str; 2],
) -> impl Strategy<Value = Battle> {
    let [attackers, defenders] = types.map(|types| {
        let unit = (prop::sample::select(types.split(' ').collect::<Vec<_>>()), 1..9u64);
        prop::collection::vec(unit.prop_map(|(name, count)| Unit::typed(name, count)), 1..6)
    });
    battles(attackers, defenders).prop_map(move |battle| Battle {
        game: Some(game.into()),
        theatre: Some(theatre.into()),
        ..battle
    })
}

fn battles_that_both_solve() -> impl Strategy<Value = Battle> {
    let ships = "fighter destroyer-2 dreadnought war-sun pds";
    prop_oneof![
        plain_battles(false),
        game_battles(
            "axis-allies-1942",
            "land",
            ["infantry artillery fighter cruiser", "antiaircraft infantry bomber"]
        ),
        game_battles("twilight-imperium-4", "space", [ships, ships]),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1942), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_cubic_solver_matches_brute_force(battle in plain_battles(false)) {
        assert_close(&figures(&solve(&battle, NESTED)), &brute_force(&battle));
    }

    #[test]
    fn the_general_solver_matches_brute_force(battle in plain_battles(true)) {
        assert_close(&figures(&solve(&battle, GENERAL)), &brute_force(&battle));
    }

    #[test]
    fn the_solvers_agree_forwards(battle in battles_that_both_solve()) {
        assert_close(&figures(&solve(&battle, NESTED)), &figures(&solve(&battle, GENERAL)));
    }

    #[test]
    fn the_solvers_agree_backwards(battle in battles_that_both_solve()) {
        assert_close(&win_chances(&battle, NESTED), &win_chances(&battle, GENERAL));
    }
}

#[test]
fn the_solvers_agree_where_both_prune() {
    let side =
        |count, hit: &str| Side { units: vec![Unit::plain(hit.parse().unwrap(), count)], ..Side::default() };
    let battle = Battle { attacker: side(170, "1/6"), defender: side(120, "1/3"), ..Battle::default() };
    let results = [NESTED, GENERAL].map(|solver| solve(&battle, solver));
    assert!(results.iter().all(|result| result.error_bound > 0.0 && result.error_bound <= 1e-12));
    assert_close(&figures(&results[0]), &figures(&results[1]));
}
