//! Who holds the territory between two steps, and with what.

use crate::dice::Band;
use crate::engine::{Endings, Engine};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Ending, Group, Troop};
use crate::scenario::{Combatant, Party, Stage, THEM};

/// Branches of the campaign that differ only in the units that are left.
pub struct Garrison<'g> {
    pub holder: Party,
    /// The stage in which they came.
    pub origin: usize,
    /// Their faction, the effects that they have not used up, and how they take losses.
    pub orders: Combatant<'g>,
    /// Whether anyone stood against them in their last battle.
    pub has_fought: bool,
    pub armies: Vec<(Vec<Troop>, f64)>,
}

#[derive(Default)]
pub struct Holders<'g>(pub Vec<Garrison<'g>>);

/// A battle that has been solved, and how it fits into the campaign.
pub struct Aftermath<'a, 'f, 'g> {
    pub engine: &'a Engine<'f>,
    pub endings: &'a Endings,
    pub stage: &'a Stage<'g>,
    /// The place of the newcomers' first group in their party's list.
    pub first_newcomer: usize,
    /// That it is fought.
    pub chance: f64,
    pub orders: &'a Pair<Combatant<'g>>,
    pub origins: Pair<usize>,
}

impl Garrison<'_> {
    pub fn nobody() -> Self {
        Self {
            holder: THEM,
            origin: 0,
            orders: Combatant::default(),
            has_fought: false,
            armies: vec![(Vec::new(), 1.0)],
        }
    }

    pub fn chance(&self) -> f64 {
        self.armies.iter().fold(0.0, |sum, army| sum + army.1)
    }
}

impl<'g> Holders<'g> {
    pub fn chance(&self, party: Party) -> f64 {
        self.0
            .iter()
            .filter(|garrison| garrison.holder == party)
            .fold(0.0, |sum, garrison| sum + garrison.chance())
    }

    pub fn add(&mut self, new: Garrison<'g>) {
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

impl<'g> Aftermath<'_, '_, 'g> {
    pub fn add_to(&self, holders: &mut Holders<'g>) {
        let Self { engine, stage, .. } = self;
        let capturers = engine.plan.capturers;
        for Tenure { role, is_deserted, played, armies } in self.tenures() {
            let side = &engine.armies[role];
            let first = if role == stage.standing.1 { 0 } else { self.first_newcomer };
            let troops = |army| {
                let roster = side.roster(army);
                let stays = |group: &Group| match role {
                    Attacker if capturers != 0 => roster.engages(group) && group.r#type & capturers != 0,
                    Attacker => !roster.has_withdrawn(group),
                    Defender => !is_deserted,
                };
                let mut troops = Troop::all_of(roster, side.force, stays);
                for troop in &mut troops {
                    troop.listed += first;
                    troop.damage = if stage.battle.game.repairs { 0 } else { troop.damage };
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
                has_fought: engine.armies[role.enemy()].full().survivors > 0,
                armies: armies.map(|(army, chance)| (troops(army), chance)).collect(),
            });
        }
    }

    fn tenures(&self) -> Vec<Tenure> {
        let (engine, mut tenures) = (self.engine, Vec::<Tenure>::new());
        self.endings.for_each(&mut |ending, armies, mass| {
            let role = if engine.succeeds(Attacker, ending, armies) { Attacker } else { Defender };
            let is_deserted = role == Defender && ending == Ending::DefenderRetreats;
            let own = engine.plan.effects.iter().filter(|effect| effect.owner == role);
            let played: Vec<usize> = own
                .flat_map(|effect| effect.copies_played(&engine.army(armies, effect.subject).roster))
                .copied()
                .collect();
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
