//! What a battle hands on to the next: who holds the territory, with which units and which cards.

use super::garrison::{Garrison, Holders};
use super::muster::Muster;
use crate::dice::Band;
use crate::engine::{Endings, Engine};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::effect::Moment;
use crate::plan::{Ending, Group, Roster, Troop, strand};
use crate::scenario::{Combatant, Stage};

/// A battle that has been solved, and how it fits into the campaign.
pub struct Aftermath<'a, 'f, 'g> {
    pub engine: &'a Engine<'f>,
    pub endings: &'a Endings,
    pub stage: &'a Stage<'g>,
    /// The stage's place in the campaign.
    pub index: usize,
    /// That it is fought.
    pub chance: f64,
    pub orders: &'a Pair<Combatant<'g>>,
    pub origins: Pair<usize>,
}

/// What sets apart the endings that leave one side in the territory, beside its army.
#[derive(PartialEq)]
struct Tenure {
    role: Role,
    /// Its owner has retreated, but the attacker has nothing to take it with.
    is_deserted: bool,
    /// The places of its effects that are used up.
    played: Vec<usize>,
    /// The type and the number of the enemy's units that it has captured.
    spoils: Vec<(usize, u32)>,
}

impl<'g> Aftermath<'_, '_, 'g> {
    pub fn add_to(&self, holders: &mut Holders<'g>, muster: &mut Muster) {
        let Self { engine, stage, .. } = self;
        for (tenure, armies) in self.tenures() {
            let (role, game) = (tenure.role, stage.battle.game);
            let (own, mut orders) = (&self.orders[role], self.orders[role].clone());
            let is_kept = |&(place, &effect): &(usize, &usize)| {
                !tenure.played.contains(&place) && !own.has_upgrade_of(game, effect)
            };
            orders.effects = own.effects.iter().enumerate().filter(is_kept).map(|kept| *kept.1).collect();
            let is_struck = engine.plan.effects.iter().any(|effect| {
                effect.subject != role && effect.when == Moment::Opening && effect.takes_a_step()
            });
            let armies =
                armies.iter().map(|(army, share)| (army, share * self.chance)).filter(|army| army.1 > 0.0);
            holders.add(Garrison {
                holder: stage.party(role),
                origin: self.origins[role],
                orders,
                has_fought: is_struck || engine.armies[role.enemy()].full().survivors > 0,
                armies: armies.map(|(army, chance)| (self.troops(&tenure, army, muster), chance)).collect(),
            });
        }
    }

    /// Those of an army who stay, and what they have captured.
    fn troops(
        &self,
        Tenure { role, is_deserted, spoils, .. }: &Tenure,
        army: usize,
        muster: &mut Muster,
    ) -> Vec<Troop> {
        let (side, battle) = (&self.engine.armies[*role], &self.stage.battle);
        let (mut roster, capturers) =
            (Roster { dock: 0, ..side.roster(army).clone() }, self.engine.plan.capturers);
        if !battle.theatre.carried.is_empty() {
            strand(&mut roster, side.force, battle.game.table().select(&battle.theatre.carried));
        }
        let stays = |group: &Group| match role {
            Attacker if capturers != 0 => {
                group.cargo.is_some() || (roster.engages(group) && group.r#type & capturers != 0)
            }
            Attacker => !roster.has_withdrawn(group),
            Defender => !is_deserted,
        };
        let mut troops = Troop::all_of(&roster, side.force, |group| match group.listed < side.force.listed {
            true => stays(group).then_some(group.listed),
            false => (group.fights && stays(group))
                .then(|| muster.gained((self.index, self.stage), *role, side.force, group.kind)),
        });
        troops.extend(spoils.iter().map(|&(row, count)| Troop {
            listed: muster.gained((self.index, self.stage), *role, side.force, row),
            damage: 0,
            count,
        }));
        troops
    }

    /// Each with the chances of its holder's armies.
    fn tenures(&self) -> Vec<(Tenure, Band)> {
        let (engine, battle, mut tenures) = (self.engine, &self.stage.battle, Vec::<(Tenure, Band)>::new());
        let (forces, spoils) = (&engine.plan.forces, battle.game.table().select(&battle.theatre.spoils));
        self.endings.for_each(&mut |ending, armies, mass| {
            let role = if engine.succeeds(Attacker, ending, armies) { Attacker } else { Defender };
            let roster = |role| &*engine.army(armies, role).roster;
            let own = engine.plan.effects.iter().filter(|effect| effect.owner == role);
            let left = roster(Defender)
                .units(&forces[Defender])
                .filter(|(_, group)| role == Attacker && !group.fights && group.r#type & spoils != 0);
            let tenure = Tenure {
                role,
                is_deserted: role == Defender && ending == Ending::DefenderRetreats,
                played: own
                    .flat_map(|effect| effect.copies_played(roster(effect.subject), &forces[effect.subject]))
                    .copied()
                    .collect(),
                spoils: left.map(|(stack, group)| (group.kind, stack.count.into())).collect(),
            };
            match tenures.iter_mut().find(|known| known.0 == tenure) {
                Some((_, chances)) => chances.add(armies[role], mass),
                None => tenures.push((tenure, Band::point(armies[role], mass))),
            }
        });
        tenures
    }
}
