//! Puts the figures of one weapon and the target into a game's stages. After this, nothing knows a name.

use super::expression::Operator::Times;
use super::expression::{ENDLESS, Expression};
use super::figures::Figure;
use super::format::{AllocationRule, AttackRules, AttackStage, Health, RerollRule, StageAction};
use super::outcomes::{Outcomes, Pool};
use super::quantity::Quantity;
use super::scope::{Scope, Sees, place_among};
use super::volley::{Allocation, Draw, Reroll, Stage, Volley, Wound};
use crate::dice::{Band, Dice, Hits};
use crate::error::budget::Budget;
use crate::error::{At, Error, MISSING, Result, excerpt, limits, quoted, refuse};
use crate::input::{ByName, Role};

const NEVER: Expression = Expression::Number(0);

/// With every fault that a rule set's stages can have, whatever the figures are. Stages that do nothing are left out.
pub fn volley(scope: Scope, budget: &Budget) -> Result<Volley> {
    let mut volley = Volley { stages: Vec::new(), allocations: Vec::new() };
    for (index, written) in scope.rules.stages.iter().enumerate() {
        volley.stages.extend(stage(scope, written, budget).at_entry("stages", index)?);
    }
    for (index, written) in scope.rules.allocate.iter().enumerate() {
        volley.allocations.push(allocation(scope, written, budget).at_entry("allocate", index)?);
    }
    Ok(volley)
}

/// The target's models, and the wounds of each.
pub fn health(rules: &AttackRules, target: &[Figure]) -> Result<[i64; 2]> {
    let Some(Health { models, wounds }) = &rules.health else { return Ok([1, 1]) };
    let scope = Scope { rules, weapon: &[], target, sees: Sees::Nothing };
    let value = |key, quantity| {
        Ok::<_, Error>(scope.quantity(quantity).at(key).at("health")?.value(&Pool::default()))
    };
    Ok([value("models", models)?, value("wounds", wounds)?])
}

fn stage(scope: Scope, AttackStage { action, gate }: &AttackStage, budget: &Budget) -> Result<Option<Stage>> {
    let counting = scope.seeing(Sees::Symbols);
    let gate = counting.gate(&gate.r#if, &gate.unless)?;
    let draws = |counts: &ByName<Quantity>, die: &dyn Fn(&str) -> Result<Outcomes>| {
        let draw = |(name, count): &(String, Quantity)| {
            let count = counting.quantity(count).at(&excerpt(name))?.apply(Times, gate.clone());
            Ok(Draw { faces: die(name)?, count })
        };
        counts.0.iter().map(draw).collect::<Result<Vec<_>>>()
    };
    let taking = |key, from: &[String], up_to, becomes| {
        refuse(from.is_empty(), key, MISSING)?;
        let most = counting.optional("upTo", up_to, ENDLESS)?.apply(Times, gate.clone());
        let takes = from.iter().map(|name| scope.symbol(name).at(key)).collect::<Result<_>>()?;
        Ok(Stage {
            takes,
            most: (most != Expression::Number(ENDLESS)).then_some(most),
            becomes,
            ..Stage::default()
        })
    };
    let mut stage = match action {
        StageAction::Add { symbols } => {
            let dice = draws(symbols, &|name| Ok(Outcomes::certain(Pool::of(scope.symbol(name)?, 1))));
            Stage { dice: dice.at("symbols")?, ..Stage::default() }
        }
        StageAction::Roll { dice, rerolls } => {
            let dice = draws(dice, &|name| die(scope, name)).at("dice")?;
            limits::RULES.check_length(rerolls).at("rerolls")?;
            let rerolls = rerolls
                .iter()
                .enumerate()
                .map(|(index, rule)| reroll(counting, rule, &dice).at_entry("rerolls", index));
            Stage { rerolls: rerolls.collect::<Result<_>>()?, dice, ..Stage::default() }
        }
        StageAction::Convert { from, to, up_to } => {
            taking("from", from, up_to, conversion(scope, to, budget).at("to")?)?
        }
        StageAction::Cancel { from, up_to } => taking("from", from, up_to, Outcomes::nothing())?,
        StageAction::Test { each, .. } => {
            taking("each", std::slice::from_ref(each), &None, test(scope, action)?)?
        }
    };
    stage.dice.retain(|draw| draw.count != NEVER);
    stage.rerolls.retain(|reroll| reroll.times != NEVER && reroll.dice != NEVER);
    let is_idle = stage.dice.is_empty() && (stage.takes.is_empty() || stage.most == Some(NEVER));
    Ok((!is_idle).then_some(stage))
}

pub fn die(scope: Scope, name: &str) -> Result<Outcomes> {
    let faces = &scope.rules.dice[place_among(scope.rules.dice.iter().map(|die| &die.id), name)?].faces;
    let face = |(index, face)| Ok((scope.face(face).at_entry("faces", index)?, 1.0 / faces.len() as f64));
    faces.iter().enumerate().map(face).collect()
}

fn reroll(
    scope: Scope,
    RerollRule { dice, times, showing, by }: &RerollRule,
    draws: &[Draw],
) -> Result<Reroll> {
    let mut faces = Vec::new();
    for name in showing {
        let symbol = (name != "blank").then(|| scope.symbol(name).at("showing")).transpose()?;
        let shows = |face: &Pool| symbol.map_or(*face == Pool::default(), |symbol| face.0[symbol] > 0);
        let known = faces.len();
        faces.extend(draws.iter().flat_map(|draw| draw.faces.iter()).map(|face| face.0).filter(shows));
        if faces.len() == known {
            return Err(Error::about(quoted(name), ("not-shown", "{value} is on no face of these dice"))
                .at("showing"));
        }
    }
    Ok(Reroll {
        by: by.unwrap_or(Role::Attacker),
        times: scope.optional("times", times, 1)?,
        dice: scope.optional("dice", dice, ENDLESS)?,
        faces: (!showing.is_empty()).then_some(faces),
    })
}

/// A quantity that may be rolled, as a number of things.
fn rolled(scope: Scope, quantity: &Quantity) -> Result<Vec<(u16, f64)>> {
    let (expression, limit) = (scope.seeing(Sees::Dice).quantity(quantity)?, limits::ATTACK_FIGURE);
    let spread =
        expression.spread(limit.most as usize + 1).ok_or_else(|| limit.passed_by("a roll this wide"))?;
    spread.into_iter().map(|(value, chance)| Ok((limit.check(value.max(0) as u64)? as u16, chance))).collect()
}

fn conversion(scope: Scope, to: &ByName<Quantity>, budget: &Budget) -> Result<Outcomes> {
    to.0.iter().try_fold(Outcomes::nothing(), |sum, (name, count)| {
        let (symbol, counts) = (scope.symbol(name)?, rolled(scope, count).at(name)?);
        sum.and(
            &counts.into_iter().map(|(count, chance)| (Pool::of(symbol, count), chance)).collect(),
            1,
            budget,
        )
    })
}

/// What one symbol becomes.
fn test(scope: Scope, action: &StageAction) -> Result<Outcomes> {
    let StageAction::Test { sides, needs, critical_on, reroll_up_to, pass, critical, fail, .. } = action
    else {
        unreachable!()
    };
    refuse(critical.is_some() && critical_on.is_none(), "criticalOn", MISSING)?;
    let number = |key, quantity, absent| Ok(scope.optional(key, quantity, absent)?.value(&Pool::default()));
    let pool = |key, name: Option<&String>| {
        name.map_or(Ok(Pool::default()), |name| Ok(Pool::of(scope.symbol(name).at(key)?, 1)))
    };
    let sides = limits::DIE_SIDES.check_positive(sides.unwrap_or(6)).at("sides")? as i64;
    let critical_on = number("criticalOn", critical_on, ENDLESS)?;
    let needs = scope.quantity(needs).at("needs")?.value(&Pool::default()).min(critical_on);
    let (failing, criticals) = ((needs - 1).clamp(0, sides), (sides + 1 - critical_on).clamp(0, sides));
    let again = number("rerollUpTo", reroll_up_to, 0)?.clamp(0, failing);
    // So many faces stand, and so many can come up again.
    let chance =
        |standing: i64, faces: i64| (standing * sides + again * faces) as f64 / (sides * sides) as f64;
    let passing = sides - failing - criticals;
    Ok(Outcomes::from_iter([
        (pool("fail", fail.as_ref())?, chance(failing - again, failing)),
        (pool("pass", pass.as_ref())?, chance(passing, passing)),
        (pool("critical", critical.as_ref().or(pass.as_ref()))?, chance(criticals, criticals)),
    ]))
}

fn allocation(scope: Scope, rule: &AllocationRule, budget: &Budget) -> Result<Allocation> {
    let ignored_on = scope.optional("ignoredOn", &rule.ignored_on, ENDLESS)?.value(&Pool::default());
    let (chance, mut damage) = ((ignored_on - 1).clamp(0, 6) as f64 / 6.0, Band::EMPTY);
    for (points, weight) in
        rolled(scope, rule.damage.as_ref().unwrap_or(&Quantity::Number(1))).at("damage")?
    {
        let mut taken = Hits::none(points.into()).with_tails();
        budget.spend(taken.roll(Dice { chance, count: points.into() }));
        damage.add_scaled(taken.chances.range().start, taken.chances.values(), weight);
        budget.check()?;
    }
    damage.trim(f64::MIN_POSITIVE);
    let wound = Wound { damage, spills: rule.spills };
    Ok(Allocation { symbol: scope.symbol(&rule.each).at("each")?, wound, is_last: rule.last })
}
