//! The row in hand, which takes the attacker's fire one defender at a time, since each has mass from those before it.

use std::rc::Rc;

use crate::dice::{Band, overlap, slot};
use crate::engine::cache::{ArmyId, Mixture, Salvo, Shot};
use crate::engine::context::Engine;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Role::Defender;

#[derive(Default)]
pub struct Row {
    /// By defender.
    masses: Vec<f64>,
    /// Likewise: mass that has yet to take the `free` shot. What many defenders leave at one takes it all together.
    halfway: Vec<f64>,
    free: Option<Shot>,
    mixture: Mixture,
}

impl Row {
    pub fn open(&mut self, band: &Band, defenders: usize) {
        self.masses = vec![0.0; defenders];
        let known = overlap(band.range(), 0..defenders);
        self.masses[known.clone()].copy_from_slice(band.slice(known));
        self.free = None;
    }

    pub fn take(&mut self, engine: &mut Engine) -> Band {
        (0..self.halfway.len()).for_each(|defender| self.leave(engine, defender));
        let mut band = Band::new(0, std::mem::take(&mut self.masses));
        band.trim(f64::MIN_POSITIVE);
        band
    }

    pub fn mass(&self, defender: ArmyId) -> f64 {
        let arrived = self.masses.get(defender).copied().unwrap_or(0.0);
        match (&self.free, self.halfway.get(defender)) {
            (Some(free), Some(waiting)) => arrived + waiting * free.hits.miss(),
            _ => arrived,
        }
    }

    pub fn set(&mut self, defender: ArmyId, mass: f64) {
        *slot(&mut self.masses, defender) = mass;
    }

    /// Adds where `salvo` moves a defender's mass. Some of it arrives only as the defenders are [left](Self::leave).
    pub fn scatter(&mut self, engine: &mut Engine, defender: ArmyId, mass: f64, salvo: &Salvo) -> Result<()> {
        match &salvo.shots[..] {
            _ if is_negligible(engine, mass) => engine.pruner.drop(mass),
            [] => *slot(&mut self.masses, defender) += mass,
            [only] => scatter(engine, defender, mass, only, &mut self.masses),
            _ => self.scatter_shots(engine, defender, mass, salvo)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn scatter_shots(
        &mut self,
        engine: &mut Engine,
        defender: ArmyId,
        mass: f64,
        salvo: &Salvo,
    ) -> Result<()> {
        match salvo.shots_at(&mut engine.armies[Defender], defender) {
            [only] => scatter(engine, defender, mass, only, &mut self.masses),
            [restricted, free] if salvo.merged.is_some() && self.can_wait_for(free) => {
                scatter(engine, defender, mass, restricted, &mut self.halfway)
            }
            _ => {
                let (side, least) = (&mut engine.armies[Defender], engine.pruner.threshold() / mass);
                engine.pruner.drop(mass * self.mixture.take(side, defender, salvo, least)?);
                for &(army, chance) in &self.mixture.armies {
                    *slot(&mut self.masses, army) += mass * chance;
                }
            }
        }
        Ok(())
    }

    fn can_wait_for(&mut self, shot: &Shot) -> bool {
        Rc::ptr_eq(&self.free.get_or_insert_with(|| shot.clone()).hits, &shot.hits)
    }

    /// Passes on the mass that waits at a defender, after which no more may be scattered from those before it.
    pub fn leave(&mut self, engine: &mut Engine, defender: ArmyId) {
        if let (Some(free), Some(mass)) = (&self.free, self.halfway.get_mut(defender))
            && *mass > 0.0
        {
            scatter(engine, defender, std::mem::take(mass), free, &mut self.masses);
        }
    }
}

/// Scattering a mass is as much work as following 16 edges, so it must be that much larger to be worth it.
fn is_negligible(engine: &Engine, mass: f64) -> bool {
    mass < 16.0 * engine.pruner.threshold()
}

#[inline(never)]
fn scatter(engine: &mut Engine, army: ArmyId, mass: f64, Shot { hits, each }: &Shot, masses: &mut Vec<f64>) {
    if is_negligible(engine, mass) {
        return engine.pruner.drop(mass);
    }
    let (likely, unlikely) = hits.likely(mass, engine.pruner.threshold());
    engine.pruner.drop(unlikely);
    engine.budget.spend(cost::STATE + cost::SCATTER * hits.chances.range().end);
    if likely.is_empty() {
        return;
    }
    let mut path = engine.armies[Defender].path(army, *each, likely.clone());
    if masses.len() < path.bound() {
        masses.resize(path.bound(), 0.0);
    }
    let masses = &mut masses[..path.bound()];
    for chance in hits.chances.slice(likely) {
        masses[path.step()] += mass * chance;
    }
}
