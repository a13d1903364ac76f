//! What every mechanic is, and the plan that they build together.

use std::rc::Rc;

use super::table::{Table, check_each};
use crate::error::{Result, limits};
use crate::input::names::same;
use crate::input::{Options, Pair, Role};
use crate::plan::effect::{self, Modifier, Operation};
use crate::plan::{Exchange, NAMED_ROLLS, Phase, Plan, Ration, Rolls, Step, Types, Volley};

/// One key of a theatre.
pub trait Mechanic {
    /// Finds a mistake in the rule set, once, when it is loaded.
    fn check(&self, table: Table) -> Result<()>;

    /// Adds its part to the plan of one battle. Names become sets of types here.
    fn lower(&self, draft: &mut Draft) -> Result<()>;
}

impl<M: Mechanic> Mechanic for Option<M> {
    fn check(&self, table: Table) -> Result<()> {
        self.iter().try_for_each(|mechanic| mechanic.check(table))
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        self.iter().try_for_each(|mechanic| mechanic.lower(draft))
    }
}

impl<M: Mechanic> Mechanic for Vec<M> {
    fn check(&self, table: Table) -> Result<()> {
        limits::RULES.check_length(self)?;
        check_each("", self, |mechanic| mechanic.check(table))
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        self.iter().try_for_each(|mechanic| mechanic.lower(draft))
    }
}

pub type Steps = Vec<Rc<dyn Step>>;

/// A plan while the mechanics are adding to it.
pub struct Draft<'a> {
    pub table: Table<'a>,
    pub options: Options,
    /// Whether each side has said that it submerges.
    pub submerges: Pair<bool>,
    /// The types that have lost their abilities.
    pub muted: Pair<Types>,
    /// It has its forces and its effects from the start.
    pub plan: Plan,
    pub opening: Steps,
    /// The steps of a round that come before its `combat` volleys.
    pub round: Steps,
    /// What each side fires in every round, where both roll to hit at once.
    pub combat: Pair<Vec<Volley>>,
    /// What the attacker fires with its combat volley in round one.
    pub joining: Vec<Volley>,
    /// What follows any hits, if they can set anything off.
    pub reaction: Option<Rc<dyn Step>>,
    pub round_end: Steps,
    /// These follow both the opening and each round.
    pub judgement: Steps,
    /// What follows the judgement of the opening, and that of a round.
    pub after_opening: Steps,
    pub after_round: Steps,
    /// The abilities that the theatre's volleys fire.
    abilities: Vec<&'a str>,
    exchanges: usize,
}

impl<'a> Draft<'a> {
    pub fn new(table: Table<'a>, options: Options, abilities: Vec<&'a str>) -> Self {
        Self {
            table,
            options,
            submerges: Pair::default(),
            muted: Pair::default(),
            plan: Plan::default(),
            opening: Steps::new(),
            round: Steps::new(),
            combat: Pair::default(),
            joining: Vec::new(),
            reaction: None,
            round_end: Steps::new(),
            judgement: Steps::new(),
            after_opening: Steps::new(),
            after_round: Steps::new(),
            abilities,
            exchanges: 0,
        }
    }

    /// The kind of roll of an ability, or 0 if this theatre does not fire it.
    pub fn ability(&self, name: &str) -> Rolls {
        let place = self.abilities.iter().position(|ability| same(ability, name));
        place.map_or(0, |place| 1 << (NAMED_ROLLS.len() + place))
    }

    pub fn combat_volleys(&mut self) -> impl Iterator<Item = &mut Volley> {
        self.combat.0.iter_mut().flatten()
    }

    pub fn exchange(&mut self, mut volleys: Pair<Vec<Volley>>) -> Exchange {
        let (effects, mut counts_targets, mut detectors) = (&self.plan.effects, false, 0);
        for volley in volleys.0.iter_mut().flatten() {
            volley.effects = effect::bearing_on(effects, volley.roll);
            detectors |= volley.timing.map_or(0, |_| volley.detectors);
            counts_targets |= volley
                .rations
                .iter()
                .any(|ration| matches!(ration, Ration::DiePerTarget | Ration::EveryTarget))
                || effect::among(effects, volley.effects)
                    .any(|effect| matches!(effect.operation, Operation::Modify(Modifier::DicePerTarget(_))));
        }
        self.exchanges += 1;
        Exchange { id: self.exchanges - 1, volleys, counts_targets, detectors }
    }

    /// The steps in which both sides fire these volleys at once, if there are any.
    pub fn fire(&mut self, volleys: Pair<Vec<Volley>>) -> Steps {
        if volleys.0.iter().all(Vec::is_empty) {
            return Steps::new();
        }
        let exchange: Rc<dyn Step> = Rc::new(self.exchange(volleys));
        [exchange].into_iter().chain(self.reaction.clone()).collect()
    }

    pub fn finish(mut self) -> Result<Plan> {
        let joining = std::mem::take(&mut self.joining);
        let round = self.round_with(Vec::new());
        let first_round = (!joining.is_empty()).then(|| self.round_with(joining));
        let opening = self.phase(self.opening.clone(), &self.after_opening);
        Plan { opening, first_round, round, ..self.plan }.finish()
    }

    fn round_with(&mut self, joining: Vec<Volley>) -> Phase {
        let mut volleys = self.combat.clone();
        volleys[Role::Attacker].extend(joining);
        let combat = self.fire(volleys);
        self.phase([&self.round[..], &combat, &self.round_end].concat(), &self.after_round)
    }

    fn phase(&self, action: Steps, last: &[Rc<dyn Step>]) -> Phase {
        Phase { judgement: action.len(), steps: [&action[..], &self.judgement, last].concat() }
    }
}
