//! Whether a stronger army is never the worse one, which is what [dominance](super::dominance) relies on.

use crate::input::Role;
use crate::plan::effect::{Modifier, Operation};
use crate::plan::{Change, Fire, Group, Idle, InPlay, Plan, Ration, Reach, RetreatOrders};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Soundness {
    /// A unit can be a burden to its own side.
    Unsound,
    /// Now and then a hit helps its victim, which sets off a card, is rid of a detector, or gains room.
    Likely,
    Sure,
}

impl Soundness {
    /// In the rounds, or from the opening on.
    pub fn of(plan: &Plan, is_opening: bool) -> Self {
        let is_odd =
            |group: &Group| group.blueprint.unstable || group.blueprint.neutral || group.reduces_to.is_some();
        let has_orders =
            |role: Role| RetreatOrders { after_round: None, ..plan.orders[role].retreat }.is_given();
        let mut volleys = plan.opening.exchanges().flat_map(|exchange| exchange.volleys.0.iter().flatten());
        let is_rationed =
            volleys.any(|volley| volley.rations.iter().any(|it| !matches!(it, Ration::Dice(_))));
        // A weaker fleet can do better if it hurts itself or assigns its hits by a rule, and a reduced unit may be the better one.
        let is_unsound = plan.forces.0.iter().flat_map(|force| &force.groups).any(is_odd)
            || Role::BOTH.into_iter().any(has_orders)
            // A side must compare all the dice that it can, though it may lose most pairs.
            || plan.round.fire().any(|fire| matches!(fire, Fire::Comparison(_)))
            || (is_opening && is_rationed);
        // A further unit may be lost for want of room, or take that of a better one.
        let strands_capturers = matches!(plan.aftermath[Role::Attacker], Some(Change::Strand(types)) if types & plan.capturers != 0);
        let is_doubtful = Role::BOTH.into_iter().any(|role| detects(plan, role))
            || strands_capturers
            || (is_opening && plan.strands_in_opening);
        let rules = match (is_unsound, is_doubtful) {
            (true, _) => Self::Unsound,
            (false, true) => Self::Likely,
            (false, false) => Self::Sure,
        };
        let effects = plan.effects.iter().filter(|effect| is_opening || effect.is_in_rounds());
        effects.map(|effect| Self::of_effect(plan, effect)).fold(rules, Self::min)
    }

    fn of_effect(plan: &Plan, effect: &InPlay) -> Self {
        // A script can be baited into playing a card at a bad moment.
        let is_well_played =
            plan.orders[effect.owner].plays_best || matches!(effect.operation, Operation::Modify(_));
        let is_burden = effect.needs.0 > 0 && effect.helps_subject() != (effect.owner == effect.subject);
        match effect.operation {
            _ if is_burden || !is_well_played || effect.is_declared() => Self::Unsound,
            Operation::Modify(Modifier::DicePerTarget(_) | Modifier::Overflow) => Self::Unsound,
            Operation::Add(_)
            | Operation::Refire(_)
            | Operation::Join
            | Operation::Lend { .. }
            | Operation::DestroyAll => Self::Likely,
            Operation::Attack(_) if effect.when.is_under_fire() => Self::Likely,
            _ => Self::Sure,
        }
    }
}

/// A detector lets the enemy put hits on units that are otherwise hidden, and keeps those from submerging.
fn detects(plan: &Plan, role: Role) -> bool {
    let (own, enemy) = (plan.forces[role].types(), plan.forces[role.enemy()].types());
    let reveals =
        |reach: &Reach| reach.shooters & own != 0 && (reach.targets ^ reach.detected_targets) & enemy != 0;
    plan.round.exchanges().flat_map(|exchange| &exchange.volleys[role]).any(|volley| {
        volley.detectors & own != 0
            && (plan.round.idle() == Idle::Never || volley.reaches.iter().any(reveals))
    })
}
