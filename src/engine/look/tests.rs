//! Holds a second look against a plain minimax, on armies of coins.

use std::collections::HashMap;

use serde_json::json;

use crate::testing::{assert_near, battle, odds, with_rule};

/// Each side's coins, and the uses that are left of its card.
type State = ([usize; 2], [usize; 2]);

const UNLIMITED: usize = 99;

struct Minimax {
    /// What each side's card has it roll again of its own.
    own: [Option<&'static str>; 2],
    values: HashMap<State, f64>,
}

fn heads(coins: usize) -> impl Iterator<Item = (usize, f64)> {
    (0..1_u32 << coins).map(move |throw| (throw.count_ones() as usize, 0.5_f64.powi(coins as i32)))
}

impl Minimax {
    /// So many coins have hit for good, and so many are rolled. `side` is asked next.
    fn roll(&self, state: State, hits: [usize; 2], rolled: [usize; 2], side: usize) -> f64 {
        let both = heads(rolled[0]).flat_map(|one| heads(rolled[1]).map(move |other| (one, other)));
        both.map(|(one, other)| one.1 * other.1 * self.ask(state, [hits[0] + one.0, hits[1] + other.0], side))
            .sum()
    }

    fn ask(&self, state @ (coins, uses): State, hits: [usize; 2], side: usize) -> f64 {
        if side == 2 {
            let left = [coins[0].saturating_sub(hits[1]), coins[1].saturating_sub(hits[0])];
            let going_on = self.values.get(&(left, uses)).copied().unwrap_or(0.0);
            return if left.contains(&0) { f64::from(left[0] > 0) } else { going_on };
        }
        let (mut best, mut spent, enemy) = (self.ask(state, hits, side + 1), uses, 1 - side);
        for has_enemy_roll in
            [true, false].into_iter().filter(|&it| uses[side] > 0 && (it || self.own[side] == Some("misses")))
        {
            spent[side] = if uses[side] == UNLIMITED { UNLIMITED } else { uses[side] - 1 };
            let (mut kept, mut rolled) = (hits, [0; 2]);
            match self.own[side] {
                Some("all") => (kept[side], rolled[side]) = (0, coins[side]),
                Some(_) => rolled[side] = coins[side] - hits[side],
                None => {}
            }
            if has_enemy_roll {
                (kept[enemy], rolled[enemy]) = (0, coins[enemy]);
            }
            let value = self.roll((coins, spent), kept, rolled, side + 1);
            best = if side == 0 { best.max(value) } else { best.min(value) };
        }
        best
    }

    /// Smaller states are first. A round without hits comes back to its own, so each is iterated.
    fn solve(&mut self, start @ (coins, uses): State) -> f64 {
        let range =
            |side: usize| if uses[side] == UNLIMITED { UNLIMITED..=UNLIMITED } else { 0..=uses[side] };
        for uses in range(0).flat_map(|one| range(1).map(move |other| [one, other])) {
            for coins in (1..=coins[0]).flat_map(|one| (1..=coins[1]).map(move |other| [one, other])) {
                for _ in 0..40 {
                    self.values.insert((coins, uses), self.roll((coins, uses), [0; 2], coins, 0));
                }
            }
        }
        self.values[&start]
    }
}

#[test]
fn both_sides_roll_again_at_their_best() {
    let (kinds, coins) = ([None, Some("misses"), Some("all")], [3, 2]);
    for own in kinds.into_iter().flat_map(|one| kinds.map(|other| [one, other])) {
        for uses in [[1, 1], [1, 2], [UNLIMITED, 1]] {
            let card = |side: usize| {
                let limit = (uses[side] != UNLIMITED).then_some(uses[side]);
                let mut rule = json!({"when": "rolled", "do": "rollAgain", "own": own[side], "uses": limit});
                rule.as_object_mut().unwrap().retain(|_, value| !value.is_null());
                json!({"id": format!("card-{side}"), "name": format!("Card {side}"), "rules": [rule]})
            };
            let army = |side: usize| json!({"units": vec!["coin"; coins[side]], "effects": [format!("card-{side}")]});
            let mut written = battle(json!({}), army(0), army(1));
            written["game"]["effects"] = json!([card(0), card(1)]);
            let truth = Minimax { own, values: HashMap::new() }.solve((coins, uses));
            let success = odds(&written).outcomes.success;
            assert!((success - truth).abs() < 1e-12, "{success} is not {truth} with {own:?} and {uses:?}");
        }
    }
}

/// The ox is repaired after each round, so a lift is wasted unless the other coin has hit. Each of the two rounds is then won
/// by two hits, or by a hit and a 4.
#[test]
fn a_player_sees_every_hit_before_it_lifts_a_die() {
    let attacker = json!({"units": ["coin", "coin"], "retreat": {"afterRound": 2}});
    let mut written = with_rule(json!({"when": "rolled", "do": "lift", "uses": 1}), attacker, json!(["ox"]));
    let repair = json!({"id": "repair", "name": "Repair", "rules": [{"when": "roundEnd", "do": "repair"}]});
    written["game"]["effects"].as_array_mut().unwrap().push(repair);
    written["defender"]["effects"] = json!(["repair"]);
    assert_near(odds(&written).outcomes.success, 1.0 - (7.0_f64 / 12.0).powi(2));
}
