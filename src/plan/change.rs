//! What can happen to one army between two states, apart from taking a [`Hit`].

use super::effect::{InPlay, Operation, among};
use super::{Force, Hit, Policy, Roster, Stance, Types, capacity, turn};

/// A change depends on nothing but the army that it is made to, so an engine can remember what it makes of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// The units of these types that are in the battle are destroyed.
    Destroy(Types),
    /// These types leave the battle, and survive it.
    Withdraw(Types),
    /// Those of these types that there is no room for are lost.
    Strand(Types),
    Take(Stance),
    /// The side's own unstable units take so much damage.
    Backlash(u16),
    /// The hits of a step are over.
    Settle,
    /// No unit counts as just damaged any more.
    Rest,
    /// A set of effects is used once each.
    Spend(u64),
    /// An effect is played and paid for. `reactions` are the effects that bear on a unit that it costs.
    Play {
        effect: u8,
        reactions: u64,
    },
    /// The first effect that is due has been resolved.
    Resolve,
}

impl Change {
    pub fn apply(self, roster: &mut Roster, force: &Force, effects: &[InPlay], policy: &dyn Policy) {
        match self {
            Self::Destroy(types) => roster.destroy(force, types),
            Self::Withdraw(types) => roster.away |= types,
            Self::Strand(types) => capacity::strand(roster, force, types),
            Self::Take(stance) => roster.stance = stance,
            Self::Backlash(points) => turn::take_backlash(roster, force, points),
            Self::Settle => roster.under_fire = None,
            Self::Rest => roster.rest(),
            Self::Spend(set) => among(effects, set).for_each(|effect| effect.spend(roster)),
            Self::Resolve => _ = roster.due.remove(0),
            Self::Play { effect, reactions } => {
                let effect = &effects[usize::from(effect)];
                if let Operation::Repair { amount, rested } = effect.operation {
                    return repair(effect, amount, rested, roster, force, policy);
                }
                roster.due.insert(0, (effect.place, 0));
                if let Some(&types) =
                    effect.sacrifice().iter().find(|&&types| roster.count_engaged(force, types) > 0)
                {
                    Hit { destroys: true, effects: reactions, ..Hit::on(types) }
                        .apply(roster, force, effects, policy);
                    roster.under_fire = None;
                }
                effect.spend(roster);
            }
        }
    }
}

/// A use is spent only if there is something to repair.
fn repair(
    effect: &InPlay,
    amount: u32,
    rested: bool,
    roster: &mut Roster,
    force: &Force,
    policy: &dyn Policy,
) {
    for repaired in 0..amount {
        let damaged = roster.units(force).enumerate().filter(|&(_, (stack, group))| {
            u32::from(stack.hit_points) < group.hit_points
                && group.is(effect.units)
                && (stack.rested || !rested)
                && roster.engages(group)
        });
        let legal: Vec<usize> = damaged.map(|(place, _)| place).collect();
        if legal.is_empty() {
            return;
        }
        let unit = roster.take(policy.repairs(&legal));
        roster.add(unit.group.into(), force.groups[usize::from(unit.group)].hit_points, 1);
        if repaired == 0 {
            effect.spend(roster);
        }
    }
}
