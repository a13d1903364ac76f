//! States of one pair of ranks, and the links between them.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::transition::{Transition, follow};
use crate::engine::cache::{ArmyId, Distribution, Position};
use crate::engine::context::Engine;
use crate::engine::cycles::{Components, Elimination};
use crate::engine::state::StateId;
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};
use crate::plan::Node;

#[derive(Default)]
pub struct Layer {
    pub entries: Vec<Entry>,
    pub links: Vec<Link>,
    places: FxHashMap<StateId, usize>,
    components: Components,
    elimination: Elimination,
    /// By entry: its place in the component in hand.
    members: Vec<Option<usize>>,
}

/// A state at which something branches or ends, or else one that lies beyond the layer.
pub struct Entry {
    pub state: StateId,
    /// `Go` for a state beyond the layer.
    pub transition: Transition,
    /// The mass that flows in, and once the layer is solved, its visits.
    pub amount: f64,
    /// The chance of the outcomes that are no links.
    pub leak: f64,
    pub links: Range<usize>,
    pub linked: Linked,
    /// It is in a cycle that has no way out.
    pub is_endless: bool,
}

/// An outcome of an entry that may keep its rank.
#[derive(Clone, Copy)]
pub struct Link {
    pub chance: f64,
    /// Where it leads at first, and the entry that it comes to.
    state: StateId,
    target: Target,
}

#[derive(Clone, Copy, Default)]
pub struct Target {
    pub entry: usize,
    /// The rounds that begin on the way there.
    pub rounds: f64,
}

/// Which outcomes of an entry are links: those that can keep these ranks, and have at least this chance.
#[derive(Clone, Copy)]
pub struct Linked {
    pub ranks: Pair<usize>,
    pub least: f64,
}

impl Linked {
    pub const NONE: Self = Self { ranks: Pair([usize::MAX; 2]), least: 0.0 };

    pub fn holds(self, engine: &Engine, armies: Position, chance: f64) -> bool {
        chance >= self.least && engine.ranks(armies) == self.ranks
    }
}

pub fn sum(distributions: &[(ArmyId, f64)]) -> f64 {
    distributions.iter().fold(0.0, |sum, entry| sum + entry.1)
}

impl Layer {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.links.clear();
        self.places.clear();
    }

    /// Follows the steps that decide nothing, up to an entry. `is_beyond` says where the layer stops.
    pub fn place(
        &mut self,
        engine: &mut Engine,
        mut state: StateId,
        is_beyond: &dyn Fn(&Engine, StateId) -> bool,
    ) -> Result<Target> {
        let mut rounds = 0.0;
        let transition = loop {
            engine.budget.spend(cost::STATE);
            let Some(node) = engine.node(state) else {
                engine.budget.check()?;
                (state, rounds) = (engine.next_round(state), rounds + 1.0);
                continue;
            };
            if matches!(node, Node::Chance(..)) {
                if let Some(&entry) = self.places.get(&state) {
                    return Ok(Target { entry, rounds });
                }
                if is_beyond(engine, state) {
                    break Transition::Go(state);
                }
            }
            match follow(engine, state, node)? {
                Transition::Go(next) => state = next,
                transition => break transition,
            }
        };
        Ok(Target { entry: self.admit(engine.budget, state, transition), rounds })
    }

    fn admit(&mut self, budget: &Budget, state: StateId, transition: Transition) -> usize {
        budget.spend(2 * cost::LOOKUP);
        let entry = *self.places.entry(state).or_insert(self.entries.len());
        if entry == self.entries.len() {
            let linked = Linked::NONE;
            self.entries.push(Entry {
                state,
                transition,
                amount: 0.0,
                leak: 0.0,
                links: 0..0,
                linked,
                is_endless: false,
            });
        }
        entry
    }

    /// Follows the links that carry any mass to speak of, and adds the entries that they lead to.
    pub fn expand(
        &mut self,
        engine: &mut Engine,
        is_beyond: &dyn Fn(&Engine, StateId) -> bool,
    ) -> Result<()> {
        // About the mass that each entry will get.
        let mut weights: Vec<f64> = self.entries.iter().map(|entry| entry.amount).collect();
        let mut place = 0;
        while place < self.entries.len() {
            self.link(engine, place, engine.pruner.threshold() / weights[place]);
            for link in self.entries[place].links.clone() {
                let (Link { chance, state, .. }, leak) = (self.links[link], self.entries[place].leak);
                let target = self.place(engine, state, is_beyond)?;
                self.links[link].target = target;
                weights.resize(self.entries.len(), 0.0);
                weights[target.entry] +=
                    if target.entry > place { weights[place] * chance / (chance + leak) } else { 0.0 };
            }
            engine.budget.check_holding(40 * self.entries.len())?;
            place += 1;
        }
        Ok(())
    }

    /// Sorts an entry's outcomes into its links and its leak. One that takes less than about `least_share` of the entry's
    /// mass is no link.
    fn link(&mut self, engine: &Engine, place: usize, least_share: f64) {
        let Self { entries, links, .. } = self;
        let (entry, first_link) = (&mut entries[place], links.len());
        // Only the repeating round has cycles.
        let is_repeating = entry.state.round == engine.repeating_round();
        let ranks = if is_repeating { engine.ranks(entry.state.armies) } else { Linked::NONE.ranks };
        let least_beside = |leak| if least_share > 1.0 { f64::INFINITY } else { least_share * leak };
        let next = entry.transition.next().unwrap_or(entry.state);
        let mut link = |armies, chance| {
            links.push(Link { chance, state: StateId { armies, ..next }, target: Target::default() })
        };
        match &entry.transition {
            Transition::Chance(..) | Transition::Mixed(..) => {
                let products = entry.transition.products();
                let leak = |Pair([attacker, defender]): &Pair<Rc<Distribution>>| {
                    let [attackers, fallen] = attacker.split(ranks[Attacker]);
                    attacker.cut
                        + defender.cut
                        + sum(fallen)
                        + sum(attackers) * sum(defender.split(ranks[Defender])[1])
                };
                entry.leak = products.iter().map(leak).sum();
                entry.linked = Linked { ranks, least: least_beside(entry.leak) };
                for Pair([attackers, defenders]) in products {
                    for &(attacker, chance) in attackers.split(ranks[Attacker])[0] {
                        for &(defender, other) in defenders.split(ranks[Defender])[0] {
                            if chance * other >= entry.linked.least {
                                link(Pair([attacker, defender]), chance * other);
                            } else {
                                entry.leak += chance * other;
                            }
                        }
                    }
                }
            }
            Transition::Joint(_, outcomes, cut) => {
                let falling = outcomes.iter().filter(|outcome| engine.ranks(outcome.0) != ranks);
                entry.linked = Linked { ranks, least: least_beside(falling.map(|outcome| outcome.1).sum()) };
                entry.leak = *cut;
                for &(armies, chance) in outcomes {
                    if entry.linked.holds(engine, armies, chance) {
                        link(armies, chance);
                    } else {
                        entry.leak += chance;
                    }
                }
            }
            Transition::End(..) | Transition::Go(_) => {}
        }
        entry.links = first_link..links.len();
    }

    fn find_components(&mut self) {
        let Self { entries, links, components, members, .. } = self;
        components.find(entries.len(), |entry, number| {
            let link = entries[entry].links.start + number;
            (link < entries[entry].links.end).then(|| links[link].target.entry)
        });
        members.clear();
        members.resize(entries.len(), None);
    }

    /// Factors a component, with its entries' amounts to solve for. Says whether there is anything to solve.
    fn factor(&mut self, component: usize, budget: &Budget) -> Result<bool> {
        let Self { entries, links, components, elimination, members, .. } = self;
        let component = components.get(component);
        if let [entry] = component
            && entries[*entry].links.is_empty()
        {
            return Ok(false);
        }
        elimination.begin(component.len(), budget)?;
        component.iter().enumerate().for_each(|(place, &entry)| members[entry] = Some(place));
        for (place, &entry) in component.iter().enumerate() {
            elimination.amounts.push(entries[entry].amount);
            elimination.add(place, None, entries[entry].leak);
            for link in &links[entries[entry].links.clone()] {
                elimination.add(place, members[link.target.entry], link.chance);
            }
        }
        let has_way_out = elimination.factor(budget)?;
        for &entry in component {
            (members[entry], entries[entry].is_endless) = (None, !has_way_out);
        }
        Ok(has_way_out)
    }

    /// Turns each entry's inflow into its visits, and returns the rounds that begin along the links.
    pub fn solve_forwards(&mut self, budget: &Budget) -> Result<f64> {
        self.find_components();
        let mut rounds = 0.0;
        for component in (0..self.components.len()).rev() {
            if !self.factor(component, budget)? {
                continue;
            }
            self.elimination.solve_forwards();
            let visited = self.components.get(component).iter().zip(&self.elimination.amounts);
            for (&entry, visits) in visited.clone() {
                for link in &self.links[self.entries[entry].links.clone()] {
                    let target = link.target;
                    self.entries[target.entry].amount += visits * link.chance;
                    rounds += visits * link.chance * target.rounds;
                }
            }
            visited.for_each(|(&entry, &visits)| self.entries[entry].amount = visits);
        }
        Ok(rounds)
    }
}
