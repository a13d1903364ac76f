//! An exchange of fire: what each side's dice come to, and what that leaves of the other.

use std::num::NonZeroU32;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::armies::Change;
use super::casualties::{Aim, Otherwise};
use super::dice_pool::Throw;
use super::mechanics::effects::{self, Modifiers};
use super::mechanics::targeting;
use super::{ArmyId, Field, Move, Node, Plan, Position, Ration, State, Step, Types, Volley};
use crate::dice::{Hits, slot};
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::{Pair, Role};

#[derive(Clone)]
pub struct Exchange {
    /// Its place among the plan's exchanges.
    pub id: usize,
    pub volleys: Pair<Vec<Volley>>,
    /// Whether any number of dice depends on the number of targets.
    pub counts_targets: bool,
    /// The types that change who of their enemy fires in it.
    pub detectors: Types,
}

/// Hits that can all fall on the same targets.
#[derive(Clone)]
pub struct Shot {
    pub hits: Rc<Hits>,
    pub each: Move,
}

/// One side's shots, in the order in which their hits are assigned.
#[derive(Default)]
pub struct Salvo {
    /// Its number among one side's salvos, from 1.
    pub id: usize,
    pub shots: Vec<Shot>,
    /// The chances that nobody is hit and that somebody is. Neither is worked out from the other.
    pub miss: f64,
    pub any: f64,
    /// The types that it could hit.
    pub reach: Types,
    /// The shooter's effects that it uses up.
    pub spends: u64,
    /// Of a restricted shot and then a free one: both as one, for where the restriction makes no difference.
    pub merged: Option<Shot>,
}

/// What a shooter sees of its enemy. A type shows as all of its [`lookalikes`].
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Look {
    pub engaged: Types,
    /// With those outside the battle.
    pub present: Types,
    /// The effects of its own whose conditions it meets.
    pub grants: u64,
}

/// All that a salvo may know of the enemy.
#[derive(Clone, Copy)]
struct Enemy {
    look: Look,
    /// Only where dice are rolled for each target.
    army: Option<ArmyId>,
}

/// What one crew fires at each [sight](Field::sight) that it has met.
type Known = Vec<(usize, Rc<Salvo>)>;

/// Remembers a side's salvos. Armies that fire alike share one, which lets an engine move their states together.
#[derive(Default)]
pub struct Salvos {
    /// By exchange, then by army and whether it is detected: its crew, from 1. Armies with the same shooters share one.
    crews: Vec<Vec<Option<NonZeroU32>>>,
    /// By crew.
    known: Vec<Known>,
    by_shooters: FxHashMap<Vec<u64>, usize>,
    by_shots: FxHashMap<Vec<u64>, Rc<Salvo>>,
    by_dice: FxHashMap<Vec<u64>, Rc<Hits>>,
    key: Vec<u64>,
    count: usize,
    /// Those that effects fire.
    pub by_effect: FxHashMap<Vec<u64>, Rc<Salvo>>,
}

/// Dice whose hits have one aim. Under low luck, each batch adds up its own chances.
pub struct Batch<'a> {
    pub volley: &'a Volley,
    pub aim: Aim,
    pub throws: Vec<Throw>,
}

/// The sets of types that no volley or effect tells apart.
pub fn lookalikes(plan: &Plan) -> Vec<Types> {
    let mut sets = vec![Types::MAX];
    let mut tell_apart = |these: Types| {
        for place in 0..sets.len() {
            let set = sets[place];
            if set & these != 0 && set & !these != 0 {
                sets[place] &= these;
                sets.push(set & !these);
            }
        }
    };
    let fired =
        plan.steps().filter_map(|step| if let Step::Fire(exchange) = step { Some(exchange) } else { None });
    for exchange in fired.chain(plan.effects.iter().filter_map(|effect| effect.exchange.as_ref())) {
        for volley in exchange.volleys.0.iter().flatten() {
            [volley.detectors, volley.blocked_by].into_iter().for_each(&mut tell_apart);
            for reach in &volley.reaches {
                [reach.targets, reach.detected_targets].into_iter().for_each(&mut tell_apart);
            }
        }
    }
    sets
}

impl Exchange {
    pub fn play(&self, field: &mut Field, state: State) -> Result<Node> {
        let fire = Pair::from_fn(|role| field.salvo(self, state.armies, role).clone());
        let armies = Pair::from_fn(|role| match fire[role].spends {
            0 => state.armies[role],
            used => field.armies[role].change(state.armies[role], Change::Spend(used)),
        });
        field.take_fire(state, armies, Pair::from_fn(|role| &*fire[role]))
    }
}

impl Salvo {
    /// Hits by `role`, in the order of their assignment.
    pub fn new(field: &mut Field, role: Role, hits: Vec<(Aim, Rc<Hits>)>) -> Self {
        let (victims, mut salvo, mut settles) = (&mut field.armies[role.enemy()], Self::default(), false);
        field.salvos[role].count += 1;
        (salvo.id, salvo.miss) = (field.salvos[role].count, 1.0);
        if let [(first, restricted), (second, free)] = &hits[..]
            && *first == Aim::at(first.types)
            && *second == Aim::at(Types::MAX)
        {
            victims.budget.keep(100 + 8 * free.chances.len());
            victims.budget.spend(restricted.chances.len() * free.chances.len());
            salvo.merged = Some(Shot { hits: Rc::new(restricted.and(free)), each: victims.any_hit() });
        }
        for (aim, hits) in hits {
            salvo.any += (1.0 - salvo.any) * hits.any;
            salvo.miss *= hits.miss();
            salvo.reach |= if aim.otherwise == Otherwise::HitsAnyone { Types::MAX } else { aim.types };
            settles |= aim.effects != 0 || aim.rivals.is_some();
            salvo.shots.push(Shot { hits, each: victims.prepare(Change::Hit(aim)) });
        }
        if settles {
            salvo.shots.push(Shot { hits: Rc::new(Hits::certain(1)), each: victims.prepare(Change::Settle) });
        }
        salvo
    }
}

impl Field<'_> {
    /// A number for all that `role`'s salvo may know of its enemy.
    #[inline(always)]
    pub fn sight(&self, exchange: &Exchange, armies: Position, role: Role) -> usize {
        if exchange.counts_targets { armies[role.enemy()] } else { self.army(armies, role.enemy()).look_id }
    }

    /// What `role` fires.
    #[inline(always)]
    pub fn salvo(&mut self, exchange: &Exchange, armies: Position, role: Role) -> &Rc<Salvo> {
        let is_detected = self.army(armies, role.enemy()).look.engaged & exchange.detectors != 0;
        let (own, sight) = (2 * armies[role] + usize::from(is_detected), self.sight(exchange, armies, role));
        let crew = match self.salvos[role].crews.get(exchange.id).and_then(|by_army| by_army.get(own)) {
            Some(&Some(crew)) => crew.get() as usize - 1,
            _ => self.muster(exchange, armies, role, own),
        };
        let place = match self.salvos[role].known[crew].iter().rposition(|known| known.0 == sight) {
            Some(place) => place,
            None => self.learn_salvo(exchange, armies, role, crew),
        };
        &self.salvos[role].known[crew][place].1
    }

    #[cold]
    fn muster(&mut self, exchange: &Exchange, armies: Position, role: Role, own: usize) -> usize {
        let (enemy, salvos) = (self.army(armies, role.enemy()).look, &mut self.salvos[role]);
        let (side, volleys, key) = (&self.armies[role], &exchange.volleys[role], &mut salvos.key);
        key.clear();
        key.push(exchange.id as u64);
        let mut crew = salvos.known.len();
        if volleys.iter().all(|volley| volley.list_shooters(side, armies[role], enemy, key)) {
            crew = salvos.by_shooters.get(key).copied().unwrap_or_else(|| {
                self.budget.keep(50 + 8 * key.len());
                salvos.by_shooters.insert(key.clone(), crew);
                crew
            });
        }
        slot(&mut salvos.known, crew);
        *slot(slot(&mut salvos.crews, exchange.id), own) = NonZeroU32::new(crew as u32 + 1);
        self.budget.spend(2 * cost::LOOKUP);
        crew
    }

    #[cold]
    fn learn_salvo(&mut self, exchange: &Exchange, armies: Position, role: Role, crew: usize) -> usize {
        let enemy = Enemy {
            look: self.army(armies, role.enemy()).look,
            army: exchange.counts_targets.then_some(armies[role.enemy()]),
        };
        let salvo = self.work_out_salvo(&exchange.volleys[role], role, armies[role], enemy);
        let (sight, known) = (self.sight(exchange, armies, role), &mut self.salvos[role].known[crew]);
        known.push((sight, salvo));
        self.budget.keep(30);
        self.budget.spend(cost::LOOKUP);
        known.len() - 1
    }

    fn work_out_salvo(&mut self, volleys: &[Volley], role: Role, own: ArmyId, enemy: Enemy) -> Rc<Salvo> {
        let (mut batches, mut spends) = (Vec::new(), 0);
        for volley in volleys {
            spends |= self.gather(volley, role, own, enemy, &mut batches);
        }
        let (mut hits, mut key) = (Vec::new(), Vec::with_capacity(8));
        for alike in
            targeting::in_order(batches, enemy.look.engaged).chunk_by(|one, other| one.aim == other.aim)
        {
            let (aim, rolled) = (alike[0].aim.clone(), self.hits(role, alike));
            let each = self.armies[role.enemy()].prepare(Change::Hit(aim.clone()));
            key.extend([Rc::as_ptr(&rolled) as usize as u64, each.index() as u64]);
            hits.push((aim, rolled));
        }
        // A card is not played on dice that have nobody to hit.
        let spends = if hits.is_empty() { 0 } else { spends };
        key.push(spends);
        self.budget.spend(7 * cost::LOOKUP + cost::STATE * self.armies[role].force.groups.len());
        self.salvos[role].by_shots.get(&key).cloned().unwrap_or_else(|| {
            let salvo = Rc::new(Salvo { spends, ..Salvo::new(self, role, hits) });
            self.budget.keep(100 + 32 * salvo.shots.len());
            self.salvos[role].by_shots.insert(key, salvo.clone());
            salvo
        })
    }

    /// Adds a volley's dice to `batches`, and returns the effects that it uses up.
    fn gather<'v>(
        &self,
        volley: &'v Volley,
        role: Role,
        own: ArmyId,
        enemy: Enemy,
        batches: &mut Vec<Batch<'v>>,
    ) -> u64 {
        let (side, other) = (&self.armies[role], &self.armies[role.enemy()]);
        let (army, roster, force) = (side.get(own), side.roster(own), side.force);
        let count_enemies = |types: Types| {
            let roster = enemy.army.map(|army| other.roster(army));
            roster.map_or(0, |roster| {
                roster.count(other.force, &|group| group.is(types) && roster.engages(group))
            })
        };
        let granted = volley.effects & (army.look.grants | enemy.look.grants);
        let mut throws = volley.throws(roster, force, volley.shooters(enemy.look));
        let modifiers =
            Modifiers::apply(&self.plan.effects, granted & army.ready, force, &mut throws, &count_enemies);
        let blocked = modifiers.blocked || enemy.look.present & volley.blocked_by != 0;
        if blocked
            && !modifiers.unblocked
            && roster.count(force, &|group| group.r#type & volley.unblocked_by != 0) == 0
        {
            return 0;
        }

        let effects = effects::on_victim(&self.plan.effects, granted, role.enemy());
        let targets =
            |reach: &targeting::Reach| match (modifiers.any_target, army.engaged & volley.detectors != 0) {
                (true, _) => Types::MAX,
                (false, true) => reach.detected_targets,
                (false, false) => reach.targets,
            };
        volley.ration(&mut throws, roster, force, count_enemies(volley.reaches.last().map_or(0, targets)));
        for reach in &volley.reaches {
            let first = batches.len();
            let mut add =
                |aim: Aim, throw: Throw| match batches[first..].iter_mut().find(|batch| batch.aim == aim) {
                    Some(batch) => batch.throws.push(throw),
                    None => batches.push(Batch { volley, aim, throws: vec![throw] }),
                };
            for &throw in &throws {
                let group = &force.groups[throw.group];
                if !group.is(reach.shooters) || throw.count() == 0 || throw.mean() == 0.0 {
                    continue;
                }
                let aim = Aim { effects, ..modifiers.aim(group, targets(reach)) };
                if volley.rations.contains(&Ration::EveryTarget) {
                    let each_type = (0..Types::BITS).map(|bit| aim.types & 1 << bit);
                    let singled_out =
                        each_type.map(|types| (types, count_enemies(types))).filter(|each| each.1 > 0);
                    singled_out.for_each(|(types, units)| {
                        add(Aim { types, ..aim.clone() }, Throw { units, ..throw })
                    });
                } else {
                    add(aim, throw);
                }
            }
        }
        modifiers.spends
    }

    fn hits(&mut self, role: Role, batches: &[Batch]) -> Rc<Hits> {
        let mut key = Vec::with_capacity(24);
        for batch in batches {
            key.push(u64::MAX - u64::from(batch.volley.low_luck));
            batch.throws.iter().for_each(|throw| key.extend(throw.key()));
        }
        self.salvos[role].by_dice.get(&key).cloned().unwrap_or_else(|| {
            let mut hits = self.no_hits(role);
            batches.iter().for_each(|batch| self.budget.spend(batch.volley.roll(&batch.throws, &mut hits)));
            self.budget.keep(200 + 8 * key.len() + 8 * hits.chances.len());
            let hits = Rc::new(hits.trimmed());
            self.salvos[role].by_dice.insert(key, hits.clone());
            hits
        })
    }
}
