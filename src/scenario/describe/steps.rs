//! How each step of a campaign stands to those before it.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use crate::input::Role;
use crate::scenario::{Party, Scenario, Stage};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StepDescription {
    theatre: Option<String>,
    invades: bool,
    /// The role of the survivors.
    role: Role,
    /// The role that the newcomers' party had in the first battle.
    #[tsify(type = "Role")]
    newcomers: Party,
    /// The options that hold, unless the step gives its own.
    #[tsify(type = "Options")]
    options: BTreeMap<&'static str, bool>,
}

pub fn describe_steps(scenario: &Scenario) -> Vec<StepDescription> {
    let lasting = scenario.lasting_options();
    let options = [
        ("lowLuck", lasting.low_luck),
        ("lowLuckRounds", lasting.low_luck_rounds),
        ("stranded", lasting.stranded),
    ];
    let describe = |&Stage { ref battle, standing: (party, role), invades, .. }: &Stage| StepDescription {
        theatre: (!battle.is_plain()).then(|| battle.theatre.id.clone()),
        invades,
        role,
        newcomers: party.enemy(),
        options: options.into_iter().filter(|option| option.1).collect(),
    };
    scenario.stages.iter().skip(1).map(describe).collect()
}
