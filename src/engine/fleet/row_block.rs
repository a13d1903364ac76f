//! Eight rows of the table side by side, one in each lane, whose defenders all take the same shots.

use crate::dice::simd::Lanes;
use crate::dice::{Grid, Hits};
use crate::engine::cache::{ArmyId, Path, Paths, Shot};
use crate::engine::context::Engine;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Role::Defender;

const BLOCK: usize = Lanes::COUNT;

/// It is reused, so that the inner loops do not allocate.
#[derive(Default)]
pub struct RowBlock {
    /// By defender.
    masses: Vec<Lanes>,
    /// Likewise: 1 if it may have mass. They are bytes so that a block's can be read at once.
    live: Vec<u8>,
    /// Those that are being delivered.
    blocks: Vec<usize>,
}

fn marks_in(live: &[u8], block: usize) -> u64 {
    u64::from_le_bytes(live.as_chunks().0[block])
}

fn add_along(
    mut path: Path,
    chances: &[f64],
    (mass, ahead): (Lanes, Lanes),
    (sums, marks): (&mut [Lanes], &mut [u8]),
) {
    let mut fewer = 0.0;
    for &chance in chances {
        let army = path.step();
        sums[army] += mass * chance + ahead * fewer;
        (marks[army], fewer) = (1, chance);
    }
    sums[path.id()] += ahead * fewer;
    marks[path.id()] = 1;
}

impl RowBlock {
    fn fit(&mut self, defenders: usize) {
        if defenders > self.masses.len() {
            self.live.resize(defenders.next_multiple_of(BLOCK), 0);
            Lanes::extend(&mut self.masses, self.live.len());
        }
    }

    /// Moves in the rows at these places, from the `live` ones of the blocks of defenders.
    #[inline(never)]
    pub fn lay_out(&mut self, engine: &Engine, blocks: &mut [Vec<Lanes>], live: &[usize], places: &[usize]) {
        engine.budget.spend(3 * cost::STATE * live.len());
        for &block in live {
            let rows = &mut blocks[block][..];
            let Some(&(mut totals)) = rows.get(places[0]) else { continue };
            for &place in &places[1..] {
                if let Some(&row) = rows.get(place) {
                    totals += row;
                }
            }
            if totals.sum() == 0.0 {
                continue;
            }
            let zero = totals * 0.0;
            if engine.pruner.prunes(totals.sum()) {
                places.iter().for_each(|&place| _ = rows.get_mut(place).map(Lanes::take));
                continue;
            }
            self.fit((block + 1) * BLOCK);
            let masses = &mut self.masses.as_chunks_mut().0[block];
            for (pair, places) in places.chunks(2).enumerate() {
                // A last place that is alone is taken twice, and has nothing left the second time.
                let one = rows.get_mut(places[0]).map_or(zero, Lanes::take);
                let other = rows.get_mut(places[places.len() - 1]).map_or(zero, Lanes::take);
                Lanes::deal([one, other], pair, masses);
            }
            let mut marks = 0;
            for (lane, &total) in totals.0.iter().enumerate() {
                marks |= u64::from(total > 0.0) << (8 * lane);
            }
            self.live.as_chunks_mut().0[block] = marks.to_le_bytes();
        }
    }

    /// Has every defender take the hits of a shot, which moves all the mass to `after`.
    pub fn take(&mut self, engine: &mut Engine, Shot { hits, each }: &Shot, after: &mut Self) -> Result<()> {
        let mut first = 0;
        loop {
            let paths = engine.armies[Defender].paths(*each);
            self.fit(paths.bound());
            after.fit(paths.bound());
            let Some((army, depth)) = self.take_known(engine, first / BLOCK, paths, hits, after) else {
                engine.budget.spend(self.live.len() / 2);
                return engine.budget.check();
            };
            engine.armies[Defender].extend_path(army, *each, depth);
            first = army;
        }
    }

    /// Stops at the first defender whose path is not known far enough, and returns it with the depth that it needs.
    #[inline(never)]
    fn take_known(
        &mut self,
        engine: &Engine,
        first_block: usize,
        paths: Paths,
        hits: &Hits,
        after: &mut Self,
    ) -> Option<(ArmyId, usize)> {
        let (least, mut dropped, mut steps) = (2.0 * engine.pruner.threshold(), 0.0, 0);
        let (masses, lives) = (&mut self.masses[..paths.bound()], &mut self.live[..]);
        let (sums, marks) = (&mut after.masses[..paths.bound()], &mut after.live[..paths.bound()]);
        let unknown = 'blocks: {
            for block in first_block..lives.len() / BLOCK {
                let mut live = marks_in(lives, block);
                while live != 0 {
                    let army = block * BLOCK + live.trailing_zeros() as usize / 8;
                    let depth = paths.depth(army);
                    if depth < 2 {
                        break 'blocks Some((army, 2));
                    }
                    // The army that one hit leaves of this one goes the same way, a step ahead, so it goes along.
                    let next = paths.from(army, 1).id();
                    let mass = masses[army];
                    let ahead = if next == army { mass * 0.0 } else { masses[next] };
                    let (likely, unlikely) = hits.likely((mass + ahead).sum(), least);
                    if depth <= likely.end {
                        break 'blocks Some((army, likely.end + 1));
                    }
                    (masses[army], masses[next]) = (mass * 0.0, mass * 0.0);
                    (lives[army], lives[next]) = (0, 0);
                    live &= (live - 1) & !(u64::from(next / BLOCK == block) << (next % BLOCK * 8));
                    dropped += unlikely;
                    steps += cost::STATE + 2 * (hits.chances.range().end + cost::SCATTER * likely.len());
                    if !likely.is_empty() {
                        let path = paths.from(army, likely.start);
                        add_along(path, hits.chances.slice(likely), (mass, ahead), (sums, marks));
                    }
                }
            }
            None
        };
        engine.pruner.drop(dropped);
        engine.budget.spend(steps);
        unknown
    }

    /// Moves each lane to its row of `after`.
    #[inline(never)]
    pub fn deliver(&mut self, engine: &Engine, rows: &[ArmyId], after: &mut Grid) -> Result<()> {
        self.blocks.clear();
        for block in 0..self.live.len() / BLOCK {
            if marks_in(&self.live, block) != 0 {
                self.live.as_chunks_mut().0[block] = [0; BLOCK];
                self.blocks.push(block);
            }
        }
        let (Some(&first), Some(&last)) = (self.blocks.first(), self.blocks.last()) else { return Ok(()) };
        // Rows that are widened in large steps are seldom moved.
        let (first, end) = (first / 16 * 16, (last + 1).next_multiple_of(16).min(self.live.len() / BLOCK));
        let (cells, masses) = (after.cells(), self.masses.as_chunks_mut::<BLOCK>().0);
        for (lane, &row) in (0..BLOCK).zip(rows) {
            after.edit(row, |row| {
                let sums = row.cover(first * BLOCK..end * BLOCK).as_chunks_mut().0;
                for &block in &self.blocks {
                    sums[block - first] =
                        (Lanes(sums[block - first]) + Lanes::across(&masses[block], lane)).0;
                }
            });
        }
        for &block in &self.blocks {
            for mass in &mut masses[block] {
                mass.take();
            }
        }
        engine.budget.spend(self.live.len() / 2 + (rows.len() + 2) * cost::STATE * (1 + self.blocks.len()));
        engine.budget.spend(cost::SCATTER * (after.cells() - cells));
        engine.budget.check_holding(after.cells())
    }
}
