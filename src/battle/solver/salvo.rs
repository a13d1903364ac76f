//! Works out what each side fires in each half of a round.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::fire::{Fire, Shot};
use crate::battle::Role;
use crate::battle::armies::ArmyId;
use crate::battle::budget::cost;
use crate::battle::field::{Field, State};
use crate::battle::math::Hits;
use crate::battle::setup::{Pair, Types};

#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    FirstStrike,
    Main,
}

/// Remembers the tables of hits. Armies that roll the same dice share one, which lets their states be
/// spread together.
#[derive(Default)]
pub struct Salvos {
    /// By army: one for each set of its types that has fired together.
    by_army: Pair<Vec<Vec<Salvo>>>,
    by_dice: Pair<FxHashMap<Vec<u64>, Rc<Hits>>>,
}

struct Salvo {
    shooters: Types,
    hits: Rc<Hits>,
}

impl Salvos {
    /// Loads `fire` with both sides' shots.
    ///
    /// A detector denies every first strike against its side, so none is lost to one. The state after the
    /// first strikes therefore still tells who has fired.
    pub fn load(&mut self, field: &mut Field, state: State, half: Half, fire: &mut Fire) {
        let rules = &field.setup.rules;
        for role in Role::BOTH {
            let (enemy, shots) = (role.enemy(), &mut fire.0[role]);
            shots.clear();
            let early = if field.detects(state, enemy) { 0 } else { rules.first_strikers };
            let firing = field.shooters(state, role) & if half == Half::FirstStrike { early } else { !early };
            if firing == 0 {
                continue;
            }
            let enemies = field.engaged(state, enemy);
            let mut shoot = |field: &mut Field, shooters, reach| {
                let hits = self.hits(field, role, state[role], shooters);
                shots.push(Shot { hits, targets: field.aim(state, role, reach) });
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
                shoot(field, unrestricted, Types::MAX);
            }
        }
    }

    fn hits(&mut self, field: &Field, role: Role, army: ArmyId, shooters: Types) -> Rc<Hits> {
        let armies = &mut self.by_army[role];
        if army >= armies.len() {
            armies.resize_with(army + 1, Vec::new);
        }
        if let Some(known) = armies[army].iter().find(|known| known.shooters == shooters) {
            return known.hits.clone();
        }
        let dice = |types: Types| {
            field.armies[role].dice(army).filter(move |(r#type, _)| r#type & shooters & types != 0)
        };
        let key: Vec<u64> = dice(shooters)
            .flat_map(|(r#type, dice)| [r#type, dice.chance.to_bits(), dice.count.into()])
            .collect();
        field.budget.keep(100 + 8 * key.len());
        field.budget.spend(5 * cost::LOOKUP + cost::STATE * field.setup.forces[role].groups.len());
        let hits = self.by_dice[role].entry(key).or_insert_with(|| {
            let mut hits = field.no_hits(role);
            for kind in field.setup.rules.hit_kinds.iter().filter(|kind| kind.shooters & shooters != 0) {
                field.roll(&mut hits, dice(kind.shooters).map(|(_, dice)| dice));
            }
            field.budget.keep(200 + 8 * hits.chances.len());
            Rc::new(hits.trimmed())
        });
        armies[army].push(Salvo { shooters, hits: hits.clone() });
        hits.clone()
    }
}
