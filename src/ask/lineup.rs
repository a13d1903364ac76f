//! Puts many armies of one side into one plan, so that the engine solves their battles together.

use crate::engine::{Engine, Position};
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::{Pair, Role};
use crate::plan::Troop;
use crate::scenario::{self, Engagement};

/// Is shown an engine, and for each army in it its place in the caller's list and the position that it starts from.
pub type Solve<'s> = dyn FnMut(&mut Engine, &[(usize, Position)]) -> Result<()> + 's;

/// `role` fields each of `armies` in place of its listed counts. As a rule one plan has room for all of them.
pub fn line_up(
    battle: &mut Engagement,
    role: Role,
    armies: &[&[Troop]],
    budget: &Budget,
    solve: &mut Solve,
) -> Result<()> {
    let (groups, telling) = (battle.sides[role].units.len(), scenario::telling_counts(battle, role));
    let mut parts: Vec<Part> = Vec::new();
    for (place, army) in armies.iter().enumerate() {
        let mut counts = vec![0; groups];
        army.iter().for_each(|troop| counts[troop.listed] += troop.count);
        let suits = |part: &Part| {
            let mut pairs = part.most.iter().zip(&counts).zip(&telling);
            armies[part.armies[0]].is_empty() == army.is_empty()
                && pairs.all(|((&most, &count), &telling)| most.min(telling) == count.min(telling))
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
        let units = battle.sides[role].units.iter_mut();
        units.zip(part.most).for_each(|(listed, most)| listed.unit.count = Some(most.into()));
        let plan = scenario::plan(battle)?;
        let (mut engine, mut starts) = (Engine::new(&plan, budget), Vec::new());
        for place in part.armies {
            let army = engine.armies[role].muster(Troop::roster(armies[place], &plan.forces[role]));
            starts.push((place, Pair([0; 2]).with(role, army)));
            budget.check()?;
        }
        solve(&mut engine, &starts)?;
    }
    Ok(())
}

/// Armies that every rule which reads the list treats alike.
struct Part {
    /// By listed group.
    most: Vec<u32>,
    armies: Vec<usize>,
}
