//! What can happen to one army between two states, apart from taking a [`Hit`].

use super::effect::{InPlay, Operation, among};
use super::{Force, Hit, Mark, Policy, Roster, Stack, Stance, Types, arrival, capacity, hit, turn};

/// A change depends on nothing but the army that it is made to, so an engine can remember what it makes of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// The units of these types that are in the battle are destroyed.
    Destroy(Types),
    /// These types leave the battle, and survive it.
    Withdraw(Types),
    /// These types declare their retreat, and at their next turn they go.
    Announce(Types),
    Depart(Types),
    /// The units in the battle, but for these types, will fire in this round whatever becomes of them. Without any, none will.
    Owe(Option<Types>),
    /// These types stay outside the battle for now.
    Wait(Types),
    /// The enemy takes one unit of these types off the board.
    Desert(Types),
    /// The cargo, and those of these types, that there is no room for are lost.
    Strand(Types),
    /// The leaders are lost.
    Fall,
    /// One unit of these types spends a spare hit point.
    Pay(Types),
    Take(Stance),
    /// The side's own unstable units take so much damage.
    Backlash(u16),
    /// The units of these types, and no others, are this round's first strikers.
    Strike(Types),
    /// The enemy declares so many dice, each at one unit: of these types, and unless `only` at any once those are gone.
    Declare {
        dice: u8,
        targets: Types,
        only: bool,
    },
    /// The dice that are declared at the next unit are about to be rolled.
    Target,
    /// The hits of a step are over.
    Settle,
    /// No unit counts as just damaged any more.
    Rest,
    /// Each unit regains the hit points that its blueprint repairs.
    Repair,
    /// Round one is over.
    Lapse,
    /// An effect is kept back from the next roll.
    Hold(u8),
    /// A set of effects is used once each on a roll, and none is kept back any more.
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
    /// Whether making it can raise a question for a player.
    pub fn may_ask(self) -> bool {
        matches!(
            self,
            Self::Desert(_) | Self::Declare { .. } | Self::Pay(_) | Self::Play { .. } | Self::Resolve
        )
    }

    pub fn apply(self, roster: &mut Roster, force: &Force, effects: &[InPlay], policy: &dyn Policy) {
        match self {
            Self::Destroy(types) => roster.destroy(force, types),
            Self::Withdraw(types) | Self::Depart(types) => roster.away |= types,
            Self::Announce(types) => roster.leaving |= types,
            Self::Owe(but) => {
                let owing =
                    roster.units(force).filter(|(_, group)| but.is_some_and(|types| !group.is(types)));
                // Damage makes no difference to the dice.
                roster.owing = owing.map(|(stack, _)| Stack { hit_points: 1, ..stack }).collect();
            }
            Self::Strand(types) => capacity::strand(roster, force, types),
            Self::Fall => roster.stacks.retain(|stack| !force.groups[usize::from(stack.group)].leads),
            Self::Pay(types) => {
                let place = policy.casualty(roster, &hit::payers(roster, force, types), false);
                hit::damage(roster, force, place);
            }
            Self::Take(stance) => roster.stance = stance,
            Self::Backlash(points) => turn::take_backlash(roster, force, points),
            Self::Strike(types) => {
                roster.mark(|stack| match force.groups[usize::from(stack.group)].r#type & types {
                    0 => Mark::NONE,
                    _ => Mark::STRIKER,
                })
            }
            Self::Declare { dice, targets, only } => {
                let targets =
                    if only || roster.count_engaged(force, targets) > 0 { targets } else { Types::MAX };
                (0..dice).for_each(|_| hit::declare(roster, force, targets, policy));
            }
            Self::Target => {
                let unit = roster.take(roster.next_target().expect("dice have been declared"));
                roster.insert(Stack { mark: Mark::TARGET, ..unit });
            }
            Self::Settle => roster.settle(),
            Self::Wait(types) => roster.waiting |= types,
            Self::Desert(types) => arrival::remove(roster, force, types, true, policy),
            Self::Repair => roster.repair(force),
            Self::Hold(effect) => roster.held |= 1 << effect,
            Self::Lapse => roster.lapsed = true,
            Self::Rest => roster.rest(),
            Self::Spend(set) => {
                among(effects, set).for_each(|effect| effect.spend(roster));
                roster.held = 0;
            }
            Self::Resolve => {
                if let Operation::Add(arrival) = &effects[usize::from(roster.due.remove(0).0)].operation {
                    arrival::arrive(arrival, roster, force, policy);
                }
            }
            Self::Play { effect, reactions } => {
                let effect = &effects[usize::from(effect)];
                match effect.operation {
                    Operation::Repair { amount, rested } => {
                        repair(effect, amount, rested, roster, force, policy)
                    }
                    Operation::Lend { .. } => arrival::lend(effect, roster, force, policy),
                    Operation::Join => roster.waiting &= !effect.units,
                    _ => {
                        roster.due.insert(0, (effect.place, 0));
                        let mut sacrifices = effect.sacrifice().iter();
                        if let Some(&types) =
                            sacrifices.find(|&&types| roster.count_engaged(force, types) > 0)
                        {
                            Hit { destroys: true, effects: reactions, ..Hit::on(types) }
                                .apply(roster, force, effects, policy);
                            roster.settle();
                        }
                        effect.spend(roster);
                    }
                }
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
