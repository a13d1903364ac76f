//! The rules of a battle, as pure functions. A [`Plan`] lists the steps of the opening and of a round, and a [`Step`]
//! maps the plan and a [`State`] to a [`Node`]: an ending, a forced change, a roll of dice or a decision.
//!
//! Nothing here remembers anything, prunes, counts its work or decides for a player: those are the engine's jobs.
//! Nor does it know the name of a game or a unit.

mod army;
mod arrival;
mod capacity;
mod change;
mod comparison;
mod cues;
pub mod effect;
mod fire_cues;
mod force;
mod hit;
mod marks;
mod modifiers;
mod node;
mod orders;
mod policy;
mod reactions;
mod roster;
mod salvo;
mod sharing;
mod steps;
mod tally;
pub mod throw;
mod troops;
pub mod turn;
mod volley;

pub use army::{Army, View};
pub use arrival::group_for;
pub use capacity::{Room, docked, strand};
pub use change::Change;
pub use comparison::Comparison;
pub use cues::Cues;
pub use effect::InPlay;
pub use fire_cues::{note_fire, note_target};
pub use force::{
    Blueprint, CANNONS, COMBAT, EFFECT, Force, Group, Hold, MISSILES, NAMED_ROLLS, Resumed, Roll, Rolls,
    Types, hitting,
};
pub use hit::{Hit, Otherwise, payers};
pub use marks::{Marks, Redo};
pub use node::{Changes, Ending, Fire, Node, Offer, State, Then};
pub use orders::{Orders, RetreatOrders};
pub use policy::{Casualty, Policy};
pub use roster::{Mark, Roster, Stack, Stance};
pub use salvo::{Batch, Shooter, Strike};
pub use steps::{Idle, Phase, Plan, Step};
pub use tally::{Tally, offers, watchers};
pub use troops::Troop;
pub use turn::Turn;
pub use volley::{Exchange, Ration, Reach, Support, Timing, Volley};
