//! Each kernel, on every battle that it accepts, against the general passes.

use serde::Serialize;
use serde_json::{Value, json};

use super::random::Dice;
use super::{NO_KERNEL, read};
use crate::ask::maps::win_map_by;
use crate::ask::odds::solve;
use crate::ask::retreat::best_retreat_by;
use crate::ask::timeline::timeline_by;
use crate::ask::{Battle, RetreatQuestion};
use crate::dice::Grid;
use crate::engine::{Engine, SOLVERS, Select};
use crate::error::budget::Budget;
use crate::scenario::Scenario;
use crate::testing::plan;

fn full_armies() -> Grid {
    let mut grid = Grid::default();
    grid.add(0, 0, 1.0);
    grid
}

fn assert_close(one: &Value, other: &Value, path: &str, battle: &Value) {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => {
            let (one, other) = (one.as_f64().unwrap(), other.as_f64().unwrap());
            assert!(
                (one - other).abs() <= 1e-10 * one.abs().max(1.0),
                "{path}: {one} against {other} in {battle}"
            );
        }
        (Value::Array(one), Value::Array(other)) if one.len() == other.len() => {
            for (index, (one, other)) in one.iter().zip(other).enumerate() {
                assert_close(one, other, &format!("{path}[{index}]"), battle);
            }
        }
        (Value::Object(one), Value::Object(other)) if one.len() == other.len() => {
            for (key, one) in one {
                assert_close(
                    &without_slivers(key, one),
                    &without_slivers(key, &other[key]),
                    &format!("{path}.{key}"),
                    battle,
                );
            }
        }
        _ => assert_eq!(one, other, "{path} in {battle}"),
    }
}

/// One engine may prune a swing that the other keeps.
fn without_slivers(key: &str, value: &Value) -> Value {
    match value.as_array().filter(|_| key == "costSwing") {
        Some(swings) => {
            swings.iter().filter(|swing| swing["chance"].as_f64() > Some(1.234e-9)).cloned().collect()
        }
        None => value.clone(),
    }
}

fn hold_against_passes<T: Serialize>(seed: u64, ask: impl Fn(&Battle, Select) -> crate::Result<T>) {
    let scale: usize = std::env::var("FUZZ_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let (mut dice, mut accepted) = (Dice(seed), [0; SOLVERS.len()]);
    for _ in 0..800 * scale {
        let written = dice.battle();
        let battle = read(&written);
        let answer =
            |select| json!(ask(&battle, select).unwrap_or_else(|error| panic!("{error} in {written}")));
        let (expected, plan, budget) = (answer(NO_KERNEL), plan(&written), Budget::full());
        for (place, &solver) in SOLVERS.iter().enumerate() {
            if solver(&Engine::new(&plan, &budget), &full_armies()).is_some() {
                accepted[place] += 1;
                assert_close(&answer(solver), &expected, &format!("solver {place}"), &written);
            }
        }
    }
    assert!(accepted.iter().all(|&battles| battles > 40), "too few were accepted: {accepted:?}");
}

#[test]
fn the_odds() {
    hold_against_passes(1, |battle, select| {
        solve(&mut Engine::new(&Scenario::new(battle)?.only_plan()?, &Budget::full()), select, &|_| {})
    });
}

#[test]
fn the_timeline() {
    hold_against_passes(2, |battle, select| timeline_by(battle, Some(&[0, 1, 2, 3, 7]), select));
}

#[test]
fn every_cell_of_the_map() {
    hold_against_passes(3, win_map_by);
}

#[test]
fn the_retreat_policy() {
    hold_against_passes(4, |battle, select| {
        best_retreat_by(battle, &RetreatQuestion { prize: 3.7, ..Default::default() }, select)
    });
}

#[test]
fn a_battle_in_which_each_prunes() {
    let side = |count, hit| json!({"units": [{"count": count, "hit": hit}]});
    let written = json!({"attacker": side(170, "1/6"), "defender": side(120, "1/3")});
    let plan = plan(&written);
    let results = [NO_KERNEL, SOLVERS[1], SOLVERS[2]]
        .map(|select| solve(&mut Engine::new(&plan, &Budget::full()), select, &|_| {}).unwrap());
    for result in &results {
        assert!(result.error_bound > 0.0 && result.error_bound <= 1e-12);
        assert_close(&json!(result), &json!(results[0]), "result", &written);
    }
}

#[test]
fn every_solver_declines_a_step_that_it_does_not_know() {
    let side = |effects: &[&str]| json!({"units": [{"type": "dreadnought", "count": 2}], "effects": effects});
    let ships = json!({"units": [{"type": "cruiser", "count": 2}]});
    let cards = ["duranium-armor", "morale-boost", "shields-holding", "reflective-shielding"];
    let with_card = |card| json!({"game": "twilight-imperium-4", "theatre": "space", "attacker": side(&[card]), "defender": side(&[])});
    for battle in cards
        .map(with_card)
        .into_iter()
        .chain([json!({"game": "eclipse-2", "attacker": ships, "defender": ships})])
    {
        let (plan, budget) = (plan(&battle), Budget::full());
        assert!(
            SOLVERS.iter().all(|solver| solver(&Engine::new(&plan, &budget), &full_armies()).is_none()),
            "{battle}"
        );
    }
}

#[test]
fn a_map_of_fleets_is_refused_early_but_only_if_it_would_run_out() {
    let side = json!({"units": [{"count": 120, "hit": 0.3}]});
    // Under low luck, the way back is at its cheapest beside the way forward.
    let written = json!({"attacker": side, "defender": side, "options": {"lowLuck": true}});
    let plan = plan(&written);
    let map_within = |steps| {
        let budget = Budget::new(steps);
        let mut engine = Engine::new(&plan, &budget);
        let mut solver = SOLVERS[2](&engine, &full_armies()).unwrap();
        (solver.evaluate(&mut engine, full_armies(), true, &mut |_, _, _| 0.0).is_ok(), budget.spent())
    };
    let (_, needed) = map_within(u64::MAX);
    assert_eq!(map_within(needed), (true, needed));
    let (is_answered, spent) = map_within(needed / 3);
    assert!(!is_answered && spent < needed / 4, "{spent} of {needed}");
}
