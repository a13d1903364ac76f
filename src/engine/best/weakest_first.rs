//! Where best play needs no search: losing the weakest unit first leaves the strongest army after any number of hits,
//! and that army can still lose any unit to the next. Land battles are like this, whatever their size.

use crate::engine::payoff::Goal;
use crate::engine::policy::lone_unit;
use crate::input::Role;
use crate::plan::{COMBAT, Fire, InPlay, Plan, Types};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Optimality {
    MayBeWorse,
    /// It gives the best payoff, but where that is decided anyway, a cheaper unit might be lost instead.
    BestButForTies,
    Best,
}

/// Of both sides' [scripts](crate::engine::policy::Script::new).
pub fn optimality(plan: &Plan, goal: Goal) -> Optimality {
    let players = Role::BOTH.into_iter().filter(|&role| plan.orders[role].plays_best);
    if plan.in_turn {
        Optimality::MayBeWorse
    } else {
        players.map(|role| for_side(plan, role, goal)).min().unwrap_or(Optimality::Best)
    }
}

fn for_side(plan: &Plan, role: Role, goal: Goal) -> Optimality {
    let force = &plan.forces[role];
    if !plan.effects.iter().all(InPlay::is_steady) {
        return Optimality::MayBeWorse;
    }
    if force.fighting().count() <= 1
        && force.fighting().all(|group| group.hit_points - group.damage == 1 || group.count == 1)
    {
        return Optimality::Best;
    }
    // Each group's mean hits, chance, dice and cost, from the first to be lost.
    let mut units: Vec<[f64; 4]> = Vec::new();
    for (place, group) in force.fighting().enumerate() {
        let throws = plan.usual_throws(role, &lone_unit(place));
        let (chance, dice) =
            throws.first().map_or((0.0, 0.0), |throw| (throw.mean(), f64::from(throw.count())));
        let unit = [chance * dice, chance, if chance > 0.0 { dice } else { 0.0 }, group.cost];
        units.insert(units.partition_point(|other| *other < unit), unit);
    }
    let rises = |part: usize| units.windows(2).all(|pair| pair[0][part] <= pair[1][part]);
    let has_idlers = units.iter().filter(|unit| unit[0] == 0.0).count() > 1
        && plan.singled_out.iter().any(|&types| types & force.types() != 0);
    // An enemy that a hit can reduce to a better unit may be worth sparing.
    let may_help = plan.forces[role.enemy()].reduces();
    if goal == Goal::Other || may_help || !rises(1) || !rises(2) || has_idlers || !is_simple(plan, role) {
        return Optimality::MayBeWorse;
    }
    let keeps =
        role == Role::Attacker && force.types() & plan.capturers != 0 && force.types() & !plan.capturers != 0;
    let has_end = plan.orders.0.iter().any(|orders| orders.retreat.is_given())
        || plan.round.steps.iter().any(|step| step.last_round().is_some());
    let is_thrifty = rises(3) && supported_are_cheaper(plan, role) && plan.aftermath[role].is_none();
    match goal {
        _ if is_thrifty && !(keeps && (has_end || goal == Goal::Profit)) => Optimality::Best,
        Goal::Success => Optimality::BestButForTies,
        _ => Optimality::MayBeWorse,
    }
}

/// Whether a unit is nothing but its dice in the rounds, apart from capturing and a little support.
fn is_simple(plan: &Plan, role: Role) -> bool {
    let force = &plan.forces[role];
    let is_plain_opening = plan.opening.action().iter().enumerate().all(|(place, step)| match step.fire() {
        // After the first volley, no casualty may have a volley to fire or to take.
        Some(Fire::Exchange(exchange)) if place > 0 => {
            exchange.volleys[role]
                .iter()
                .all(|volley| force.fighting().all(|group| group.roll(volley.roll).is_none()))
                && exchange.volleys[role.enemy()]
                    .iter()
                    .flat_map(|volley| &volley.reaches)
                    .all(|reach| reach.targets == Types::MAX)
        }
        Some(_) => true,
        None => plan.aftermath[role].is_none(),
    });
    let faces = |place: usize| force.groups[place].roll(COMBAT).map_or(0.0, |roll| roll.faces);
    let is_slight = plan.supports(role).all(|support| {
        let supported =
            (0..force.groups.len()).filter_map(|place| Some((faces(place), support.faces[place]?)));
        let supporters =
            (0..force.groups.len()).filter(|&place| force.groups[place].r#type & support.from != 0);
        let has_one_die = force.fighting().all(|group| group.roll(COMBAT).is_some_and(|roll| roll.dice == 1));
        has_one_die
            && supported.into_iter().all(|(own, raised)| {
                raised <= own + 1.0 && supporters.clone().all(|place| faces(place) >= own)
            })
    });
    let retreat = plan.orders[role].retreat;
    let is_dodged = retreat.when_only & force.types() != 0
        && (role == Role::Defender || plan.capturers == 0 || retreat.when_only & plan.capturers != 0);
    let is_split = force.fighting().any(|group| group.seaborne) && retreat.is_given();
    let has_sheltered = force.fighting().any(|group| group.lost_last);
    plan.round.action().len() == 1
        && !plan.has_restricted_hits()
        && is_plain_opening
        && is_slight
        && !is_dodged
        && !is_split
        && !has_sheltered
        && !force.reduces()
}

fn supported_are_cheaper(plan: &Plan, role: Role) -> bool {
    let groups = &plan.forces[role].groups;
    plan.supports(role).all(|support| {
        let mut supported = groups.iter().zip(&support.faces).filter(|(_, faces)| faces.is_some());
        supported.all(|(own, _)| {
            groups.iter().all(|other| other.r#type & support.from == 0 || other.cost >= own.cost)
        })
    })
}
