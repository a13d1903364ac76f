//! The rules that bear on a battle although nothing in its lists shows it.

use serde::Serialize;
use tsify::Tsify;

use crate::error::Result;
use crate::error::budget::Budget;
use crate::input::{Pair, Role};
use crate::plan::mechanics::Draft;
use crate::plan::{Field, Plan, Step, Types};
use crate::rules::battle::{Battle, Setting};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Survey {
    remarks: Vec<Remark>,
    has_map: bool,
    /// Whether anything is fired that a map leaves out.
    opens_fire: bool,
}

/// Says something of a side's `units`, and of `others` that bring it about. Both are names to show.
#[derive(Serialize, Tsify)]
struct Remark {
    #[tsify(
        type = "\"blocked\" | \"rationed\" | \"cannotHit\" | \"strikeFirst\" | \"detected\" | \"submerge\" | \"defenceless\""
    )]
    kind: &'static str,
    side: Role,
    units: Vec<String>,
    others: Vec<String>,
}

pub fn survey(battle: &Battle) -> Result<Survey> {
    let (plan, mut remarks) = (battle.plan()?, Vec::new());
    if let Some(setting) = battle.setting()? {
        Role::BOTH.into_iter().for_each(|side| remark_on(battle, &setting, &plan, side, &mut remarks));
    }
    let opens_fire = plan.opening.judgement > 0 || plan.first_round.is_some();
    Ok(Survey { remarks, has_map: plan.has_map(), opens_fire })
}

fn remark_on(battle: &Battle, setting: &Setting, plan: &Plan, side: Role, remarks: &mut Vec<Remark>) {
    let (Setting { game, theatre, musters }, enemy) = (setting, side.enemy());
    let (table, own, other) = (game.table(), &plan.forces[side], &plan.forces[enemy]);
    let names = |role: Role, types: Types| {
        let listed = |row: &usize| types & 1 << row != 0 && plan.forces[role].count(1 << row) > 0;
        let rows = (0..table.units.len()).filter(listed).map(|row| &musters[role].rows[row]);
        rows.map(|unit| unit.name.as_ref().unwrap_or(&unit.r#type).clone()).collect::<Vec<_>>()
    };
    let mut remark = |kind, units: Types, enemies: Option<Types>| {
        let (units, others) = (names(side, units), names(enemy, enemies.unwrap_or(0)));
        if !units.is_empty() && enemies.is_none() == others.is_empty() {
            remarks.push(Remark { kind, side, units, others });
        }
    };

    let (draft, budget) =
        (Draft::new(table, battle.sides(), &battle.options, &theatre.volleys), Budget::full());
    for volley in
        theatre.volleys.iter().filter(|volley| volley.is_fired_by(side) && !battle.options.under_way)
    {
        let roll = draft.ability(&volley.ability);
        let crews =
            own.groups.iter().filter(|group| group.roll(roll).is_some()).fold(0, |all, it| all | it.r#type);
        let fires = |step: &Step| match step {
            Step::Fire(exchange) if exchange.volleys[side].iter().any(|volley| volley.roll == roll) => {
                !Field::new(plan, &budget).salvo(exchange, Pair([0; 2]), side).shots.is_empty()
            }
            _ => false,
        };
        if crews != 0 && !volley.blocked_by.is_empty() && other.types() != 0 && !plan.steps().any(fires) {
            remark("blocked", crews, Some(table.select(&volley.blocked_by)));
        }
        let landed =
            own.groups.iter().filter(|group| group.landed && group.is(table.select(&volley.one_per)));
        if !volley.one_per.is_empty() && landed.map(|group| group.count).sum::<u32>() < own.count(crews) {
            remark("rationed", crews, None);
        }
    }
    let detectors = table.select(&theatre.detectors);
    for rule in &theatre.targeting {
        let hidden = if own.types() & detectors == 0 { table.select(&rule.needs_detector_to_hit) } else { 0 };
        remark("cannotHit", table.select(&rule.units), Some(table.select(&rule.cannot_hit) | hidden));
    }
    match other.types() & detectors {
        0 => remark("strikeFirst", table.select(&theatre.first_strike), None),
        found => remark("detected", table.select(&theatre.first_strike), Some(found)),
    }
    if battle.sides()[side].submerge {
        remark("submerge", table.select(&theatre.submerge), None);
    }
    if let Some(rule) = theatre.defenceless.as_ref().filter(|_| side == Role::Defender) {
        remark("defenceless", table.select(&rule.units), None);
    }
}
