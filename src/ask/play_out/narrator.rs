//! Puts what the engine asks in terms of the caller's lists.

use rustc_hash::FxHashSet;

use super::node::{Counted, GroupLeft, MoveOption, Next, PlayOut, RollOption};
use crate::ask::Assignment;
use crate::engine::walk::{Appraisal, Count, Prompt, Question, Reports};
use crate::engine::{ArmyId, Engine};
use crate::input::Role;
use crate::plan::{InPlay, Redo, Roster};
use crate::scenario::Engagement;

pub struct Narrator<'n, 'a> {
    pub battle: &'n Engagement<'n>,
    pub engine: &'n Engine<'a>,
}

impl Narrator<'_, '_> {
    /// With each option's place among the engine's.
    pub fn node(&self, Prompt { round, armies, chance, question }: Prompt) -> (PlayOut, Vec<usize>) {
        let (next, places) = match question {
            Question::End(outcome) => (Next::End { outcome, options: Vec::new() }, Vec::new()),
            Question::Roll(reports, chances) => (self.roll(reports, chances), (0..chances.len()).collect()),
            Question::Choice { chooser, side, card, options: all } => {
                let (mut options, mut places) = (Vec::new(), Vec::new());
                let mut seen = FxHashSet::default();
                for (place, &(army, value)) in all.iter().enumerate() {
                    // Armies can differ in ways that no player could point to, and then the better one is meant.
                    let new = self.option(side, [armies[side], army], card, value);
                    let left: Vec<_> =
                        new.left.iter().map(|it| (it.count, it.damage.clone(), it.borrowers)).collect();
                    if seen.insert((left, new.played.clone(), new.rerolls.clone())) {
                        options.push(new);
                        places.push(place);
                    }
                }
                (Next::Choice { side: chooser, of: side, options }, places)
            }
        };
        let [attacker, defender] = Role::BOTH.map(|role| self.left(role, armies[role]));
        (
            PlayOut {
                next,
                round,
                chance: chance.clamp(0.0, 1.0),
                attacker,
                defender,
                targeting: Assignment::of(self.engine),
            },
            places,
        )
    }

    /// The caller's place for each group of a force, where those that are not listed follow the rest.
    fn places(&self, role: Role) -> Vec<usize> {
        let (force, mut gained) = (&self.engine.plan.forces[role], Vec::new());
        let mut place_of = |kind| {
            gained.extend((!gained.contains(&kind)).then_some(kind));
            force.listed + gained.iter().take_while(|&&other| other != kind).count()
        };
        force
            .groups
            .iter()
            .map(|group| {
                if group.listed < force.listed || !group.fights { group.listed } else { place_of(group.kind) }
            })
            .collect()
    }

    fn left(&self, role: Role, army: ArmyId) -> Vec<GroupLeft> {
        let (force, places) = (&self.engine.plan.forces[role], self.places(role));
        let mut left = vec![GroupLeft::default(); force.listed];
        for (group, &place) in force.groups.iter().zip(&places) {
            if place == left.len() {
                left.push(GroupLeft {
                    r#type: Some(self.battle.game.units[group.kind].r#type.clone()),
                    ..GroupLeft::default()
                });
            }
        }
        for (stack, group) in self.engine.armies[role].roster(army).units(force) {
            let Some(own) = left.get_mut(places[usize::from(stack.group)]) else { continue };
            let (count, damage) = (u32::from(stack.count), group.hit_points - u32::from(stack.hit_points));
            let place = own.damage.partition_point(|&other| other > damage);
            own.damage.splice(place..place, vec![damage; if damage > 0 { count as usize } else { 0 }]);
            own.count += count;
            own.borrowers += if group.loans == 0 { 0 } else { count };
        }
        left
    }

    fn roll(&self, Reports { side, counts, all }: &Reports, chances: &[f64]) -> Next {
        let places = self.places(*side);
        let varies: Vec<usize> = (0..counts.len())
            .filter(|&at| all.iter().any(|report| report.counts[at] != all[0].counts[at]))
            .collect();
        let counted = |count: &Count| {
            let (what, groups, wound) = match count {
                Count::Hits(groups) => ("hits", &groups[..], None),
                Count::Kills(groups) => ("kills", &groups[..], None),
                Count::NearMisses(groups) => ("nearMisses", &groups[..], None),
                Count::AnyMiss(groups) => ("anyMiss", &groups[..], None),
                Count::Wounds(wound) => ("hits", &[][..], Some(wound)),
                Count::SelfHits => ("selfHits", &[][..], None),
            };
            let by = (0..places.len() + self.engine.plan.forces[*side].listed)
                .filter(|&place| groups.iter().any(|&group| places[group] == place));
            Counted {
                what,
                by: by.collect(),
                damage: wound.map(|wound| wound.damage),
                shield: wound.map(|wound| wound.pierces),
            }
        };
        let options = all.iter().zip(chances).map(|(report, &chance)| RollOption {
            hits: counts
                .iter()
                .zip(&report.counts)
                .filter(|(count, _)| matches!(count, Count::Hits(_) | Count::Wounds(_)))
                .map(|it| it.1)
                .sum(),
            counts: varies.iter().map(|&at| report.counts[at]).collect(),
            probability: report.probability,
            chance: chance.clamp(0.0, 1.0),
        });
        Next::Roll {
            side: *side,
            counted: varies.iter().map(|&at| counted(&counts[at])).collect(),
            options: options.collect(),
        }
    }

    fn option(&self, side: Role, armies: [ArmyId; 2], card: Option<u8>, value: Appraisal) -> MoveOption {
        let [before, left] = armies.map(|army| self.left(side, army));
        let [old, new] = armies.map(|army| self.engine.armies[side].roster(army));
        let uses = |effect: &InPlay, roster: &Roster| {
            effect.spent(roster) + roster.due.iter().filter(|due| due.0 == effect.place).count()
        };
        let is_played = |effect: &&InPlay| {
            (card == Some(effect.place) && new.held & effect.bit() == 0)
                || (effect.is_optional() && uses(effect, new) > uses(effect, old))
        };
        let again = new.tally.as_ref().and_then(|tally| tally.again);
        let rerolls = again.into_iter().flat_map(|again| [(side, again.own), (side.enemy(), again.enemy)]);
        MoveOption {
            lost: before.iter().zip(&left).map(|(old, new)| old.count.saturating_sub(new.count)).collect(),
            damaged: before.iter().zip(&left).map(|(old, new)| newly_damaged(old, new)).collect(),
            played: self
                .engine
                .plan
                .effects
                .iter()
                .filter(is_played)
                .map(|effect| self.id_of(effect))
                .collect(),
            rerolls: rerolls.filter(|reroll| reroll.1 != Redo::Nothing).map(|reroll| reroll.0).collect(),
            chance: value.chance.clamp(0.0, 1.0),
            expected_swing: value.tie_break.swing(),
            left,
        }
    }

    fn id_of(&self, effect: &InPlay) -> String {
        let owner = &self.battle.sides[effect.owner];
        match effect.copies.first() {
            Some(&copy) => self.battle.game.effects[owner.effects[copy]].id.clone(),
            None => owner.faction.map_or(String::new(), |faction| faction.id.clone()),
        }
    }
}

/// The units whose damage no unit had before.
fn newly_damaged(old: &GroupLeft, new: &GroupLeft) -> u32 {
    let with = |group: &GroupLeft, damage: u32| group.damage.iter().filter(|&&own| own == damage).count();
    new.damage
        .chunk_by(|one, other| one == other)
        .map(|alike| alike.len().saturating_sub(with(old, alike[0])) as u32)
        .sum()
}
