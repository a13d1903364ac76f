//! Retreat: who may, when they make up their mind, and the seaborne units that cannot.

use std::rc::Rc;

use super::{Draft, format_types, is_false};
use crate::dice::Grid;
use crate::error::{At, Result, limits, refuse};
use crate::input::Role::{self, Attacker, Defender};
use crate::input::{Chance, Pair, Retreat};
use crate::plan::armies::Change;
use crate::plan::{Branch, Choice, Deliberation, Ending, Field, Node, Position, Stance, State, Step, Types};

format_types! {
    /// Who may retreat, and when.
    pub struct RetreatRule {
        /// The sides that may. An attacker that may not still follows a rule that the battle gives it.
        pub sides: Vec<Role>,
        /// Whether a retreat is announced before a round's dice, and happens after them.
        #[serde(default, skip_serializing_if = "is_false")]
        pub announced: bool,
    }
}

/// When a side retreats.
#[derive(Clone, Default)]
pub struct Orders {
    pub after_round: Option<u32>,
    at_units_left: usize,
    when_only: Types,
    /// This is for an engine to turn into `positions`.
    pub below_chance: Option<f64>,
    /// Those in which it retreats have a cell that is not 0.
    pub positions: Grid,
    /// Likewise, by both sides' hit points.
    pub strengths: Grid,
}

impl Orders {
    pub fn lower(draft: &Draft, rule: Option<&RetreatRule>, role: Role) -> Result<Self> {
        let Some(retreat) = &draft.sides[role].retreat else { return Ok(Self::default()) };
        let may = role == Attacker || rule.is_some_and(|rule| rule.sides.contains(&role));
        refuse(!may, "retreat", ("defender-stays", "only the attacker can retreat here"))?;
        let Retreat { after_round, at_units_left, below_chance, when_only } = retreat;
        let after_round = after_round.map(|round| limits::ROUNDS.check_positive(round)).transpose();
        let mut only = 0;
        for (index, name) in when_only.iter().flatten().enumerate() {
            only |= match draft.table.select(std::slice::from_ref(name)) {
                0 => 1 << draft.table.find(name).at_entry("retreat.whenOnly", index)?,
                class => class,
            };
        }
        Ok(Self {
            after_round: after_round.at("retreat.afterRound")?.map(|round| round as u32),
            at_units_left: at_units_left.map_or(0, |units| units.min(limits::HIT_POINTS.most) as usize),
            when_only: only,
            below_chance: below_chance.map(Chance::get),
            ..Self::default()
        })
    }

    /// Whether they depend on anything but the round.
    pub fn are_conditional(&self) -> bool {
        self.at_units_left > 0
            || self.when_only != 0
            || self.below_chance.is_some()
            || self.positions.cells() + self.strengths.cells() > 0
    }

    #[inline(always)]
    pub fn call_for_retreat(&self, field: &Field, armies: Position, role: Role) -> bool {
        let (army, strength) = (field.army(armies, role), |role| field.army(armies, role).hit_points);
        army.engaged_units <= self.at_units_left
            || army.engaged & !self.when_only == 0
            || self.positions.row(armies[Attacker]).get(armies[Defender]) != 0.0
            || self.strengths.row(strength(Attacker)).get(strength(Defender)) != 0.0
    }
}

/// The steps at the end of the opening, and those at the end of a round.
pub fn lower(rule: Option<&RetreatRule>) -> (Vec<Step>, Vec<Step>) {
    match rule.is_some_and(|rule| rule.announced) {
        true => (vec![Step::Decide], vec![Step::Leave, Step::Decide]),
        false => (vec![], vec![Step::Decide, Step::Leave]),
    }
}

pub fn decide(field: &mut Field, state: State) -> Node {
    let is_free = |field: &Field, role| field.army(state.armies, role).stance == Stance::Fighting;
    let leaving =
        |field: &mut Field, role: Role| field.armies[role].change(state.armies[role], Change::Announce);
    let armies = Pair::from_fn(|role| {
        let goes = is_free(field, role) && field.orders[role].call_for_retreat(field, state.armies, role);
        if goes { leaving(field, role) } else { state.armies[role] }
    });
    let options: Rc<[_]> = match field.deliberation {
        Deliberation::FightOn if is_free(field, Attacker) => [armies[Attacker]].into(),
        Deliberation::Free if is_free(field, Attacker) => [armies[Attacker], leaving(field, Attacker)].into(),
        _ => return Node::Go(state.then(armies)),
    };
    let branches = vec![Branch::new(1.0, options, 0)];
    let branches = Branch::arrange(branches, &field.armies[Attacker], state.armies[Attacker]);
    Node::Choice(Choice { chooser: Attacker, side: Attacker, branches, others: [armies[Defender]].into() })
}

/// If both would retreat, the defender does.
pub fn leave(field: &mut Field, state: State) -> Node {
    let goes = |role| match field.army(state.armies, role).stance {
        Stance::Fighting => field.orders[role].after_round == Some(state.round),
        stance => stance == Stance::Leaving,
    };
    if goes(Defender) {
        return field.end(Ending::DefenderRetreats, state.armies);
    }
    if !goes(Attacker) {
        return state.pass();
    }
    let (side, army) = (&mut field.armies[Attacker], state.armies[Attacker]);
    let roster = side.roster(army);
    if roster.count(side.force, &|group| group.seaborne && roster.engages(group)) == 0 {
        return field.end(Ending::AttackerRetreats, state.armies);
    }
    let landed = side.edited(army, |roster, _| roster.stance = Stance::Withdrawn);
    Node::Go(field.plan.judging(state.round, state.armies.with(Attacker, landed)))
}
