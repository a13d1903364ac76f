//! What every mechanic is, and the plan that they build together.

use std::rc::Rc;

use super::roll_cards::offer_cards;
use super::table::{Table, check_each};
use crate::error::{Result, limits};
use crate::input::names::same;
use crate::input::{Options, Pair, Role};
use crate::plan::effect::{self, Modifier, Operation};
use crate::plan::{
    self, Changes, Cues, Exchange, NAMED_ROLLS, Node, Phase, Plan, Ration, Rolls, State, Step, Then, Types,
    Volley,
};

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

/// A step that always makes these changes.
pub fn force(changes: Changes) -> Rc<dyn Step> {
    struct Forced(Changes);
    impl Step for Forced {
        fn play(&self, _: &Plan, _: State) -> Node<'_> {
            Node::Forced(self.0, Then::NextStep)
        }

        fn cues(&self, _: &Plan, _: State, _: Role, _: &mut Cues) {}
    }
    Rc::new(Forced(changes))
}

struct StartCombat;

impl Step for StartCombat {
    fn play(&self, _: &Plan, state: State) -> Node<'_> {
        let starts = state.armies.0.iter().all(|army| army.engaged != 0);
        Node::Forced(Changes::default(), if starts { Then::NextStep } else { Then::Judgement })
    }

    fn cues(&self, _: &Plan, state: State, role: Role, cues: &mut Cues) {
        cues.note(state.armies[role].engaged != 0);
    }
}

/// Support that one side has.
pub struct Grant {
    pub role: Role,
    pub from: Types,
    pub to: Types,
    pub hits_on: u64,
}

/// A plan while the mechanics are adding to it.
pub struct Draft<'a> {
    pub table: Table<'a>,
    pub options: Options,
    /// Whether each side has said that it submerges.
    pub submerges: Pair<bool>,
    /// The types that have lost their abilities.
    pub muted: Pair<Types>,
    /// The support that effects give.
    pub grants: Vec<Grant>,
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
    has_started: bool,
}

impl<'a> Draft<'a> {
    pub fn new(table: Table<'a>, options: Options, abilities: Vec<&'a str>) -> Self {
        Self {
            table,
            options,
            submerges: Pair::default(),
            muted: Pair::default(),
            grants: Vec::new(),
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
            has_started: false,
        }
    }

    /// The kind of roll of an ability, or 0 if this theatre does not fire it.
    pub fn ability(&self, name: &str) -> Rolls {
        let place = self.abilities.iter().position(|ability| same(ability, name));
        place.map_or(0, |place| 1 << (NAMED_ROLLS.len() + place))
    }

    /// The types with these names, for a step that treats them differently from the rest.
    pub fn single_out(&mut self, names: &[String]) -> Types {
        let types = self.table.select(names);
        self.plan.singled_out.push(types);
        types
    }

    pub fn combat_volleys(&mut self) -> impl Iterator<Item = &mut Volley> {
        self.combat.0.iter_mut().flatten()
    }

    pub fn exchange(&mut self, mut volleys: Pair<Vec<Volley>>) -> Exchange {
        let (effects, mut exchange) =
            (&self.plan.effects, Exchange { id: self.exchanges, ..Exchange::default() });
        let is_modified = |set, is: fn(Modifier) -> bool| {
            effect::among(effects, set)
                .any(|effect| matches!(effect.operation, Operation::Modify(it) if is(it)))
        };
        for role in Role::BOTH {
            for volley in &mut volleys[role] {
                volley.effects = effect::bearing_on(effects, volley.roll);
                let watchers = plan::watchers(effects, volley, role);
                exchange.watchers |= watchers;
                exchange.detectors |= volley.timing.map_or(0, |_| volley.detectors);
                exchange.counts_targets |= volley
                    .rations
                    .iter()
                    .any(|ration| matches!(ration, Ration::DiePerTarget | Ration::EveryTarget))
                    || is_modified(volley.effects, |it| matches!(it, Modifier::DicePerTarget(_)))
                    || is_modified(watchers, |it| matches!(it, Modifier::Overflow));
            }
        }
        self.exchanges += 1;
        Exchange { volleys, ..exchange }
    }

    /// Adds steps to the opening that are played only if there is a combat, which takes both sides.
    pub fn in_combat(&mut self, steps: Steps) {
        if !steps.is_empty() && !std::mem::replace(&mut self.has_started, true) {
            self.opening.push(Rc::new(StartCombat));
        }
        self.opening.extend(steps);
    }

    /// The steps in which both sides fire these volleys at once, if there are any.
    pub fn fire(&mut self, volleys: Pair<Vec<Volley>>) -> Steps {
        if volleys.0.iter().all(Vec::is_empty) {
            return Steps::new();
        }
        let mut exchange = self.exchange(volleys);
        let mut steps = offer_cards(&self.plan, &mut exchange);
        steps.push(Rc::new(exchange));
        steps.extend(self.reaction.clone());
        steps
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
