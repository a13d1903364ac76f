//! States of one rank, and the links between them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::components::Components;
use super::elimination::Elimination;
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};
use crate::plan::mechanics::effects::Action;
use crate::plan::{Branch, Deliberation, Field, Node, Position, State, Step};

#[derive(Default)]
pub struct Layer {
    pub entries: Vec<Entry>,
    pub links: Vec<Link>,
    pub targets: Vec<Target>,
    places: FxHashMap<State, usize>,
    components: Components,
    elimination: Elimination,
    /// By entry: its place in the component in hand.
    members: Vec<Option<usize>>,
}

/// A state at which something branches or ends, or else one that lies beyond the layer.
pub struct Entry {
    pub state: State,
    /// `Go` for a state beyond the layer.
    pub node: Node,
    /// Its mass or its worth, as the layer is solved forwards or backwards.
    pub amount: f64,
    /// The chance that it leads straight to a lower rank.
    pub leak: f64,
    pub links: Range<usize>,
    /// It is in a cycle that has no way out.
    pub is_endless: bool,
}

/// An outcome of an entry that may keep its rank.
pub struct Link {
    pub chance: f64,
    /// Several, if there is a choice.
    pub targets: Range<usize>,
    pub chosen: usize,
}

#[derive(Clone, Copy)]
pub struct Target {
    pub entry: usize,
    /// The rounds that begin on the way there.
    pub rounds: f64,
    /// Where the link leads at first.
    pub state: State,
}

/// The ranks that an outcome of this state must keep to stay in its layer. Only the repeating round has cycles.
#[inline(always)]
pub fn own_ranks(field: &Field, state: State) -> Pair<usize> {
    if state.round == field.repeating_round() { field.ranks(state.armies) } else { Pair([usize::MAX; 2]) }
}

/// Whether any option of a branch keeps these ranks.
#[inline(always)]
pub fn can_stay(
    field: &Field,
    ranks: Pair<usize>,
    state: State,
    side: crate::input::Role,
    branch: &Branch,
) -> bool {
    let other = branch.other.unwrap_or(state.armies[side.enemy()]);
    field.armies[side.enemy()].get(other).rank == ranks[side.enemy()]
        && branch.options.iter().any(|&option| field.armies[side].get(option).rank == ranks[side])
}

fn may_branch(field: &Field, step: &Step) -> bool {
    match step {
        Step::Fire(_) | Step::Compare(_) | Step::Aim(_) => true,
        Step::Act(effect) => field.plan.effects[*effect].action != Action::Repair,
        Step::Decide => field.deliberation != Deliberation::None,
        _ => false,
    }
}

impl Layer {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.links.clear();
        self.targets.clear();
        self.places.clear();
    }

    /// Follows the steps that decide nothing, up to an entry. `is_beyond` says where the layer stops.
    pub fn place(
        &mut self,
        field: &mut Field,
        first: State,
        is_beyond: &dyn Fn(&Field, State) -> bool,
    ) -> Result<Target> {
        let (mut state, mut rounds) = (first, 0.0);
        let node = loop {
            field.budget.spend(cost::STATE);
            let step = field.plan.step(state);
            if may_branch(field, step) {
                if let Some(&entry) = self.places.get(&state) {
                    return Ok(Target { entry, rounds, state: first });
                }
                if is_beyond(field, state) {
                    break Node::Go(state);
                }
            }
            match field.next(state)? {
                Node::Go(next) => state = next,
                node => break node,
            }
            if matches!(step, Step::NextRound) {
                rounds += 1.0;
            }
        };
        Ok(Target { entry: self.admit(field.budget, state, node), rounds, state: first })
    }

    fn admit(&mut self, budget: &Budget, state: State, node: Node) -> usize {
        budget.spend(2 * cost::LOOKUP);
        let entry = *self.places.entry(state).or_insert(self.entries.len());
        if entry == self.entries.len() {
            self.entries.push(Entry { state, node, amount: 0.0, leak: 0.0, links: 0..0, is_endless: false });
        }
        entry
    }

    /// Finds an entry's links, and the entries that they lead to. `follows` is shown where a link leads and about what
    /// share of the entry's mass takes it, and says whether that is worth following up.
    pub fn expand(
        &mut self,
        field: &mut Field,
        place: usize,
        follows: &dyn Fn(State, f64) -> bool,
        is_beyond: &dyn Fn(&Field, State) -> bool,
    ) -> Result<()> {
        let Entry { state, node, .. } = &self.entries[place];
        let (state, first_link, first_target) = (*state, self.links.len(), self.targets.len());
        let (ranks, mut leak) = (own_ranks(field, state), 0.0);
        let mut link = |chance: f64, positions: &mut dyn Iterator<Item = Position>| {
            let first = self.targets.len();
            self.targets.extend(positions.map(|armies| Target {
                entry: 0,
                rounds: 0.0,
                state: field.plan.after(state, armies),
            }));
            self.links.push(Link { chance, targets: first..self.targets.len(), chosen: first });
        };
        match node {
            Node::Chance { armies, cut } => {
                let keeps = |role, army| field.armies[role].get(army).rank == ranks[role];
                let falling = armies[Defender].iter().filter(|outcome| !keeps(Defender, outcome.0));
                let defender_falls: f64 = falling.map(|outcome| outcome.1).sum();
                leak = *cut;
                for &(attacker, chance) in &armies[Attacker] {
                    if !keeps(Attacker, attacker) {
                        leak += chance;
                        continue;
                    }
                    leak += chance * defender_falls;
                    for &(defender, other) in
                        armies[Defender].iter().filter(|outcome| keeps(Defender, outcome.0))
                    {
                        link(chance * other, &mut [Pair([attacker, defender])].into_iter());
                    }
                }
            }
            Node::Choice { side, branches, .. } => {
                for branch in branches.iter().filter(|branch| branch.chance > 0.0) {
                    if can_stay(field, ranks, state, *side, branch) {
                        link(
                            branch.chance,
                            &mut branch
                                .options
                                .iter()
                                .map(|&option| branch.position(state.armies, *side, option)),
                        );
                    } else {
                        leak += branch.chance;
                    }
                }
            }
            Node::End(..) | Node::Go(_) => return Ok(()),
        }
        (self.entries[place].leak, self.entries[place].links) = (leak, first_link..self.links.len());
        let mut target = first_target;
        for link in first_link..self.links.len() {
            let Link { chance, targets, .. } = &self.links[link];
            let (share, end) = (chance / (chance + leak), targets.end);
            while target < end {
                let first = self.targets[target].state;
                self.targets[target] = match !follows(first, share) {
                    true => Target {
                        entry: self.admit(field.budget, first, Node::Go(first)),
                        rounds: 0.0,
                        state: first,
                    },
                    false => self.place(field, first, is_beyond)?,
                };
                target += 1;
            }
        }
        field.budget.check_holding(40 * self.entries.len())
    }

    fn find_components(&mut self) {
        let Self { entries, links, targets, components, members, .. } = self;
        components.find(entries.len(), |entry, number| {
            let link = entries[entry].links.start + number;
            (link < entries[entry].links.end).then(|| targets[links[link].chosen].entry)
        });
        members.clear();
        members.resize(entries.len(), None);
    }

    /// Factors a component, with its entries' amounts to solve for. Says whether there is anything to solve.
    fn factor(&mut self, component: usize, budget: &Budget) -> Result<bool> {
        let Self { entries, links, targets, components, elimination, members, .. } = self;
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
                elimination.add(place, members[targets[link.chosen].entry], link.chance);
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
                    let target = self.targets[link.chosen];
                    self.entries[target.entry].amount += visits * link.chance;
                    rounds += visits * link.chance * target.rounds;
                }
            }
            visited.for_each(|(&entry, &visits)| self.entries[entry].amount = visits);
        }
        Ok(rounds)
    }

    /// Turns what each entry gets by its leak into its worth. `endless` gives the worth of a cycle with no way out.
    pub fn solve_backwards(
        &mut self,
        budget: &Budget,
        endless: &mut dyn FnMut(Position) -> f64,
    ) -> Result<()> {
        self.find_components();
        for component in 0..self.components.len() {
            let is_solvable = self.factor(component, budget)?;
            let members = self.components.get(component);
            if !is_solvable {
                for &entry in members {
                    let entry = &mut self.entries[entry];
                    if entry.is_endless {
                        entry.amount = endless(entry.state.armies);
                    }
                }
                continue;
            }
            // With the members at 0, the links add only what lies outside the cycle.
            members.iter().for_each(|&entry| self.entries[entry].amount = 0.0);
            for (&entry, gain) in members.iter().zip(&mut self.elimination.amounts) {
                for link in &self.links[self.entries[entry].links.clone()] {
                    *gain += link.chance * self.entries[self.targets[link.chosen].entry].amount;
                }
            }
            self.elimination.solve_backwards();
            members
                .iter()
                .zip(&self.elimination.amounts)
                .for_each(|(&entry, &worth)| self.entries[entry].amount = worth);
        }
        Ok(())
    }
}
