//! The wager's worked figures, and proof by trial that best play leaves nothing to gain.
#![cfg(not(target_arch = "wasm32"))]

use oddsmith::{Chance, PenaltyStage, Wager, WagerBets, WagerRound, wager, wager_ledger};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn betting(funds: f64, bets: &[f64]) -> WagerBets {
    WagerBets { guesser_funds: funds, setter_funds: funds, bets: bets.to_vec(), ..WagerBets::default() }
}

#[test]
fn the_worked_figures_hold() {
    let rows = wager_ledger(&betting(100_000.0, &[1000.0]), None).unwrap();
    for (round, penalty, net) in [
        (1, 10_100, -11_100),
        (2, 10_200, -10_200),
        (11, 16_100, -7_100),
        (18, 16_800, -800),
        (19, 16_900, 100),
        (20, 17_000, 1_000),
        (21, 23_100, -4_100),
        (25, 22_700, 300),
        (31, 2_100, 26_900),
    ] {
        assert_eq!(
            (rows[round - 1].penalty, rows[round - 1].net),
            (penalty.into(), net.into()),
            "round {round}"
        );
    }
    let paying: Vec<u64> = rows.iter().filter(|row| row.net > 0.0).map(|row| row.round).collect();
    assert_eq!(paying, [19, 20].into_iter().chain(25..=100).collect::<Vec<_>>());

    let all_in = wager_ledger(&betting(100_000.0, &[&[1000.0; 30][..], &[70_000.0]].concat()), None).unwrap();
    assert_eq!((all_in.len(), all_in[30].penalty, all_in[30].net), (31, 9000.0, 20_000.0));
}

#[test]
fn money_adds_up_exactly_and_the_last_bet_is_cut() {
    let rows = wager_ledger(&betting(1.0, &[0.1, 0.2]), None).unwrap();
    assert_eq!(rows.iter().map(|row| row.collected).collect::<Vec<_>>(), [0.0, 0.1, 0.3, 0.5, 0.7, 0.9]);
    assert_eq!((rows[2].penalty, rows[2].net, rows[5].bet), (0.122, 0.168, 0.1));
    assert_eq!(wager_ledger(&betting(12_345.6, &[12_345.6 / 100.0]), None).unwrap().len(), 100);
}

#[test]
fn a_bad_bet_names_its_entry() {
    for (bets, field) in
        [(&[1.0, 0.99][..], "bets[1]"), (&[60.0, 41.0], "bets[1]"), (&[100.0, 0.0], "bets[1]"), (&[], "bets")]
    {
        assert_eq!(wager_ledger(&betting(100.0, bets), Some(1)).unwrap_err().field(), field);
    }
}

#[test]
fn nobody_pays_more_than_they_hold() {
    let poor = WagerBets { setter_funds: 500.0, ..betting(100_000.0, &[1000.0]) };
    let first = wager_ledger(&poor, Some(1)).unwrap()[0];
    assert_eq!((first.penalty, first.net), (495.0, -500.0));
    let rich = WagerBets { setter_funds: 1e9, declared_rounds: Some(1), ..betting(100.0, &[1.0]) };
    assert_eq!(wager_ledger(&rich, Some(2)).unwrap()[1].net, 100.0);
}

#[test]
fn the_schedule_can_be_replaced() {
    let flat = PenaltyStage {
        from_round: 1,
        funds_rate: 0.0,
        share: 0.0,
        share_step: 0.0,
        bet_rate: 0.5,
        basic_rate: 0.01,
    };
    let with = |rows: &[PenaltyStage]| {
        wager_ledger(&WagerBets { penalty_schedule: Some(rows.to_vec()), ..betting(1000.0, &[40.0]) }, None)
    };
    assert!(with(&[flat]).unwrap().iter().all(|row| row.penalty == 30.0));
    assert_eq!(with(&[flat, flat]).unwrap_err().field(), "penaltySchedule[1].fromRound");
}

/// The setter's net from one round on, straight from the rules, for the four rates in `play`.
fn net(terms: &Wager, round: u64, knows: f64, play: [f64; 4], next_round: f64) -> f64 {
    let (funds, done) = (terms.guesser_funds, (round - 1) as f64);
    let collected = done * funds / 100.0;
    let stake =
        terms.declaration_stake.unwrap() * if Some(round) <= terms.declared_rounds { -1.0 } else { 1.0 };
    let paying = |amount: f64| (collected - amount + stake).clamp(-terms.setter_funds, funds);
    let share = if round <= 20 { 50.0 + done } else { (50.0 - done).max(0.0) } / 100.0;
    let basic = [0.05, 0.1, 0.2].get(done as usize / 10).unwrap_or(&0.0);
    let betting = |bet: f64, follow: f64, wrong_guess: f64, knowing: f64, guessing: f64| {
        let surrender = paying(0.1 * funds * share + 0.1 * bet + basic * funds);
        let (right, wrong) = (knows * knowing, (1.0 - knows) * guessing);
        follow * (right * paying(bet) + wrong * wrong_guess) + (1.0 - follow) * (right + wrong) * surrender
    };
    let [knowing, bluffing, follow_minimum, follow_all_in] = play;
    betting(funds / 100.0, follow_minimum, next_round, 1.0 - knowing, 1.0 - bluffing)
        + betting(funds - collected, follow_all_in, funds, knowing, bluffing)
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(31), failure_persistence: None, ..Config::default() })]

    #[test]
    fn neither_side_gains_by_deviating(
        funds in [1..500u32, 1..500],
        declared in 1..120u64,
        stake_percent in 1..50u32,
        chances in prop::collection::vec(prop_oneof![Just(0.0), Just(1.0), 0.0..1.0, 0.0..0.1], 1..40),
    ) {
        let [guesser_funds, setter_funds] = funds.map(|thousands| f64::from(thousands) * 1000.0);
        let terms = Wager {
            guesser_funds,
            setter_funds,
            declared_rounds: Some(declared),
            declaration_stake: Some(setter_funds * f64::from(stake_percent) / 100.0),
            solve_chance: chances.iter().map(|&chance| Chance::new(chance).unwrap()).collect(),
            ..Wager::default()
        };
        let result = wager(&terms).unwrap();
        // Both sides' gains from deviating in every round at once, built up backwards.
        let (mut value, mut most, mut least) = (guesser_funds, guesser_funds, guesser_funds);
        for &WagerRound { round, all_in_knowing, all_in_bluffing, follow_minimum, follow_all_in, .. } in result.rounds.iter().rev() {
            let knows = chances[(round as usize - 1).min(chances.len() - 1)];
            let with = |play, next| net(&terms, round, knows, play, next);
            let pure = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]].into_iter();
            value = with([all_in_knowing, all_in_bluffing, follow_minimum, follow_all_in], value);
            most = pure.clone().map(|[a, b]| with([all_in_knowing, all_in_bluffing, a, b], most)).fold(f64::MIN, f64::max);
            least = pure.map(|[a, b]| with([a, b, follow_minimum, follow_all_in], least)).fold(f64::MAX, f64::min);
            prop_assert!(most - least < 1e-5, "round {}: {} to {}", round, least, most);
        }
        prop_assert!((result.setter_value - value).abs() < 1e-5);
    }
}
