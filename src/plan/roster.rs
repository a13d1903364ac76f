//! All that can change about one side during a battle.

use super::{Force, Group, Types};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Roster {
    /// In the order of loss: by group, and the most damaged first.
    pub stacks: Vec<Stack>,
    /// The types that have left the battle, and survive it.
    pub away: Types,
    /// The types that have declared their retreat.
    pub leaving: Types,
    /// Only in a round with first strikes: the units that fire after those, even if they are sunk by then.
    pub owing: Vec<Stack>,
    /// The types that stay outside the battle until an effect lets them in.
    pub waiting: Types,
    /// Room, apart from its holds, for so many units.
    pub dock: u16,
    pub stance: Stance,
    /// The effects that are only for round one are gone.
    pub lapsed: bool,
    /// An effect for each use that is gone, in ascending order.
    pub spent: Vec<u8>,
    /// The effects that are kept back from the next roll.
    pub held: u64,
    /// The effects that wait to be resolved, each with the group that set it off.
    pub due: Vec<(u8, u16)>,
    /// Only while it is taking the hits of one step.
    pub under_fire: Option<Box<UnderFire>>,
}

/// Units that are alike in every way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stack {
    pub group: u16,
    pub hit_points: u16,
    /// It has not sustained damage in this round. Only kept track of where a repair depends on it.
    pub rested: bool,
    pub mark: Mark,
    pub count: u16,
}

/// What sets a unit apart for a few steps: the number of dice that are declared at it, or one of the constants.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Mark(u8);

impl Mark {
    pub const NONE: Self = Self(0);
    /// The dice that were declared at it are being rolled.
    pub const TARGET: Self = Self(u8::MAX - 1);
    /// It fires with this round's first strikes, whatever becomes of it or of the enemy's detectors.
    pub const STRIKER: Self = Self(u8::MAX);

    pub fn declared_dice(self) -> u32 {
        if self.0 < Self::TARGET.0 { self.0.into() } else { 0 }
    }

    pub fn with_one_more_die(self) -> Self {
        Self((self.0 + 1).min(Self::TARGET.0 - 1))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stance {
    #[default]
    Fighting,
    Leaving,
    /// All have retreated but the seaborne units.
    Withdrawn,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct UnderFire {
    /// So many more hits are cancelled.
    pub cancelled: u32,
    /// The effects that have been played in this step.
    pub played: u64,
    /// For each unit that is repaired once the hits are over: its group, and the hit points that it had.
    pub repairs: Vec<(u16, u16)>,
    /// See [`share_out`](super::sharing::share_out).
    pub slack: Vec<u16>,
}

impl Stack {
    fn order(self) -> u64 {
        u64::from(self.group) << 25
            | u64::from(self.hit_points) << 9
            | u64::from(self.rested) << 8
            | u64::from(!self.mark.0)
    }
}

impl std::hash::Hash for Stack {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.order() << 16 | u64::from(self.count));
    }
}

impl Roster {
    pub fn full(force: &Force) -> Self {
        let mut roster = Self::default();
        for (place, group) in force.groups.iter().enumerate() {
            roster.add(place, group.hit_points - group.damage, group.count);
        }
        roster
    }

    /// With the damage that a resumed battle counts as this round's, and the retreats that it has declared.
    pub fn resumed(mut self, force: &Force) -> Self {
        self.leaving = force.resumed.leaving;
        for &(kind, count) in &force.resumed.sustained {
            for _ in 0..count {
                let is_meant = |stack: &Stack| {
                    let group = &force.groups[usize::from(stack.group)];
                    group.kind == kind && stack.rested && u32::from(stack.hit_points) < group.hit_points
                };
                let Some(place) = self.stacks.iter().position(is_meant) else { break };
                let unit = self.take(place);
                self.insert(Stack { rested: false, ..unit });
            }
        }
        self
    }

    pub fn add(&mut self, group: usize, hit_points: u32, count: u32) {
        self.insert(Stack {
            group: group as u16,
            hit_points: hit_points as u16,
            rested: true,
            mark: Mark::NONE,
            count: count as u16,
        });
    }

    pub fn insert(&mut self, stack: Stack) {
        if stack.count == 0 || stack.hit_points == 0 {
            return;
        }
        let place = self.stacks.partition_point(|other| other.order() < stack.order());
        match self.stacks.get_mut(place) {
            Some(other) if other.order() == stack.order() => other.count += stack.count,
            _ => self.stacks.insert(place, stack),
        }
    }

    /// Those that have set off an effect may differ too.
    pub fn differs_only_in_units(&self, other: &Self) -> bool {
        let Self {
            stacks: _,
            away,
            leaving,
            owing,
            waiting,
            dock,
            stance,
            lapsed,
            held,
            spent,
            due,
            under_fire,
        } = self;
        (*away, *waiting, *dock, *stance, *lapsed, *held)
            == (other.away, other.waiting, other.dock, other.stance, other.lapsed, other.held)
            && (*leaving, owing) == (other.leaving, &other.owing)
            && (spent, under_fire) == (&other.spent, &other.under_fire)
            && due.iter().map(|due| due.0).eq(other.due.iter().map(|due| due.0))
    }

    /// Takes one unit out of a stack.
    pub fn take(&mut self, place: usize) -> Stack {
        let stack = self.stacks[place];
        self.stacks[place].count -= 1;
        if stack.count == 1 {
            self.stacks.remove(place);
        }
        Stack { count: 1, ..stack }
    }

    /// Takes hit points from one unit of a stack, and with the last of them the unit.
    pub fn wound(&mut self, place: usize, damage: u16) {
        let unit = self.take(place);
        self.insert(Stack { hit_points: unit.hit_points.saturating_sub(damage), ..unit });
    }

    /// Puts back a unit of this group that has just lost a hit point.
    pub fn insert_damaged(&mut self, unit: Stack, group: &Group) {
        let reduced = group.reduces_to.filter(|&(_, hit_points)| u32::from(unit.hit_points) <= hit_points);
        self.insert(Stack { group: reduced.map_or(unit.group, |(place, _)| place as u16), ..unit });
    }

    /// Whether the group is in the battle.
    pub fn engages(&self, group: &Group) -> bool {
        group.fights && group.r#type & (self.away | self.waiting) == 0 && !self.has_withdrawn(group)
    }

    pub fn has_withdrawn(&self, group: &Group) -> bool {
        self.stance == Stance::Withdrawn && !group.seaborne
    }

    /// Each stack, and its group.
    pub fn units<'a>(&'a self, force: &'a Force) -> impl DoubleEndedIterator<Item = (Stack, &'a Group)> {
        self.stacks.iter().map(|&stack| (stack, &force.groups[usize::from(stack.group)]))
    }

    pub fn count(&self, force: &Force, counts: impl Fn(&Group) -> bool) -> u32 {
        self.units(force).filter(|(_, group)| counts(group)).map(|(stack, _)| u32::from(stack.count)).sum()
    }

    /// How many units of these types are in the battle.
    pub fn count_engaged(&self, force: &Force, types: Types) -> u32 {
        self.count(force, |group| group.is(types) && self.engages(group))
    }

    /// Gives each unit the hit points that its blueprint repairs.
    pub fn repair(&mut self, force: &Force) {
        for stack in std::mem::take(&mut self.stacks) {
            let group = &force.groups[usize::from(stack.group)];
            let hit_points =
                group.hit_points.min(u32::from(stack.hit_points) + group.blueprint.repair) as u16;
            self.insert(Stack { hit_points, ..stack });
        }
    }

    /// Ends the hits of a step.
    pub fn settle(&mut self) {
        if self.stacks.iter().any(|stack| stack.mark == Mark::TARGET) {
            self.mark(|stack| if stack.mark == Mark::TARGET { Mark::NONE } else { stack.mark });
        }
        for (group, whole) in self.under_fire.take().map_or(Vec::new(), |fire| fire.repairs) {
            let first = self.stacks.iter().position(|stack| stack.group == group && stack.hit_points < whole);
            if let Some(place) = first {
                let unit = self.take(place);
                self.insert(Stack { hit_points: unit.hit_points + 1, ..unit });
            }
        }
    }

    pub fn mark(&mut self, mark: impl Fn(Stack) -> Mark) {
        for stack in std::mem::take(&mut self.stacks) {
            self.insert(Stack { mark: mark(stack), ..stack });
        }
    }

    /// The first stack at which dice are declared.
    pub fn next_target(&self) -> Option<usize> {
        self.stacks.iter().position(|stack| stack.mark.declared_dice() > 0)
    }

    /// No unit counts as just damaged any more.
    pub fn rest(&mut self) {
        for stack in std::mem::take(&mut self.stacks) {
            self.insert(Stack { rested: true, ..stack });
        }
    }

    /// Destroys every unit of these types that is in the battle.
    pub fn destroy(&mut self, force: &Force, types: Types) {
        let mut stacks = std::mem::take(&mut self.stacks);
        stacks.retain(|stack| {
            let group = &force.groups[usize::from(stack.group)];
            !(self.engages(group) && group.is(types))
        });
        self.stacks = stacks;
    }
}
