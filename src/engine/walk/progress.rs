//! How far a battle has come, and the choices that take it further.

use super::events::{Cause, Firing, Happening};
use super::options::{Appraisal, Valuer, Worth};
use super::prompt::{Alternative, Player, Prompt, Question};
use crate::engine::backward::Strategy;
use crate::engine::cache::{ArmyId, Choice, Position, Roll};
use crate::engine::context::Engine;
use crate::engine::payoff::Payoff;
use crate::engine::state::StateId;
use crate::error::Result;
use crate::input::{Pair, Role};

pub struct Walk<'w, 'a, P> {
    pub engine: &'w mut Engine<'a>,
    pub strategy: Strategy,
    pub payoff: &'w mut dyn Payoff,
    pub player: P,
    pub round: u32,
    pub armies: Position,
    pub at_start: Position,
    pub worth: Worth,
    pub firing: Firing,
    pub happened: Vec<Happening>,
    /// The states in which a round has begun since anything was left to chance or choice.
    pub unasked: Vec<StateId>,
}

pub fn certain(choice: Choice) -> Roll {
    vec![(choice, 1.0)]
}

impl<'a, P: Player> Walk<'_, 'a, P> {
    pub fn begin_round(&mut self) {
        (self.round, self.at_start) = (self.round + 1, self.armies);
    }

    /// A side becomes an army without being asked.
    pub fn befall(&mut self, side: Role, army: ArmyId, cause: Cause) {
        let armies = [std::mem::replace(&mut self.armies[side], army), army];
        let happening = Happening { round: self.round, side, armies, cause, rerolls: Pair::default() };
        self.happened.extend((armies[0] != army).then_some(happening));
    }

    pub async fn ask(&mut self, question: Question<'_>) -> usize {
        let Self { round, armies, at_start, worth, .. } = *self;
        let prompt =
            Prompt { round, armies, at_start, worth, happened: std::mem::take(&mut self.happened), question };
        self.unasked.clear();
        self.player.answer(self.engine, prompt).await
    }

    pub async fn choose_both(
        &mut self,
        mut next: StateId,
        choices: Pair<Choice>,
        causes: Pair<Cause>,
        card: Option<u8>,
    ) -> Result<StateId> {
        let mut rolls = Pair(choices.0.map(certain));
        for side in Role::BOTH {
            next.armies[side] =
                self.choose(next, &mut rolls, side, choices[side], causes[side], card).await?;
        }
        Ok(next)
    }

    /// Asks for each choice on the way to one side's army. `rolls` has what is in store for the other's.
    pub async fn choose(
        &mut self,
        next: StateId,
        rolls: &mut Pair<Roll>,
        side: Role,
        mut choice: Choice,
        cause: Cause,
        card: Option<u8>,
    ) -> Result<ArmyId> {
        while choice.is_fork() {
            let (ranked, choices) =
                (self.valuer(next).rank(rolls, side, choice)?, &self.engine.choices[side]);
            let alternative = |&(option, appraisal): &(Choice, Appraisal)| Alternative {
                army: choices.army(option),
                rerolls: Pair::default(),
                appraisal,
            };
            let options = ranked.iter().map(alternative).collect();
            let index = self
                .ask(Question::Choice { chooser: choices.fork(choice).chooser, side, card, cause, options })
                .await;
            (choice, self.worth) = (ranked[index].0, ranked[index].1.worth);
            self.armies[side] = self.engine.choices[side].army(choice);
        }
        self.befall(side, choice.index(), cause);
        rolls[side] = certain(choice);
        Ok(choice.index())
    }

    pub fn valuer(&mut self, next: StateId) -> Valuer<'_, 'a> {
        Valuer { engine: self.engine, strategy: &mut self.strategy, payoff: self.payoff, next }
    }
}
