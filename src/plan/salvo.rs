//! The dice that one side rolls at another, and the hits that each can score.

use super::effect::{InPlay, Score, on_victim};
use super::modifiers::Modifiers;
use super::throw::{self, Throw, keep_best_units};
use super::{Army, COMBAT, Force, Hit, Otherwise, Ration, Reach, Roster, Types, View, Volley};
use crate::dice::{Dice, Hits};
use crate::input::{Pair, Role};

/// One side, about to roll.
#[derive(Clone, Copy)]
pub struct Shooter<'a> {
    pub role: Role,
    pub army: &'a Army,
    pub enemy: View,
    /// Only where dice are rolled for each target.
    pub targets: Option<&'a Roster>,
    pub forces: &'a Pair<Force>,
    pub effects: &'a [InPlay],
}

/// Dice that score one kind of hit. Under low luck, each batch adds up its own chances.
pub struct Batch {
    pub hit: Hit,
    pub throws: Vec<Throw>,
    /// For each miss that can be rolled again: the pips that are added.
    pub rerolls: Vec<f64>,
    pub low_luck: bool,
    /// The effects that bear on its dice.
    pub effects: u64,
    /// What its faces that kill can fall on.
    pub kills: Types,
    /// Its hits beyond so many take spare hit points, before all of them are assigned.
    pub targets: Option<u16>,
}

/// Hits by one side that are no part of a volley.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Strike {
    pub by: Role,
    /// The place of the effect whose hits they are.
    pub source: u8,
    pub score: Score,
    /// The group whose loss set it off.
    pub cause: u16,
    pub targets: Types,
    pub only: bool,
    pub destroys: bool,
    pub chosen: bool,
    pub declared: bool,
    /// The effects on the victim that bear on its hits.
    pub effects: u64,
}

impl Shooter<'_> {
    /// Its dice in these volleys, in the order in which their hits are assigned, and the effects that they use up.
    pub fn fire(&self, volleys: &[Volley]) -> (Vec<Batch>, u64) {
        let mut batches = Vec::new();
        let spends = volleys.iter().fold(0, |spends, volley| spends | self.add(volley, &mut batches));
        put_in_order(&mut batches, self.enemy.engaged);
        // A card is not played on dice that have nobody to hit.
        let spends = if batches.is_empty() { 0 } else { spends };
        (batches, spends)
    }

    fn count_enemies(&self, types: Types) -> u32 {
        self.targets.map_or(0, |roster| roster.count_engaged(&self.forces[self.role.enemy()], types))
    }

    /// Adds a volley's dice to `batches`, and returns the effects that it uses up.
    fn add(&self, volley: &Volley, batches: &mut Vec<Batch>) -> u64 {
        let Self { role, army, enemy, effects, .. } = *self;
        let (roster, force) = (&*army.roster, &self.forces[role]);
        let granted = volley.effects & (army.view.grants | enemy.grants);
        let mut throws = volley.throws(roster, force, volley.shooters(enemy.engaged));
        let modifiers =
            Modifiers::apply(effects, granted & army.ready, (force, volley.low_luck), &mut throws, |types| {
                self.count_enemies(types)
            });
        let blocked = modifiers.blocked || enemy.present & volley.blocked_by != 0;
        if blocked
            && !modifiers.unblocked
            && roster.count(force, |group| group.r#type & volley.unblocked_by != 0) == 0
        {
            return 0;
        }

        let effects = granted & on_victim(effects, role.enemy());
        let targets = |reach: &Reach| match (modifiers.any_target, army.engaged & volley.detectors != 0) {
            (true, _) => Types::MAX,
            (false, true) => reach.detected_targets,
            (false, false) => reach.targets,
        };
        // Where dice are limited, none is wasted on a unit that has no target.
        let has_target = |throw: &Throw| {
            let own = volley.reaches.iter().find(|reach| force.groups[throw.group].is(reach.shooters));
            own.is_some_and(|reach| targets(reach) & enemy.engaged != 0)
        };
        throws.retain(|throw| volley.reaches.len() == 1 || volley.rations.is_empty() || has_target(throw));
        volley.ration(
            &mut throws,
            roster,
            force,
            self.count_enemies(volley.reaches.last().map_or(0, targets)),
        );
        for reach in &volley.reaches {
            let first = batches.len();
            let mut add =
                |hit: Hit, throw: Throw| match batches[first..].iter_mut().find(|batch| batch.hit == hit) {
                    Some(batch) => batch.throws.push(throw),
                    None => batches.push(Batch {
                        hit,
                        throws: vec![throw],
                        rerolls: volley.rerolls(roster, force, &throws),
                        low_luck: volley.low_luck,
                        effects: granted,
                        kills: modifiers.kills & enemy.present,
                        targets: (modifiers.any_target && modifiers.overflows)
                            .then(|| self.count_enemies(reach.targets) as u16),
                    }),
                };
            for &throw in &throws {
                let group = &force.groups[throw.group];
                if !group.is(reach.shooters) || throw.count() == 0 || throw.mean() == 0.0 {
                    continue;
                }
                let hit = Hit { effects, ..modifiers.hit(group, targets(reach)) };
                if volley.rations.contains(&Ration::EveryTarget) {
                    let each_type = (0..Types::BITS).map(|bit| hit.types & 1 << bit);
                    let singled_out =
                        each_type.map(|types| (types, self.count_enemies(types))).filter(|each| each.1 > 0);
                    singled_out.for_each(|(types, units)| {
                        add(Hit { types, ..hit.clone() }, Throw { units, ..throw })
                    });
                } else {
                    add(hit, throw);
                }
            }
        }
        modifiers.spends
    }
}

impl Batch {
    /// Adds its dice to `hits`, and returns the steps that it took.
    pub fn roll(&self, hits: &mut Hits) -> usize {
        if self.rerolls.is_empty() {
            return throw::roll(&self.throws, self.low_luck, hits);
        }
        let (scores, steps) = throw::with_rerolls(&self.throws, &self.rerolls);
        let mean = Dice { chance: scores.iter().map(|(hits, chance)| hits as f64 * chance).sum(), count: 1 };
        steps + if self.low_luck { hits.pool([mean].into_iter()) } else { hits.add(&scores) }
    }
}

impl Strike {
    pub fn hit(&self) -> Hit {
        let Self { targets: types, only, destroys, chosen, declared, effects, .. } = *self;
        let otherwise = if only { Otherwise::Nothing } else { Otherwise::HitsAnyone };
        Hit { types, otherwise, destroys, chosen, declared, effects, ..Hit::default() }
    }

    /// The dice that it rolls, where its hits are not certain.
    pub fn throws(&self, roster: &Roster, force: &Force) -> Vec<Throw> {
        let one_die_each = |roster: &Roster, types| {
            let throws = Volley::new(COMBAT, Types::MAX, false).throws(roster, force, types);
            throws.into_iter().map(|throw| Throw { dice: 1, ..throw }).collect()
        };
        match self.score {
            Score::Hits(_) => Vec::new(),
            Score::Dice(dice, faces, sides) => vec![Throw::new(0, 1, dice, sides.into(), faces.into())],
            Score::DiceOfLost(dice) => {
                let mut lost = Roster::default();
                lost.add(self.cause.into(), 1, dice);
                one_die_each(&lost, Types::MAX)
            }
            Score::DiceOfBest(units, types) => {
                let mut throws = one_die_each(roster, types);
                keep_best_units(&mut throws, units);
                throws
            }
        }
    }
}

/// Keeps the batches that can hit any of `enemies`, with the fewest targets first. That wastes no hit where each set of
/// targets lies within the next or apart from it. Where two cross, their hits are [shared out](super::sharing).
fn put_in_order(batches: &mut Vec<Batch>, enemies: Types) {
    batches.retain_mut(|Batch { hit, kills, .. }| {
        let is_wasted = *kills == 0 && hit.reach() & enemies == 0 && hit.otherwise != Otherwise::Damages;
        if hit.types & enemies == enemies {
            (hit.types, hit.otherwise) = (Types::MAX, Otherwise::Nothing);
        }
        !is_wasted
    });
    batches.sort_by_key(|Batch { hit, .. }| {
        (hit.types == Types::MAX, (hit.types & enemies).count_ones(), hit.types)
    });
    let is_restricted = |hit: &Hit| hit.types != Types::MAX && hit.otherwise == Otherwise::Nothing;
    let mut rivals: Vec<Types> =
        batches.iter().filter(|batch| is_restricted(&batch.hit)).map(|batch| batch.hit.types).collect();
    rivals.dedup();
    let cross = |one: Types, other: Types| {
        [one & other, one & !other, other & !one].iter().all(|part| part & enemies != 0)
    };
    if rivals.iter().any(|&one| rivals.iter().any(|&other| cross(one, other))) {
        for Batch { hit, .. } in batches.iter_mut().filter(|batch| is_restricted(&batch.hit)) {
            hit.rivals = rivals.iter().position(|&types| types == hit.types).map(|own| (rivals.clone(), own));
        }
    }
}
