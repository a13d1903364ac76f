//! Moves the mass of one attacking army's states through an exchange of fire.
//!
//! The defenders' fire goes first, for eight of them at once, and sorts the mass by the attacking army that it
//! leaves. The attacker's fire is that of the army before those losses, so it is the same for all of them, and they
//! take it eight at once too. Other rows may fire the same salvo, so mass that is not needed yet waits for theirs.

use std::rc::Rc;

use super::odds::Odds;
use super::row::Row;
use super::row_block::RowBlock;
use super::salvo_block::{SalvoBlock, Targets};
use super::survivors::Survivors;
use crate::dice::simd::Lanes;
use crate::dice::{Grid, slot};
use crate::engine::cache::target_key;
use crate::engine::cache::{ArmyId, Mixture, Position, Salvo};
use crate::engine::context::Engine;
use crate::error::Result;
use crate::error::budget::{cost, memory};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::Exchange;

#[derive(Default)]
pub struct Pass<'a> {
    /// Without it, nobody fires.
    step: Option<&'a Exchange>,
    /// A number for each state after the exchange.
    pub after: Grid,
    /// It is taken out of `after`.
    pub row: Row,
    /// The attacker's salvos that wait to be fired, and who waits for each. There may be more of the latter.
    attacks: Vec<Rc<Salvo>>,
    waiting: Vec<Survivors>,
    /// By what the row in hand sees of a defender: the place of its salvo, and its odds.
    places: Vec<Option<(usize, Odds)>>,
    /// By what the defenders see of an attacker, and then by block of eight.
    salvo_blocks: Vec<Vec<SalvoBlock>>,
    target: usize,
    salvo_bytes: usize,
    left: Pair<Mixture>,
    targets: [Targets; 2],
    row_blocks: [RowBlock; 2],
}

/// What both sides fire in a state.
#[derive(Clone, Copy)]
pub struct Firing {
    attack: usize,
    defence: Odds,
    pub odds: Odds,
}

impl<'a> Pass<'a> {
    pub fn new(step: Option<&'a Exchange>) -> Self {
        Self { step, ..Self::default() }
    }

    /// Plays the exchange once, from each of these states.
    pub fn play(&mut self, engine: &mut Engine, before: Grid) -> Result<Grid> {
        if self.step.is_none() {
            return Ok(before);
        }
        engine.budget.spend(cost::SCATTER * (before.cells() + before.rows().len()));
        for attacker in before.rows().filter(|&attacker| !before.row(attacker).is_empty()) {
            self.open_row(engine, attacker)?;
            for (defender, mass) in before.row(attacker).iter().filter(|cell| cell.1 > 0.0) {
                let state = Pair([attacker, defender]);
                let fire = self.fire(engine, state);
                self.pass_on(engine, fire, state, mass)?;
            }
            self.keep_row(engine, attacker);
            self.close_row(engine, attacker, true)?;
        }
        self.close_row(engine, 0, false)?;
        Ok(std::mem::take(&mut self.after))
    }

    pub fn has_row(&self, attacker: ArmyId) -> bool {
        !self.after.row(attacker).is_empty() || self.waiting.iter().any(|survivors| survivors.has(attacker))
    }

    pub fn open_row(&mut self, engine: &mut Engine, attacker: ArmyId) -> Result<()> {
        let defenders = engine.armies[Defender].count();
        self.row.open(&self.after.take_row(attacker), defenders);
        self.target =
            self.step.map_or(0, |step| target_key(&engine.armies, step, Pair([attacker, 0]), Defender));
        slot(&mut self.salvo_blocks, self.target);
        engine.budget.spend(cost::LOOKUP + 2 * defenders);
        for (attack, survivors) in self.attacks.iter().zip(&mut self.waiting) {
            survivors.fire_in(engine, attack, attacker, &mut self.row)?;
        }
        Ok(())
    }

    /// Puts the row in hand back.
    pub fn keep_row(&mut self, engine: &mut Engine, attacker: ArmyId) {
        let band = self.row.take(engine);
        self.after.edit(attacker, |row| row.add_band(&band));
    }

    pub fn fire(&mut self, engine: &mut Engine, state: Position) -> Firing {
        let Some(step) = self.step else {
            return Firing { attack: 0, defence: Odds::SILENCE, odds: Odds::SILENCE };
        };
        let (attack, odds) = match self.places.get(target_key(&engine.armies, step, state, Attacker)) {
            Some(&Some(known)) => known,
            _ => self.find_attack(engine, step, state),
        };
        let salvo_block = self.salvo_blocks[self.target].get(state[Defender] / Lanes::COUNT);
        let defence =
            match salvo_block.and_then(|salvo_block| salvo_block.odds[state[Defender] % Lanes::COUNT]) {
                Some(odds) => odds,
                None => self.load_defence(engine, step, state),
            };
        Firing { attack, defence, odds: odds.and(defence) }
    }

    #[cold]
    fn find_attack(&mut self, engine: &mut Engine, step: &Exchange, state: Position) -> (usize, Odds) {
        let salvo = engine.salvo(step, state, Attacker);
        let place = self.attacks.iter().position(|known| Rc::ptr_eq(known, salvo)).unwrap_or_else(|| {
            self.attacks.push(salvo.clone());
            self.attacks.len() - 1
        });
        slot(&mut self.waiting, place);
        engine.budget.spend(cost::LOOKUP + place);
        let odds = Odds::of(&self.attacks[place]);
        *slot(&mut self.places, target_key(&engine.armies, step, state, Attacker)).insert((place, odds))
    }

    #[cold]
    fn load_defence(&mut self, engine: &mut Engine, step: &Exchange, state: Position) -> Odds {
        let (budget, salvo) = (engine.budget, engine.salvo(step, state, Defender));
        let salvo_block = slot(&mut self.salvo_blocks[self.target], state[Defender] / Lanes::COUNT);
        let bytes = salvo_block.load(state[Defender] % Lanes::COUNT, salvo);
        self.salvo_bytes += bytes;
        budget.keep(bytes);
        Odds::of(salvo)
    }

    /// Adds to the row at once what stays in it, which cannot wait, and holds the rest until the row is closed.
    pub fn pass_on(&mut self, engine: &mut Engine, fire: Firing, state: Position, mass: f64) -> Result<()> {
        if self.step.is_none() {
            return Ok(());
        }
        if fire.defence.any > 0.0 {
            self.waiting[fire.attack].hold(engine, state[Defender], mass);
        }
        self.row.scatter(engine, state[Defender], mass * fire.defence.miss, &self.attacks[fire.attack])
    }

    /// Has the attacker take its losses in all the states that were passed on. With `may_wait`, the salvos that it
    /// fired wait for the next row, which may fire them too.
    pub fn close_row(&mut self, engine: &mut Engine, attacker: ArmyId, may_wait: bool) -> Result<()> {
        let waiting_bytes = |pass: &Self| pass.waiting.iter().map(|survivors| survivors.bytes).sum::<usize>();
        let is_full = waiting_bytes(self) > memory::FLEET_BYTES;
        let mut kept = 0;
        for place in 0..self.attacks.len() {
            let (survivors, was_fired) =
                (&mut self.waiting[place], self.places.iter().flatten().any(|known| known.0 == place));
            survivors.take_losses(engine, attacker, &self.salvo_blocks[self.target], &mut self.targets)?;
            if may_wait && was_fired && !is_full {
                self.attacks.swap(kept, place);
                self.waiting.swap(kept, place);
                kept += 1;
            } else {
                survivors.fire(engine, &self.attacks[place], &mut self.row_blocks, &mut self.after)?;
            }
        }
        self.attacks.truncate(kept);
        engine.budget.spend(cost::SCATTER * self.waiting.len() * self.places.len());
        self.places.clear();
        if is_full {
            engine.budget.release(waiting_bytes(self));
            self.waiting.clear();
        }
        if self.salvo_bytes > memory::FLEET_BYTES {
            engine.budget.release(std::mem::take(&mut self.salvo_bytes));
            self.salvo_blocks.iter_mut().for_each(Vec::clear);
        }
        Ok(())
    }

    /// The sum of chance times value over the states that follow `state`, but for chances under `least`.
    pub fn mean_value(&mut self, engine: &mut Engine, state: Position, least: f64) -> Result<(f64, Odds)> {
        let (Some(step), mut odds) = (self.step, Odds::SILENCE) else { return Ok((0.0, Odds::SILENCE)) };
        for role in Role::BOTH {
            let salvo = engine.salvo(step, state, role.enemy()).clone();
            self.left[role].take(&mut engine.armies[role], state[role], &salvo, least)?;
            odds = odds.and(Odds::of(&salvo));
        }
        let (attackers, defenders) = (&self.left[Attacker].armies, &self.left[Defender].armies);
        engine.budget.spend(2 * cost::LOOKUP + attackers.len() * (6 * defenders.len() + cost::STATE));
        let along_row = |row: ArmyId| {
            let row = self.after.row(row);
            defenders.iter().map(|&(defender, chance)| chance * row.get(defender)).sum::<f64>()
        };
        Ok((attackers.iter().map(|&(attacker, chance)| chance * along_row(attacker)).sum(), odds))
    }
}
