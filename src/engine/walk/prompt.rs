//! What the player is shown and asked.

use super::events::{Cause, Firing, Happening};
use super::options::{Appraisal, Worth};
use super::reports::Reports;
use crate::engine::cache::{ArmyId, Position};
use crate::engine::context::Engine;
use crate::input::{Pair, Role};
use crate::plan::Ending;

/// How the battle stands, and what is asked.
pub struct Prompt<'p> {
    /// 0 in the opening.
    pub round: u32,
    pub armies: Position,
    /// As they were when the round began.
    pub at_start: Position,
    pub worth: Worth,
    /// Since the last prompt.
    pub happened: Vec<Happening>,
    pub question: Question<'p>,
}

pub enum Question<'p> {
    /// With the worth after each report.
    Roll(&'p Reports, &'p [Worth], Firing),
    /// What the chooser can make of one side's army, from the best down. `card` is played unless that army holds it.
    Choice {
        chooser: Role,
        side: Role,
        card: Option<u8>,
        cause: Cause,
        options: Vec<Alternative>,
    },
    End(Ending),
}

pub struct Alternative {
    pub army: ArmyId,
    /// The sides that it has roll again.
    pub rerolls: Pair<bool>,
    pub appraisal: Appraisal,
}

pub trait Player {
    /// The index of an option. At the end there is none, so there it waits for ever.
    async fn answer(&mut self, engine: &Engine<'_>, prompt: Prompt<'_>) -> usize;
}
