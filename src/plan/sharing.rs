//! Shares out hits of several kinds, whose targets overlap, so that none is wasted.

use super::{Force, Roster, Types};

/// The victim of one more hit of the kind `own`: the first in the order of loss for which the hits so far can still
/// be shared out. By Hall's theorem they can, unless some set of kinds has fewer hits than victims that only those
/// kinds reach. So the roster keeps each set's slack, which is the hits that it has beyond those victims.
pub fn share_out(
    roster: &mut Roster,
    force: &Force,
    rivals: &[Types],
    own: usize,
    victim: impl Fn(&Roster, Types) -> Option<usize>,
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
