//! The questions that players ask of a battle. Each starts from a scenario, and has the engine solve its plans.

mod best_order;
mod buying;
mod campaign;
mod design;
mod legal;
mod lineup;
mod maps;
pub(crate) mod odds;
mod offers;
mod outlook;
pub(crate) mod pasted;
mod play_out;
mod raid;
mod result;
mod retreat;
mod rounds_left;
mod split;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) mod tests;
mod timeline;
#[cfg(feature = "wasm")]
mod typed_arrays;
mod units_needed;
#[cfg(feature = "wasm")]
pub(crate) mod usual_play;

pub use crate::engine::walk::Cause;
pub use crate::plan::Ending;
pub use best_order::{BestOrder, OrderQuestion, best_order};
#[cfg(feature = "wasm")]
pub(crate) use buying::best_purchase;
pub use buying::{ArmyGoal, ArmyQuestion, BestArmy, Purchase, best_army};
#[cfg(feature = "wasm")]
pub(crate) use campaign::campaign_within;
pub use campaign::{CampaignResult, StepResult, campaign};
pub use design::{BestDesign, Design, DesignQuestion, best_design};
pub use maps::{WinMap, win_map};
pub use odds::battle;
#[cfg(feature = "wasm")]
pub(crate) use odds::battle_within;
pub use pasted::{PastedBattle, PastedSide, PastedUnits, TextQuestion, read_battle};
pub use play_out::{
    ArmyChange, Counted, Event, GroupLeft, MoveOption, Next, PlayOut, RollOption, Targeted, play_out,
    play_out_for_profit,
};
pub use raid::{Raid, RaidResult, raid};
pub use result::{Assignment, BattleResult, CostSwing, Outcomes, SideResult};
pub use retreat::{BestRetreat, RetreatQuestion, best_retreat};
pub use rounds_left::rounds_left;
pub use split::{BestSplit, Front, FrontResult, Split, SplitGoal, best_split};
pub use timeline::{BattleRound, SideRound, battle_timeline};
pub use units_needed::{Reinforcement, UnitsQuestion, units_needed};

pub use crate::input::{CampaignStep, Counts, Earlier, Options, Retreat, Side, StepKind, Unit};
pub use crate::scenario::Battle;
