//! Bombing raids.

use serde::{Deserialize, Serialize};

use crate::dice::{Band, Dice, Hits};
use crate::error::{At, Error, Result, limits, refuse};
use crate::plan::mechanics::raid::AirBattle;
use crate::plan::mechanics::table::DiceRule;
use crate::rules::Game;

/// Bombers over a factory.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Raid {
    /// A game that has raids: a built-in one's id, or a rule set.
    pub game: Game,
    /// How many set out.
    pub bombers: u64,
    /// The damage that the factory can still take.
    pub capacity: u64,
    /// The attacker's fighters. They are lost before the bombers.
    #[serde(default)]
    pub escorts: u64,
    /// The defender's fighters. With any, one round of air battle comes first.
    #[serde(default)]
    pub interceptors: u64,
}

/// What a raid comes to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RaidResult {
    /// Entry k is the chance of exactly k damage, up to the capacity.
    pub damage: Vec<f64>,
    /// The mean damage.
    pub expected_damage: f64,
    /// The mean cost of the bombers and escorts lost.
    pub expected_cost_lost: f64,
    /// The mean cost of the interceptors lost.
    pub expected_defender_cost_lost: f64,
}

impl Raid {
    /// A raid without fighters.
    pub fn new(game: Game, bombers: u64, capacity: u64) -> Self {
        Self { game, bombers, capacity, escorts: 0, interceptors: 0 }
    }
}

/// The damage that a raid does, and what it costs.
///
/// ```
/// let raid = oddsmith::ask::Raid::new("axis-allies-1942".into(), 1, 20);
/// // Five times in six, the bomber gets through and rolls a die.
/// assert!((oddsmith::ask::raid(&raid)?.expected_damage - 5.0 / 6.0 * 3.5).abs() < 1e-12);
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// If the game has no raids, or no air battle for the fighters to take part in, or a number is past its limit.
pub fn raid(raid: &Raid) -> Result<RaidResult> {
    let game = raid.game.rule_set()?;
    let no_raids = || Error::new(("no-raids", "this game has no bombing raids"), &[]).at("game");
    let (rule, table) = (game.raid.as_ref().ok_or_else(no_raids)?, game.table());
    for (key, count) in
        [("bombers", raid.bombers), ("escorts", raid.escorts), ("interceptors", raid.interceptors)]
    {
        limits::RAIDERS.check(count).at(key)?;
        let why = ("no-air-battle", "no fighters take part in this game's raids");
        refuse(key != "bombers" && count > 0 && rule.air_battle.is_none(), key, why)?;
    }
    let capacity = limits::RAID_DAMAGE.check(raid.capacity).at("capacity")? as usize;
    let price = |name: &str| table.find(name).map(|row| table.units[row].cost.unwrap_or(0.0));
    let (bombers, escorts, mut shot_down) =
        (raid.bombers as usize, raid.escorts as usize, Band::point(0, 1.0));
    let (mut expected_cost_lost, mut expected_defender_cost_lost) = (0.0, 0.0);
    if let Some(battle) = &rule.air_battle {
        let (raiders, interceptors) = air_battle(raid, battle, table.dice);
        expected_defender_cost_lost = price(&battle.fighter)? * mean(&interceptors, |lost| lost);
        expected_cost_lost = price(&battle.fighter)? * mean(&raiders, |lost| lost.min(escorts));
        shot_down = raiders;
    }

    let (hit, faces) = (chance(table.dice, rule.hits_on), vec![1.0; table.dice.sides as usize]);
    let mut one_bomber = Band::point(0, hit);
    one_bomber.add_scaled(1 + rule.bonus.unwrap_or(0) as usize, &faces, (1.0 - hit) / faces.len() as f64);
    let mut arriving = vec![0.0; bombers + 1];
    shot_down.iter().for_each(|(lost, chance)| arriving[bombers - lost.saturating_sub(escorts)] += chance);
    let (mut damage, mut by_so_many, mut returning) = (Band::EMPTY, Band::point(0, 1.0), 0.0);
    for (count, &chance) in arriving.iter().enumerate() {
        damage.add_scaled(by_so_many.range().start, by_so_many.values(), chance);
        returning += chance * count as f64 * (1.0 - hit);
        by_so_many = by_so_many.convolve(&one_bomber, capacity);
    }
    Ok(RaidResult {
        expected_damage: mean(&damage, |damage| damage),
        damage: (0..=capacity).map(|points| damage.get(points).min(1.0)).collect(),
        expected_cost_lost: expected_cost_lost + price(&rule.bomber)? * (bombers as f64 - returning),
        expected_defender_cost_lost,
    })
}

/// The distributions of the raiders lost, and of the interceptors lost.
fn air_battle(raid: &Raid, battle: &AirBattle, die: &DiceRule) -> (Band, Band) {
    let dice = |count: u64, value| Dice { chance: chance(die, value), count: count as u32 };
    let mut attack = Hits::none(raid.interceptors as usize);
    attack.roll(dice(raid.escorts, battle.escort_hits_on));
    battle.bomber_hits_on.map(|value| attack.roll(dice(raid.bombers, value)));
    let mut raiders = Band::EMPTY;
    for (lost, chance) in attack.chances.iter() {
        let firing = raid.interceptors - if battle.attacker_first { lost as u64 } else { 0 };
        let mut defence = Hits::none((raid.escorts + raid.bombers) as usize);
        defence.roll(dice(firing, battle.interceptor_hits_on));
        raiders.add_scaled(defence.chances.range().start, defence.chances.values(), chance);
    }
    (raiders, attack.chances)
}

fn chance(die: &DiceRule, value: u64) -> f64 {
    die.faces(value) / die.sides as f64
}

fn mean(chances: &Band, of: impl Fn(usize) -> usize) -> f64 {
    chances.iter().fold(0.0, |sum, (count, chance)| sum + of(count) as f64 * chance)
}
