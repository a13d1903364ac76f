//! Puts what the engine asks in terms of the caller's lists.

use rustc_hash::FxHashSet;

use super::node::{ArmyChange, Counted, Event, GroupLeft, MoveOption, Next, PlayOut, RollOption, Targeted};
use super::position::Setting;
use crate::ask::Assignment;
use crate::engine::walk::{Alternative, Cause, Count, Firing, Happening, Prompt, Question, Reports, Worth};
use crate::engine::{ArmyId, Engine};
use crate::input::{Pair, Role};
use crate::plan::effect::Moment;
use crate::plan::{Group, InPlay, Mark, NAMED_ROLLS, Roster, Stance, Types};

pub struct Narrator<'n, 'a> {
    pub setting: &'n Setting<'n>,
    pub engine: &'n Engine<'a>,
}

impl Narrator<'_, '_> {
    pub fn node(&self, prompt: &Prompt, next: Next, happened: Vec<Event>) -> PlayOut {
        let [attacker, defender] = Role::BOTH.map(|role| self.left(role, prompt.armies[role]));
        let (round, rosters) = (
            self.number(prompt.round),
            Pair::from_fn(|role| self.engine.armies[role].roster(prompt.at_start[role])),
        );
        PlayOut {
            position: (next.options() > 0).then(|| self.setting.position(self.engine.plan, round, rosters)),
            next,
            round,
            chance: prompt.worth.chance.clamp(0.0, 1.0),
            expected_profit: self.profit(prompt.worth),
            happened,
            attacker,
            defender,
            targeting: Assignment::of(self.engine),
        }
    }

    /// With each option's index among the engine's.
    pub fn next(&self, prompt: &Prompt) -> (Next, Vec<usize>) {
        match prompt.question {
            Question::End(outcome) => (Next::End { outcome, options: Vec::new() }, Vec::new()),
            Question::Roll(reports, worths, ref firing) => {
                (self.roll(reports, worths, firing, prompt.armies), (0..worths.len()).collect())
            }
            Question::Choice { chooser, side, card, ref options, .. } => {
                let moves =
                    options.iter().map(|&Alternative { army, rerolls, appraisal: value }| MoveOption {
                        change: self.change(side, [prompt.armies[side], army], card, rerolls),
                        chance: value.worth.chance.clamp(0.0, 1.0),
                        expected_swing: value.tie_break.swing(),
                        expected_profit: self.profit(value.worth),
                    });
                // Armies can differ in ways that no player could point to, and then the better one is meant.
                let mut seen = FxHashSet::default();
                let (indices, options) =
                    moves.enumerate().filter(|(_, own)| seen.insert(own.change.clone())).unzip();
                (Next::Choice { side: chooser, of: side, options }, indices)
            }
        }
    }

    /// There is none for a change that no player could point to.
    pub fn event(&self, &Happening { round, side, armies, cause, rerolls }: &Happening) -> Option<Event> {
        let change = self.change(side, armies, None, rerolls);
        let has_submerged = cause == Cause::Submerged && {
            let [before, after] = armies.map(|army| self.engine.armies[side].get(army).engaged);
            before != after
        };
        let ArmyChange { lost, damaged, gained, repaired, lent, .. } = &change;
        let is_seen = has_submerged
            || change.retreats
            || !change.leaving.is_empty()
            || !change.played.is_empty()
            || !change.rerolls.is_empty()
            || [lost, damaged, gained, repaired, lent].into_iter().flatten().any(|&count| count > 0);
        is_seen.then(|| Event { round: self.number(round), of: side, cause, change })
    }

    /// A round's, counting those that were over before the battle was taken up.
    fn number(&self, round: u32) -> u32 {
        if round == 0 { 0 } else { round + self.setting.battle.options.rounds_fought() as u32 }
    }

    fn profit(&self, Worth { payoff, .. }: Worth) -> Option<f64> {
        self.setting.asker.map(|side| if side == Role::Attacker { payoff } else { 0.0 - payoff })
    }

    /// The caller's place for each group of a force, where those that are not listed follow the rest.
    fn places(&self, role: Role) -> Vec<usize> {
        let (force, mut gained) = (&self.engine.plan.forces[role], Vec::new());
        let listed = self.listed(role);
        let mut place_of = |kind| {
            gained.extend((!gained.contains(&kind)).then_some(kind));
            listed + gained.iter().take_while(|&&other| other != kind).count()
        };
        let place = |group: &Group| match group.listed {
            place if place < listed => place,
            _ if group.is_at_stake() => place_of(group.kind),
            _ => usize::MAX,
        };
        force.groups.iter().map(place).collect()
    }

    fn listed(&self, role: Role) -> usize {
        self.setting.input.sides()[role].units.len()
    }

    fn left(&self, role: Role, army: ArmyId) -> Vec<GroupLeft> {
        let (force, places) = (&self.engine.plan.forces[role], self.places(role));
        let mut left = vec![GroupLeft::default(); self.listed(role)];
        for (group, &place) in force.groups.iter().zip(&places) {
            if place == left.len() {
                left.push(GroupLeft {
                    r#type: Some(self.setting.battle.game.units[group.kind].r#type.clone()),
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
            let dice = stack.mark.declared_dice();
            own.targeted.extend(vec![Targeted { dice, damage }; if dice > 0 { count as usize } else { 0 }]);
        }
        left
    }

    fn roll(
        &self,
        Reports { side, counts, all }: &Reports,
        worths: &[Worth],
        firing: &Firing,
        armies: Pair<ArmyId>,
    ) -> Next {
        let (places, left) = (self.places(*side), &self.engine.armies[*side].roster(armies[*side]).stacks);
        let listed = |groups: &[usize]| {
            let is_there = |group: usize| left.iter().any(|stack| usize::from(stack.group) == group);
            let mut by: Vec<usize> =
                groups.iter().filter(|&&group| is_there(group)).map(|&group| places[group]).collect();
            by.retain(|&place| place != usize::MAX);
            by.sort_unstable();
            by.dedup();
            by
        };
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
            Counted {
                what,
                by: listed(groups),
                damage: wound.map(|wound| wound.damage),
                shield: wound.map(|wound| wound.pierces),
            }
        };
        let options = all.iter().zip(worths).map(|(report, &worth)| RollOption {
            hits: counts
                .iter()
                .zip(&report.counts)
                .filter(|(count, _)| matches!(count, Count::Hits(_) | Count::Wounds(_)))
                .map(|it| it.1)
                .sum(),
            counts: varies.iter().map(|&at| report.counts[at]).collect(),
            probability: report.probability,
            chance: worth.chance.clamp(0.0, 1.0),
            expected_profit: self.profit(worth),
        });
        let mut enemies = self.engine.armies[side.enemy()].roster(armies[side.enemy()]).stacks.iter();
        let abilities = self.setting.battle.theatre.volleys.iter().map(|volley| &*volley.ability);
        let volley = NAMED_ROLLS.into_iter().chain(abilities).nth(firing.roll.trailing_zeros() as usize);
        Next::Roll {
            side: *side,
            volley: if firing.is_first_strike { "firstStrike" } else { volley.unwrap_or_default() }.into(),
            effect: firing.effect.map(|place| self.id_of(&self.engine.plan.effects[usize::from(place)])),
            by: listed(&firing.groups[*side]),
            at: enemies
                .find(|stack| stack.mark == Mark::TARGET)
                .map(|stack| self.places(side.enemy())[usize::from(stack.group)]),
            counted: varies.iter().map(|&at| counted(&counts[at])).collect(),
            options: options.collect(),
        }
    }

    /// `card` is played unless the new army holds it back.
    fn change(&self, side: Role, armies: [ArmyId; 2], card: Option<u8>, rerolls: Pair<bool>) -> ArmyChange {
        let [before, left] = armies.map(|army| self.left(side, army));
        let [old, new] = armies.map(|army| self.engine.armies[side].roster(army));
        let uses = |effect: &InPlay, roster: &Roster| {
            effect.spent(roster) + roster.due.iter().filter(|due| due.0 == effect.place).count()
        };
        // A card that changes a roll is spent with the dice, after its owner has said that it is played.
        let was_announced =
            |effect: &InPlay| effect.when == Moment::Roll && self.engine.plan.orders[effect.owner].plays_best;
        let is_played = |effect: &&InPlay| {
            (card == Some(effect.place) && new.held & effect.bit() == 0)
                || (effect.is_optional() && uses(effect, new) > uses(effect, old) && !was_announced(effect))
        };
        let by_group = |change: fn(&GroupLeft, &GroupLeft) -> u32| -> Vec<u32> {
            before.iter().zip(&left).map(|(old, new)| change(old, new)).collect()
        };
        ArmyChange {
            lost: by_group(|old, new| old.count.saturating_sub(new.count)),
            damaged: by_group(newly_damaged),
            gained: by_group(|old, new| new.count.saturating_sub(old.count)),
            repaired: by_group(repaired),
            lent: by_group(|old, new| new.borrowers.saturating_sub(old.borrowers)),
            aimed: by_group(|old, new| dice_at(new).saturating_sub(dice_at(old))),
            played: self
                .engine
                .plan
                .effects
                .iter()
                .filter(is_played)
                .map(|effect| self.id_of(effect))
                .collect(),
            rerolls: [side, side.enemy()].into_iter().filter(|&role| rerolls[role]).collect(),
            retreats: (new.stance == Stance::Leaving && old.stance != Stance::Leaving)
                || new.leaving != old.leaving,
            leaving: self
                .listed_of(side, (new.leaving & !old.leaving) | (new.leaving & new.away & !old.away)),
            left,
        }
    }

    /// The caller's places of the groups of these types.
    fn listed_of(&self, side: Role, types: Types) -> Vec<usize> {
        let groups = self.engine.plan.forces[side].groups.iter().zip(self.places(side));
        groups.filter(|(group, _)| group.r#type & types != 0).map(|(_, place)| place).collect()
    }

    fn id_of(&self, effect: &InPlay) -> String {
        self.setting.id_of(effect.owner, effect.origin)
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

fn repaired(old: &GroupLeft, new: &GroupLeft) -> u32 {
    let [before, after] = [old, new].map(|group| group.damage.iter().sum::<u32>());
    if new.count < old.count { 0 } else { before.saturating_sub(after) }
}

fn dice_at(group: &GroupLeft) -> u32 {
    group.targeted.iter().map(|unit| unit.dice).sum()
}
