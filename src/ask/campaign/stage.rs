//! A campaign's steps, checked and put into one form: newcomers against those who stand in the territory.
//! The first battle is a wave against nobody, with the defenders as reinforcements.

use super::garrison::Garrison;
use super::{Party, THEM, US};
use crate::error::{At, Error, Result, limits, refuse};
use crate::input::Role::{self, Attacker, Defender};
use crate::input::{CampaignStep, Options, Pair, Side, StepKind, Unit};
use crate::plan::Troop;
use crate::rules::Battle;

pub struct Itinerary {
    pub stages: Vec<Stage>,
    /// All the groups that each party lists, in turn. Troops refer to them by their place here.
    pub units: Pair<Vec<Unit>>,
    pub repairs: bool,
}

#[derive(Default)]
pub struct Stage {
    /// The party whose survivors fight, and their role.
    pub standing: (Party, Role),
    theatre: Option<String>,
    options: Options,
    newcomers: Side,
    /// The place of their first group in their party's list.
    pub first_newcomer: usize,
    /// The orders of those who join the survivors.
    reinforcements: Side,
    pub joining: Vec<Troop>,
    /// Each with the cost of one unit.
    pub cargo: Vec<(Troop, f64)>,
    /// For each group that the standing party has listed by now.
    seaborne: Vec<Option<bool>>,
    pub invades: bool,
    pub leave: u32,
}

impl Itinerary {
    pub fn new(battle: &Battle) -> Result<Self> {
        limits::STEPS.check_length(&battle.then).at("then")?;
        let mut probe = battle.first();
        let game = probe.setting()?.map(|setting| (setting.game.repairs, setting.game.leave));
        let (repairs, leave) = game.unwrap_or_default();
        probe.theatre = probe.theatre_id()?;
        let mut itinerary = Self { stages: Vec::new(), units: Pair::default(), repairs };
        let first = CampaignStep {
            attacker: Some(battle.attacker.clone()),
            reinforcements: Some(battle.defender.clone()),
            options: Some(battle.options),
            ..CampaignStep::new(StepKind::Wave)
        };
        itinerary.add(&mut probe, &first, 0).map_err(|error| error.renamed("reinforcements", "defender"))?;
        for (index, step) in battle.then.iter().enumerate() {
            let Options { low_luck, low_luck_rounds, stranded, .. } = battle.options;
            probe.options = Options { low_luck, low_luck_rounds, stranded, ..Options::default() };
            itinerary.add(&mut probe, step, leave.unwrap_or(0)).at_entry("then", index)?;
        }
        Ok(itinerary)
    }

    /// `probe` is in the theatre of the step before, and has the options that hold unless this one has its own.
    fn add(&mut self, probe: &mut Battle, step: &CampaignStep, usual_leave: u64) -> Result<()> {
        let (party, role) = match step.kind {
            StepKind::Wave => (THEM, Defender),
            StepKind::Counter => (US, Defender),
            StepKind::Advance => (US, Attacker),
        };
        let mut reinforcements = step.reinforcements.clone().unwrap_or_default();
        *probe.side_mut(role.enemy()) = step.newcomers()?.clone();
        let faction = reinforcements.faction.clone().or_else(|| self.latest_faction(party));
        *probe.side_mut(role) = Side { faction: faction.clone(), ..reinforcements.clone() };
        if let Some(retreat) = &step.retreat {
            let why = ("two-retreats", "the attacker has a retreat rule of its own; give only one");
            refuse(probe.attacker.retreat.replace(retreat.clone()).is_some(), "retreat", why)?;
            reinforcements.retreat.clone_from(&probe.sides()[role].retreat);
        }
        let before = probe.theatre.clone();
        probe.theatre = step.theatre.clone().or(before.clone());
        probe.options = step.options.unwrap_or(probe.options);
        let as_given = |error: Error| match step.retreat {
            Some(_) => error.renamed("attacker.retreat", "retreat").renamed(role.key(), "reinforcements"),
            None => error.renamed(role.key(), "reinforcements"),
        };
        probe.plan().map_err(as_given)?;
        probe.theatre = probe.theatre_id()?;

        let invades = probe.theatre != before;
        let leave = step.leave.unwrap_or(if role == Attacker && !invades { usual_leave } else { 0 });
        let mut stage = Stage {
            standing: (party, role),
            theatre: probe.theatre.clone(),
            options: probe.options,
            newcomers: probe.sides()[role.enemy()].clone(),
            first_newcomer: self.units[party.enemy()].len(),
            seaborne: vec![None; self.units[party].len()],
            invades,
            leave: limits::UNITS.check(leave).at("leave")? as u32,
            ..Stage::default()
        };
        self.enlist(probe, party.enemy(), role.enemy())?;
        stage.joining = self.enlist(probe, party, role)?;
        stage.seaborne.extend(reinforcements.units.drain(..).map(|unit| unit.seaborne));
        if let Some(cargo) = &step.cargo {
            let why = ("cargo-without-invasion", "this is only for an advance into another theatre");
            refuse(!invades, "cargo", why)?;
            probe.attacker = Side { faction, units: cargo.units.clone(), ..Side::default() };
            self.load(probe, &mut stage, cargo).map_err(|error| error.renamed("attacker", "cargo"))?;
        }
        self.stages.push(Stage { reinforcements, ..stage });
        Ok(())
    }

    /// `probe` has the cargo as its attacker.
    fn load(&mut self, probe: &Battle, stage: &mut Stage, cargo: &Side) -> Result<()> {
        let Side { units: _, order, retreat, submerge, hold_sustain, faction, effects } = cargo;
        let has_orders = *order != Default::default() || retreat.is_some() || *submerge || *hold_sustain;
        let why = ("cargo-orders", "this takes only units; give orders and effects with reinforcements");
        refuse(has_orders || faction.is_some() || !effects.is_empty(), "cargo", why)?;
        let rows = probe.setting()?.map_or(&[][..], |setting| &setting.game.units);
        let carries = rows.iter().any(|row| !row.holds.is_empty());
        refuse(!carries, "cargo", ("no-capacity", "no unit carries others in this rule set"))?;
        let (plan, first) = (probe.plan()?, self.units[US].len());
        for troop in self.enlist(probe, US, Attacker)? {
            let group =
                plan.forces[Attacker].groups.iter().find(|group| first + group.listed == troop.listed);
            stage.cargo.push((troop, group.map_or(0.0, |group| group.cost)));
        }
        stage.seaborne.extend(probe.places(Attacker)?.iter().map(|place| place.lands.then_some(true)));
        Ok(())
    }

    /// Adds the groups of one of `probe`'s sides to a party's list, and returns them as troops.
    fn enlist(&mut self, probe: &Battle, party: Party, role: Role) -> Result<Vec<Troop>> {
        let (units, mut troops) = (&mut self.units[party], Vec::new());
        for (unit, place) in probe.sides()[role].units.iter().zip(probe.places(role)?) {
            let (damage, count) = (unit.damage.unwrap_or(0) as u32, unit.checked_count()?);
            troops.extend((count > 0).then_some(Troop { listed: units.len(), damage, count }));
            units.push(Unit { r#type: place.name, damage: None, ..unit.clone() });
        }
        Ok(troops)
    }

    fn latest_faction(&self, party: Party) -> Option<String> {
        self.stages.iter().rev().find_map(|stage| {
            if stage.standing.0 == party { &stage.reinforcements } else { &stage.newcomers }.faction.clone()
        })
    }
}

impl Stage {
    pub fn party(&self, role: Role) -> Party {
        if role == self.standing.1 { self.standing.0 } else { self.standing.0.enemy() }
    }

    /// Makes `battle` this stage's, with every group that the garrison's party has listed by now.
    pub fn set(&self, battle: &mut Battle, Garrison { orders, .. }: &Garrison, units: &[Unit]) {
        let (role, mut standing) = (self.standing.1, self.reinforcements.clone());
        let listed = units.iter().zip(&self.seaborne);
        standing.units = listed.map(|(unit, &seaborne)| Unit { seaborne, ..unit.clone() }).collect();
        standing.faction = standing.faction.or_else(|| orders.faction.clone());
        standing.effects.extend_from_slice(&orders.effects);
        standing.submerge |= orders.submerge;
        standing.hold_sustain |= orders.hold_sustain;
        (battle.theatre, battle.options) = (self.theatre.clone(), self.options);
        *battle.side_mut(role) = standing;
        *battle.side_mut(role.enemy()) = self.newcomers.clone();
    }
}
