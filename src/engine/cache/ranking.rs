//! How one side's groups compare, under the rules that are still to come.
//!
//! A unit outranks another if it can take the same hits, rolls at least as well, and has every advantage that the other has.

use crate::dice::sort_by_number;
use crate::input::Role;
use crate::plan::effect::{Modifier, Moment, Operation, Score};
use crate::plan::{COMBAT, Change, Force, Group, Idle, InPlay, Plan, Rolls, Roster, Types, Volley};

/// What counts in a comparison of armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outlook {
    /// Whether the rules of the opening do, beside those of the rounds.
    pub is_opening: bool,
    /// Whether the survivors' cost does, beside their success.
    pub minds_cost: bool,
}

impl Outlook {
    pub const COUNT: usize = 4;

    pub fn index(self) -> usize {
        usize::from(self.is_opening) + 2 * usize::from(self.minds_cost)
    }
}

/// What is as good as a unit's spare hit points.
#[derive(Clone, Copy, PartialEq)]
pub enum Spare {
    /// Any hit points of its kind, since no rule looks at damage.
    Pooled,
    /// So many further units of its kind.
    Units(i32),
    /// Only those of a unit like it.
    Own,
}

pub struct Rank {
    /// The first group that takes the same hits.
    pub kind: usize,
    /// The best group that it outranks. Following only these leaves some comparisons out, but lets counts decide the rest.
    below: Option<usize>,
    pub spare: Spare,
    /// Whether it is repaired if it has rested.
    pub mends: bool,
}

pub struct Ranking {
    pub groups: Vec<Rank>,
}

/// The rules that are still to come, as they bear on one side.
struct Rules<'p> {
    plan: &'p Plan,
    role: Role,
    /// Those of both sides.
    effects: Vec<&'p InPlay>,
    own_volleys: Vec<&'p Volley>,
    /// The sets of types that decide which hits a unit takes, or how the battle goes on.
    kinds: Vec<Types>,
    minds_cost: bool,
    /// The types that are lost without room, if that counts.
    stranded: Option<Types>,
}

impl Ranking {
    /// Of the effects on the side, only those that are `live` count.
    pub fn new(plan: &Plan, role: Role, outlook: Outlook, live: u64) -> Self {
        let (rules, count) = (Rules::new(plan, role, outlook, live), plan.forces[role].groups.len());
        let kinds: Vec<usize> =
            (0..count).map(|own| (0..own).find(|&first| rules.is_alike(first, own)).unwrap_or(own)).collect();
        let outranks = |one: usize, other: usize| kinds[one] == kinds[other] && rules.outranks(one, other);
        let group = |place: usize| &plan.forces[role].groups[place];
        let mut order: Vec<usize> = (0..count).collect();
        sort_by_number(&mut order, |&own| group(own).cost);
        sort_by_number(&mut order, |&own| (0..count).filter(|&other| outranks(own, other)).count() as f64);
        let rank = |own: usize| Rank {
            kind: kinds[own],
            below: order.iter().copied().take_while(|&it| it != own).filter(|&it| outranks(own, it)).last(),
            spare: rules.spare(group(own)),
            mends: group(own).hit_points > 1 && rules.on_own().any(InPlay::needs_rest),
        };
        Self { groups: (0..count).map(rank).collect() }
    }

    /// For each group the units that are at least as good, and then for each kind its units, or its hit points if those
    /// are pooled. An army that dominates has no fewer of any.
    pub fn count(&self, roster: &Roster) -> Box<[u32]> {
        let mut counts = vec![0; 2 * self.groups.len()];
        for stack in &roster.stacks {
            let (own, rank) = (usize::from(stack.group), &self.groups[usize::from(stack.group)]);
            for group in std::iter::successors(Some(own), |&group| self.groups[group].below) {
                counts[group] += u32::from(stack.count);
            }
            counts[self.groups.len() + rank.kind] += u32::from(stack.count)
                * if rank.spare == Spare::Pooled { stack.hit_points.into() } else { 1 };
        }
        counts.into()
    }

    /// One for each unit that is counted for a group. Where nothing makes up for damage, one for each spare hit point too, from
    /// the fittest unit down. A large army's bits wrap around, and one that dominates still has them all.
    pub fn bits(&self, roster: &Roster, counts: &[u32], force: &Force) -> u128 {
        let run = |first: u32, length: u32| {
            u128::MAX.checked_shl(length).map_or(u128::MAX, |rest| !rest).rotate_left(first)
        };
        let (mut bits, mut first) = (0, 0);
        for (place, (rank, group)) in self.groups.iter().zip(&force.groups).enumerate() {
            bits |= run(first, counts[place]);
            first += 2 * group.most();
            let (stacks, spare) = (roster.stacks.iter().rev(), group.hit_points - 1);
            let own = stacks.filter(|stack| usize::from(stack.group) == place && rank.spare == Spare::Own);
            let units = own.flat_map(|stack| std::iter::repeat_n(stack.hit_points, stack.count.into()));
            for (hit_points, unit) in units.zip(0..) {
                bits |= run(first + unit * spare, u32::from(hit_points) - 1);
            }
            first += group.most() * spare;
        }
        bits
    }

    /// About how many armies no other dominates: the groups fall into chains, and each is lost from its bottom up.
    pub fn armies(&self, force: &Force) -> f64 {
        let mut armies = 1.0;
        let mut chains = vec![0; self.groups.len()];
        let is_heir = |own: usize, below: usize| {
            self.groups.iter().rposition(|rank| rank.below == Some(below)) == Some(own)
        };
        for (place, group) in force.groups.iter().enumerate().filter(|(_, group)| group.fights) {
            let hit_points = group.hit_points - group.damage;
            if self.groups[place].spare != Spare::Pooled && hit_points > 1 {
                armies *= group.possible_stacks(hit_points);
            } else {
                let down = |&own: &usize| self.groups[own].below.filter(|&below| is_heir(own, below));
                let bottom = std::iter::successors(Some(place), down).last().unwrap_or(place);
                chains[bottom] += group.most() * hit_points;
            }
        }
        chains.iter().fold(armies, |armies, &hit_points| armies * f64::from(hit_points + 1))
    }
}

impl<'p> Rules<'p> {
    fn new(plan: &'p Plan, role: Role, Outlook { is_opening, minds_cost }: Outlook, live: u64) -> Self {
        let is_to_come = |effect: &&InPlay| {
            (is_opening || effect.is_in_rounds()) && (effect.subject != role || effect.bit() & live != 0)
        };
        let effects: Vec<_> = plan.effects.iter().filter(is_to_come).collect();
        let volleys = |role: Role| {
            let exchanges =
                plan.opening.exchanges().filter(move |_| is_opening).chain(plan.round.exchanges());
            exchanges.flat_map(move |exchange| &exchange.volleys[role])
        };
        let mut kinds = plan.singled_out.clone();
        kinds.extend([
            if role == Role::Attacker { plan.capturers } else { 0 },
            plan.orders[role].retreat.when_only,
        ]);
        for volley in volleys(role) {
            kinds.extend([volley.detectors, volley.unblocked_by, volley.silent]);
            kinds.extend(volley.timing.map(|timing| timing.strikers));
            kinds.extend(volley.supports.iter().map(|support| support.from));
            kinds.extend(volley.reaches.iter().map(|reach| reach.shooters));
        }
        for volley in volleys(role.enemy()) {
            kinds.extend([volley.detectors, volley.blocked_by]);
            kinds.extend(volley.reaches.iter().flat_map(|reach| [reach.targets, reach.detected_targets]));
        }
        for effect in &effects {
            match &effect.operation {
                _ if effect.subject == role => kinds.extend(effect.sacrifice()),
                Operation::Modify(Modifier::Prefer(targets) | Modifier::Kill { targets, .. }) => {
                    kinds.push(*targets)
                }
                Operation::Attack(attack) => kinds.push(attack.targets),
                _ => {}
            }
        }
        let stranded = match plan.aftermath[role] {
            Some(Change::Strand(types)) => Some(types),
            _ => None,
        };
        let minds_room = |&types: &Types| {
            minds_cost || types & plan.capturers != 0 || (is_opening && plan.strands_in_opening)
        };
        let (own_volleys, stranded) = (volleys(role).collect(), stranded.filter(minds_room));
        Self { plan, role, effects, own_volleys, kinds, minds_cost, stranded }
    }

    fn on_own(&self) -> impl Iterator<Item = &'p InPlay> {
        self.effects.iter().copied().filter(|effect| effect.subject == self.role)
    }

    fn is_alike(&self, one: usize, other: usize) -> bool {
        let (groups, traits) = (&self.plan.forces[self.role].groups, |group: &Group| {
            (group.fights, group.lost_last, group.scrambled, group.seaborne, group.loans, group.sides)
        });
        groups[one].fights
            && !self.plan.in_turn
            && traits(&groups[one]) == traits(&groups[other])
            && self.kinds.iter().all(|&types| groups[one].is(types) == groups[other].is(types))
            && self.plan.supports(self.role).all(|support| support.faces[one] == support.faces[other])
    }

    /// For groups that are alike.
    fn outranks(&self, one: usize, other: usize) -> bool {
        let [better, worse] = [one, other].map(|place| &self.plan.forces[self.role].groups[place]);
        let has_as_well = |types: Types| better.is(types) || !worse.is(types);
        let keeps_advantage = |effect: &&InPlay| {
            let applies_as_well = match &effect.operation {
                _ if effect.subject != self.role => true,
                Operation::DestroyIt | Operation::NoSustain if worse.hit_points == 1 => true,
                Operation::Attack(attack) => {
                    let best = if let Score::DiceOfBest(_, types) = attack.score { types } else { 0 };
                    has_as_well(effect.units) && has_as_well(best)
                }
                _ if effect.helps_subject() => has_as_well(effect.units),
                _ => worse.is(effect.units) || !better.is(effect.units),
            };
            applies_as_well && (effect.owner != self.role || has_as_well(effect.needs.1))
        };
        self.own_volleys
            .iter()
            .map(|volley| volley.roll)
            .chain([COMBAT])
            .all(|kind| rolls_as_well(better, worse, kind))
            && self.effects.iter().all(keeps_advantage)
            && (better.hit_points >= worse.hit_points || !self.on_own().any(InPlay::repairs))
            && (better.cost >= worse.cost || !self.minds_cost)
            && self.stranded.is_none_or(|types| carries_as_much(better, worse, types))
    }

    fn spare(&self, group: &Group) -> Spare {
        let (plan, force) = (self.plan, &self.plan.forces[self.role]);
        let holds = || force.groups.iter().flat_map(|group| &group.holds);
        let needs_whole_units = plan.in_turn
            || plan.round.idle() == Idle::ActsEveryRound
            || (self.stranded.is_some() && holds().any(|hold| hold.undamaged));
        // These make a spare hit point worth more than a unit that takes a hit.
        let prizes_it = |effect: &&InPlay| match &effect.operation {
            Operation::DestroyIt | Operation::NoSustain => false,
            operation if effect.subject == self.role => {
                (effect.when == Moment::Sustain || matches!(operation, Operation::Absorb(_)))
                    && group.is(effect.units)
            }
            Operation::Attack(attack) => attack.chosen && !attack.destroys,
            operation => matches!(operation, Operation::Modify(Modifier::Kill { .. })),
        };
        let looks_at_damage = |effect: &&InPlay| match &effect.operation {
            Operation::Attack(attack) if effect.subject == self.role => {
                effect.when.is_under_fire() || !attack.sacrifice.is_empty()
            }
            Operation::Attack(attack) => attack.chosen || attack.destroys,
            Operation::Modify(Modifier::Kill { .. }) => effect.subject != self.role,
            Operation::Modify(_) | Operation::Cancel(_) | Operation::RollAgain(_) | Operation::Lift => false,
            _ => effect.subject == self.role,
        };
        if needs_whole_units || self.effects.iter().any(prizes_it) {
            Spare::Own
        } else if self.effects.iter().any(looks_at_damage) {
            Spare::Units(group.hit_points as i32 - 1)
        } else {
            Spare::Pooled
        }
    }
}

fn rolls_as_well(better: &Group, worse: &Group, kind: Rolls) -> bool {
    let dice =
        |group: &Group| group.roll(kind).map_or((0, f64::NEG_INFINITY), |roll| (roll.dice, roll.faces));
    dice(better).0 >= dice(worse).0 && dice(better).1 >= dice(worse).1
}

/// Whether it has as much room for others, and needs no more.
fn carries_as_much(better: &Group, worse: &Group, stranded: Types) -> bool {
    let room = |group: &Group, types: Types| -> u32 {
        group.holds.iter().filter(|hold| hold.units == types).map(|hold| hold.count).sum()
    };
    (better.r#type & stranded == 0 || worse.r#type & stranded != 0)
        && worse.holds.iter().all(|hold| room(better, hold.units) >= room(worse, hold.units))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::{battle, plan};

    #[test]
    fn an_army_has_every_count_and_every_bit_of_one_that_it_outranks() {
        let plan = plan(&battle(json!({}), json!(["coin", "ace", "dud"]), json!(["ace"])));
        let ranking =
            Ranking::new(&plan, Role::Attacker, Outlook { is_opening: false, minds_cost: false }, 0);
        let covers = |one: &[usize], other: &[usize]| {
            let [(counts, bits), (others, other_bits)] = [one, other].map(|groups| {
                let mut roster = Roster::default();
                groups.iter().for_each(|&group| roster.add(group, 1, 1));
                let counts = ranking.count(&roster);
                (counts.clone(), ranking.bits(&roster, &counts, &plan.forces[Role::Attacker]))
            });
            [counts.iter().zip(&others).all(|(own, other)| own >= other), other_bits & !bits == 0]
        };
        let (coin, ace, dud) = (0, 1, 2);
        assert_eq!(covers(&[coin, ace], &[dud, coin]), [true; 2]);
        assert_eq!(covers(&[dud, coin], &[ace]), [false; 2]);
        assert_eq!(covers(&[ace], &[dud, coin]), [false; 2]);
    }
}
