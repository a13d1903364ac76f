//! One file for each mechanic: its part of the rule-set format, its check, and the steps that it adds to a plan.

pub mod capacity;
pub mod comparison;
pub mod defenceless;
pub mod effects;
pub mod first_strike;
pub mod initiative;
pub mod raid;
pub mod retreat;
pub mod submerge;
pub mod support;
pub mod table;
pub mod targeting;
pub mod volleys;

use super::force::NAMED_ROLLS;
use super::{Exchange, Plan, Ration, Rolls, Step, Volley};
use crate::input::names::same;
use crate::input::{Options, Pair, Side};
use table::Table;

/// Applies what every part of the format has in common.
macro_rules! format_types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, serde::Deserialize, serde::Serialize)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        #[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        $item
    )*};
}
pub(crate) use format_types;

pub fn is_false(flag: &bool) -> bool {
    !flag
}

/// A plan while the mechanics are adding to it, and what they build it from.
pub struct Draft<'a> {
    pub table: Table<'a>,
    pub sides: Pair<&'a Side>,
    pub options: &'a Options,
    pub plan: Plan,
    /// The abilities that the theatre's volleys fire.
    abilities: Vec<&'a str>,
    exchanges: usize,
}

impl<'a> Draft<'a> {
    pub fn new(
        table: Table<'a>,
        sides: Pair<&'a Side>,
        options: &'a Options,
        volleys: &'a [volleys::OpeningVolley],
    ) -> Self {
        let abilities = volleys.iter().map(|volley| &*volley.ability).collect();
        Self { table, sides, options, plan: Plan::default(), abilities, exchanges: 0 }
    }

    /// The kind of roll of an ability, or 0 if this theatre does not fire it.
    pub fn ability(&self, name: &str) -> Rolls {
        let place = self.abilities.iter().position(|ability| same(ability, name));
        place.map_or(0, |place| 1 << (NAMED_ROLLS.len() + place))
    }

    fn exchange(&mut self, mut volleys: Pair<Vec<Volley>>) -> Exchange {
        let (mut counts_targets, mut detectors) = (false, 0);
        for volley in volleys.0.iter_mut().flatten() {
            volley.effects = effects::bearing_on(&self.plan.effects, volley.roll);
            detectors |= volley.half.map_or(0, |_| volley.detectors);
            counts_targets |= volley
                .rations
                .iter()
                .any(|ration| matches!(ration, Ration::DiePerTarget | Ration::EveryTarget))
                || effects::counts_targets(&self.plan.effects, volley.effects);
        }
        self.exchanges += 1;
        Exchange { id: self.exchanges - 1, volleys, counts_targets, detectors }
    }

    /// Adds the steps in which both sides fire these volleys at once, if there are any.
    pub fn fire(&mut self, volleys: Pair<Vec<Volley>>, steps: &mut Vec<Step>) {
        if volleys.0.iter().any(|volleys| !volleys.is_empty()) {
            steps.push(Step::Fire(self.exchange(volleys)));
            steps.extend(effects::reaction(&self.plan.effects));
        }
    }
}
