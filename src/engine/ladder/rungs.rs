//! The armies straight down an order of loss. As a rule they are nested: each hit only takes dice away.

use super::windows::Windows;
use crate::dice::Dice;
use crate::dice::Hits;
use crate::engine::cache::{ArmyId, no_hits};
use crate::engine::context::Engine;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Role;
use crate::plan::Volley;

pub struct Ladder {
    /// Rung k is the army after k hits. The last has no units.
    pub rungs: Vec<Rung>,
    /// The most hits that any rung can score.
    pub reach: usize,
    /// Only the defender needs these.
    pub windows: Windows,
}

pub struct Rung {
    pub army: ArmyId,
    pub hits: Hits,
    /// The dice that this rung has and the next does not. `None` where the two are not nested, as when
    /// losing a supporter weakens a unit that is left.
    pub extra_dice: Option<Vec<Dice>>,
}

impl Ladder {
    /// The ladder down from `top`.
    // Browsers optimise a hot function while it runs, and one with all this folded in takes them many frames.
    #[inline(never)]
    pub fn new(engine: &mut Engine, role: Role, volley: &Volley, top: ArmyId) -> Result<Self> {
        let armies = &mut engine.armies[role];
        let anyone = armies.any_hit();
        let mut ids = vec![top];
        for rung in 0..armies.get(top).hit_points {
            ids.push(armies.after(ids[rung], anyone));
        }
        let (mut rungs, mut hits, mut below) =
            (Vec::new(), no_hits(engine.plan, &engine.armies, role), Vec::new());
        for &army in ids.iter().rev() {
            let throws = engine.plan.steady_throws(volley, role, engine.armies[role].roster(army));
            let dice = dice_by_chance(throws.iter().map(|throw| throw.plain()));
            let extra_dice = added(&below, &dice);
            if extra_dice.is_none() {
                hits = no_hits(engine.plan, &engine.armies, role);
            }
            engine
                .budget
                .spend(extra_dice.as_ref().unwrap_or(&dice).iter().map(|&dice| hits.roll(dice)).sum());
            let rung = Rung { army, hits: hits.trimmed(), extra_dice };
            engine.budget.keep(200 + 8 * rung.hits.chances.capacity());
            engine.budget.spend(cost::LOOKUP * (2 + dice.len()));
            engine.budget.check()?;
            rungs.push(rung);
            below = dice;
        }
        rungs.reverse();
        let reach = rungs.iter().map(|rung| rung.hits.chances.range().end - 1).max().unwrap_or(0);
        let windows = if role == Role::Defender {
            Windows::new(
                &rungs.iter().map(|rung| &rung.hits.chances).collect::<Vec<_>>(),
                reach,
                engine.budget,
            )
        } else {
            Windows::default()
        };
        Ok(Self { rungs, reach, windows })
    }

    /// The rung on which nothing is left.
    pub fn last(&self) -> usize {
        self.rungs.len() - 1
    }
}

/// Merges dice of equal chance, and sorts them by it.
fn dice_by_chance(all: impl Iterator<Item = Dice>) -> Vec<Dice> {
    let mut merged: Vec<Dice> = Vec::new();
    for dice in all.filter(|dice| dice.count > 0 && dice.chance > 0.0) {
        match merged.binary_search_by(|known| known.chance.total_cmp(&dice.chance)) {
            Ok(place) => merged[place].count += dice.count,
            Err(place) => merged.insert(place, dice),
        }
    }
    merged
}

/// The dice that `more` has beyond `fewer`, if it has all of those. Both are sorted by chance.
fn added(fewer: &[Dice], more: &[Dice]) -> Option<Vec<Dice>> {
    let mut fewer = fewer.iter().peekable();
    let mut extra = Vec::new();
    for dice in more {
        let shared = fewer.next_if(|known| known.chance == dice.chance).map_or(0, |known| known.count);
        let count = dice.count.checked_sub(shared)?;
        if count > 0 {
            extra.push(Dice { count, ..*dice });
        }
    }
    fewer.next().is_none().then_some(extra)
}
