//! Bombing raids. They are no battle, so they add no step: `ask::raid` plays them.

use super::table::Table;
use super::{format_types, is_false};
use crate::error::{At, Result, limits};

format_types! {
    /// How a factory is bombed.
    pub struct RaidRule {
        /// The type that bombs.
        pub bomber: String,
        /// The value of the die that the factory rolls at each bomber.
        pub hits_on: u64,
        /// Added to each bomber's die of damage.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub bonus: Option<u64>,
        /// The one round that is fought first, if there are interceptors.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub air_battle: Option<AirBattle>,
    }

    /// The round that is fought before a raid.
    pub struct AirBattle {
        /// The type that escorts and intercepts.
        pub fighter: String,
        /// The escorts' value.
        pub escort_hits_on: u64,
        /// The bombers' value. Without one, they do not fire.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub bomber_hits_on: Option<u64>,
        /// The interceptors' value.
        pub interceptor_hits_on: u64,
        /// Whether the interceptors that are hit do not fire back.
        #[serde(default, skip_serializing_if = "is_false")]
        pub attacker_first: bool,
    }
}

impl RaidRule {
    pub fn check(&self, table: Table) -> Result<()> {
        table.find(&self.bomber).at("bomber")?;
        table.dice.check_value(self.hits_on).at("hitsOn")?;
        limits::FIGURE.check(self.bonus.unwrap_or(0)).at("bonus")?;
        let Some(battle) = &self.air_battle else { return Ok(()) };
        table.find(&battle.fighter).at("airBattle.fighter")?;
        table.dice.check_value(battle.escort_hits_on).at("airBattle.escortHitsOn")?;
        table.dice.check_value(battle.bomber_hits_on.unwrap_or(1)).at("airBattle.bomberHitsOn")?;
        table.dice.check_value(battle.interceptor_hits_on).at("airBattle.interceptorHitsOn")
    }
}
