//! Works out what each side fires in each half of a round.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::fire::{Fire, Salvo, Shot};
use crate::battle::Role::{self, Attacker, Defender};
use crate::battle::armies::{ArmyId, Targets};
use crate::battle::field::{Field, State};
use crate::battle::setup::{Pair, Setup, Types};
use crate::dice::Hits;
use crate::error::budget::cost;

/// Something for the first strikes, and for the rest of the round.
#[derive(Clone, Default)]
pub struct Halves<T> {
    pub first: T,
    pub main: T,
}

impl Halves<Fire> {
    /// The chance that a round changes the state.
    #[inline(always)]
    pub fn change(&self) -> f64 {
        self.first.any() + self.first.miss() * self.main.any()
    }
}

/// All that an army's salvos depend on in its enemy: the kinds of unit that are there, and whether it fell unseeing.
type Look = (Types, bool);

/// Remembers the salvos. Armies that fire alike share one, which lets their states be spread together.
pub struct Salvos {
    /// Sets of types that the enemy's fire cannot tell apart.
    lookalikes: Vec<Types>,
    sides: Pair<Side>,
}

#[derive(Default)]
struct Side {
    by_army: Vec<Vec<(Look, Halves<Rc<Salvo>>)>>,
    by_shots: FxHashMap<Vec<(*const Hits, Targets)>, Rc<Salvo>>,
    by_dice: FxHashMap<Vec<u64>, Rc<Hits>>,
}

impl Salvos {
    pub fn new(Setup { rules, forces, .. }: &Setup) -> Self {
        let mut distinctions =
            vec![rules.detectors, forces[Attacker].submerging, forces[Defender].submerging];
        let mut lookalikes = vec![Types::MAX];
        for kind in &rules.hit_kinds {
            distinctions.extend_from_slice(&[kind.targets, kind.detected_targets]);
        }
        for these in distinctions {
            for types in std::mem::take(&mut lookalikes) {
                lookalikes.extend_from_slice(&[types & these, types & !these]);
            }
            lookalikes.retain(|&types| types != 0);
        }
        Self { lookalikes, sides: Pair::default() }
    }

    #[inline(always)]
    pub fn fire(&mut self, field: &mut Field, state: State) -> Halves<Fire> {
        let (attack, defence) = (self.of(field, state, Attacker), self.of(field, state, Defender));
        Halves { first: Pair([attack.first, defence.first]), main: Pair([attack.main, defence.main]) }
    }

    fn of(&mut self, field: &mut Field, state: State, role: Role) -> Halves<Rc<Salvo>> {
        let (side, enemy) = (&mut self.sides[role], field.army(state, role.enemy()));
        let mut look = (0, enemy.fell_unseeing);
        for types in &self.lookalikes {
            look.0 |= if types & enemy.present != 0 { *types } else { 0 };
        }
        if state[role] >= side.by_army.len() {
            side.by_army.resize_with(state[role] + 1, Vec::new);
        }
        let known = &side.by_army[state[role]];
        field.budget.spend(cost::STATE + cost::SCATTER * (self.lookalikes.len() + known.len()));
        if let Some((_, salvos)) = known.iter().rfind(|known| known.0 == look) {
            return salvos.clone();
        }
        // A detector denies every first strike against its side, so none is lost to one. The state after the
        // first strikes therefore still tells who has fired.
        let early = if field.detects(state, role.enemy()) { 0 } else { field.setup.rules.first_strikers };
        let salvos = Halves {
            first: side.salvo(field, state, role, early),
            main: side.salvo(field, state, role, !early),
        };
        field.budget.keep(100);
        side.by_army[state[role]].push((look, salvos.clone()));
        salvos
    }
}

impl Side {
    /// What the units of these types fire.
    fn salvo(&mut self, field: &mut Field, state: State, role: Role, types: Types) -> Rc<Salvo> {
        let (firing, enemies) = (field.shooters(state, role) & types, field.engaged(state, role.enemy()));
        let (mut shots, kinds) = (Vec::new(), &field.setup.rules.hit_kinds);
        let mut shoot = |field: &mut Field, shooters, reach| {
            let hits = self.hits(field, role, state[role], shooters);
            shots.push(Shot { hits, targets: field.aim(state, role, reach) });
        };
        // Hits that can fall on everyone who is there go last, so that none of the others is wasted.
        let mut unrestricted = 0;
        for kind in kinds.iter().filter(|kind| kind.shooters & firing != 0) {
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
        field.budget.spend(3 * cost::LOOKUP);
        let key = shots.iter().map(|shot| (Rc::as_ptr(&shot.hits), shot.targets)).collect();
        let salvo = self.by_shots.entry(key).or_insert_with(|| {
            field.budget.keep(100 + 32 * shots.len());
            Salvo::new(shots)
        });
        salvo.clone()
    }

    fn hits(&mut self, field: &Field, role: Role, army: ArmyId, shooters: Types) -> Rc<Hits> {
        let dice = |types: Types| {
            field.armies[role].dice(army).filter(move |(r#type, _)| r#type & shooters & types != 0)
        };
        let key: Vec<u64> = dice(shooters)
            .flat_map(|(r#type, dice)| [r#type, dice.chance.to_bits(), dice.count.into()])
            .collect();
        let key_bytes = 8 * key.len();
        field.budget.spend(5 * cost::LOOKUP + cost::STATE * field.setup.forces[role].groups.len());
        let hits = self.by_dice.entry(key).or_insert_with(|| {
            let mut hits = field.no_hits(role);
            for kind in field.setup.rules.hit_kinds.iter().filter(|kind| kind.shooters & shooters != 0) {
                field.roll(&mut hits, dice(kind.shooters).map(|(_, dice)| dice));
            }
            field.budget.keep(200 + key_bytes + 8 * hits.chances.len());
            Rc::new(hits.trimmed())
        });
        hits.clone()
    }
}
