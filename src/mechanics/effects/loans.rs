//! Loans of figures. Each group that could borrow them gets an empty twin that has them, for its units to move to.

use super::actions::Loan;
use crate::error::{Result, limits};
use crate::mechanics::draft::Draft;
use crate::plan::{COMBAT, Group, InPlay, Roll};

/// A twin comes right after its group in the order of loss.
pub fn add_twins(draft: &mut Draft, effect: &InPlay, loan: &Loan) -> Result<()> {
    let mut groups = Vec::new();
    for group in &draft.plan.forces[effect.subject].groups {
        groups.push(group.clone());
        if group.is(effect.units) && group.r#type != 0 && !group.rolls.is_empty() {
            let arrivals = group.most().min(effect.uses.unwrap_or(1) as u32);
            groups.push(Group {
                count: 0,
                arrivals,
                loans: group.loans | effect.bit(),
                ..borrow(draft, group, loan)
            });
        }
    }
    limits::GROUPS.check_length(&groups)?;
    draft.plan.forces[effect.subject].groups = groups;
    Ok(())
}

fn borrow(draft: &Draft, group: &Group, loan: &Loan) -> Group {
    let (mut twin, die) =
        (group.clone(), draft.table.dice.of(&draft.table.units[group.r#type.trailing_zeros() as usize]));
    for ability in &loan.abilities {
        let kind = draft.ability(&ability.name);
        twin.rolls.retain(|roll| roll.kind != kind);
        twin.rolls.push(Roll {
            kind,
            faces: die.faces(ability.hits_on),
            dice: ability.dice.unwrap_or(1) as u32,
        });
    }
    for roll in &mut twin.rolls {
        if roll.kind == COMBAT {
            roll.faces = loan.hits_on.map_or(roll.faces, |value| die.faces(value) + group.modifier);
            roll.dice = loan.dice.map_or(roll.dice, |dice| dice as u32);
        }
        roll.dice += loan.extra_dice.unwrap_or(0) as u32;
    }
    Group { hit_points: group.hit_points.max(loan.hp.unwrap_or(1) as u32), ..twin }
}
