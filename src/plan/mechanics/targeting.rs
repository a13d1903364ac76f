//! Hits that not every unit can take, and how they are shared out so that none is wasted.

use super::format_types;
use super::table::{Table, check_each};
use crate::error::{Result, refuse};
use crate::plan::casualties::Otherwise;
use crate::plan::salvo::Batch;
use crate::plan::{Force, Roster, Types};

format_types! {
    /// A kind of hit that not every unit can take.
    pub struct Targeting {
        /// The units that score it.
        pub units: Vec<String>,
        /// The units that never take it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub cannot_hit: Vec<String>,
        /// The units that take it only while the firing side has a detector.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub needs_detector_to_hit: Vec<String>,
    }
}

/// Units whose hits can fall on the same targets.
#[derive(Clone, Copy)]
pub struct Reach {
    pub shooters: Types,
    pub targets: Types,
    /// The targets while the shooters' own side has a detector.
    pub detected_targets: Types,
}

impl Reach {
    pub fn fixed(shooters: Types, targets: Types) -> Self {
        Self { shooters, targets, detected_targets: targets }
    }
}

pub fn check(rules: &[Targeting], table: Table) -> Result<()> {
    let mut claimed = 0;
    check_each("targeting", rules, |rule| {
        table.check_names("units", &rule.units)?;
        let why = ("targeted-twice", "some of these are in an earlier targeting rule");
        refuse(claimed & table.select(&rule.units) != 0, "units", why)?;
        claimed |= table.select(&rule.units);
        table.check_names("cannotHit", &rule.cannot_hit)?;
        table.check_names("needsDetectorToHit", &rule.needs_detector_to_hit)
    })
}

pub fn lower(rules: &[Targeting], table: Table) -> Vec<Reach> {
    let (mut reaches, mut rest) = (Vec::new(), Types::MAX);
    for rule in rules {
        let (shooters, detected_targets) = (table.select(&rule.units), !table.select(&rule.cannot_hit));
        let targets = detected_targets & !table.select(&rule.needs_detector_to_hit);
        reaches.push(Reach { shooters, targets, detected_targets });
        rest &= !shooters;
    }
    reaches.push(Reach::fixed(rest, Types::MAX));
    reaches
}

/// The batches that can hit any of `enemies`, with the fewest targets first. That wastes no hit where each set of
/// targets lies within the next or apart from it. Where two cross, their hits are [shared out](share_out).
pub fn in_order(batches: Vec<Batch>, enemies: Types) -> Vec<Batch> {
    let key = |batch: &Batch| {
        (batch.aim.types == Types::MAX, (batch.aim.types & enemies).count_ones(), batch.aim.types)
    };
    let mut sorted: Vec<Batch> = Vec::with_capacity(batches.len());
    for mut batch in batches {
        let aim = &mut batch.aim;
        match (aim.types & enemies, aim.otherwise) {
            (0, Otherwise::Nothing) => continue,
            (0, Otherwise::HitsAnyone) if enemies == 0 => continue,
            (targets, _) if targets == enemies => {
                (aim.types, aim.otherwise) = (Types::MAX, Otherwise::Nothing)
            }
            _ => {}
        }
        sorted.insert(sorted.partition_point(|earlier| key(earlier) <= key(&batch)), batch);
    }
    let is_restricted =
        |batch: &Batch| batch.aim.types != Types::MAX && batch.aim.otherwise == Otherwise::Nothing;
    let mut rivals: Vec<Types> =
        sorted.iter().filter(|batch| is_restricted(batch)).map(|batch| batch.aim.types).collect();
    rivals.dedup();
    let cross = |one: Types, other: Types| {
        [one & other, one & !other, other & !one].iter().all(|part| part & enemies != 0)
    };
    if rivals.iter().any(|&one| rivals.iter().any(|&other| cross(one, other))) {
        for batch in sorted.iter_mut().filter(|batch| is_restricted(batch)) {
            batch.aim.rivals =
                rivals.iter().position(|&types| types == batch.aim.types).map(|own| (rivals.clone(), own));
        }
    }
    sorted
}

/// The victim of one more hit of the kind `own`: the first in the order of loss for which the hits so far can still
/// be shared out. By Hall's theorem they can, unless some set of kinds has fewer hits than victims that only those
/// kinds reach. So the roster keeps each set's slack, which is the hits that it has beyond those victims.
#[inline(never)]
pub fn share_out(
    roster: &mut Roster,
    force: &Force,
    rivals: &[Types],
    own: usize,
    victim: &dyn Fn(&Roster, Types) -> Option<usize>,
) -> Option<usize> {
    let has = |set: usize, kind: usize| set & 1 << kind != 0;
    let only =
        |set| !(0..rivals.len()).filter(|&kind| !has(set, kind)).fold(0, |types, kind| types | rivals[kind]);
    let mut slack = roster.under_fire.as_ref().map_or(Vec::new(), |fire| fire.slack.clone());
    slack.resize(1 << rivals.len(), 0);
    let tight = (0..slack.len()).filter(|&set| !has(set, own) && slack[set] == 0);
    let place = victim(roster, !tight.fold(0, |types, set| types | only(set)))?;
    let r#type = force.groups[usize::from(roster.stacks[place].group)].r#type;
    for (set, slack) in slack.iter_mut().enumerate() {
        // Slack that can never be used is forgotten, so that like armies are one.
        let bound =
            roster.units(force).filter(|(_, group)| roster.engages(group) && group.r#type & only(set) != 0);
        let usable: u16 = bound.map(|(stack, _)| stack.count * stack.hit_points).sum();
        let is_done = has(set, own) && own + 1 == rivals.len();
        let taken = u16::from(r#type & only(set) != 0);
        *slack = if is_done { 0 } else { (*slack + u16::from(has(set, own))).min(usable) - taken };
    }
    if slack.iter().all(|&slack| slack == 0) {
        slack.clear();
    }
    roster.under_fire.get_or_insert_default().slack = slack;
    Some(place)
}
