//! Puts the mechanics' steps in their order. After this, nothing knows a game's or a unit's name.

use super::battle::{Battle, Setting};
use super::format::Theatre;
use super::{groups, muster};
use crate::error::{At, Result, refuse};
use crate::input::{Pair, Role};
use crate::plan::mechanics::initiative::Weapon;
use crate::plan::mechanics::{
    Draft, comparison, effects, first_strike, retreat, submerge, targeting, volleys,
};
use crate::plan::{COMBAT, Phase, Plan, Ration, Step, Types, Volley};

pub fn plan(battle: &Battle, setting: &Setting) -> Result<Plan> {
    check_options(battle, &setting.game.theatres)?;
    let Setting { game, theatre, musters } = setting;
    let mut draft = Draft::new(game.table(), battle.sides(), &battle.options, &theatre.volleys);
    let (held, muted) = muster::rules_held(game, theatre, musters);
    draft.plan.forces = Pair::try_from_fn(|role| groups::force(&draft, setting, role, &held, muted[role]))?;
    effects::lower(&mut draft, &held, &theatre.volleys, muted, &game.weapons)?;
    let first_strikers = draft.table.select(&theatre.first_strike);
    add_steps(draft, theatre, &game.weapons, first_strikers, muted)
}

/// An option that no theatre of the game has is a mistake. One that only this theatre lacks is harmless.
fn check_options(battle: &Battle, theatres: &[Theatre]) -> Result<()> {
    let nowhere = |has: fn(&Theatre) -> bool| !theatres.iter().any(has);
    let why = ("no-captures", "no unit captures ground in this game");
    refuse(
        battle.options.keep_land_unit && nowhere(|theatre| !theatre.captures.is_empty()),
        "options.keepLandUnit",
        why,
    )?;
    let why = ("no-stranding", "no unit needs to be carried in this game");
    refuse(
        battle.options.stranded && nowhere(|theatre| theatre.stranded.is_some()),
        "options.stranded",
        why,
    )?;
    let (why, none) = (
        ("no-submerging", "no unit submerges in this game"),
        nowhere(|theatre| !theatre.submerge.is_empty()),
    );
    Pair::try_from_fn(|role| refuse(battle.sides()[role].submerge && none, "submerge", why)).map(drop)
}

/// Finishes a draft that has its forces and its effects.
pub fn add_steps(
    mut draft: Draft,
    theatre: &Theatre,
    weapons: &[Weapon],
    first_strikers: Types,
    muted: Pair<Types>,
) -> Result<Plan> {
    let (table, options) = (draft.table, draft.options);
    draft.plan.orders =
        Pair::try_from_fn(|role| retreat::Orders::lower(&draft, theatre.retreat.as_ref(), role))?;
    draft.plan.capturers = table.select(&theatre.captures);
    draft.plan.stranded = theatre.stranded.as_ref().map(|rule| rule.lower(&draft)).unwrap_or_default();
    draft.plan.in_turn = theatre.initiative.is_some();
    let comparison = comparison::lower(&draft).at("options")?;
    let turns = theatre.initiative.as_ref().map(|rule| rule.lower(&draft, weapons)).transpose()?;

    let (mut opening, mut joining) = (effects::before_volleys(&draft.plan.effects), Vec::new());
    if !options.under_way {
        joining = volleys::lower(&mut draft, &theatre.volleys, muted, &mut opening);
        opening.extend(turns.iter().flat_map(|[missiles, _]| missiles).cloned());
    }

    let mut round = Vec::new();
    effects::at_round_start(&draft.plan.effects, &mut round);
    let mut fire = Pair::<Vec<Volley>>::default();
    match (comparison, turns) {
        (Some(comparison), _) => round.push(Step::Compare(comparison)),
        (_, Some([_, cannons])) => round.extend(cannons),
        _ => {
            let combat = Pair::from_fn(|role| combat(&draft, theatre, role));
            fire = Pair(
                first_strike::lower(&mut draft, first_strikers, combat, &mut round)
                    .0
                    .map(|volley| vec![volley]),
            );
        }
    }

    let (judgement, (retreat_in_opening, retreat_in_round)) =
        (judgement(&draft, theatre), retreat::lower(theatre.retreat.as_ref()));
    let phase = |mut steps: Vec<Step>, retreat: &[Step]| {
        let start = steps.len();
        steps.extend([&judgement, retreat, &[Step::NextRound]].into_iter().flatten().cloned());
        Phase { steps, judgement: start }
    };
    let mut round_with = |joining: Vec<Volley>| {
        let (mut steps, mut fire) = (round.clone(), fire.clone());
        fire[Role::Attacker].extend(joining);
        draft.fire(fire, &mut steps);
        effects::at_round_end(&draft.plan.effects, &mut steps);
        phase(steps, &retreat_in_round)
    };
    let (round, first_round) = (round_with(Vec::new()), (!joining.is_empty()).then(|| round_with(joining)));
    Plan { opening: phase(opening, &retreat_in_opening), first_round, round, ..draft.plan }.checked()
}

fn combat(draft: &Draft, theatre: &Theatre, role: Role) -> Volley {
    let Draft { table, options, .. } = draft;
    Volley {
        reaches: targeting::lower(&theatre.targeting, *table),
        detectors: table.select(&theatre.detectors),
        supports: theatre
            .support
            .iter()
            .chain(&theatre.supports)
            .filter_map(|rule| rule.lower(draft, role))
            .collect(),
        rations: Vec::from_iter(theatre.most_dice.map(|most| Ration::Dice(most as u32))),
        ..Volley::new(COMBAT, Types::MAX, options.low_luck || options.low_luck_rounds)
    }
}

/// The steps that say whether the battle goes on.
fn judgement(draft: &Draft, theatre: &Theatre) -> Vec<Step> {
    let defenceless = theatre.defenceless.as_ref().and_then(|rule| rule.lower(draft));
    let submerge =
        submerge::lower(draft, draft.table.select(&theatre.submerge), draft.table.select(&theatre.detectors));
    // Defenceless units are lost before anyone submerges, and when their escorts have.
    let again = defenceless.clone().filter(|_| submerge.is_some());
    let time_up = theatre.most_rounds.map(|rounds| Step::TimeUp(rounds as u32));
    [defenceless, submerge, again, Some(Step::Over), Some(Step::Stalemate), time_up]
        .into_iter()
        .flatten()
        .collect()
}
