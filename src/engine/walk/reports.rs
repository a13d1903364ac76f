//! What a player can report of a roll, and what each report does to the armies.

use crate::engine::cache::{Cast, EventId, Position, Salvo};
use crate::engine::context::Engine;
use crate::error::{At, Result, limits};
use crate::input::{Pair, Role};
use crate::plan::turn::Wound;
use crate::plan::{Batch, Change, Comparison, Exchange, Marks, Turn};

/// Something that is counted in a roll. Groups go by their place in the force.
#[derive(Clone, PartialEq)]
pub enum Count {
    Hits(Vec<usize>),
    /// Dice that do so much to one unit.
    Wounds(Wound),
    /// Hit points that the side that rolls loses itself.
    SelfHits,
    /// For dice that are left on the table: the faces that destroy a unit, that miss by one, and whether any misses.
    Kills(Vec<usize>),
    NearMisses(Vec<usize>),
    AnyMiss(Vec<usize>),
}

#[derive(Clone)]
pub struct Report {
    /// One for each of the roll's counts.
    pub counts: Vec<usize>,
    pub probability: f64,
    /// For each side: so many of each event in turn.
    pub(super) events: Pair<Vec<(EventId, usize)>>,
    /// Where the dice are left on the table: what they show.
    pub(super) tally: usize,
}

pub struct Reports {
    pub side: Role,
    pub counts: Vec<Count>,
    pub all: Vec<Report>,
}

impl Reports {
    fn certain(side: Role) -> Self {
        let report = Report { counts: Vec::new(), probability: 1.0, events: Pair::default(), tally: 0 };
        Self { side, counts: Vec::new(), all: vec![report] }
    }

    /// Replaces each report by one for each of these results, which `apply` adds to it. Equal counts become one report.
    fn branch<T>(&mut self, results: &[(f64, T)], apply: impl Fn(&mut Report, &T)) -> Result<()> {
        for before in std::mem::take(&mut self.all) {
            for (chance, result) in results.iter().filter(|result| result.0 > 0.0) {
                let mut report = Report { probability: before.probability * chance, ..before.clone() };
                apply(&mut report, result);
                match self.all.binary_search_by(|other| other.counts.cmp(&report.counts)) {
                    Ok(place) => self.all[place].probability += report.probability,
                    Err(place) => self.all.insert(place, report),
                }
            }
            limits::OPTIONS.check_length(&self.all).at("battle")?;
        }
        Ok(())
    }

    /// `shooters` are those of each of its shots, as far as they are known.
    pub(super) fn of_salvo(
        engine: &Engine,
        side: Role,
        salvo: &Salvo,
        shooters: &[Vec<usize>],
    ) -> Result<Self> {
        let mut reports = Self::certain(side);
        for (place, shot) in salvo.shots.iter().enumerate() {
            let is_hit = engine.armies[side.enemy()].is_hit(shot.each);
            reports
                .counts
                .extend(is_hit.then(|| Count::Hits(shooters.get(place).cloned().unwrap_or_default())));
            let results: Vec<_> = shot.hits.chances.iter().map(|(hits, chance)| (chance, hits)).collect();
            reports.branch(&results, |report, &hits| {
                report.counts.extend(is_hit.then_some(hits));
                report.events[side.enemy()].push((shot.each, hits));
            })?;
        }
        Ok(reports)
    }

    /// Where its dice are left on the table, and show each of these tallies. `shooters` are those of each batch.
    pub(super) fn of_cast(
        side: Role,
        (salvo, cast): (&Salvo, &Cast),
        chances: &[(usize, f64)],
        shooters: &[Vec<usize>],
    ) -> Result<Self> {
        let (mut reports, kinds) =
            (Self::certain(side), [Count::Hits, Count::Kills, Count::NearMisses, Count::AnyMiss]);
        reports.counts.extend(shooters.iter().flat_map(|groups| kinds.map(|count| count(groups.clone()))));
        let shown: Vec<_> = chances.iter().map(|&(tally, chance)| (chance, tally)).collect();
        reports.branch(&shown, |report, &tally| {
            let counts = |marks: &Marks| {
                [marks.hits, marks.kills, marks.close, marks.has_miss.into()].map(usize::from)
            };
            (report.counts, report.tally) = (cast.tallies[tally].0.iter().flat_map(counts).collect(), tally);
            report.events[side.enemy()] = salvo.events(cast, tally).collect();
        })?;
        Ok(reports)
    }

    pub(super) fn of_comparison(
        engine: &mut Engine,
        comparison: &Comparison,
        armies: Position,
    ) -> Result<Self> {
        let dice = Pair::from_fn(|role| {
            comparison.dice(role, &engine.army(armies, role).roster, &engine.plan.forces[role])
        });
        let mut reports = Self::certain(Role::Attacker);
        if !dice.0.contains(&0) {
            let hit = Pair::from_fn(|role| engine.armies[role].any_hit());
            let losses: Vec<_> = comparison.losses(dice).0.into_iter().zip(0..).collect();
            reports.counts = vec![Count::Hits(Vec::new()), Count::SelfHits];
            reports.branch(&losses, |report, &lost| {
                let lost = Pair([lost, losses.len() - 1 - lost]);
                report.counts = vec![lost[Role::Defender], lost[Role::Attacker]];
                report.events = Pair::from_fn(|role| vec![(hit[role], lost[role])]);
            })?;
        }
        Ok(reports)
    }

    pub(super) fn of_turn(engine: &mut Engine, turn: &Turn, armies: Position) -> Result<Self> {
        let (side, mut reports, mut wounds) = (turn.role, Self::certain(turn.role), Vec::new());
        let has_target = engine.army(armies, side.enemy()).engaged_units > 0;
        let units =
            turn.units(&engine.army(armies, side).roster, &engine.plan.forces[side]) * u32::from(has_target);
        for (outcome, _) in turn.guns.iter().flat_map(|gun| &gun.faces) {
            wounds.extend(Some(outcome.wound).filter(|wound| outcome.times > 0 && !wounds.contains(wound)));
        }
        reports.counts = wounds.iter().map(|&wound| Count::Wounds(wound)).chain([Count::SelfHits]).collect();
        reports.all[0].counts = vec![0; reports.counts.len()];
        for gun in turn.guns.iter().flat_map(|gun| std::iter::repeat_n(gun, (gun.dice * units) as usize)) {
            let faces: Vec<_> = gun.faces.iter().map(|&(outcome, chance)| (chance, outcome)).collect();
            reports.branch(&faces, |report, outcome| {
                let place = wounds.iter().position(|&wound| wound == outcome.wound).unwrap_or(0);
                report.counts[place] += usize::from(outcome.times);
                report.counts[wounds.len()] += usize::from(outcome.backlash);
            })?;
        }
        for Report { counts, events, .. } in &mut reports.all {
            let own = engine.armies[side].change_id(Change::Backlash(counts[wounds.len()] as u16));
            let enemy = wounds
                .iter()
                .zip(&*counts)
                .map(|(&wound, &count)| (engine.armies[side.enemy()].wound_id(wound), count));
            *events = Pair::default().with(side.enemy(), enemy.collect()).with(side, vec![(own, 1)]);
        }
        Ok(reports)
    }
}

/// The groups that roll each batch of a side's dice. Unless they are left on the table, those that score one kind of hit go
/// together.
pub(super) fn shooters(
    engine: &Engine,
    exchange: &Exchange,
    armies: Position,
    side: Role,
    is_cast: bool,
) -> Vec<Vec<usize>> {
    let shooter = engine.armies[side].shooter(exchange, engine.army(armies, side.enemy()), armies[side]);
    let (batches, _) = shooter.fire(&exchange.volleys[side]);
    let groups =
        |alike: &[Batch]| alike.iter().flat_map(|batch| &batch.throws).map(|throw| throw.group).collect();
    batches.chunk_by(|one, other| !is_cast && one.hit == other.hit).map(groups).collect()
}
