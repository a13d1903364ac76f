//! One weapon's way through the stages. Whatever a rule set calls a stage, it takes some symbols and draws some dice.

use super::expression::Expression;
use super::outcomes::{Outcomes, Pool, SYMBOLS};
use crate::dice::Band;
use crate::error::budget::Budget;
use crate::error::{Result, limits};
use crate::input::Role;

pub struct Volley {
    pub stages: Vec<Stage>,
    pub allocations: Vec<Allocation>,
}

#[derive(Clone, Default)]
pub struct Stage {
    /// The symbols that it takes, in this order, up to `most` in all.
    pub takes: Vec<usize>,
    pub most: Option<Expression>,
    /// What each that it takes becomes.
    pub becomes: Outcomes,
    pub dice: Vec<Draw>,
    pub rerolls: Vec<Reroll>,
    /// By symbol: what each that is left in the pool becomes.
    pub rest: Vec<Outcomes>,
}

/// So many of one die.
#[derive(Clone)]
pub struct Draw {
    pub count: Expression,
    pub faces: Outcomes,
}

#[derive(Clone)]
pub struct Reroll {
    pub by: Role,
    pub times: Expression,
    pub dice: Expression,
    /// The faces that may be rolled again, if not all.
    pub faces: Option<Vec<Pool>>,
}

#[derive(Clone)]
pub struct Allocation {
    pub symbol: usize,
    pub wound: Wound,
    pub is_last: bool,
}

/// What one symbol does to the target.
#[derive(Clone)]
pub struct Wound {
    pub damage: Band,
    pub spills: bool,
}

impl Volley {
    pub fn has_choices(&self) -> bool {
        self.stages.iter().any(|stage| !stage.rerolls.is_empty())
    }

    pub fn can_yield(&self, symbol: usize) -> bool {
        let drawn = |stage: &Stage| {
            stage
                .dice
                .iter()
                .map(|draw| &draw.faces)
                .chain([&stage.becomes])
                .any(|die| die.most().0[symbol] > 0)
        };
        let is_new = |stage: &Stage| {
            stage.rest.iter().enumerate().any(|(own, die)| own != symbol && die.most().0[symbol] > 0)
        };
        self.stages.iter().any(|stage| drawn(stage) || is_new(stage))
    }
}

impl Stage {
    /// Each die that it draws from this pool on, and how many of it: first its `dice`.
    pub fn draws(&self, mut pool: Pool) -> Vec<(&Outcomes, u16)> {
        let mut draws: Vec<_> = self.dice.iter().map(|draw| (&draw.faces, draw.count.count(&pool))).collect();
        let (most, mut taken) = (self.most.as_ref().map_or(u16::MAX, |most| most.count(&pool)), 0);
        for &symbol in &self.takes {
            let these = pool.0[symbol].min(most - taken);
            (pool.0[symbol], taken) = (pool.0[symbol] - these, taken + these);
        }
        draws.push((&self.becomes, taken));
        draws.extend(self.rest.iter().zip(pool.0));
        draws
    }

    fn reads(&self, symbol: usize) -> bool {
        let counts = self.dice.iter().map(|draw| &draw.count).chain(&self.most);
        let rerolls = self.rerolls.iter().flat_map(|reroll| [&reroll.times, &reroll.dice]);
        self.takes.contains(&symbol) || counts.chain(rerolls).any(|count| count.reads(symbol))
    }

    /// The same, and then each symbol is replaced by what it `becomes`.
    fn followed_by(mut self, becomes: Vec<Outcomes>, budget: &Budget) -> Result<Self> {
        self.becomes = self.becomes.replaced(&becomes, budget)?;
        for draw in &mut self.dice {
            draw.faces = draw.faces.replaced(&becomes, budget)?;
        }
        Ok(Self { rest: becomes, ..self })
    }
}

/// What each symbol becomes where only some are still needed.
fn keeping(is_needed: impl Fn(usize) -> bool) -> Vec<Outcomes> {
    (0..SYMBOLS).map(|symbol| Outcomes::certain(Pool::of(symbol, is_needed(symbol).into()))).collect()
}

/// Refuses a great many dice before any is rolled, by playing the stages with the most that each can give.
pub fn check_size(stages: &[Stage]) -> Result<()> {
    let mut most = Pool::default();
    for stage in stages {
        let draws = stage.draws(most);
        limits::ATTACK_DICE
            .check(draws.iter().filter(|draw| draw.0.len() > 1).map(|draw| u64::from(draw.1)).sum())?;
        if stage.most.is_none() {
            stage.takes.iter().for_each(|&symbol| most.0[symbol] = 0);
        }
        most = draws.iter().fold(most, |most, (die, count)| most.plus(&die.most(), *count));
    }
    Ok(())
}

/// Gives the same pools of the `needed` symbols with far less work.
///
/// A stage that treats every symbol by itself is folded into the dice of the stage before, and a symbol that nothing
/// looks at again is dropped. Sixty shots that hit, wound and are saved one by one thus become sixty of a single die.
pub fn fused(stages: Vec<Stage>, needed: &[usize], budget: &Budget) -> Result<Vec<Stage>> {
    let (mut fused, mut becomes) = (Vec::new(), keeping(|symbol| needed.contains(&symbol)));
    for stage in stages.into_iter().rev() {
        if stage.most.is_none() && stage.dice.is_empty() {
            let each = stage.becomes.replaced(&becomes, budget)?;
            stage.takes.iter().for_each(|&symbol| becomes[symbol] = each.clone());
            continue;
        }
        // A player who rerolls sees the faces, but not the dice that follow from them.
        let sees_faces = stage.rerolls.iter().any(|reroll| reroll.faces.is_some());
        if sees_faces || (!stage.rerolls.is_empty() && becomes.iter().any(|each| each.only().is_none())) {
            fused
                .push(Stage { rest: std::mem::replace(&mut becomes, keeping(|_| true)), ..Stage::default() });
        }
        let before = keeping(|symbol| stage.reads(symbol) || becomes[symbol].most() != Pool::default());
        fused.push(stage.followed_by(std::mem::replace(&mut becomes, before), budget)?);
    }
    fused.reverse();
    Ok(fused)
}
