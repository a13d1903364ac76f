//! A battle's rules, as the steps of its opening and of a round.

use std::rc::Rc;

use super::effect::{Modifier, Moment, Operation, among, set_of};
use super::modifiers::{Modifiers, is_never_disarmed};
use super::throw::Throw;
use super::{
    Army, COMBAT, Changes, Comparison, Cues, Ending, Exchange, Fire, Force, InPlay, Node, Orders, Roster,
    Shooter, State, Support, Then, Turn, Types, Volley,
};
use crate::dice::sort_by_number;
use crate::error::limits::{self, Limit};
use crate::error::{At, Result};
use crate::input::{Pair, Role};

#[derive(Default)]
pub struct Plan {
    pub forces: Pair<Force>,
    pub opening: Phase,
    /// Absent where round one is like the rest.
    pub first_round: Option<Phase>,
    pub round: Phase,
    /// What happens to the survivors once the battle is over.
    pub aftermath: Changes,
    /// Whether a volley of the opening strands units at once.
    pub strands_in_opening: bool,
    /// Steps and rosters refer to them by their place here.
    pub effects: Vec<InPlay>,
    pub orders: Pair<Orders>,
    /// The attacker needs one of these to take the ground. Empty where there is none to take.
    pub capturers: Types,
    /// Whether the game lets each side retreat. An attacker that it does not still follows its own orders.
    pub may_retreat: Pair<bool>,
    /// Whether a retreat is decided on before a round's dice.
    pub announces_retreats: bool,
    /// Whether the defender picks its casualties before it rolls back. If not, both roll, and the attacker picks first.
    pub attacker_rolls_first: bool,
    /// The sets of types that the steps of the judgement treat differently from the rest.
    pub singled_out: Vec<Types>,
    /// Whether hits beyond the enemy's last hit point are counted too, as a player would report them.
    pub counts_spare_hits: bool,
    /// Whether groups fire in turn, even if none has a gun.
    pub in_turn: bool,
    /// Whether any number of dice depends on the number of targets.
    pub counts_targets: bool,
    /// The sets of types that no volley tells apart. An army's view shows each type as all of its set.
    pub lookalikes: Vec<Types>,
    /// For each side: shooters that roll in every round, and the types that they can then hit.
    pub sure_fire: Pair<Vec<(Types, Types)>>,
}

/// The opening, or a round. After its last step, the next round begins.
#[derive(Clone, Default)]
pub struct Phase {
    pub steps: Vec<Rc<dyn Step>>,
    /// The steps from here on roll no dice. They judge whether the battle goes on.
    pub judgement: usize,
}

/// One step of a phase. A mechanic is played by its steps, and they are the only definition of the rules.
pub trait Step {
    /// A step may repair a unit, but never bring one back.
    fn play<'p>(&'p self, plan: &'p Plan, state: State) -> Node<'p>;

    /// Notes all about `role`'s army that bears on what this step does to its enemy, or on where play goes on. Dice have
    /// their own, in `fire_cues.rs`. To note more is always right, but slower.
    fn cues(&self, _plan: &Plan, state: State, role: Role, cues: &mut Cues) {
        cues.note_all(state.armies[role]);
    }

    /// The dice that it rolls, if that is all that it ever does.
    fn fire(&self) -> Option<Fire<'_>> {
        None
    }

    /// For a step of the judgement: when a kernel may skip it.
    fn idle(&self) -> Idle {
        Idle::Never
    }

    /// The round that it treats differently from all others.
    fn last_round(&self) -> Option<u32> {
        None
    }
}

/// When a step does nothing, unless a side retreats. Otherwise it changes an army only where the battle then ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Idle {
    /// It changes an army even after a round in which nobody was hit, so no kernel applies.
    ActsEveryRound,
    /// It promises no more than to leave alone a state that it has already seen.
    Never,
    WhileDefenderHits,
    WhileAnyoneHits,
}

macro_rules! steps_that_only_fire {
    ($($kind:ident),*) => {$(
        impl Step for $kind {
            fn play<'p>(&'p self, _: &'p Plan, _: State) -> Node<'p> {
                Node::Chance(Changes::default(), Fire::$kind(self), Then::NextStep)
            }

            fn cues(&self, _: &Plan, _: State, _: Role, _: &mut Cues) {}

            fn fire(&self) -> Option<Fire<'_>> {
                Some(Fire::$kind(self))
            }
        }
    )*};
}
steps_that_only_fire!(Exchange, Comparison, Turn);

impl Phase {
    /// The steps before the judgement.
    pub fn action(&self) -> &[Rc<dyn Step>] {
        &self.steps[..self.judgement]
    }

    pub fn fire(&self) -> impl DoubleEndedIterator<Item = Fire<'_>> {
        self.steps.iter().filter_map(|step| step.fire())
    }

    pub fn exchanges(&self) -> impl Iterator<Item = &Exchange> {
        self.fire().filter_map(|fire| if let Fire::Exchange(exchange) = fire { Some(exchange) } else { None })
    }

    /// When the whole judgement does nothing.
    pub fn idle(&self) -> Idle {
        self.steps[self.judgement..].iter().map(|step| step.idle()).min().unwrap_or(Idle::WhileAnyoneHits)
    }
}

impl Plan {
    /// Completes a plan that has its steps, and checks the limits that hold whichever engine runs.
    pub fn finish(self) -> Result<Self> {
        self.check_hit_points(limits::HIT_POINTS)?;
        Pair::try_from_fn(|role| limits::SIDE_DICE.check(self.most_dice(role)).at("units"))?;
        let counts_targets = self.all_exchanges().any(|exchange| exchange.counts_targets);
        Ok(Self {
            counts_targets,
            lookalikes: self.find_lookalikes(),
            sure_fire: Pair::from_fn(|role| self.find_sure_fire(role)),
            ..self
        })
    }

    /// Units that effects can add are counted.
    pub fn check_hit_points(&self, limit: Limit) -> Result<()> {
        let added = |force: &Force| -> u64 {
            let new = force.groups.iter().filter(|group| group.loans == 0);
            new.map(|group| u64::from(group.arrivals) * u64::from(group.hit_points)).sum()
        };
        Pair::try_from_fn(|role| {
            limit.check(self.forces[role].hit_points() + added(&self.forces[role])).at("units")
        })
        .map(drop)
    }

    /// With all that effects can add. A die that can score several hits counts as that many.
    fn most_dice(&self, role: Role) -> u64 {
        let volleys = self.all_exchanges().flat_map(|exchange| &exchange.volleys[role]);
        let (force, rolls) = (&self.forces[role], volleys.fold(COMBAT, |rolls, volley| rolls | volley.roll));
        let (mut dice, mut worth, mut extra) = (force.dice(rolls), 1, 0);
        for effect in self.effects.iter().filter(|effect| effect.subject == role) {
            let units = u64::from(force.count(effect.units));
            match effect.operation {
                Operation::Modify(Modifier::DiceEach(more)) => dice += units * u64::from(more),
                Operation::Modify(Modifier::ExtraDice(more)) => dice += u64::from(more),
                Operation::Modify(Modifier::DicePerTarget(types)) => {
                    dice += units * u64::from(self.forces[role.enemy()].count(types))
                }
                Operation::Modify(Modifier::Multiply(times)) => worth = worth.max(times.into()),
                Operation::Modify(Modifier::Critical { extra_hits, .. }) => {
                    extra = extra.max(extra_hits.into())
                }
                _ => {}
            }
        }
        dice * worth * (1 + extra)
    }

    pub fn phase(&self, round: u32) -> &Phase {
        match (round, &self.first_round) {
            (0, _) => &self.opening,
            (1, Some(first)) => first,
            _ => &self.round,
        }
    }

    fn phases(&self) -> impl Iterator<Item = &Phase> {
        [&self.opening].into_iter().chain(&self.first_round).chain([&self.round])
    }

    pub fn exchanges(&self) -> impl Iterator<Item = &Exchange> {
        self.phases().flat_map(Phase::exchanges)
    }

    /// With those that effects fire again.
    fn all_exchanges(&self) -> impl Iterator<Item = &Exchange> {
        self.exchanges().chain(self.effects.iter().filter_map(|effect| match &effect.operation {
            Operation::Refire(exchange) => Some(exchange),
            _ => None,
        }))
    }

    /// Whether every effect that bears on a volley is [steady](InPlay::is_steady).
    pub fn is_steady(&self, volley: &Volley) -> bool {
        among(&self.effects, volley.effects).all(InPlay::is_steady)
    }

    /// An army's dice in such a volley, if they do not depend on its enemy.
    pub fn steady_throws(&self, volley: &Volley, role: Role, roster: &Roster) -> Vec<Throw> {
        let (force, own) = (&self.forces[role], set_of(&self.effects, |effect| effect.subject == role));
        let mut throws = volley.throws(roster, force, Types::MAX);
        Modifiers::apply(&self.effects, volley.effects & own, (force, volley.low_luck), &mut throws, |_| 0);
        volley.ration(&mut throws, roster, force, 0);
        throws
    }

    /// What an army rolls in a usual round, with all its effects and whoever its enemy is.
    pub fn usual_throws(&self, role: Role, roster: &Roster) -> Vec<Throw> {
        match self.round.exchanges().last() {
            Some(exchange) => self.steady_throws(&exchange.volleys[role][0], role, roster),
            None => Volley::new(COMBAT, Types::MAX, false).throws(roster, &self.forces[role], Types::MAX),
        }
    }

    pub fn supports(&self, role: Role) -> impl Iterator<Item = &Support> {
        self.round
            .exchanges()
            .flat_map(move |exchange| &exchange.volleys[role])
            .flat_map(|volley| &volley.supports)
    }

    /// The mean hits of an army in a usual round.
    pub fn firepower(&self, role: Role, roster: &Roster) -> f64 {
        self.usual_throws(role, roster).iter().map(|throw| f64::from(throw.count()) * throw.mean()).sum()
    }

    /// Whether either side makes any choice as well as it can. Those who assign hits always do.
    pub fn is_played_best(&self) -> bool {
        self.in_turn || self.orders.0.iter().any(|orders| orders.plays_best)
    }

    /// Whether a side can take hits round after round, and be no worse for it.
    pub fn can_shrug_off_hits(&self) -> bool {
        let undoes = |effect: &InPlay| effect.repairs() || matches!(effect.operation, Operation::Cancel(_));
        self.forces.0.iter().any(Force::repairs) || self.effects.iter().any(undoes)
    }

    pub fn army(&self, role: Role, roster: Roster) -> Army {
        let mut army = Army::new(roster, role, &self.forces[role], &self.effects);
        let blurred = |types: Types| self.lookalikes.iter().filter(|&&alike| alike & types != 0).sum();
        (army.view.engaged, army.view.present) = (blurred(army.view.engaged), blurred(army.view.present));
        let firing = self.sure_fire[role].iter().filter(|(shooters, _)| shooters & army.engaged != 0);
        army.sure_targets = firing.fold(0, |all, (_, targets)| all | targets);
        army
    }

    /// Whether the attacker has what it fought for. Anything else is the defender's success.
    pub fn is_success(&self, ending: Ending, attacker: &Army) -> bool {
        matches!(ending, Ending::AttackerWins | Ending::DefenderRetreats)
            && (self.capturers == 0 || attacker.engaged & self.capturers != 0)
    }

    pub fn shooter<'a>(&'a self, exchange: &Exchange, armies: Pair<&'a Army>, role: Role) -> Shooter<'a> {
        let (army, enemy) = (armies[role], armies[role.enemy()]);
        let targets = exchange.counts_targets.then_some(&*enemy.roster);
        Shooter { role, army, enemy: enemy.view, targets, forces: &self.forces, effects: &self.effects }
    }

    pub fn can_hit(&self, state: State, role: Role) -> bool {
        state.surely_hits(role) || self.reach(state, role) != 0
    }

    pub fn anyone_can_hit(&self, state: State) -> bool {
        Role::BOTH.into_iter().any(|role| state.surely_hits(role))
            || Role::BOTH.into_iter().any(|role| self.reach(state, role) != 0)
    }

    /// The enemy types that `role` could hit in the next round, or 0 if none that is there.
    pub fn reach(&self, State { round, armies }: State, role: Role) -> Types {
        self.phase(round + 1).fire().fold(0, |reach, fire| match fire {
            _ if reach == Types::MAX => reach,
            Fire::Exchange(exchange) => {
                let (batches, _) = self.shooter(exchange, armies, role).fire(&exchange.volleys[role]);
                batches.iter().fold(reach, |reach, batch| reach | batch.hit.reach())
            }
            Fire::Turn(turn)
                if turn.role != role || turn.units(&armies[role].roster, &self.forces[role]) == 0 =>
            {
                reach
            }
            Fire::Strike(strike) if strike.by != role => reach,
            Fire::Comparison(_) | Fire::Turn(_) | Fire::Strike(_) => Types::MAX,
        })
    }

    pub fn has_seaborne_units(&self) -> bool {
        self.forces[Role::Attacker].fighting().any(|group| group.seaborne)
    }

    /// Whether both sides' hit points say how the battle stands between rounds.
    pub fn has_map(&self) -> bool {
        let volleys = self.round.exchanges().flat_map(|exchange| exchange.volleys.0.iter().flatten());
        let in_volleys = among(&self.effects, volleys.fold(0, |set, volley| set | volley.effects));
        let timed =
            self.effects.iter().filter(|effect| matches!(effect.when, Moment::RoundStart | Moment::RoundEnd));
        let lends = self.forces.0.iter().flat_map(|force| &force.groups).any(|group| group.loans != 0);
        !self.has_turns()
            && !lends
            && !in_volleys
                .chain(timed)
                .any(|effect| effect.uses.is_some() || effect.first_round || effect.repairs())
    }

    /// The hit points that one of a side's hits can take from a unit.
    pub fn damages(&self, role: Role) -> Vec<u16> {
        let turns = self.phases().flat_map(Phase::fire).filter_map(|fire| match fire {
            Fire::Turn(turn) if turn.role == role => Some(turn),
            _ => None,
        });
        let faces =
            turns.flat_map(|turn| &turn.guns).flat_map(|gun| &gun.faces).filter(|face| face.0.times > 0);
        let mut damages: Vec<u16> =
            faces.map(|face| face.0.wound.damage).chain((!self.in_turn).then_some(1)).collect();
        sort_by_number(&mut damages, |&damage| damage.into());
        damages.dedup();
        damages
    }

    /// Whether a player may have dice rolled again or lifted.
    pub fn has_second_look(&self) -> bool {
        self.effects.iter().any(|effect| effect.when == Moment::Rolled)
    }

    /// Whether the shooter chooses who is hit.
    pub fn has_turns(&self) -> bool {
        self.phases().flat_map(Phase::fire).any(|fire| matches!(fire, Fire::Turn(_)))
    }

    /// Whether a round can take units out of the order of loss.
    pub fn has_restricted_hits(&self) -> bool {
        let restricts = |exchange: &Exchange, role: Role| {
            let (own, enemy) = (self.forces[role].types(), self.forces[role.enemy()].types());
            let mut reaches = exchange.volleys[role].iter().flat_map(|volley| &volley.reaches);
            reaches.any(|reach| reach.shooters & own != 0 && enemy & !reach.targets != 0)
        };
        self.round.idle() <= Idle::Never
            || self
                .round
                .exchanges()
                .any(|exchange| Role::BOTH.into_iter().any(|role| restricts(exchange, role)))
    }

    pub fn cost(&self) -> f64 {
        self.forces.0.iter().flat_map(Force::fighting).map(|group| f64::from(group.count) * group.cost).sum()
    }

    fn find_lookalikes(&self) -> Vec<Types> {
        let mut sets = vec![Types::MAX];
        for volley in self.all_exchanges().flat_map(|exchange| exchange.volleys.0.iter().flatten()) {
            let targets = volley.reaches.iter().flat_map(|reach| [reach.targets, reach.detected_targets]);
            for these in targets.chain([volley.detectors, volley.blocked_by]) {
                sets =
                    sets.iter().flat_map(|set| [set & these, set & !these]).filter(|&set| set != 0).collect();
            }
        }
        sets
    }

    /// It may leave some out, since it only spares [`reach`](Self::reach) the work.
    fn find_sure_fire(&self, role: Role) -> Vec<(Types, Types)> {
        let force = &self.forces[role];
        // A type may be listed twice, and an army may have only the weaker group left.
        let types_where_all = |test: &dyn Fn(usize) -> bool| {
            let failing = (0..force.groups.len()).filter(|&place| !test(place));
            !failing.fold(0, |types, place| types | force.groups[place].r#type)
        };
        let has_turn = |place| {
            self.round.fire().any(
                |fire| matches!(fire, Fire::Turn(turn) if turn.role == role && turn.groups.contains(&place)),
            )
        };
        match self.round.fire().next_back() {
            Some(Fire::Comparison(_)) => vec![(Types::MAX, Types::MAX)],
            Some(Fire::Turn(_)) => vec![(types_where_all(&has_turn), Types::MAX)],
            Some(Fire::Exchange(exchange)) => {
                // A cap on dice may leave only those that have no target.
                let is_sure = |volley: &&Volley| volley.rations.is_empty() || volley.reaches.len() == 1;
                let Some(volley) = exchange.volleys[role].first().filter(is_sure) else { return Vec::new() };
                let own = volley.effects & set_of(&self.effects, |effect| effect.subject == role);
                let armed = types_where_all(&|place| {
                    let group = &force.groups[place];
                    group
                        .roll(COMBAT)
                        .is_some_and(|roll| is_never_disarmed(&self.effects, own, group, roll.faces))
                });
                volley.reaches.iter().map(|reach| (reach.shooters & armed, reach.targets)).collect()
            }
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::{battle, plan};

    #[test]
    fn a_step_only_describes_what_happens() {
        let plan = plan(&battle(json!({}), json!(["coin"]), json!([])));
        let armies = Pair::from_fn(|role| plan.army(role, Roster::full(&plan.forces[role])));
        let (state, round) = (State { round: 1, armies: Pair(armies.0.each_ref()) }, &plan.round);
        assert!(matches!(
            round.steps[0].play(&plan, state),
            Node::Chance(_, Fire::Exchange(_), Then::NextStep)
        ));
        assert!(matches!(
            round.steps[round.judgement].play(&plan, state),
            Node::Terminal(Ending::AttackerWins)
        ));
    }
}
