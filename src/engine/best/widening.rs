//! A reply with as many candidates as the work allows. What they cost shows only once their tables are laid out, so that is
//! done with a few at first, and then with more. The armies that a narrow layout finds serve the wider ones too.

use super::attempt::{Attempts, Solved};
use crate::engine::cache::{Breadth, Nomination};
use crate::engine::state::Play;
use crate::error::Result;
use crate::error::budget::search;
use crate::input::Role;

/// A layout that fitted.
#[derive(Clone, Copy, Default)]
struct Probe {
    candidates: f64,
    cells: f64,
    /// The share of its work or of the memory that the reply would take, whichever is more.
    load: f64,
}

impl Probe {
    /// The candidates of the next, if it is worth making. Further ones share more and more of their armies, so the line through the last two
    /// seldom overshoots.
    fn wider(self, before: Self) -> Option<f64> {
        let slope = (self.load - before.load) / (self.candidates - before.candidates);
        let candidates = (self.candidates + (1.0 - self.load) / slope)
            .min(search::MOST_WIDENING * self.candidates)
            .min(search::MOST_CANDIDATES);
        let has_grown = self.cells > search::SATURATED * before.cells;
        (has_grown && candidates >= search::LEAST_WIDENING * self.candidates).then_some(candidates)
    }
}

/// It aims to take so many steps, and is given up if even a few candidates take more than `most`. The enemy is `held`.
pub fn widest_reply(
    attempts: &mut Attempts,
    role: Role,
    held: Play,
    aim: u64,
    most: u64,
) -> Result<Option<Solved>> {
    let (budget, started) = (attempts.engine.budget, attempts.engine.budget.spent());
    let most_cells = search::CANDIDATE_CELLS * budget.most_cells as f64;
    let mut play = Play { breadths: held.breadths.with(role, Breadth::Candidates), is_rough: true, ..held };
    let mut nomination = attempts.engine.revise(role, Nomination::new);
    let (mut candidates, mut before, mut may_widen) = (search::FEWEST_CANDIDATES, Probe::default(), true);
    loop {
        may_widen &=
            attempts.engine.revise(role, |set, side| nomination.resize(set, side, candidates as usize));
        let layout = attempts.lay_out(play, search::finding(most), most)?;
        let Some(layout) = layout.filter(|layout| layout.cells as f64 <= most_cells) else {
            if before.candidates > 0.0 {
                (candidates, may_widen) = (std::mem::take(&mut before).candidates, false);
            } else if !std::mem::take(&mut play.opens_freely) {
                attempts.engine.revise(role, |set, side| nomination.resize(set, side, 0));
                return Ok(None);
            }
            continue;
        };
        let (work, cells) = (budget.spent() - started + attempts.work_of(&layout), layout.cells as f64);
        let load = (work as f64 / aim as f64).max(cells / most_cells);
        let probe = Probe { candidates, cells, load };
        match probe.wider(before).filter(|_| may_widen) {
            Some(more) => (candidates, before) = (more, probe),
            None => return attempts.fill(layout, started, most),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Probe;

    #[test]
    fn it_widens_along_the_last_two_layouts_until_that_would_add_little() {
        let probe = |candidates, cells, load| Probe { candidates, cells, load };
        // Most of the first layout's load is that of its opening.
        assert_eq!(probe(200.0, 2e4, 0.5).wider(probe(100.0, 1e4, 0.375)), Some(600.0));
        assert_eq!(probe(600.0, 5e4, 0.875).wider(probe(200.0, 2e4, 0.5)), None);
        assert_eq!(probe(600.0, 2e4, 0.625).wider(probe(200.0, 2e4, 0.5)), None);
    }
}
