//! Turns a battle in a game into a setup. After this, nothing knows a game's or a unit's name.

use super::roster::Roster;
use super::rule_set::{DiceRule, HitRule, OpeningVolley, RuleSet, Theatre};
use super::theatre;
use crate::battle::setup::{Comparison, Crew, Dice, Gun, HitKind, Pair, Rules, Setup, Types, Volley};
use crate::battle::{Battle, Options, Role, refuse};
use crate::error::limits;
use crate::error::{At, Error, Result};

pub fn resolve(game: &RuleSet, battle: &Battle) -> Result<Setup> {
    check_options(game, battle)?;
    let theatre = theatre::choose(game, battle)?;
    let rules = rules(game, theatre);
    let mut rosters = Pair::try_from_fn(|role| Roster::new(game, theatre, role, battle.side(role)))?;
    if battle.options.keep_land_unit {
        rosters[Role::Attacker].keep_one(rules.capturers);
    }
    let (mut volleys, mut bombardment) = (Vec::new(), Vec::new());
    for opening in theatre.volleys.iter().filter(|_| !battle.options.under_way) {
        let volley = volley(game, opening, &rosters);
        if opening.joins_round_one {
            bombardment.extend(volley.guns[Role::Attacker].iter().filter_map(dice_from_outside));
        } else if volley.guns.0.iter().any(|guns| !guns.is_empty()) {
            volleys.push(volley);
        }
    }
    Setup {
        forces: Pair(rosters.0.map(Roster::into_force)),
        rules,
        volleys,
        bombardment,
        retreat: battle.retreat_rule()?,
        low_luck: battle.options.low_luck,
        comparison: comparison(&game.dice, &battle.options)?,
    }
    .checked()
}

/// An option that no theatre of the game has is a mistake. One that only this theatre lacks is harmless.
fn check_options(game: &RuleSet, battle: &Battle) -> Result<()> {
    let nowhere =
        |units: fn(&Theatre) -> &Vec<String>| game.theatres.iter().all(|theatre| units(theatre).is_empty());
    let no_captures = nowhere(|theatre| &theatre.captures);
    refuse(
        battle.options.keep_land_unit && no_captures,
        "options.keepLandUnit",
        "no unit captures ground in this game",
    )?;
    let no_submarines = nowhere(|theatre| &theatre.submerge);
    Pair::try_from_fn(|role| {
        refuse(battle.side(role).submerge && no_submarines, "submerge", "no unit submerges in this game")
    })
    .map(drop)
}

fn rules(game: &RuleSet, theatre: &Theatre) -> Rules {
    let mut hit_kinds = Vec::new();
    let mut rest = Types::MAX;
    for rule in &theatre.targeting {
        let (shooters, detected_targets) = (game.select(&rule.units), !game.select(&rule.cannot_hit));
        let targets = detected_targets & !game.select(&rule.needs_detector_to_hit);
        hit_kinds.push(HitKind { shooters, targets, detected_targets });
        rest &= !shooters;
    }
    hit_kinds.push(HitKind::unrestricted(rest));
    Rules {
        hit_kinds,
        first_strikers: game.select(&theatre.first_strike),
        detectors: game.select(&theatre.detectors),
        defenceless: theatre.defenceless.as_ref().map_or(0, |rule| game.select(&rule.units)),
        defenceless_needs_fire: theatre.defenceless.as_ref().is_some_and(|rule| rule.only_under_fire),
        capturers: game.select(&theatre.captures),
    }
}

fn volley(game: &RuleSet, opening: &OpeningVolley, rosters: &Pair<Roster>) -> Volley {
    let blocked = |role: Role| {
        rosters[role.enemy()].lists(game.select(&opening.blocked_by))
            && !rosters[role].lists(game.select(&opening.unblocked_by))
    };
    Volley {
        guns: Pair::from_fn(|role| {
            if opening.is_fired_by(role) && !blocked(role) { rosters[role].guns(opening) } else { Vec::new() }
        }),
        targets: opening.targets.as_ref().map_or(Types::MAX, |names| game.select(names)),
        one_die_per_target: opening.one_die_per_target,
    }
}

fn dice_from_outside(gun: &Gun) -> Option<Dice> {
    match gun.crew {
        Crew::Outside(units) => Some(Dice { count: units * gun.dice.count, ..gun.dice }),
        Crew::Group(_) => None,
    }
}

fn comparison(dice: &DiceRule, options: &Options) -> Result<Option<Comparison>> {
    let (HitRule::Compare, Some(attacker_dice), Some(usual_dice)) =
        (dice.hit, dice.attacker_dice, dice.defender_dice)
    else {
        return options.refuse_comparison().map(|()| None);
    };
    refuse(options.low_luck, "options.lowLuck", "compared dice have no chances to add up")?;
    let defender_dice = limits::COMPARED_DICE
        .check_positive(options.defender_dice.unwrap_or(usual_dice))
        .at("options.defenderDice")?;
    let bonus = |bonus: Option<i64>| match bonus.unwrap_or(0) {
        bonus if bonus.unsigned_abs() <= dice.sides => Ok(bonus),
        bonus => Err(Error::is_not(bonus, format_args!("a bonus from -{0} to {0}", dice.sides))),
    };
    Ok(Some(Comparison {
        sides: dice.sides as u32,
        most_dice: Pair([attacker_dice as u32, defender_dice as u32]),
        bonus: Pair([
            bonus(options.attacker_bonus).at("options.attackerBonus")?,
            bonus(options.defender_bonus).at("options.defenderBonus")?,
        ]),
    }))
}
