//! The opening volleys, which spread the battle over the states in which round one can begin.

use std::rc::Rc;

use super::Role;
use super::field::{Field, State};
use super::setup::{Crew, Dice, Pair, Volley};
use super::solver::exchange::Exchange;
use super::solver::fire::{Salvo, Shot};
use crate::dice::Grid;
use crate::error::Result;
use crate::error::budget::cost;

pub fn starts(field: &mut Field) -> Result<Grid> {
    let mut states = Grid::default();
    states.add(0, 0, 1.0);
    let mut exchange = Exchange::default();
    for volley in &field.setup.volleys {
        let mut after = Grid::default();
        for attacker in states.rows() {
            for (defender, mass) in states.row(attacker).iter().filter(|cell| cell.1 > 0.0) {
                let state = Pair([attacker, defender]);
                let fire = Pair::from_fn(|role| Salvo::new(vec![shot(field, volley, state, role)]));
                exchange.add(field, &fire, defender, mass);
                exchange.spread(field, attacker, true, &mut after)?;
                exchange.flush(field, &mut after)?;
            }
        }
        states = after;
    }
    Ok(states)
}

fn shot(field: &mut Field, volley: &Volley, state: State, role: Role) -> Shot {
    let own: Vec<u32> = field.armies[role].groups(state[role]).map(|(_, units)| units).collect();
    let enemies = field.armies[role.enemy()].groups(state[role.enemy()]);
    let targets =
        enemies.filter(|(group, _)| group.r#type & volley.targets != 0).map(|(_, units)| units).sum();
    let mut allowed: u32 = if volley.one_die_per_target { targets } else { u32::MAX };
    let dice = volley.guns[role].iter().map(|gun| {
        let crew = match gun.crew {
            Crew::Group(group) => own[group],
            Crew::Outside(count) => count,
        };
        let count = allowed.min(crew * gun.dice.count);
        allowed -= count;
        Dice { count, ..gun.dice }
    });
    let mut hits = field.no_hits(role);
    field.roll(&mut hits, dice);
    field.budget.spend(5 * cost::LOOKUP + cost::STATE * own.len());
    Shot { hits: Rc::new(hits.trimmed()), targets: field.armies[role.enemy()].targets(volley.targets, false) }
}
