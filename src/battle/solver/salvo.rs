//! Works out what each side fires in each half of a round.

use std::rc::Rc;

use super::exchange::{Exchange, Shot};
use crate::battle::Role;
use crate::battle::armies::ArmyId;
use crate::battle::field::{Field, State};
use crate::battle::math::Hits;
use crate::battle::setup::{Pair, Types};

#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    FirstStrike,
    Main,
}

/// Remembers the hits of each army, for each set of its types that has fired together.
#[derive(Default)]
pub struct Salvos(Pair<Vec<Vec<Salvo>>>);

struct Salvo {
    shooters: Types,
    hits: Rc<Hits>,
}

impl Salvos {
    /// Loads `exchange` with both sides' shots.
    ///
    /// A detector denies every first strike against its side, so none is lost to one. The state after the
    /// first strikes therefore still tells who has fired.
    pub fn load(&mut self, field: &mut Field, state: State, half: Half, exchange: &mut Exchange) {
        let rules = &field.setup.rules;
        for role in Role::BOTH {
            let (enemy, shots) = (role.enemy(), &mut exchange.shots[role]);
            shots.clear();
            let early = if field.detects(state, enemy) { 0 } else { rules.first_strikers };
            let firing = field.shooters(state, role) & if half == Half::FirstStrike { early } else { !early };
            let enemies = field.engaged(state, enemy);
            let mut shoot = |field: &mut Field, shooters, reach| {
                let hits = self.hits(field, role, state[role], shooters);
                shots.push(Shot { hits, targets: field.armies[enemy].targets(reach) });
            };
            // Hits that can fall on everyone who is there go last, so that none of the others is wasted.
            let mut unrestricted = 0;
            for kind in rules.hit_kinds.iter().filter(|kind| kind.shooters & firing != 0) {
                let reach = field.reach(state, role, kind);
                match reach & enemies {
                    0 => {}
                    targets if targets == enemies => unrestricted |= kind.shooters & firing,
                    _ => shoot(field, kind.shooters & firing, reach),
                }
            }
            if unrestricted != 0 {
                shoot(field, unrestricted, !field.submerged(state, enemy));
            }
        }
    }

    fn hits(&mut self, field: &Field, role: Role, army: ArmyId, shooters: Types) -> Rc<Hits> {
        let armies = &mut self.0[role];
        if army >= armies.len() {
            armies.resize_with(army + 1, Vec::new);
        }
        if let Some(known) = armies[army].iter().find(|known| known.shooters == shooters) {
            return known.hits.clone();
        }
        let mut hits = field.no_hits(role);
        for kind in field.setup.rules.hit_kinds.iter().filter(|kind| kind.shooters & shooters != 0) {
            let dice =
                field.armies[role].dice(army).filter(|(r#type, _)| r#type & shooters & kind.shooters != 0);
            field.roll(&mut hits, dice.map(|(_, dice)| dice));
        }
        let hits = Rc::new(hits.trimmed());
        field.budget.keep(200 + 8 * hits.chances.capacity());
        armies[army].push(Salvo { shooters, hits: hits.clone() });
        hits
    }
}
