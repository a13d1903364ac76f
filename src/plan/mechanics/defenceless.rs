//! Defenceless units: a defender loses them at once when nothing else is left to fight.

use super::{Draft, format_types, is_false};
use crate::input::Role::{Attacker, Defender};
use crate::plan::{Field, Node, State, Step, Types};

format_types! {
    /// Units that cannot hold out alone.
    pub struct Defenceless {
        /// Which they are.
        pub units: Vec<String>,
        /// Whether they are lost only to an attacker that can hit them.
        #[serde(default, skip_serializing_if = "is_false")]
        pub only_under_fire: bool,
    }
}

#[derive(Clone)]
pub struct Rule {
    units: Types,
    only_under_fire: bool,
}

impl Defenceless {
    pub fn lower(&self, Draft { table, plan, .. }: &Draft) -> Option<Step> {
        let units = table.select(&self.units) & plan.forces[Defender].types();
        (units != 0).then_some(Step::Defenceless(Rule { units, only_under_fire: self.only_under_fire }))
    }
}

/// They are alone also when their escorts and the attacker cannot hit each other.
pub fn play(field: &mut Field, state: State, rule: &Rule) -> Node {
    let defender = *field.army(state.armies, Defender);
    let doomed = defender.engaged & rule.units & !defender.armed;
    if doomed == 0 || field.army(state.armies, Attacker).engaged == 0 || field.can_hit(state, Defender) {
        return state.pass();
    }
    let (escorts, reach) = (defender.engaged & !doomed, field.reach(state, Attacker));
    let are_lost = reach & escorts == 0 && (reach & doomed != 0 || (escorts == 0 && !rule.only_under_fire));
    if !are_lost {
        return state.pass();
    }
    let left =
        field.armies[Defender].edited(state.armies[Defender], |roster, force| roster.destroy(force, doomed));
    Node::Go(state.then(state.armies.with(Defender, left)))
}
