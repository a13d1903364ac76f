//! Puts many armies of one side on one field, so that an engine solves their battles together.

use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::{Pair, Role};
use crate::plan::{Field, Position, Roster, Troop};
use crate::rules::Battle;

/// Is shown a field, and for each army on it its place in the caller's list and the position that it starts from.
pub type Solve<'s> = dyn FnMut(&mut Field, &[(usize, Position)]) -> Result<()> + 's;

/// `role` fields each of `armies` in place of its listed counts. As a rule one plan has room for all of them.
pub fn line_up(
    battle: &mut Battle,
    role: Role,
    armies: &[&[Troop]],
    budget: &Budget,
    solve: &mut Solve,
) -> Result<()> {
    let (groups, telling) = (battle.sides()[role].units.len(), battle.telling_count()?);
    let mut parts: Vec<Part> = Vec::new();
    for (place, army) in armies.iter().enumerate() {
        let mut counts = vec![0; groups];
        army.iter().for_each(|troop| counts[troop.listed] += troop.count);
        let suits = |part: &Part| {
            let mut pairs = part.most.iter().zip(&counts);
            armies[part.armies[0]].is_empty() == army.is_empty()
                && pairs.all(|(&most, &count)| most.min(telling) == count.min(telling))
        };
        budget.spend(cost::LOOKUP + cost::SCATTER * groups * parts.len());
        budget.check()?;
        match parts.iter_mut().find(|part| suits(part)) {
            Some(part) => {
                part.most.iter_mut().zip(counts).for_each(|(most, count)| *most = count.max(*most));
                part.armies.push(place);
            }
            None => parts.push(Part { most: counts, armies: vec![place] }),
        }
    }
    for part in parts {
        let units = battle.side_mut(role).units.iter_mut();
        units.zip(part.most).for_each(|(unit, most)| unit.count = Some(most.into()));
        let plan = battle.plan()?;
        budget.start_battle();
        let (mut field, mut starts) = (Field::new(&plan, budget), Vec::new());
        for place in part.armies {
            let army = field.armies[role].intern(Roster::of_troops(&plan.forces[role], armies[place]));
            starts.push((place, Pair([0; 2]).with(role, army)));
            budget.check()?;
        }
        solve(&mut field, &starts)?;
    }
    Ok(())
}

/// Armies that every rule which reads the list treats alike.
struct Part {
    /// By listed group.
    most: Vec<u32>,
    armies: Vec<usize>,
}
