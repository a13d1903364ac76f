//! Holds dominance against the same battles with every army looked at.

use serde_json::{Value, json};

use crate::ask::tests::random::Dice;
use crate::engine::backward::{Bounds, solve};
use crate::engine::cache::{Breadth, Outlook, Soundness};
use crate::engine::context::Engine;
use crate::engine::payoff::Measure;
use crate::engine::state::{Play, StateId};
use crate::error::budget::Budget;
use crate::input::Pair;
use crate::plan::Plan;
use crate::scenario::Scenario;
use crate::testing::read;

const TYPES: [&str; 4] = ["a", "b", "c", "d"];

/// One that tells units apart, or looks at their damage.
fn rule(dice: &mut Dice) -> Value {
    let (some, amount) = (dice.some_types(), 1 + dice.below(2));
    let rules = [
        json!({"when": "sustain", "do": "destroyIt", "whose": "enemy", "uses": amount}),
        json!({"when": "sustain", "do": "destroyIt", "whose": "enemy", "units": some, "uses": 1}),
        json!({"when": "sustain", "do": "repairIt", "units": some, "uses": 1}),
        json!({"when": "roundEnd", "do": "repair", "rested": true}),
        json!({"when": "roundEnd", "do": "repair", "rested": true, "units": some}),
        json!({"when": "roundStart", "do": "repair", "uses": 1, "amount": amount}),
        json!({"when": "hit", "do": "cancel", "uses": 1, "amount": 2}),
        json!({"when": "hit", "do": "absorb", "units": some, "amount": 2}),
        json!({"when": "hit", "do": "noSustain", "whose": "enemy", "while": some}),
        json!({"when": "hit", "do": "noSustain", "whose": "enemy", "units": some}),
        json!({"when": "roundEnd", "do": "hit", "chosen": true, "sacrifice": some}),
        json!({"when": "roundEnd", "do": "destroy", "chosen": dice.one_in(2), "uses": 1, "amount": amount}),
        json!({"when": "start", "do": "destroy", "targets": some, "while": dice.some_types()}),
        json!({"when": "start", "do": "hit", "amount": amount, "chosen": dice.one_in(2)}),
        json!({"when": "start", "do": "fire", "amount": 2, "units": some}),
        json!({"when": "roll", "do": "aim", "units": some, "targets": dice.some_types()}),
        json!({"when": "roll", "do": "bonus", "units": some, "amount": 2, "uses": 1}),
        json!({"when": "roll", "do": "bonus", "units": some, "amount": -2, "whose": "enemy"}),
        json!({"when": "roll", "do": "critical", "units": some, "hitsOn": 1, "destroys": dice.some_types()}),
    ];
    rules[dice.below(rules.len() as u64) as usize].clone()
}

fn battle(dice: &mut Dice) -> Value {
    let mut units = TYPES.map(|name| {
        let (value, hit_points) = (1 + dice.below(4), [1, 1, 1, 2, 2, 3][dice.below(6) as usize]);
        json!({"type": name, "attack": value, "defence": value, "hp": hit_points, "cost": dice.below(9)})
    });
    units[0]["abilities"] = json!([{"name": "volley", "hitsOn": 2, "dice": 2}]);
    units[1]["holds"] = json!([{"units": ["c"], "count": 1, "undamaged": dice.one_in(2)}]);
    let theatre = json!({
        "id": "t", "attacker": TYPES, "defender": TYPES, "captures": dice.some_types(),
        "stranded": {"units": ["c"], "always": dice.one_in(2)},
        "volleys": [{"ability": "volley", "inCombat": dice.one_in(2), "strands": dice.one_in(2)}],
    });
    let effects = ["ours", "theirs"].map(|id| {
        json!({"id": id, "name": id, "rules": (0..1 + dice.below(2)).map(|_| rule(dice)).collect::<Vec<_>>()})
    });
    let [attacker, defender] = ["ours", "theirs"].map(|id| {
        let units =
            TYPES.map(|name| json!({"type": name, "count": ([0, 1, 1, 1, 2][dice.below(5) as usize])}));
        json!({"units": units, "effects": [id]})
    });
    json!({
        "game": {"formatVersion": 2, "id": "x", "name": "x", "dice": {"sides": 6, "hit": "atMost"},
            "units": units, "theatres": [theatre], "effects": effects},
        "attacker": attacker,
        "defender": defender,
    })
}

/// The chance of success, and the cells that it took.
fn solved(plan: &Plan, dominance: [Option<Outlook>; 2], budget: &Budget) -> Option<(f64, u64)> {
    let root = StateId::opening(Pair([0; 2]));
    let bounds = Bounds::of(Play { breadths: Pair([Breadth::Whole; 2]), dominance, ..Play::SCRIPTS });
    let strategy = solve(&mut Engine::new(plan, budget), &[root], bounds, &mut Measure::success()).ok()?;
    Some((strategy.value(root), strategy.cells()))
}

#[test]
fn where_dominance_is_sure_it_saves_work_and_changes_no_chance() {
    let (mut dice, mut savings) = (Dice(7), 0);
    for _ in 0..300 {
        let battle = battle(&mut dice);
        // Two rules may not go together.
        let Ok(plan) = read(&battle).and_then(|battle| Scenario::new(&battle)?.only_plan()) else { continue };
        let Some((truth, all)) = solved(&plan, [None; 2], &Budget::new(30_000_000)) else { continue };
        let minds_cost = dice.one_in(4);
        let dominance = [true, false].map(|is_opening| {
            (Soundness::of(&plan, is_opening) == Soundness::Sure)
                .then_some(Outlook { is_opening, minds_cost })
        });
        let (chance, cells) = solved(&plan, dominance, &Budget::full()).unwrap();
        assert!((chance - truth).abs() < 1e-11, "{chance} is not {truth} in {battle}");
        savings += usize::from(cells < all);
    }
    assert!(savings > 150, "it saved work in only {savings} battles");
}
