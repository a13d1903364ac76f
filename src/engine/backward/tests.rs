//! Holds the compiled routes against the rules, at every state of a battle.

use serde_json::{Value, json};

use super::{Bounds, route, solve};
use crate::engine::cache::Breadth;
use crate::engine::context::Engine;
use crate::engine::outcomes::{Move, Outcomes};
use crate::engine::payoff::Measure;
use crate::engine::state::{Play, StateId};
use crate::error::budget::Budget;
use crate::input::Pair;
use crate::input::Role::Attacker;
use crate::plan::Cues;
use crate::testing::plan;

fn describe(engine: &mut Engine, found: Move, play: Play) -> String {
    match found {
        Move::End(ending, left) => format!("{ending:?} {left:?}"),
        Move::Go(next) => format!("{next:?}"),
        Move::Branch(next, dice) => match engine.outcomes(&dice, next, play).unwrap() {
            Outcomes::Apart(rolls) => format!("{} {} {rolls:?}", next.round, next.step),
            Outcomes::Look(_, look) => {
                format!("{} {} {:?}", next.round, next.step, Vec::from_iter(look.left()))
            }
            Outcomes::Together(all) => format!("{} {} {all:?}", next.round, next.step),
        },
    }
}

fn assert_routes_follow_the_rules(battle: Value) {
    let (plan, budget) = (plan(&battle), Budget::full());
    let engine = &mut Engine::new(&plan, &budget);
    let play = Play { breadths: Pair([Breadth::Whole; 2]), retreater: Some(Attacker), ..Play::SCRIPTS };
    let (bounds, root) = (Bounds::of(play), StateId::opening(Pair([0; 2])));
    let strategy = solve(engine, &[root], bounds, &mut Measure::success()).unwrap();
    assert!(strategy.states().count() > 200);
    for (state, _) in strategy.states() {
        let joined = route(engine, &strategy, state).unwrap();
        let played = bounds.land(engine, state, Attacker, &mut Cues::default()).unwrap();
        assert_eq!(describe(engine, joined, play), describe(engine, played, play), "{state:?}");
    }
}

#[test]
fn two_legs_make_the_move_that_the_rules_give_at_sea() {
    assert_routes_follow_the_rules(json!({"game": "axis-allies-1942", "theatre": "sea",
        "attacker": {"units": {"submarine": 2, "destroyer": 1, "fighter": 1, "battleship": 1}},
        "defender": {"units": {"submarine": 1, "destroyer": 1, "carrier": 1, "fighter": 1, "transport": 1}}}));
}

#[test]
fn and_with_cards() {
    assert_routes_follow_the_rules(json!({"game": "twilight-imperium-4", "theatre": "space",
        "attacker": {"faction": "yin", "units": {"destroyer": 1, "dreadnought": 1},
            "effects": ["devotion", "direct-hit", "duranium-armor"]},
        "defender": {"faction": "winnu", "units": {"fighter": 1, "flagship": 1},
            "effects": ["courageous-to-the-end", "morale-boost"]}}));
}

#[test]
fn and_with_a_second_look_at_the_dice() {
    assert_routes_follow_the_rules(json!({"game": "twilight-imperium-4", "theatre": "space",
        "attacker": {"faction": "hacan", "units": {"destroyer": 1, "flagship": 1},
            "effects": ["wrath-of-kenara", "thundarian"]},
        "defender": {"units": {"fighter": 1, "dreadnought": 1}, "effects": ["war-funding", "scramble-frequency"]}}));
}

#[test]
fn and_in_turns() {
    assert_routes_follow_the_rules(json!({"game": "eclipse-2",
        "attacker": {"units": {"interceptor": 2, "cruiser": 1}}, "defender": {"units": {"cruiser": 2, "starbase": 1}}}));
}
