//! When a duel ends. Ties only stretch time, so the walk is followed move by move, and the number of
//! moves within a number of rounds is binomial. A trillion rounds of rare moves cost no more than a few.

use serde::Serialize;

use super::Duel;
use super::odds::odds;
use crate::dice::binomial::Binomial;
use crate::dice::simd::blend;
use crate::error::limits;
use crate::error::{At, Result};

const DEFAULT_ROWS: f64 = 100.0;
const DEFAULT_ONGOING: f64 = 1e-3;
const NEGLIGIBLE: f64 = 1e-11;

/// What has happened in a duel by the end of a round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct DuelRound {
    /// The number of rounds played.
    pub round: f64,
    /// The chance that you have won by now.
    pub win: f64,
    /// The chance that you have lost by now.
    pub lose: f64,
    /// The chance that the duel goes on.
    pub ongoing: f64,
}

/// One row for each of `rounds`. Without them, about 100 rows from round 0 until 99.9% of duels have ended.
///
/// # Errors
/// If the stakes or the number of rows are past their limits.
pub fn duel_timeline(duel: &Duel, rounds: Option<&[u64]>) -> Result<Vec<DuelRound>> {
    duel.check()?;
    limits::DUEL_TIMELINE_STAKES.check(duel.n + duel.m).at(if duel.n > duel.m { "n" } else { "m" })?;
    limits::TIMELINE_ROWS.check_length(rounds.unwrap_or_default()).at("rounds")?;
    let mut walk = Walk::new(duel);
    let rounds = match rounds {
        Some(rounds) => rounds.iter().map(|&round| round as f64).collect(),
        None => walk.likely_rounds(odds(duel).expected_rounds),
    };
    Ok(rounds.into_iter().map(|round| walk.after_rounds(round)).collect())
}

/// The duel without its ties.
struct Walk {
    /// The chances that a round moves a candy, and that it does not.
    moving: f64,
    tied: f64,
    /// The chances that a move is in your favour, and that it is not.
    up: f64,
    down: f64,
    total: usize,
    /// The chance of holding `fewest + 2i` candies: each move flips the parity.
    holdings: Vec<f64>,
    fewest: usize,
    /// The chances of having won and lost, after each number of moves.
    ended: Vec<(f64, f64)>,
}

impl Walk {
    fn new(duel: &Duel) -> Self {
        let (p, q) = (duel.p.get(), duel.q.get());
        let moving = duel.up() + duel.down();
        let lost = duel.n == 0;
        let won = !lost && duel.m == 0;
        Self {
            moving,
            tied: p * q + (1.0 - p) * (1.0 - q),
            up: duel.up() / moving,
            down: duel.down() / moving,
            total: (duel.n + duel.m) as usize,
            holdings: if won || lost || moving == 0.0 { Vec::new() } else { vec![1.0] },
            fewest: duel.n as usize,
            ended: vec![(won.into(), lost.into())],
        }
    }

    /// Follows the walk to `moves`, or until next to nothing is left of it.
    fn extend_to(&mut self, moves: f64) {
        let mut next = Vec::new();
        while (self.ended.len() as f64) <= moves && !self.holdings.is_empty() {
            let (mut win, mut lose) = self.ended[self.ended.len() - 1];
            let now = &self.holdings;
            let (lowest, highest) = (now[0] * self.down, now[now.len() - 1] * self.up);
            let reaches_top = self.fewest + 2 * now.len() - 1 == self.total;
            let inner = usize::from(self.fewest > 1);
            next.resize(inner + now.len() - 1, 0.0);
            blend(&mut next[inner..], now, self.up, self.down);
            if self.fewest == 1 {
                lose += lowest;
                self.fewest = 2;
            } else {
                next[0] = lowest;
                self.fewest -= 1;
            }
            if reaches_top {
                win += highest;
            } else {
                next.push(highest);
            }
            std::mem::swap(&mut self.holdings, &mut next);
            self.ended.push((win, lose));
            if self.ended.len().is_multiple_of(1024) && self.holdings.iter().sum::<f64>() < NEGLIGIBLE {
                self.holdings.clear();
            }
        }
    }

    fn after_rounds(&mut self, round: f64) -> DuelRound {
        let moves = Binomial { trials: round, success: self.moving, failure: self.tied };
        self.extend_to(moves.most());
        let last = self.ended.len() - 1;
        let (win, lose) = if last == 0 || moves.fewest() >= last as f64 {
            self.ended[last]
        } else {
            let (mut win, mut lose, mut total) = (0.0, 0.0, 0.0);
            moves.weigh(|moves, weight| {
                let ended = self.ended[last.min(moves as usize)];
                win += weight * ended.0;
                lose += weight * ended.1;
                total += weight;
            });
            (win / total, lose / total)
        };
        DuelRound { round, win: win.min(1.0), lose: lose.min(1.0), ongoing: (1.0 - win - lose).max(0.0) }
    }

    fn likely_rounds(&mut self, expected: f64) -> Vec<f64> {
        // Leaves room to grow without reaching infinity, where a candy all but never moves.
        const LONGEST: f64 = 1e300;
        let mut last = if self.moving > 0.0 { expected.ceil().min(LONGEST) } else { 0.0 };
        while last > 0.0 && last < LONGEST && self.after_rounds(last).ongoing > DEFAULT_ONGOING {
            last = (last * 1.1).ceil();
        }
        let stride = (last / DEFAULT_ROWS).ceil().max(1.0);
        (0..=(last / stride).ceil() as u32).map(|row| f64::from(row) * stride).collect()
    }
}
