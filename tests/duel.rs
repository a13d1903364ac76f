//! The duel, against a walk that is stepped round by round, and against its own symmetries.
#![cfg(not(target_arch = "wasm32"))]

use oddsmith::{Chance, Duel, DuelResult, DuelWithoutChance, DuelWithoutStake, ErrorCode};
use oddsmith::{chance_needed, duel, duel_timeline, rounds_left, stake_needed};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn chance(value: f64) -> Chance {
    Chance::new(value).unwrap()
}

fn of(n: u64, m: u64, p: f64, q: f64) -> Duel {
    Duel { n, m, p: chance(p), q: chance(q) }
}

fn odds(n: u64, m: u64, p: f64, q: f64) -> DuelResult {
    duel(&of(n, m, p, q)).unwrap()
}

fn close(one: f64, other: f64, relative: f64) -> bool {
    (one - other).abs() <= relative * one.abs().max(other.abs()) + 1e-300
}

/// The chances of having won and lost after each round, until next to nothing is left.
fn step(n: usize, m: usize, p: f64, q: f64) -> Vec<(f64, f64)> {
    let mut holdings = vec![0.0; n + m + 1];
    holdings[n] = 1.0;
    let mut rows = vec![(0.0, 0.0)];
    while holdings[1..n + m].iter().sum::<f64>() > 1e-40 {
        let before = holdings.clone();
        holdings[1..n + m].fill(0.0);
        for held in 1..n + m {
            holdings[held + 1] += before[held] * p * (1.0 - q);
            holdings[held - 1] += before[held] * q * (1.0 - p);
            holdings[held] += before[held] * (p * q + (1.0 - p) * (1.0 - q));
        }
        rows.push((holdings[n + m], holdings[0]));
    }
    rows
}

/// From a handful to a billion, evenly in the number of digits.
fn stakes() -> impl Strategy<Value = u64> {
    (0.0..8.69f64).prop_map(|digits| 10f64.powf(digits) as u64)
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1204), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_odds_and_the_timeline_match_stepping(n in 1..9usize, m in 1..9usize, p in 0.1..0.9, q in 0.1..0.9) {
        let (rows, result) = (step(n, m, p, q), odds(n as u64, m as u64, p, q));
        let (win, lose) = rows[rows.len() - 1];
        let rounds: f64 = rows.iter().map(|row| (win - row.0) + (lose - row.1)).sum();
        prop_assert!(close(result.win, win, 1e-10) && close(result.lose, lose, 1e-10));
        prop_assert!(close(result.expected_rounds, rounds, 1e-9));
        for row in duel_timeline(&of(n as u64, m as u64, p, q), Some(&[70, 0, 1, 9, 1 << 50])).unwrap() {
            let (win, lose) = rows[(row.round as usize).min(rows.len() - 1)];
            prop_assert!((row.win - win).abs() < 1e-10 && (row.lose - lose).abs() < 1e-10);
        }
    }

    #[test]
    fn swapping_the_players_swaps_the_odds(n in stakes(), m in stakes(), p in 0.0..1.0, q in 0.0..1.0) {
        let (one, other) = (odds(n, m, p, q), odds(m, n, q, p));
        prop_assert_eq!((one.win, one.expected_rounds), (other.lose, other.expected_rounds));
        prop_assert!(close(one.win + one.lose, 1.0, 1e-14));
    }

    #[test]
    fn more_candies_or_more_skill_never_hurt(n in stakes(), m in stakes(), p in 0.1..0.9f64, digits in 1.0..12.0f64) {
        let q = p + 0.1f64.powf(digits);
        let win = odds(n, m, p, q).win * (1.0 - 1e-12);
        prop_assert!(odds(n + 1, m, p, q).win >= win && odds(n, m, p + 1e-9, q).win >= win);
    }

    #[test]
    fn the_odds_are_continuous_where_p_meets_q(n in stakes(), m in stakes(), p in 0.1..0.9f64) {
        let (fair, near) = (odds(n, m, p, p), odds(n, m, p.next_up(), p));
        // One step of p tilts each move by about 1e-15, and there are n + m candies to cross.
        let tilt = 1e-13 + 2e-15 * (n + m) as f64;
        prop_assert!(close(near.win, fair.win, tilt) && close(near.expected_rounds, fair.expected_rounds, tilt));
    }

    #[test]
    fn what_is_needed_is_just_enough(m in 1..60u64, p in 0.3..0.7, q in 0.3..0.7, target in 0.01..0.99) {
        match stake_needed(&DuelWithoutStake { m, p: chance(p), q: chance(q) }, chance(target)).unwrap() {
            Some(n) => prop_assert!(odds(n, m, p, q).win >= target && odds(n - 1, m, p, q).win < target),
            None => prop_assert!(odds(1_000_000_000, m, p, q).win < target),
        }
        let p = chance_needed(&DuelWithoutChance { n: 7, m, q: chance(q) }, chance(target)).unwrap().unwrap();
        prop_assert!(odds(7, m, p, q).win >= target && odds(7, m, p - 1e-12, q).win < target);
    }
}

#[test]
fn the_edge_cases_apply_in_order() {
    let figures = |result: DuelResult| [result.win, result.lose, result.endless, result.expected_rounds];
    assert_eq!(figures(odds(0, 0, 1.0, 1.0)), [0.0, 1.0, 0.0, 0.0]);
    assert_eq!(figures(odds(5, 0, 0.0, 0.0)), [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(figures(odds(3, 4, 1.0, 1.0)), [0.0, 0.0, 1.0, f64::INFINITY]);
    assert_eq!(figures(odds(3, 4, 0.5, -0.0)), [1.0, 0.0, 0.0, 8.0]);
    assert_eq!(figures(odds(3, 4, 0.5, 1.0)), [0.0, 1.0, 0.0, 6.0]);
    assert_eq!(rounds_left(0.0, chance(1.0)), Ok(f64::INFINITY));
}

#[test]
fn far_tails_keep_their_digits() {
    // Each candy is 81 times as likely to go one way as the other.
    assert!(close(odds(60, 60, 0.9, 0.1).lose, 81f64.powi(-60), 1e-12));
}

#[test]
fn a_question_with_no_answer_says_so() {
    let stake =
        |m, p, q, target| stake_needed(&DuelWithoutStake { m, p: chance(p), q: chance(q) }, chance(target));
    assert_eq!(stake(5, 0.9, 0.1, 1.0), Ok(None));
    assert_eq!(stake(5, 0.0, 0.0, 0.1), Ok(None));
    assert_eq!(stake(5, 0.9, 0.0, 1.0), Ok(Some(1)));
    assert_eq!(stake(5, 0.1, 0.9, 0.0), Ok(Some(0)));
    assert_eq!(stake(10, 0.5, 0.5, 0.9), Ok(Some(90)));
    assert_eq!(stake(1000, 0.5, 0.5, 1.0 - 1e-9).unwrap_err().code(), ErrorCode::TooLarge);
    assert_eq!(chance_needed(&DuelWithoutChance { n: 3, m: 3, q: chance(1.0) }, chance(0.5)), Ok(None));
}

#[test]
fn the_default_timeline_spans_the_likely_lengths() {
    for duel in [
        of(10, 10, 0.51, 0.5),
        of(1, 399, 0.5, 0.5),
        of(4, 4, 1e-12, 2e-12),
        of(2, 3, 1.0, 0.0),
        of(0, 3, 0.5, 0.5),
    ] {
        let rows = duel_timeline(&duel, None).unwrap();
        assert!(rows.len() <= 101 && rows[rows.len() - 1].ongoing <= 1e-3, "{duel:?}");
    }
    assert_eq!(duel_timeline(&of(2, 2, 0.0, 0.0), Some(&[9])).unwrap()[0].ongoing, 1.0);
}
