//! Who holds the territory between two steps, and with what.

use super::stage::Stage;
use super::{Party, THEM};
use crate::dice::Band;
use crate::engine::Endings;
use crate::input::Role::{self, Attacker, Defender};
use crate::input::{Pair, Side};
use crate::plan::mechanics::effects;
use crate::plan::{Ending, Field, Group, Troop};

/// Branches of the campaign that differ only in the units that are left.
pub struct Garrison {
    pub holder: Party,
    /// The stage in which they came.
    pub origin: usize,
    /// Their faction, the effects that they have not used up, and how they take losses.
    pub orders: Side,
    /// Whether anyone stood against them in their last battle.
    pub has_fought: bool,
    pub armies: Vec<(Vec<Troop>, f64)>,
}

#[derive(Default)]
pub struct Holders(pub Vec<Garrison>);

/// A battle that has been solved, and how it fits into the campaign.
pub struct Aftermath<'a, 'f> {
    pub field: &'a Field<'f>,
    pub endings: &'a Endings,
    pub stage: &'a Stage,
    /// That it is fought.
    pub chance: f64,
    pub orders: &'a Pair<Side>,
    pub origins: Pair<usize>,
    pub repairs: bool,
}

impl Garrison {
    pub fn nobody() -> Self {
        Self {
            holder: THEM,
            origin: 0,
            orders: Side::default(),
            has_fought: false,
            armies: vec![(Vec::new(), 1.0)],
        }
    }

    pub fn chance(&self) -> f64 {
        self.armies.iter().fold(0.0, |sum, army| sum + army.1)
    }
}

impl Holders {
    pub fn chance(&self, party: Party) -> f64 {
        self.0
            .iter()
            .filter(|garrison| garrison.holder == party)
            .fold(0.0, |sum, garrison| sum + garrison.chance())
    }

    pub fn add(&mut self, new: Garrison) {
        let is_alike = |old: &&mut Garrison| {
            (old.holder, old.origin, old.has_fought) == (new.holder, new.origin, new.has_fought)
                && old.orders.effects == new.orders.effects
        };
        match self.0.iter_mut().find(is_alike) {
            Some(old) => old.armies.extend(new.armies),
            None => self.0.push(new),
        }
    }
}

/// The endings that leave one side in the territory, having played the same cards.
struct Tenure {
    role: Role,
    /// Its owner has retreated, but the attacker has nothing to take it with.
    is_deserted: bool,
    played: Vec<usize>,
    armies: Band,
}

impl Aftermath<'_, '_> {
    pub fn add_to(&self, holders: &mut Holders) {
        let Self { field, stage, .. } = self;
        let capturers = field.plan.capturers;
        for Tenure { role, is_deserted, played, armies } in self.tenures() {
            let side = &field.armies[role];
            let first = if role == stage.standing.1 { 0 } else { stage.first_newcomer };
            let troops = |army| {
                let roster = side.roster(army);
                let stays = |group: &Group| match role {
                    Attacker if capturers != 0 => roster.engages(group) && group.r#type & capturers != 0,
                    Attacker => !roster.has_withdrawn(group),
                    Defender => !is_deserted,
                };
                let mut troops = roster.troops(side.force, &stays);
                for troop in &mut troops {
                    troop.listed += first;
                    troop.damage = if self.repairs { 0 } else { troop.damage };
                }
                troops
            };
            let mut orders = self.orders[role].clone();
            orders.effects =
                (0..).zip(orders.effects).filter(|(at, _)| !played.contains(at)).map(|it| it.1).collect();
            let armies =
                armies.iter().map(|(army, share)| (army, share * self.chance)).filter(|army| army.1 > 0.0);
            holders.add(Garrison {
                holder: stage.party(role),
                origin: self.origins[role],
                orders,
                has_fought: field.armies[role.enemy()].full().survivors > 0,
                armies: armies.map(|(army, chance)| (troops(army), chance)).collect(),
            });
        }
    }

    fn tenures(&self) -> Vec<Tenure> {
        let (field, mut tenures) = (self.field, Vec::<Tenure>::new());
        self.endings.for_each(&mut |ending, armies, mass| {
            // A defender that retreats gives the territory up.
            let has_left = ending == Ending::DefenderRetreats;
            let takes =
                field.succeeds(Attacker, if has_left { Ending::AttackerWins } else { ending }, armies);
            let (role, is_deserted) = (if takes { Attacker } else { Defender }, has_left && !takes);
            let played = effects::played(field, armies, role);
            let is_alike =
                |it: &Tenure| (it.role, it.is_deserted) == (role, is_deserted) && it.played == played;
            match tenures.iter().position(is_alike) {
                Some(place) => tenures[place].armies.add(armies[role], mass),
                None => tenures.push(Tenure {
                    role,
                    is_deserted,
                    played,
                    armies: Band::point(armies[role], mass),
                }),
            }
        });
        tenures
    }
}
