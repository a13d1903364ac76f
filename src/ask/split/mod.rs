//! The best share of one army among several attacks. The fronts are independent, so each is tabulated once for every
//! share, as purchases are, and the tables are then combined. Where they are too large, a local search takes over.

mod front;
mod question;
mod sharing;

use front::Attack;
pub use question::{Front, Split, SplitGoal};
use sharing::{Parts, Shares};

use super::buying::Shop;
use super::campaign::campaign_within;
use super::odds::battle_within;
use super::outlook::Outlook;
use super::{BattleResult, CampaignResult, Purchase};
use crate::error::budget::{Budget, LOCAL_SEARCH_WORK, PROOF_WORK};
use crate::error::{At, Error, Result, limits, listed, refuse};
use crate::input::{Role, Unit, result_types};
use crate::scenario::{Battle, Scenario};

/// With more parts of the pool than these, there is no proof.
const MOST_PARTS: usize = 100_000;
/// The logarithm that stands for a chance of 0, so that one hopeless front does not hide the others.
const HOPELESS: f64 = -1000.0;

result_types! {
    /// The best split, and what it comes to.
    pub struct BestSplit {
        /// Each front's share, in the order of `pool`. What is in none stays at home.
        pub counts: Vec<Vec<u64>>,
        /// That every front is held.
        pub chance: f64,
        /// The sum of each front's cost swing, and of its prize if it is held.
        pub expected_profit: f64,
        /// Each front's result. One without an attacker is not fought, and has that of its first battle.
        pub fronts: Vec<FrontResult>,
        /// Whether every split was tried. If not, this is the best that was found.
        pub proven: bool,
    }

    /// A front's result.
    #[serde(untagged)]
    pub enum FrontResult {
        /// Of one battle.
        Battle(Box<BattleResult>),
        /// Of a front with further steps.
        Campaign(CampaignResult),
    }
}

/// The share of a pool among several fronts with the highest chance to hold them all, or the highest profit.
///
/// ```
/// let split = oddsmith::from_json(
///     r#"{"game": "risk", "pool": {"army": 12},
///         "fronts": [{"defender": {"units": {"army": 5}}}, {"defender": {"units": {"army": 1}}}]}"#,
/// )?;
/// assert_eq!(oddsmith::best_split(&split)?.counts, [[9], [3]]);
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// As for [`campaign`](crate::campaign), in any front. Also if no front can use any of the pool.
pub fn best_split(split: &Split) -> Result<BestSplit> {
    let (pool, attacks) = checked(split)?;
    let (budget, questions) =
        (Budget::full(), attacks.iter().map(|attack| attack.question(split)).collect::<Vec<_>>());
    let mut tables = Tables { attacks: &attacks, shops: Vec::new() };
    for (index, (attack, question)) in attacks.iter().zip(&questions).enumerate() {
        let shop = (!attack.usable.is_empty()).then(|| Shop::new(&attack.battle, question, None, &budget));
        tables.shops.push(shop.transpose().at_entry("fronts", index)?);
    }
    let proof = budget.within(PROOF_WORK, || tables.prove(&Parts(&pool), &budget))?.flatten();
    let proven = proof.is_some();
    let mut counts = proof.unwrap_or_else(|| by_strength(&pool, &attacks));
    if !proven {
        budget.within(LOCAL_SEARCH_WORK, || {
            sharing::improve(&mut counts, &mut |front, share| tables.score(front, share))
        })?;
        counts.pop();
    }

    let mut best = BestSplit { counts, chance: 1.0, expected_profit: 0.0, fronts: Vec::new(), proven };
    for (index, (attack, share)) in attacks.iter().zip(&best.counts).enumerate() {
        let battle = attack.with(&split.pool, share.iter().copied());
        let is_fought = attack.is_manned() || share.iter().any(|&count| count > 0);
        let (front, Outlook { chance, swing, .. }) =
            solve(battle, is_fought, &budget).at_entry("fronts", index)?;
        best.chance *= chance;
        best.expected_profit += swing + attack.prize * chance;
        best.fronts.push(front);
    }
    Ok(best)
}

/// The pool's counts, and the fronts.
fn checked(split: &Split) -> Result<(Vec<u64>, Vec<Attack>)> {
    refuse(split.fronts.is_empty(), "fronts", ("no-fronts", "list at least one front"))?;
    limits::FRONTS.check_length(&split.fronts).at("fronts")?;
    limits::POOL_KINDS.check_length(&split.pool).at("pool")?;
    split.game.iter().try_for_each(|game| game.rules().map(drop))?;
    let count = |(index, unit): (usize, &Unit)| {
        unit.checked_count()
            .and_then(|count| limits::POOL.check(count.into()).at("count"))
            .at_entry("pool", index)
    };
    let pool = split.pool.iter().enumerate().map(count).collect::<Result<Vec<u64>>>()?;
    let attack = |(index, front)| {
        Attack::new(split, front).map_err(|error| {
            if error.field().starts_with("pool") { error } else { error.at_index(index).at("fronts") }
        })
    };
    let attacks = split.fronts.iter().enumerate().map(attack).collect::<Result<Vec<_>>>()?;
    if pool.iter().any(|&count| count > 0) && attacks.iter().all(|attack| attack.usable.is_empty()) {
        let types = listed(split.pool.iter().filter_map(|unit| unit.r#type.as_deref()));
        return Err(Error::about(types, ("unusable-pool", "no front can use any of: {types}")).at("pool"));
    }
    Ok((pool, attacks))
}

fn solve(mut battle: Battle, is_fought: bool, budget: &Budget) -> Result<(FrontResult, Outlook)> {
    if is_fought && !battle.then.is_empty() {
        let result = campaign_within(&battle, budget, &|_| {})?;
        let outlook = Outlook { chance: result.held, swing: result.expected_swing, ..Outlook::default() };
        return Ok((FrontResult::Campaign(result), outlook));
    }
    Scenario::new(&battle)?.check()?;
    battle.then.clear();
    let result = battle_within(&battle, budget, &|_| {})?;
    let outlook = Outlook { chance: result.outcomes.success, swing: result.swing(), ..Outlook::default() };
    Ok((FrontResult::Battle(result.into()), if is_fought { outlook } else { Outlook::default() }))
}

/// A first guess, in proportion to the defenders. Its last share is what stays at home.
fn by_strength(pool: &[u64], attacks: &[Attack]) -> Shares {
    let strength = |attack: &Attack| {
        1 + attack.battle.sides()[Role::Defender].units.iter().filter_map(|unit| unit.count).sum::<u64>()
    };
    let (mut shares, mut left) = (Shares::new(), pool.to_vec());
    for (front, attack) in attacks.iter().enumerate() {
        let mut share = vec![0; pool.len()];
        for &kind in &attack.usable {
            let rivals: u64 =
                attacks[front..].iter().filter(|other| other.usable.contains(&kind)).map(strength).sum();
            share[kind] = (left[kind] * strength(attack) + rivals / 2) / rivals;
            left[kind] -= share[kind];
        }
        shares.push(share);
    }
    shares.push(left);
    shares
}

/// What each share is worth to each front. A front that can use none of the pool has no shop.
struct Tables<'a> {
    attacks: &'a [Attack],
    shops: Vec<Option<Shop<'a>>>,
}

impl Tables<'_> {
    fn score(&mut self, front: usize, share: &[u64]) -> Result<Option<f64>> {
        let (attack, total) = (&self.attacks[front], share.iter().sum::<u64>());
        let counts: Vec<u64> = attack.usable.iter().map(|&kind| share[kind]).collect();
        Ok(match &mut self.shops[front] {
            _ if counts.iter().sum::<u64>() < total => None,
            Some(shop) => shop.solve(&counts)?.map(|purchase| score(attack, &purchase)),
            None => Some(0.0),
        })
    }

    fn prove(&mut self, parts: &Parts, budget: &Budget) -> Result<Option<Shares>> {
        if parts.count() > MOST_PARTS {
            return Ok(None);
        }
        let mut tables = Vec::new();
        for (attack, shop) in self.attacks.iter().zip(&mut self.shops) {
            let mut table = vec![f64::NEG_INFINITY; parts.count()];
            table[0] = 0.0;
            if let Some(shop) = shop {
                if !shop.solve_all(f64::INFINITY)? {
                    return Ok(None);
                }
                let mut share = vec![0; parts.0.len()];
                for purchase in &shop.solved {
                    attack
                        .usable
                        .iter()
                        .zip(&purchase.counts)
                        .for_each(|(&kind, &count)| share[kind] = count);
                    table[parts.number(&share)] = score(attack, purchase);
                }
            }
            tables.push(table);
        }
        sharing::best(parts, &tables, budget).map(Some)
    }
}

/// The profit, or else the logarithm of the chance, so that the scores of the fronts add up.
fn score(attack: &Attack, purchase: &Purchase) -> f64 {
    let is_fought = attack.is_manned() || purchase.counts.iter().any(|&count| count > 0);
    match purchase.expected_profit {
        Some(profit) => profit * f64::from(is_fought),
        None => (purchase.chance * f64::from(is_fought)).ln().max(HOPELESS),
    }
}
