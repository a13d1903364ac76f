//! What each army fires, as distributions of hits. Armies that fire alike share a salvo, which lets a solver move
//! their states together.

use std::num::NonZeroU32;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::casts::{Cast, Casts};
use super::{Armies, ArmyId, EventId, Position};
use crate::dice::{Hits, slot};
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::{Pair, Role};
use crate::plan::effect::Score;
use crate::plan::{Batch, Change, Exchange, Hit, Plan, Strike, Types, throw};

/// Hits that can all fall on the same targets.
#[derive(Clone)]
pub struct Shot {
    pub hits: Rc<Hits>,
    pub each: EventId,
}

/// One side's shots, in the order in which their hits are assigned.
#[derive(Default)]
pub struct Salvo {
    /// Its number among one side's salvos, from 1.
    pub id: usize,
    /// The same for salvos that can score the same numbers of the same hits, whatever their chances. It is 0 without shots.
    pub support: usize,
    pub shots: Vec<Shot>,
    /// The chances that nobody is hit and that somebody is. Neither is worked out from the other.
    pub miss: f64,
    pub any: f64,
    /// It is an effect's, and no part of an exchange.
    pub is_strike: bool,
    /// The shooter's effects that it uses up.
    pub spends: u64,
    /// Of a restricted shot and then a free one: both as one, for where the restriction makes no difference.
    pub merged: Option<Shot>,
    /// Where an effect looks at the dice. The shots then score as its tallies say, and not each by itself.
    pub cast: Option<Rc<Cast>>,
}

/// One side's salvos.
pub struct Salvos<'a> {
    plan: &'a Plan,
    budget: &'a Budget,
    role: Role,
    /// By exchange, then by army and whether it is detected: its class, from 1. Armies with the same shooters share one.
    classes: Vec<Vec<Option<NonZeroU32>>>,
    /// By class: what it fires at each [target](target_key) that it has met.
    known: Vec<Vec<(usize, Rc<Salvo>)>>,
    by_shooters: FxHashMap<Vec<u64>, usize>,
    by_shots: FxHashMap<ShotsKey, Rc<Salvo>>,
    supports: FxHashMap<Vec<(EventId, Range<usize>)>, usize>,
    by_dice: FxHashMap<Vec<u64>, Rc<Hits>>,
    casts: Casts,
    /// By exchange, army and target.
    on_table: FxHashMap<[usize; 3], Rc<Salvo>>,
    /// With the army that strikes, where that makes a difference.
    by_strike: FxHashMap<(Strike, ArmyId), Rc<Salvo>>,
    /// Kept for its memory.
    key: Vec<u64>,
    count: usize,
}

/// Each shot's distribution, by its address, and its hit; the effects that are used up; and the cast.
type ShotsKey = (Vec<(*const Hits, EventId)>, u64, Option<*const Cast>);

/// A number for all that `role`'s salvo may know of its enemy.
pub fn target_key(armies: &Pair<Armies>, exchange: &Exchange, position: Position, role: Role) -> usize {
    let enemy = position[role.enemy()];
    if exchange.counts_targets { enemy } else { armies[role.enemy()].view_id(enemy) }
}

/// No hits yet, by `role`. Without effects, hits beyond the enemy's hit points change nothing.
pub fn no_hits(plan: &Plan, armies: &Pair<Armies>, role: Role) -> Hits {
    let hits = Hits::none(if plan.effects.is_empty() && !plan.counts_spare_hits {
        armies[role.enemy()].full().hit_points
    } else {
        usize::MAX / 2
    });
    // The unlikeliest roll may then be the only one that makes a difference.
    if plan.can_shrug_off_hits() { hits.with_tails() } else { hits }
}

impl<'a> Salvos<'a> {
    pub fn new(plan: &'a Plan, role: Role, budget: &'a Budget) -> Self {
        Self {
            plan,
            budget,
            role,
            classes: Vec::new(),
            known: Vec::new(),
            by_shooters: FxHashMap::default(),
            by_shots: FxHashMap::default(),
            supports: FxHashMap::default(),
            by_dice: FxHashMap::default(),
            casts: Casts::default(),
            on_table: FxHashMap::default(),
            by_strike: FxHashMap::default(),
            key: Vec::new(),
            count: 0,
        }
    }

    pub fn in_exchange(
        &mut self,
        armies: &mut Pair<Armies>,
        exchange: &Exchange,
        position: Position,
    ) -> &Rc<Salvo> {
        let (role, enemy) = (self.role, self.role.enemy());
        let is_detected = armies[enemy].get(position[enemy]).view.engaged & exchange.detectors != 0;
        let (own, target) =
            (2 * position[role] + usize::from(is_detected), target_key(armies, exchange, position, role));
        let class = match self.classes.get(exchange.id).and_then(|by_army| by_army.get(own)) {
            Some(&Some(class)) => class.get() as usize - 1,
            _ => self.classify(armies, exchange, position, own),
        };
        let place = match self.known[class].iter().rposition(|known| known.0 == target) {
            Some(place) => place,
            None => {
                let salvo = self.work_out(armies, exchange, position);
                self.known[class].push((target, salvo));
                self.known[class].len() - 1
            }
        };
        &self.known[class][place].1
    }

    /// Likewise, where an effect looks at the dice.
    pub fn on_table(
        &mut self,
        armies: &mut Pair<Armies>,
        exchange: &Exchange,
        position: Position,
    ) -> Result<Rc<Salvo>> {
        let key = [exchange.id, position[self.role], target_key(armies, exchange, position, self.role)];
        if let Some(known) = self.on_table.get(&key) {
            return Ok(known.clone());
        }
        let (batches, spends) = self.fire(armies, exchange, position);
        let cast = self.casts.get(armies, self.role, &batches, exchange.watchers)?;
        let salvo = self.intern(armies, cast.hits.clone(), spends, Some(cast));
        self.on_table.insert(key, salvo.clone());
        Ok(salvo)
    }

    pub fn in_strike(&mut self, armies: &mut Pair<Armies>, strike: Strike, army: ArmyId) -> Rc<Salvo> {
        let key = (strike, if let Score::DiceOfBest(..) = strike.score { army } else { 0 });
        if let Some(known) = self.by_strike.get(&key) {
            return known.clone();
        }
        let (side, mut hits) = (&armies[self.role], no_hits(self.plan, armies, self.role));
        match strike.score {
            Score::Hits(certain) => hits = Hits::certain(certain as usize),
            _ => self.budget.spend(throw::roll(
                &strike.throws(side.roster(army), side.force),
                false,
                &mut hits,
            )),
        }
        let salvo = self.salvo(&mut armies[self.role.enemy()], vec![(strike.hit(), Rc::new(hits))]);
        let salvo = Rc::new(Salvo { is_strike: true, ..salvo });
        self.budget.keep(300);
        self.by_strike.insert(key, salvo.clone());
        salvo
    }

    #[cold]
    fn classify(
        &mut self,
        armies: &Pair<Armies>,
        exchange: &Exchange,
        position: Position,
        own: usize,
    ) -> usize {
        let (role, key) = (self.role, &mut self.key);
        let (army, enemies) =
            (armies[role].get(position[role]), armies[role.enemy()].get(position[role.enemy()]).view.engaged);
        let mut class = self.known.len();
        if exchange.volleys[role].iter().all(|volley| volley.is_simple()) {
            key.clear();
            key.push(exchange.id as u64);
            for volley in &exchange.volleys[role] {
                key.push(u64::from(army.engaged & volley.detectors != 0));
                for (stack, group) in army.roster.units(armies[role].force) {
                    if volley
                        .roll_of(group, &army.roster, volley.shooters(enemies))
                        .is_some_and(|roll| group.hitting(roll.faces) > 0.0)
                    {
                        key.push(u64::from(stack.count) << 16 | u64::from(stack.group));
                    }
                }
            }
            class = self.by_shooters.get(key).copied().unwrap_or_else(|| {
                self.budget.keep(50 + 8 * key.len());
                self.by_shooters.insert(key.clone(), class);
                class
            });
        }
        slot(&mut self.known, class);
        *slot(slot(&mut self.classes, exchange.id), own) = NonZeroU32::new(class as u32 + 1);
        self.budget.spend(2 * cost::LOOKUP);
        class
    }

    #[cold]
    fn work_out(&mut self, armies: &mut Pair<Armies>, exchange: &Exchange, position: Position) -> Rc<Salvo> {
        let (batches, spends) = self.fire(armies, exchange, position);
        let alike = batches.chunk_by(|one, other| one.hit == other.hit);
        let hits = alike.map(|alike| (alike[0].hit.clone(), self.roll(armies, alike))).collect();
        self.intern(armies, hits, spends, None)
    }

    fn fire(&self, armies: &Pair<Armies>, exchange: &Exchange, position: Position) -> (Vec<Batch>, u64) {
        let (role, enemy) = (self.role, self.role.enemy());
        self.budget.keep(30);
        self.budget.spend(8 * cost::LOOKUP + cost::STATE * armies[role].force.groups.len());
        armies[role]
            .shooter(exchange, armies[enemy].get(position[enemy]), position[role])
            .fire(&exchange.volleys[role])
    }

    fn intern(
        &mut self,
        armies: &mut Pair<Armies>,
        hits: Vec<(Hit, Rc<Hits>)>,
        spends: u64,
        cast: Option<Rc<Cast>>,
    ) -> Rc<Salvo> {
        let victims = &mut armies[self.role.enemy()];
        let shots = hits.iter().map(|(hit, rolled)| (Rc::as_ptr(rolled), victims.hit_id(hit.clone())));
        let key = (shots.collect(), spends, cast.as_ref().map(Rc::as_ptr));
        self.by_shots.get(&key).cloned().unwrap_or_else(|| {
            let salvo = Rc::new(Salvo { spends, cast, ..self.salvo(victims, hits) });
            self.budget.keep(100 + 32 * salvo.shots.len());
            self.by_shots.insert(key, salvo.clone());
            salvo
        })
    }

    fn roll(&mut self, armies: &Pair<Armies>, batches: &[Batch]) -> Rc<Hits> {
        self.key.clear();
        for batch in batches {
            self.key.push(u64::MAX - 2 * batch.rerolls.len() as u64 - u64::from(batch.low_luck));
            // With a leader's pips, it matters how far a die is past the faces that it has.
            let faces = batch.throws.iter().map(|throw| throw.faces).filter(|_| !batch.rerolls.is_empty());
            self.key.extend(batch.rerolls.iter().copied().chain(faces).map(f64::to_bits));
            batch.throws.iter().for_each(|throw| self.key.extend(throw.key()));
        }
        self.by_dice.get(&self.key).cloned().unwrap_or_else(|| {
            let mut hits = no_hits(self.plan, armies, self.role);
            batches.iter().for_each(|batch| self.budget.spend(batch.roll(&mut hits)));
            self.budget.keep(200 + 8 * self.key.len() + 8 * hits.chances.len());
            let hits = Rc::new(hits.trimmed());
            self.by_dice.insert(self.key.clone(), hits.clone());
            hits
        })
    }

    /// `hits` are in the order of their assignment.
    fn salvo(&mut self, victims: &mut Armies, hits: Vec<(Hit, Rc<Hits>)>) -> Salvo {
        self.count += 1;
        let (mut salvo, mut settles) = (Salvo { id: self.count, miss: 1.0, ..Salvo::default() }, false);
        if let [(first, restricted), (second, free)] = &hits[..]
            && *first == Hit::on(first.types)
            && *second == Hit::on(Types::MAX)
        {
            self.budget.keep(100 + 8 * free.chances.len());
            self.budget.spend(restricted.chances.len() * free.chances.len());
            salvo.merged = Some(Shot { hits: Rc::new(restricted.and(free)), each: victims.any_hit() });
        }
        for (hit, hits) in hits {
            salvo.any += (1.0 - salvo.any) * hits.any;
            salvo.miss *= hits.miss();
            settles |= hit.effects != 0 || hit.declared || hit.rivals.is_some();
            salvo.shots.push(Shot { hits, each: victims.hit_id(hit) });
        }
        if settles {
            salvo
                .shots
                .push(Shot { hits: Rc::new(Hits::certain(1)), each: victims.change_id(Change::Settle) });
        }
        let (support, count) =
            (salvo.shots.iter().map(|shot| (shot.each, shot.hits.chances.range())), self.supports.len());
        let support = *self.supports.entry(support.collect()).or_insert(count + 1);
        Salvo { support: if salvo.shots.is_empty() { 0 } else { support }, ..salvo }
    }
}

impl Salvo {
    /// In how many ways its shots can score together, as far as that adds to the work of weighing them.
    pub fn ways(&self) -> usize {
        self.shots.iter().fold(1, |ways, shot| (ways * shot.hits.chances.len()).min(1000))
    }

    /// What it does with one of its cast's tallies: so many of each event in turn.
    pub fn events(&self, cast: &Cast, tally: usize) -> impl Iterator<Item = (EventId, usize)> {
        self.shots.iter().enumerate().map(move |(index, shot)| (shot.each, cast.count(index, tally)))
    }

    /// The fewest shots that do to this army what the salvo does.
    pub fn shots_at(&self, side: &mut Armies, army: ArmyId) -> &[Shot] {
        match &self.merged {
            Some(merged) if falls_alike(side, army, &self.shots[0], merged) => std::slice::from_ref(merged),
            _ => &self.shots,
        }
    }
}

/// Whether all the hits that `one` can score fall on the units that those of `other` would.
fn falls_alike(side: &mut Armies, mut army: ArmyId, one: &Shot, other: &Shot) -> bool {
    (1..one.hits.chances.range().end).all(|_| {
        let before = army;
        army = side.after(before, one.each);
        army == side.after(before, other.each)
    })
}
