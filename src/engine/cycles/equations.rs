//! The values of states that can lead to each other: each is a mean of others, or the best of them for a player.

use std::ops::Range;

use super::components::Components;
use super::elimination::Elimination;
use crate::dice::simd::Most;
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::Role::{self, Attacker, Defender};

/// Most cycles are soon left, so iteration solves them before it is worth finding out which they are.
const QUICK_SWEEPS: usize = 24;
/// After so many rounds of policy iteration the players take turns, as they might otherwise go round in circles.
const BOLD_ROUNDS: usize = 4;

/// A value, or the unknown that stands for it.
#[derive(Clone, Copy)]
pub enum Term {
    Known(f64),
    Unknown(usize),
}

/// The right-hand side of an equation, while its terms are being gathered.
pub struct Terms {
    chooser: Option<Role>,
    /// Of a mean: the sum of chance times value over the known terms. Of a choice: the best of them.
    known: f64,
    /// The chance of the known terms. Of a choice: 1 if it has any.
    leak: f64,
    first: usize,
}

#[derive(Clone, Default)]
struct Equation {
    chooser: Option<Role>,
    known: f64,
    leak: f64,
    links: Range<usize>,
}

/// It is reused, so that it seldom allocates.
#[derive(Default)]
pub struct Equations {
    precision: f64,
    equations: Vec<Equation>,
    /// An unknown, and its chance.
    links: Vec<(usize, f64)>,
    /// The links of the equations that are being gathered. One may wait for another.
    gathered: Vec<(usize, f64)>,
    pub values: Vec<f64>,
    /// By unknown: the chance that iteration has not followed it to a known term.
    staying: Vec<f64>,
    /// By unknown: its index in the cycle in hand, or in the path in hand.
    marks: Vec<usize>,
    members: Vec<usize>,
    /// By member: the link that its chooser takes, unless that is the best known term.
    policy: Vec<Option<usize>>,
    components: Components,
    elimination: Elimination,
}

const UNMARKED: usize = usize::MAX;
const SOLVED: usize = usize::MAX - 1;

pub fn is_better(chooser: Role, one: f64, other: f64) -> bool {
    if chooser == Attacker { one > other } else { one < other }
}

impl Terms {
    /// Adds known terms to a mean, given their sum of chance times value.
    pub fn add_known(&mut self, sum: f64, chance: f64) {
        self.known += sum;
        self.leak += chance;
    }
}

impl Equations {
    /// Starts afresh with so many unknowns. Every cycle must pass through one of them.
    pub fn reset(&mut self, count: usize) {
        self.equations.clear();
        self.equations.resize(count, Equation::default());
        self.links.clear();
    }

    /// Begins a mean, or a player's choice.
    pub fn begin(&self, chooser: Option<Role>) -> Terms {
        Terms { chooser, known: 0.0, leak: 0.0, first: self.gathered.len() }
    }

    #[inline]
    pub fn add(&mut self, terms: &mut Terms, chance: f64, term: Term) {
        match (term, terms.chooser) {
            (Term::Unknown(unknown), _) if chance > 0.0 => self.gathered.push((unknown, chance)),
            (Term::Unknown(_), _) => {}
            (Term::Known(value), None) => terms.add_known(chance * value, chance),
            (Term::Known(value), Some(chooser)) => {
                if terms.leak == 0.0 || is_better(chooser, value, terms.known) {
                    (terms.known, terms.leak) = (value, 1.0);
                }
            }
        }
    }

    /// Makes the terms the equation of one of the first unknowns.
    #[inline]
    pub fn define(&mut self, unknown: usize, Terms { chooser, known, leak, first }: Terms) {
        let start = self.links.len();
        self.links.extend(self.gathered.drain(first..));
        self.equations[unknown] = Equation { chooser, known, leak, links: start..self.links.len() };
    }

    pub fn len(&self) -> usize {
        self.equations.len()
    }

    /// A further unknown, which is [equated](Self::equate) with something later.
    pub fn unknown(&mut self) -> Term {
        self.equations.push(Equation::default());
        Term::Unknown(self.equations.len() - 1)
    }

    pub fn equate(&mut self, unknown: usize, term: Term) {
        let mut terms = self.begin(None);
        self.add(&mut terms, 1.0, term);
        self.define(unknown, terms);
    }

    /// What the terms come to, which takes a further unknown unless all are known, or there is only one.
    #[inline]
    pub fn finish(&mut self, terms: Terms) -> Term {
        match self.gathered[terms.first..] {
            [] => Term::Known(terms.known),
            [(only, _)] if terms.leak == 0.0 => {
                self.gathered.pop();
                Term::Unknown(only)
            }
            _ => {
                let term = self.unknown();
                self.define(self.equations.len() - 1, terms);
                term
            }
        }
    }

    /// A player's choice of two.
    #[inline]
    pub fn best(&mut self, chooser: Role, options: [Term; 2]) -> Term {
        if let [Term::Known(one), Term::Known(other)] = options {
            return Term::Known(if is_better(chooser, other, one) { other } else { one });
        }
        let mut terms = self.begin(Some(chooser));
        options.into_iter().for_each(|option| self.add(&mut terms, 1.0, option));
        self.finish(terms)
    }

    /// Once they are solved.
    #[inline]
    pub fn value(&self, term: Term) -> f64 {
        match term {
            Term::Known(value) => value,
            Term::Unknown(unknown) => self.values[unknown],
        }
    }

    /// Replaces the sum of the known terms of a mean.
    pub fn set_known(&mut self, unknown: usize, sum: f64) {
        self.equations[unknown].known = sum;
    }

    /// Lets iteration stop once the chance that it has not followed out of a cycle is this small.
    pub fn with_precision(precision: f64) -> Self {
        Self { precision, ..Self::default() }
    }

    /// `endless` values a cycle with no way out, given one of the first unknowns in it. A player changes its choice only
    /// to gain more than `tie`.
    pub fn solve(&mut self, tie: f64, budget: &Budget, endless: &mut dyn FnMut(usize) -> f64) -> Result<()> {
        let count = self.equations.len();
        for list in [&mut self.values, &mut self.staying] {
            list.clear();
            list.resize(count, 0.0);
        }
        self.marks.clear();
        self.marks.resize(count, UNMARKED);
        if self.equations.iter().all(|it| it.chooser.is_none() && it.links.len() <= 1) {
            self.follow_paths(endless);
            return Ok(());
        }
        let (mut components, mut members) =
            (std::mem::take(&mut self.components), std::mem::take(&mut self.members));
        members.clear();
        members.extend(0..count);
        self.iterate(&mut members, QUICK_SWEEPS, budget);
        let open = members.clone();
        open.iter().enumerate().for_each(|(index, &unknown)| self.marks[unknown] = index);
        // A link to an unknown that has its value is like one that leads nowhere.
        components.find(open.len(), |index, number| {
            let mark = self.marks[self.links_of(open[index]).get(number)?.0];
            Some(if mark == UNMARKED { index } else { mark })
        });
        open.iter().for_each(|&unknown| (self.marks[unknown], self.staying[unknown]) = (UNMARKED, 0.0));
        for component in (0..components.len()).map(|index| components.get(index)) {
            members.clear();
            members.extend(component.iter().map(|&index| open[index]));
            let links: usize = members.iter().map(|&member| self.equations[member].links.len()).sum();
            budget.spend(cost::STATE * members.len() + 4 * cost::SCATTER * links);
            // Elimination takes the cube of a cycle's size.
            let sweeps = members.len().saturating_pow(3) / (8 * links.max(1));
            if sweeps > QUICK_SWEEPS {
                self.iterate(&mut members, sweeps, budget);
            }
            members.iter().for_each(|&member| self.staying[member] = 0.0);
            // The first unknowns are eliminated last, so a cycle with no way out shows in one of them.
            members.sort_unstable();
            members.reverse();
            self.improve_policy(&members, tie, budget, endless)?;
        }
        (self.components, self.members) = (components, members);
        budget.check()
    }

    fn links_of(&self, unknown: usize) -> &[(usize, f64)] {
        &self.links[self.equations[unknown].links.clone()]
    }

    /// Where each unknown is a mean with at most one other, a cycle is a ring, and sums to a geometric series.
    fn follow_paths(&mut self, endless: &mut dyn FnMut(usize) -> f64) {
        let mut path = std::mem::take(&mut self.members);
        for first in 0..self.equations.len() {
            path.clear();
            let mut next = Some(first);
            while let Some(unknown) = next.filter(|&unknown| self.marks[unknown] == UNMARKED) {
                self.marks[unknown] = path.len();
                path.push(unknown);
                next = self.links_of(unknown).first().map(|link| link.0);
            }
            let head = next.filter(|&head| self.marks[head] != SOLVED);
            if let Some(head) = head {
                let (ring, mut sum, mut leak, mut reach) = (&path[self.marks[head]..], 0.0, 0.0, 1.0);
                for &unknown in ring {
                    sum += reach * self.equations[unknown].known;
                    leak += reach * self.equations[unknown].leak;
                    reach *= self.links_of(unknown)[0].1;
                }
                let lowest = || ring.iter().copied().fold(head, usize::min);
                self.values[head] = if leak > 0.0 { sum / leak } else { endless(lowest()) };
            }
            for &unknown in path.iter().rev() {
                if Some(unknown) != head {
                    self.values[unknown] = self.right_hand_side(unknown);
                }
                self.marks[unknown] = SOLVED;
            }
        }
        self.members = path;
    }

    /// With the values so far.
    #[inline]
    fn right_hand_side(&self, unknown: usize) -> f64 {
        let Equation { chooser, known, .. } = self.equations[unknown];
        match chooser {
            None => self
                .links_of(unknown)
                .iter()
                .fold(known, |sum, &(other, chance)| sum + chance * self.values[other]),
            Some(chooser) => self.best_link(unknown, chooser).1,
        }
    }

    /// By the values so far. There is no link if a known term is at least as good.
    #[inline]
    fn best_link(&self, unknown: usize, chooser: Role) -> (Option<usize>, f64) {
        let Equation { known, leak, ref links, .. } = self.equations[unknown];
        let first = if leak > 0.0 {
            (None, known)
        } else {
            (Some(links.start), self.values[self.links[links.start].0])
        };
        links.clone().fold(first, |best, link| {
            let value = self.values[self.links[link].0];
            if is_better(chooser, value, best.1) { (Some(link), value) } else { best }
        })
    }

    /// Gauss–Seidel iteration, for up to so many sweeps. The members whose values converge are taken off the list.
    #[inline(never)]
    fn iterate(&mut self, members: &mut Vec<usize>, sweeps: usize, budget: &Budget) {
        let (converged, Self { equations, links, values, staying, .. }) = (self.precision.max(1e-16), self);
        members.iter().for_each(|&member| staying[member] = 1.0);
        for sweep in 1..=sweeps {
            let (mut least, mut work) = (1.0, 0);
            let mut open = 0;
            for place in 0..members.len() {
                let member = members[place];
                let Equation { chooser, known, leak, links: ref own } = equations[member];
                let own = links[own.clone()].iter();
                work += own.len() + 2;
                (values[member], staying[member]) = match chooser {
                    None => own.fold((known, 0.0), |sums, &(other, chance)| {
                        (sums.0 + chance * values[other], sums.1 + chance * staying[other])
                    }),
                    Some(chooser) => {
                        let sign = if chooser == Attacker { 1.0 } else { -1.0 };
                        let (mut best, mut stays) =
                            (Most::of(if leak > 0.0 { sign * known } else { f64::MIN }), Most::of(0.0));
                        for &(other, _) in own {
                            best.include(sign * values[other]);
                            stays.include(staying[other]);
                        }
                        (sign * best.get(), stays.get())
                    }
                };
                least = if staying[member] < least { staying[member] } else { least };
                members[open] = member;
                open += usize::from(staying[member] > converged);
            }
            members.truncate(open);
            budget.spend(cost::OPTION * work);
            if members.is_empty() || (sweep >= 8 && least.powi((2 * sweeps / sweep) as i32) > converged) {
                break;
            }
        }
    }

    /// Policy iteration: the choices are made by the values so far, and valued exactly, until none changes.
    fn improve_policy(
        &mut self,
        members: &[usize],
        tie: f64,
        budget: &Budget,
        endless: &mut dyn FnMut(usize) -> f64,
    ) -> Result<()> {
        self.policy.clear();
        for (index, &member) in members.iter().enumerate() {
            self.marks[member] = index;
            self.policy
                .push(self.equations[member].chooser.and_then(|chooser| self.best_link(member, chooser).0));
        }
        for round in 0.. {
            self.value_policy(members, budget, endless)?;
            let has_defender_changed = self.switch(members, Defender, tie);
            let may_attacker_change = round < BOLD_ROUNDS || !has_defender_changed;
            let has_attacker_changed = may_attacker_change && self.switch(members, Attacker, tie);
            if !has_attacker_changed && !has_defender_changed {
                break;
            }
        }
        members.iter().for_each(|&member| self.marks[member] = UNMARKED);
        Ok(())
    }

    /// Has a player make the choices that are better by the values so far, and says whether there were any.
    fn switch(&mut self, members: &[usize], chooser: Role, tie: f64) -> bool {
        let mut has_changed = false;
        for (index, &member) in members.iter().enumerate() {
            if self.equations[member].chooser == Some(chooser) {
                let (link, value) = self.best_link(member, chooser);
                if link != self.policy[index] && (value - self.values[member]).abs() > tie {
                    (self.policy[index], has_changed) = (link, true);
                }
            }
        }
        has_changed
    }

    fn value_policy(
        &mut self,
        members: &[usize],
        budget: &Budget,
        endless: &mut dyn FnMut(usize) -> f64,
    ) -> Result<()> {
        let Self { equations, links, values, marks, policy, elimination, .. } = self;
        elimination.begin(members.len(), budget)?;
        for (index, &member) in members.iter().enumerate() {
            let equation = &equations[member];
            let (mut sum, leak, taken) = match (equation.chooser, policy[index]) {
                (None, _) => (equation.known, equation.leak, equation.links.clone()),
                (Some(_), None) => (equation.known, 1.0, 0..0),
                (Some(_), Some(link)) => (0.0, 0.0, link..link + 1),
            };
            elimination.add(index, None, leak);
            for &(other, chance) in &links[taken] {
                let inside = Some(marks[other]).filter(|&mark| mark != UNMARKED);
                elimination.add(index, inside, chance);
                sum += if inside.is_some() { 0.0 } else { chance * values[other] };
            }
            elimination.amounts.push(sum);
        }
        elimination.factor(budget)?;
        elimination.solve_backwards(&mut |index| endless(members[index]));
        members.iter().zip(&elimination.amounts).for_each(|(&member, &value)| values[member] = value);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    /// An equation's chooser, if any, and its terms with their chances.
    type Given = (Option<Role>, Vec<(f64, Term)>);

    /// A cycle with no way out is worth -1.
    fn solve(all: &[Given]) -> Vec<f64> {
        let mut equations = Equations::default();
        equations.reset(all.len());
        for (unknown, (chooser, given)) in all.iter().enumerate() {
            let mut terms = equations.begin(*chooser);
            given.iter().for_each(|&(chance, term)| equations.add(&mut terms, chance, term));
            equations.define(unknown, terms);
        }
        equations.solve(1e-13, &Budget::full(), &mut |_| -1.0).unwrap();
        equations.values
    }

    #[test]
    fn a_ring_with_a_rare_way_out_keeps_its_digits() {
        let leaving = vec![(1.0, Term::Unknown(0)), (1e-30, Term::Known(1.0)), (3e-30, Term::Known(0.0))];
        assert_eq!(solve(&[(None, vec![(1.0, Term::Unknown(1))]), (None, leaving)]), [0.25, 0.25]);
    }

    #[test]
    fn a_player_tries_again_only_if_that_is_worth_more_than_leaving() {
        let value = |chooser, leaving| {
            let choice = vec![(1.0, Term::Known(leaving)), (1.0, Term::Unknown(1))];
            let roll = vec![(0.5, Term::Unknown(0)), (0.25, Term::Known(1.0)), (0.25, Term::Known(0.0))];
            solve(&[(Some(chooser), choice), (None, roll)])[0]
        };
        assert_eq!([value(Attacker, 0.4), value(Attacker, 0.6), value(Defender, 0.4)], [0.5, 0.6, 0.4]);
    }

    #[test]
    fn a_cycle_with_no_way_out_has_the_value_that_it_is_given() {
        let stalling = vec![(1.0, Term::Known(0.5)), (1.0, Term::Unknown(0))];
        assert_eq!(solve(&[(Some(Defender), stalling)]), [-1.0]);
    }

    #[test]
    fn a_long_walk_is_the_gamblers_ruin_however_seldom_it_ends() {
        for stopping in [0.0, 0.9] {
            // With `stopping`, a walker settles for its expected value, which changes nothing but how soon it ends.
            let at = |place: usize| match place {
                0 | 40 => Term::Known(place as f64 / 40.0),
                _ => Term::Unknown(place - 1),
            };
            let step = |place: usize| {
                let (moving, here) = ((1.0 - stopping) / 2.0, Term::Known(place as f64 / 40.0));
                (None, vec![(moving, at(place - 1)), (moving, at(place + 1)), (stopping, here)])
            };
            assert_near(solve(&(1..40).map(step).collect::<Vec<_>>())[9], 0.25);
        }
    }
}
