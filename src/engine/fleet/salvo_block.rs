//! The salvos of eight neighbouring defenders, one in each lane, which an attacking army takes all at once.

use std::ops::Range;

use super::odds::Odds;
use crate::dice::IdList;
use crate::dice::simd::Lanes;
use crate::engine::cache::{ArmyId, EventId, Path, Salvo};
use crate::engine::context::Engine;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Role::Attacker;

#[derive(Default)]
pub struct SalvoBlock {
    /// Of the lanes that are loaded.
    pub odds: [Option<Odds>; Lanes::COUNT],
    /// Each lane's shots are among these, in their order. In the others it scores no hit.
    shots: Vec<Shots>,
}

/// Some attacking armies, and their masses by place in the list.
pub type Targets = (IdList, Vec<Lanes>);

struct Shots {
    each: EventId,
    /// By the number of hits.
    chances: Vec<Lanes>,
    cut: Lanes,
}

impl SalvoBlock {
    /// Returns the bytes that it has grown by.
    pub fn load(&mut self, lane: usize, salvo: &Salvo) -> usize {
        let (mut place, mut bytes) = (0, 100);
        self.odds[lane] = Some(Odds::of(salvo));
        for shot in &salvo.shots {
            match self.shots[place..].iter().position(|shots| shots.each == shot.each) {
                Some(further) => place += further,
                None => {
                    let chances = vec![Lanes([1.0; Lanes::COUNT])];
                    self.shots.insert(place, Shots { each: shot.each, chances, cut: Lanes::ZERO });
                    bytes += 3 * (16 + size_of::<Lanes>());
                }
            }
            let Shots { chances, cut, .. } = &mut self.shots[place];
            bytes += Lanes::extend(chances, shot.hits.chances.range().end);
            (chances[0].0[lane], cut.0[lane]) = (0.0, shot.hits.cut);
            shot.hits.chances.iter().for_each(|(hits, chance)| chances[hits].0[lane] = chance);
            place += 1;
        }
        bytes
    }

    /// Adds to `masses`, by place in `armies`, what the salvos leave of `attacker`, if they hit it.
    pub fn fire(
        &self,
        engine: &mut Engine,
        (attacker, mass): (ArmyId, Lanes),
        [before, after]: &mut [Targets; 2],
        (armies, masses): (&mut IdList, &mut Vec<Lanes>),
    ) -> Result<()> {
        let Some((last, earlier)) = self.shots.split_last() else { return Ok(()) };
        before.0.place(attacker);
        Lanes::extend(&mut before.1, 1);
        before.1[0] = mass;
        for shots in earlier {
            shots.fire(engine, before, (&mut after.0, &mut after.1), ArmyId::MAX)?;
            std::mem::swap(before, after);
        }
        last.fire(engine, before, (armies, masses), attacker)
    }
}

impl Shots {
    /// Moves all the mass `before`, but for what would land on `except`.
    #[inline(never)]
    fn fire(
        &self,
        engine: &mut Engine,
        before: &mut Targets,
        (armies, masses): (&mut IdList, &mut Vec<Lanes>),
        except: ArmyId,
    ) -> Result<()> {
        let (side, least, mut dropped) = (&mut engine.armies[Attacker], engine.pruner.threshold(), 0.0);
        for (&army, mass) in before.0.ids().iter().zip(&mut before.1) {
            let (mut likely, unlikely) = self.core(*mass, least);
            dropped += unlikely;
            side.budget.spend(cost::STATE + cost::SCATTER * (2 * self.chances.len() + 4 * likely.len()));
            while !likely.is_empty() {
                let path = side.path(army, self.each, likely.clone());
                let chances = &self.chances[likely.clone()];
                likely.start += add_along(path, chances, *mass, (armies.places(), masses), except);
                if !likely.is_empty() {
                    let mut path = side.path(army, self.each, likely.clone());
                    let rest = likely.clone().map(|_| path.step()).filter(|&army| army != except);
                    let end = rest.fold(0, |end, army| end.max(armies.place(army) + 1));
                    Lanes::extend(masses, end.next_multiple_of(Lanes::COUNT));
                }
            }
            mass.take();
        }
        before.0.clear();
        engine.pruner.drop(dropped);
        engine.budget.check()
    }

    /// The numbers of hits without those at either end that carry less than `least` of this mass, and the mass lost.
    fn core(&self, mass: Lanes, least: f64) -> (Range<usize>, f64) {
        let (mut core, mut start, mut outside) = (&self.chances[..], 0, (mass * self.cut).sum());
        while let [first, rest @ ..] = core
            && let carried = (mass * *first).sum()
            && carried < least
        {
            (core, outside, start) = (rest, outside + carried, start + 1);
        }
        while let [rest @ .., last] = core
            && let carried = (mass * *last).sum()
            && carried < least
        {
            (core, outside) = (rest, outside + carried);
        }
        (start..start + core.len(), outside)
    }
}

/// Stops at an army that has no room, since making it is a call. Returns how many of the chances it has added.
fn add_along(
    mut path: Path,
    chances: &[Lanes],
    mass: Lanes,
    (places, sums): (&[usize], &mut [Lanes]),
    except: ArmyId,
) -> usize {
    let mut rest = chances;
    while let [chance, after @ ..] = rest {
        let army = path.step();
        match places.get(army).and_then(|&place| sums.get_mut(place)) {
            Some(sum) if army != except => *sum += mass * *chance,
            None if army != except => break,
            _ => {}
        }
        rest = after;
    }
    chances.len() - rest.len()
}
