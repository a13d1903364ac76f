//! One front as a battle, and the part of the pool that it can use.

use super::question::{Front, Split, SplitGoal};
use crate::ask::maps::checked_money;
use crate::ask::{ArmyGoal, ArmyQuestion};
use crate::error::{At, Error, Result, limits, refuse};
use crate::input::Role::Attacker;
use crate::input::{Side, Unit};
use crate::scenario::{Battle, NEEDS_GAME, Scenario};

pub struct Attack {
    /// With its theatre named, and without any of the pool.
    pub battle: Battle,
    /// The places in the pool of the groups that can get there and take part.
    pub usable: Vec<usize>,
    pub prize: f64,
}

impl Attack {
    /// An error is about the front, unless its path begins with the pool.
    pub fn new(split: &Split, front: &Front) -> Result<Self> {
        let Front { theatre, attacker, defender, options, then, reach, prize, name: _ } = front.clone();
        let battle = Battle { game: split.game.clone(), theatre, attacker, defender, options, then };
        let mut attack = Self { battle, usable: Vec::new(), prize: checked_money(prize).at("prize")? };
        refuse(reach.is_some() && split.game.is_none(), "reach", NEEDS_GAME)?;
        let reach = reach
            .map(|names| {
                split.game.as_ref().map_or(Ok(0), |game| game.rules()?.table().find_all("reach", &names))
            })
            .transpose()?;
        let alone = |attack: &Self, place: usize| {
            attack.with(&split.pool, (0..split.pool.len()).map(|other| u64::from(other == place)))
        };
        let as_asked = |error: Error| {
            let own = front.attacker.units.len();
            (0..split.pool.len()).fold(error, |error, place| {
                error.renamed(&format!("attacker.units[{}]", own + place), &format!("pool[{place}]"))
            })
        };
        // The pool has a say in the theatre only where the front leaves it open.
        let whole = attack.with(&split.pool, split.pool.iter().map(|unit| unit.count.unwrap_or(0)));
        let scenario = Scenario::new(&attack.battle).or_else(|error| match error.message_id() {
            "which-theatre" => Scenario::new(&whole).map_err(as_asked),
            _ => Err(error),
        })?;
        attack.battle.theatre = split.game.is_some().then(|| scenario.first().theatre.id.clone());
        for place in (0..split.pool.len()).filter(|&place| split.pool[place].count > Some(0)) {
            let trial = alone(&attack, place);
            let scenario = Scenario::new(&trial).map_err(as_asked)?;
            let (first, held) = (scenario.first(), scenario.first().rules_held().0);
            let r#type = 1 << first.sides[Attacker].units[front.attacker.units.len() + place].row;
            if first.is_plain()
                || r#type & reach.unwrap_or(r#type) & first.admitted(Attacker, &held).active != 0
            {
                scenario.check().map_err(as_asked)?;
                attack.usable.push(place);
            }
        }
        Ok(attack)
    }

    /// The battle with so many of each of the pool's groups.
    pub fn with(&self, pool: &[Unit], counts: impl Iterator<Item = u64>) -> Battle {
        let shares = pool.iter().zip(counts).map(|(unit, count)| Unit { count: Some(count), ..unit.clone() });
        let units = self.battle.attacker.units.iter().cloned().chain(shares).collect();
        Battle { attacker: Side { units, ..self.battle.attacker.clone() }, ..self.battle.clone() }
    }

    /// Whether it has an attacker without any of the pool.
    pub fn is_manned(&self) -> bool {
        self.battle.attacker.units.iter().any(|unit| unit.count > Some(0))
    }

    /// Its shares of the pool, as purchases that money does not limit.
    pub fn question(&self, split: &Split) -> ArmyQuestion {
        let offer =
            |&place: &usize| Unit { count: None, most: split.pool[place].count, ..split.pool[place].clone() };
        let (from, budget) = (self.usable.iter().map(offer).collect(), Some(limits::MONEY.most as f64));
        match split.goal {
            SplitGoal::All => ArmyQuestion { from, budget, ..ArmyQuestion::default() },
            SplitGoal::Profit => ArmyQuestion {
                from,
                budget,
                goal: ArmyGoal::Profit,
                prize: Some(self.prize),
                ..ArmyQuestion::default()
            },
        }
    }
}
