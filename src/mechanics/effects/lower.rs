//! Puts the rules that can make a difference into a plan.

use super::format::{Action, Amount, Harm, Rule, select};
use crate::error::{At, Result, limits};
use crate::input::names::same;
use crate::input::{Pair, Role};
use crate::mechanics::draft::Draft;
use crate::mechanics::volleys::OpeningVolley;
use crate::plan::effect::{Attack, InPlay, Modifier, Moment, Operation, Score};
use crate::plan::{Exchange, NAMED_ROLLS, Rolls};

/// A rule that one side has, or is under.
#[derive(Clone)]
pub struct Held<'a> {
    pub rule: &'a Rule,
    pub owner: Role,
    /// The side whose units, dice or losses it applies to.
    pub subject: Role,
    /// The places of its effect's copies in its owner's list. A faction's rule has none.
    pub copies: Vec<usize>,
}

/// The draft must have its forces.
pub fn put_in_play(draft: &mut Draft, held: Vec<Held>, openings: &[OpeningVolley]) -> Result<()> {
    let table = draft.table;
    // An extra die goes to the best unit, so it waits for the bonuses.
    let (last, first): (Vec<_>, Vec<_>) =
        held.into_iter().partition(|held| matches!(held.rule.action, Action::ExtraDice(_)));
    for Held { rule, owner, subject, copies } in first.into_iter().chain(last) {
        let Some(operation) = operation(draft, rule, subject, openings)? else { continue };
        let named = |name: &String| {
            NAMED_ROLLS.iter().position(|roll| same(roll, name)).map_or(0, |place| 1 << place)
        };
        let of =
            rule.when.of().iter().map(|name| named(name) | draft.ability(name)).reduce(|of, roll| of | roll);
        let effect = InPlay {
            place: draft.plan.effects.len() as u8,
            owner,
            subject,
            when: rule.when.lower(),
            of: of.unwrap_or(Rolls::MAX),
            units: rule.scope.types(table),
            needs: rule.scope.needs(table),
            uses: rule.when.uses().map(|uses| uses as usize * copies.len().max(1)),
            copies,
            operation,
        };
        if matters(draft, &effect) {
            limits::RULES_IN_PLAY.check(u64::from(effect.place) + 1).at("effects").at(owner.key())?;
            draft.plan.effects.push(effect);
        }
    }
    // A volley knows the effects that bear on it, so those that are fired again wait for them all.
    for place in 0..draft.plan.effects.len() {
        if let Operation::Refire(exchange) = &draft.plan.effects[place].operation {
            draft.plan.effects[place].operation = Operation::Refire(draft.exchange(exchange.volleys.clone()));
        }
    }
    Ok(())
}

fn matters(Draft { plan, options, .. }: &Draft, effect: &InPlay) -> bool {
    let (subject, (least, needed)) = (&plan.forces[effect.subject], effect.needs);
    let is_about_damage = effect.when == Moment::Sustain
        || matches!(effect.operation, Operation::Repair { .. } | Operation::Absorb(_) | Operation::NoSustain);
    (!is_about_damage || subject.groups.iter().any(|group| group.is(effect.units) && group.hit_points > 1))
        && !(effect.when == Moment::Start && options.under_way)
        && effect.of != 0
        && subject.count(effect.units) > 0
        && plan.forces[effect.owner].count(needed) >= least
}

/// What a rule does during the battle. One that only shapes the forces does nothing then.
fn operation(
    draft: &Draft,
    rule: &Rule,
    subject: Role,
    openings: &[OpeningVolley],
) -> Result<Option<Operation>> {
    let (table, modify) = (draft.table, Operation::Modify);
    let number = |amount: &Option<u64>| amount.unwrap_or(1) as u32;
    let attack = |harm: &Harm, destroys| Attack {
        score: if harm.rolled { Score::DiceOfLost } else { Score::Hits }(number(&harm.amount)),
        targets: select(table, &harm.targets),
        destroys,
        chosen: harm.chosen,
        sacrifice: harm.sacrifice.chunks(1).map(|name| select(table, name)).collect(),
    };
    Ok(Some(match &rule.action {
        Action::Join { .. } if rule.scope.needs(table).0 > 0 => Operation::Join,
        Action::Gain { .. } | Action::Mute | Action::Join { .. } => return Ok(None),
        Action::Bonus { amount } => modify(Modifier::Bonus(amount.unwrap_or(1) as f64)),
        Action::DiceEach(Amount { amount }) => modify(Modifier::DiceEach(number(amount))),
        Action::ExtraDice(Amount { amount }) => modify(Modifier::ExtraDice(number(amount))),
        Action::DicePerTarget { targets } => modify(Modifier::DicePerTarget(select(table, targets))),
        Action::Reroll => modify(Modifier::Reroll),
        Action::Multiply(Amount { amount }) => modify(Modifier::Multiply(number(amount))),
        Action::Critical { hits_on, amount } => {
            modify(Modifier::Critical { faces: table.dice.faces(*hits_on), extra_hits: number(amount) })
        }
        Action::Aim { targets } => modify(Modifier::Prefer(select(table, targets))),
        Action::AnyTarget => modify(Modifier::AnyTarget),
        Action::Overflow => modify(Modifier::Overflow),
        Action::Silence => modify(Modifier::Silence),
        Action::Block => modify(Modifier::Block),
        Action::Unblock => modify(Modifier::Unblock),
        Action::Split { weapon } => Operation::Split { weapon: table.find_weapon(weapon)? },
        Action::Cancel(Amount { amount }) => Operation::Cancel(number(amount)),
        Action::Absorb(Amount { amount }) => Operation::Absorb(number(amount)),
        Action::NoSustain => Operation::NoSustain,
        Action::Cover => Operation::Cover,
        Action::DestroyIt => Operation::DestroyIt,
        Action::Hit(harm) => Operation::Attack(attack(harm, false)),
        Action::Destroy(harm) => Operation::Attack(attack(harm, true)),
        Action::DestroyAll => Operation::DestroyAll,
        Action::Repair { amount, rested } => Operation::Repair { amount: number(amount), rested: *rested },
        Action::Fire { ability: None, amount, targets } => Operation::Attack(Attack {
            score: Score::DiceOfBest(number(amount), rule.scope.types(table)),
            targets: select(table, targets),
            destroys: false,
            chosen: false,
            sacrifice: Vec::new(),
        }),
        Action::Fire { ability: Some(ability), .. } => {
            let opening = openings.iter().find(|opening| same(ability, &opening.ability));
            let Some(volley) = opening.and_then(|opening| opening.volley(draft, subject)) else {
                return Ok(None);
            };
            Operation::Refire(Exchange {
                volleys: Pair::default().with(subject, vec![volley]),
                ..Exchange::default()
            })
        }
    }))
}
