//! A composition is what the search tells armies apart by: so many units of each group with so many hit points, and the cards
//! that are spent.

use super::Armies;
use crate::plan::effect::Moment;
use crate::plan::{InPlay, Mark, Roster, Stack};

pub fn composition(roster: &Roster, side: &Armies) -> Roster {
    let mut plain = Roster { spent: roster.spent.clone(), ..Roster::default() };
    // No working set limits a second look at the dice.
    plain.spent.retain(|&card| side.plan.effects[usize::from(card)].when != Moment::Rolled);
    roster.stacks.iter().for_each(|&stack| plain.insert(Stack { rested: true, mark: Mark::NONE, ..stack }));
    plain
}

/// By group.
pub fn counts(roster: &Roster, side: &Armies) -> Vec<u16> {
    let mut counts = vec![0; side.force.groups.len()];
    roster.stacks.iter().for_each(|stack| counts[usize::from(stack.group)] += stack.count);
    counts
}

pub fn is_within(counts: &[u16], most: &[u16]) -> bool {
    counts.iter().zip(most).all(|(count, most)| count <= most)
}

/// Those whose moment a player at its best may choose during the rounds, with their uses.
pub fn cards<'a>(side: &Armies<'a>) -> impl Iterator<Item = (&'a InPlay, usize)> {
    let (plan, role) = (side.plan, side.role);
    let open = plan.effects.iter().filter(move |card| {
        card.subject == role
            && plan.orders[card.owner].plays_best
            && !card.first_round
            && !card.when.is_before_rounds()
            && card.when != Moment::Rolled
    });
    open.filter_map(|card| Some((card, card.uses?)))
}

/// By group: the hit points that a unit can have. Heavy hits skip some.
pub fn levels(Armies { plan, role, force, .. }: &Armies) -> Vec<Vec<u16>> {
    let damages = plan.damages(role.enemy());
    let of_group = |hit_points: u32| {
        let mut levels = vec![hit_points as u16];
        for level in (1..hit_points as u16).rev() {
            if force.repairs() || damages.iter().any(|damage| levels.contains(&(level + damage))) {
                levels.push(level);
            }
        }
        levels
    };
    force.groups.iter().map(|group| of_group(group.hit_points - group.damage)).collect()
}

/// Of a side's units.
pub fn ways_to_be_left(side: &Armies) -> f64 {
    let groups = side.force.groups.iter().zip(levels(side)).filter(|(group, _)| group.fights);
    groups.map(|(group, levels)| group.possible_stacks(levels.len() as u32)).product()
}

/// Likewise of its cards.
pub fn hands(side: &Armies) -> f64 {
    cards(side).map(|(_, uses)| uses as f64 + 1.0).product()
}
