//! The cubic solver, for armies that lose units straight down their order of loss.
//! A row holds the states with one attacking army.

use std::rc::Rc;

use super::horner::Sources;
use super::ladder::{Ladder, Rung};
use super::{Appraiser, Referee, Solver};
use crate::battle::Role::{self, Attacker, Defender};
use crate::battle::armies::ArmyId;
use crate::battle::field::{Field, State};
use crate::battle::setup::Pair;
use crate::dice::{Band, Grid, Hits};
use crate::error::Result;
use crate::error::budget::cost;

/// Opening volleys can leave armies that lie on different ladders. Each pair is a battle of its own.
pub struct Nested {
    /// By the attacker's ladder, then the defender's. Each side's first ladder starts from its full army.
    fronts: Vec<Front>,
    /// The number of the defender's ladders.
    columns: usize,
}

pub struct Front {
    pub ladders: Pair<Rc<Ladder>>,
    /// By the attacker's rung, then the defender's.
    ongoing: Grid,
}

impl Nested {
    pub fn new(field: &mut Field, starts: &Grid) -> Result<Self> {
        let attackers = ladders(field, Attacker, starts.iter().map(|cell| cell.0))?;
        let defenders = ladders(field, Defender, starts.iter().map(|cell| cell.1))?;
        let columns = defenders.ladders.len();
        field.budget.keep(attackers.ladders.len() * columns * size_of::<Front>());
        field.budget.check()?;
        let pairs =
            attackers.ladders.iter().flat_map(|one| defenders.ladders.iter().map(move |other| [one, other]));
        let mut fronts: Vec<_> = pairs
            .map(|pair| Front { ladders: Pair(pair.map(Rc::clone)), ongoing: Grid::default() })
            .collect();
        for (attacker, defender, mass) in starts.iter() {
            let ((row_ladder, row), (column_ladder, column)) =
                (attackers.places[attacker], defenders.places[defender]);
            fronts[row_ladder * columns + column_ladder].ongoing.add(row, column, mass);
        }
        Ok(Self { fronts, columns })
    }

    fn cells(&self) -> usize {
        self.fronts.iter().map(|front| front.ongoing.cells()).sum()
    }

    /// Calls `play` on each front that has mass, with a referee that also takes the states that have joined
    /// a side's first ladder. Those move to that ladder's front, which comes later, so that the long shared
    /// end of the battle is played once.
    fn merging(
        &mut self,
        field: &mut Field,
        referee: &mut Referee,
        mut play: impl FnMut(&mut Front, &mut Field, &mut Referee) -> Result<()>,
    ) -> Result<()> {
        let mut fronts = &mut self.fronts[..];
        field.budget.spend(cost::SCATTER * fronts.len());
        while let [later @ .., front] = fronts {
            let (index, last) = (later.len(), Pair::from_fn(|role| front.ladders[role].last()));
            let ladders = Pair([index / self.columns, index % self.columns]);
            if index == 0 {
                play(front, field, referee)?;
            } else if front.ongoing.cells() > 0 {
                play(front, field, &mut |field, state, mass| {
                    let Pair([(row_ladder, row), (column_ladder, column)]) = Pair::from_fn(|role| {
                        // On the first ladder, an army's id is its rung.
                        let has_joined = state[role] <= field.armies[role].full().hit_points;
                        if has_joined {
                            (0, state[role])
                        } else {
                            (ladders[role], last[role] - field.army(state, role).hit_points)
                        }
                    });
                    match later.get_mut(row_ladder * self.columns + column_ladder) {
                        Some(home) => home.ongoing.add(row, column, mass),
                        None => return referee(field, state, mass),
                    }
                    true
                })?;
            }
            fronts = later;
        }
        Ok(())
    }
}

/// A few ladders that hold all of a side's starting armies.
struct Ladders {
    ladders: Vec<Rc<Ladder>>,
    /// By army: its ladder and rung.
    places: Vec<(usize, usize)>,
}

fn ladders(field: &mut Field, role: Role, starts: impl Iterator<Item = ArmyId>) -> Result<Ladders> {
    let mut needed = vec![false; field.armies[role].count()];
    starts.chain([0]).for_each(|army| needed[army] = true);
    let mut found = Ladders { ladders: Vec::new(), places: vec![(0, 0); needed.len()] };
    // Largest first, so that the smaller armies are found on the ladders of the larger.
    for hit_points in (0..=field.armies[role].full().hit_points).rev() {
        let mut armies = field.armies[role].with_hit_points(hit_points).to_vec();
        armies.retain(|&army| needed.get(army) == Some(&true));
        for army in armies {
            let mut known = found.ladders.iter().enumerate();
            found.places[army] =
                match known.find_map(|(index, ladder)| Some((index, ladder.rung_of(army, hit_points)?))) {
                    Some(place) => place,
                    None => {
                        found.ladders.push(Rc::new(Ladder::new(field, role, army)?));
                        (found.ladders.len() - 1, 0)
                    }
                };
        }
    }
    Ok(found)
}

impl Solver for Nested {
    fn tables(&mut self) -> Vec<&mut Grid> {
        self.fronts.iter_mut().map(|front| &mut front.ongoing).collect()
    }

    fn sift(&mut self, field: &mut Field, referee: &mut Referee) -> Result<()> {
        self.merging(field, referee, |Front { ladders, ongoing }, field, referee| {
            ongoing.sift(|row, column, mass| referee(field, state(ladders, row, column), mass));
            Ok(())
        })
    }

    fn play_round(&mut self, field: &mut Field, bombardment: Option<&Hits>) -> Result<()> {
        let mut held = self.cells();
        for front in self.fronts.iter_mut().filter(|front| front.ongoing.cells() > 0) {
            let before = front.ongoing.cells();
            front.play_round(field, bombardment, held)?;
            held = held + front.ongoing.cells() - before;
        }
        Ok(())
    }

    fn play_out(&mut self, field: &mut Field, referee: &mut Referee) -> Result<f64> {
        let (held, mut rounds) = (self.cells(), 0.0);
        self.merging(field, referee, |front, field, referee| {
            front.play_out(field, referee, held).map(|more| rounds += more)
        })?;
        Ok(rounds)
    }

    fn appraise(&mut self, field: &mut Field, appraiser: &mut Appraiser) -> Result<()> {
        // The first front counts even if it is empty, since the maps are drawn on it.
        let mut fronts =
            self.fronts[..1].iter().chain(self.fronts[1..].iter().filter(|front| front.ongoing.cells() > 0));
        fronts.try_for_each(|front| super::nested_backward::appraise(&front.ladders, field, appraiser))
    }
}

#[inline(always)]
pub fn state(ladders: &Pair<Rc<Ladder>>, row: usize, column: usize) -> State {
    Pair([ladders[Attacker].rungs[row].army, ladders[Defender].rungs[column].army])
}

impl Front {
    fn play_round(&mut self, field: &Field, bombardment: Option<&Hits>, held: usize) -> Result<()> {
        let mut before = Sources::new(&self.ladders, std::mem::take(&mut self.ongoing));
        let extra_cut = bombardment.map_or(0.0, |hits| hits.cut);
        for (row, column, mass) in before.grid().iter() {
            field.pruner.drop(mass * (self.cut(row, column) + extra_cut));
        }
        let (rows, last) = (before.grid().rows(), self.ladders[Attacker].last());
        for target in rows.start..(rows.end + self.ladders[Defender].reach).min(last + 1) {
            let mut inflow = before.gather(field, target);
            inflow.add_band(&self.unanswered(field, target, before.grid().row(target)));
            if let Some(hits) = bombardment {
                field.budget.spend(inflow.len() * hits.chances.len());
                inflow = inflow.convolve(&hits.chances, self.ladders[Defender].last());
            }
            self.ongoing.set_row(target, inflow);
            field.budget.check_holding(held + self.ongoing.cells())?;
        }
        Ok(())
    }

    /// Where one round leaves the part of a row's mass that the defender misses.
    fn unanswered(&self, field: &Field, target: usize, row: &Band) -> Band {
        let (attack, defender) =
            (&self.ladders[Attacker].rungs[target].hits.chances, &self.ladders[Defender]);
        let missed = row.iter().map(|(column, mass)| mass * defender.rungs[column].hits.miss());
        let mut missed = Band::new(row.range().start, missed.collect());
        field.pruner.drop(missed.trim(field.pruner.threshold()));
        field
            .budget
            .spend(4 * cost::LOOKUP + 4 * cost::SCATTER * row.len() + missed.len() * attack.len() / 2);
        missed.convolve(attack, defender.last())
    }

    /// Turns each row's inflow into the mean number of rounds fought from each of its states.
    fn play_out(&mut self, field: &mut Field, referee: &mut Referee, held: usize) -> Result<f64> {
        let mut starts = std::mem::take(&mut self.ongoing);
        let (mut visits, mut rounds) = (Sources::new(&self.ladders, Grid::default()), 0.0);
        for target in starts.rows().start..=self.ladders[Attacker].last() {
            let mut row = visits.gather(field, target);
            row.add_band(&starts.take_row(target));
            rounds += self.play_along_row(field, referee, target, &mut row);
            row.trim(f64::MIN_POSITIVE);
            visits.set_row(target, row);
            if let Some(out_of_reach) = target.checked_sub(self.ladders[Defender].reach) {
                visits.set_row(out_of_reach, Band::EMPTY);
            }
            field.budget.check_holding(held + visits.grid().cells())?;
            if starts.cells() + visits.grid().cells() == 0 {
                break;
            }
        }
        Ok(rounds)
    }

    /// Follows the rounds in which the defender misses, which stay within the row.
    fn play_along_row(&self, field: &mut Field, referee: &mut Referee, target: usize, row: &mut Band) -> f64 {
        if row.is_empty() {
            return 0.0;
        }
        let (attacker, defenders) =
            (&self.ladders[Attacker].rungs[target], &self.ladders[Defender].rungs[..]);
        let attack = &attacker.hits;
        let scoring = attack.chances.range().start.max(1)..attack.chances.range().end;
        let (least, mut dropped, mut rounds) = (field.pruner.threshold(), 0.0, 0.0);
        let at_least = attack.chances.sums_from_each();
        // The row grows at its end as it is played.
        let mut column = row.range().start;
        while column < row.range().end {
            let (mass, Rung { army: defender, hits: defence, .. }) = (row.take(column), &defenders[column]);
            if mass < least {
                dropped += mass;
            } else if !referee(field, Pair([attacker.army, *defender]), mass) {
                let visits = mass / (defence.any + defence.miss() * attack.any);
                let unanswered = visits * defence.miss();
                row.add(column, visits);
                rounds += visits;
                dropped += visits * (attack.cut + defence.cut);
                if unanswered * attack.any < least {
                    dropped += unanswered * attack.any;
                } else {
                    // Hits beyond the last hit point count as that many.
                    let within = (defenders.len() - 1 - column).clamp(scoring.start, scoring.end);
                    row.add_scaled(
                        column + scoring.start,
                        attack.chances.slice(scoring.start..within),
                        unanswered,
                    );
                    if within < scoring.end {
                        row.add(defenders.len() - 1, unanswered * at_least.get(within));
                    }
                    field.budget.spend(cost::STATE + 2 * scoring.len());
                }
            }
            column += 1;
        }
        field.pruner.drop(dropped);
        field.budget.spend(cost::STATE * row.len());
        rounds
    }

    /// The chance that a round from this state is lost in the tails cut from the tables of hits.
    fn cut(&self, row: usize, column: usize) -> f64 {
        self.ladders[Attacker].rungs[row].hits.cut + self.ladders[Defender].rungs[column].hits.cut
    }
}
