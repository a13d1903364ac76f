//! Opening volleys: abilities that fire before the rounds, or with the first of them.

use super::draft::{Draft, Mechanic, force};
use super::table::{Table, check_each};
use crate::error::{Error, Result, limits, quoted, refuse};
use crate::input::names::same;
use crate::input::{Pair, Role, format_types};
use crate::plan::{Ration, Types, Volley};

format_types! {
    /// Fire before the rounds.
    pub struct OpeningVolley {
        /// The ability that fires.
        pub ability: String,
        /// The side that fires. If absent, both do at once.
        #[serde(default)]
        pub side: Option<Role>,
        /// The only units that it can hit. If absent, any.
        #[serde(default)]
        pub targets: Option<Vec<String>>,
        /// Whether it rolls at most one die for each target.
        #[serde(default)]
        pub one_die_per_target: bool,
        /// Whether each target has a die of its own rolled at it, however many units fire.
        #[serde(default)]
        pub at_every_target: bool,
        /// One unit fires, the best first, for each of these that has landed.
        #[serde(default)]
        pub one_per: Vec<String>,
        /// It does not fire at a side that lists one of these.
        #[serde(default)]
        pub blocked_by: Vec<String>,
        /// A side that lists one of these is never blocked.
        #[serde(default)]
        pub unblocked_by: Vec<String>,
        /// Whether its dice join round one, so that its victims still fire. Only for the attacker's units
        /// that stay outside the battle, and for any target.
        #[serde(default)]
        pub joins_round_one: bool,
        /// Whether it waits until the effects at the start of the battle have been played.
        #[serde(default)]
        pub in_combat: bool,
        /// Whether its victims lose at once what the theatre's `stranded` would take from them at the end.
        #[serde(default)]
        pub strands: bool,
        /// Whether, in an invasion, units that have just fought a battle do not fire it.
        #[serde(default)]
        pub only_fresh: bool,
    }
}

impl OpeningVolley {
    pub fn is_fired_by(&self, role: Role) -> bool {
        self.side.is_none_or(|side| side == role)
    }

    fn check(&self, table: Table, attackers: Types) -> Result<()> {
        let shooters = table.types(|unit| unit.ability(&self.ability).is_some());
        if shooters == 0 {
            let unknown = ("unknown-ability", "{value} is not the name of any unit's ability");
            return Err(Error::new(unknown, &[&quoted(&self.ability)]).at("ability"));
        }
        table.check_names("targets", self.targets.as_deref().unwrap_or_default())?;
        table.check_names("onePer", &self.one_per)?;
        table.check_names("blockedBy", &self.blocked_by)?;
        table.check_names("unblockedBy", &self.unblocked_by)?;
        let from_outside = self.side == Some(Role::Attacker) && shooters & attackers == 0;
        let at_anyone = self.targets.is_none() && !self.one_die_per_target && !self.at_every_target;
        let why = "this is only for a volley at any target, by attacking units that stay outside the battle";
        refuse(self.joins_round_one && !(from_outside && at_anyone), "joinsRoundOne", ("cannot-join", why))
    }

    /// What `role` fires, if it has anything to fire it with.
    pub fn volley(&self, draft: &Draft, role: Role) -> Option<Volley> {
        let (Draft { table, options, .. }, roll) = (draft, draft.ability(&self.ability));
        if !self.is_fired_by(role) || draft.plan.forces[role].dice(roll) == 0 {
            return None;
        }
        let rations = [
            (!self.one_per.is_empty()).then(|| Ration::UnitPerLanded(table.select(&self.one_per))),
            self.one_die_per_target.then_some(Ration::DiePerTarget),
            self.at_every_target.then_some(Ration::EveryTarget),
        ];
        let targets = self.targets.as_ref().map_or(Types::MAX, |names| table.select(names));
        Some(Volley {
            rations: rations.into_iter().flatten().collect(),
            blocked_by: table.select(&self.blocked_by) & !draft.muted[role.enemy()],
            unblocked_by: table.select(&self.unblocked_by),
            ..Volley::new(roll, targets, options.low_luck)
        })
    }
}

/// Those of a theatre's volleys that are fired before the combat starts, or those that are fired once it has.
pub struct Volleys<'a> {
    pub all: &'a [OpeningVolley],
    pub in_combat: bool,
    /// The types that fight for the attacker.
    pub attackers: &'a [String],
    /// If there are any, the attacker fires only beside one of these.
    pub beside: &'a [String],
}

impl Mechanic for Volleys<'_> {
    fn check(&self, table: Table) -> Result<()> {
        limits::RULES.check_length(self.all)?;
        let attackers = table.types(|unit| self.attackers.iter().any(|name| same(name, &unit.r#type)));
        check_each("", self.all, |volley| volley.check(table, attackers))
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        let options = draft.options;
        let is_over = |opening: &OpeningVolley| {
            if opening.joins_round_one { options.is_past_first_round() } else { options.is_past_opening() }
        };
        for opening in
            self.all.iter().filter(|opening| opening.in_combat == self.in_combat && !is_over(opening))
        {
            let is_late = opening.joins_round_one || draft.opening.iter().any(|step| step.fire().is_some());
            let Pair([attack, defence]) = Pair::from_fn(|role| {
                let mut volley = opening.volley(draft, role);
                if let Some(volley) =
                    volley.as_mut().filter(|_| role == Role::Attacker && !self.beside.is_empty())
                {
                    volley.rations.push(Ration::Beside(draft.table.select(self.beside)));
                }
                volley.and_then(|volley| if is_late { as_listed(draft, volley, role) } else { Some(volley) })
            });
            if opening.joins_round_one {
                draft.joining.extend(attack);
            } else {
                let is_hit = Pair([defence.is_some(), attack.is_some()]);
                let strands = Pair::from_fn(|role| {
                    draft.plan.aftermath[role].filter(|_| opening.strands && is_hit[role])
                });
                draft.plan.strands_in_opening |= strands.0 != [None; 2];
                let mut steps = draft.fire(Pair([attack, defence].map(Vec::from_iter)));
                steps.extend((strands.0 != [None; 2]).then(|| force(strands)));
                if self.in_combat { draft.in_combat(steps) } else { draft.opening.extend(steps) }
            }
        }
        Ok(())
    }
}

/// A unit blocks, or lifts a block, by being listed, even if an earlier volley has destroyed it.
fn as_listed(Draft { plan, .. }: &Draft, volley: Volley, role: Role) -> Option<Volley> {
    let (own, enemy) = (&plan.forces[role], &plan.forces[role.enemy()]);
    if own.types() & volley.unblocked_by != 0 {
        return Some(Volley { blocked_by: 0, ..volley });
    }
    (enemy.types() & volley.blocked_by == 0 || own.count(volley.unblocked_by) > 0).then_some(volley)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn its_victim_fires_back_only_if_it_joins_round_one() {
        let survives = |joins| {
            let theatre =
                json!({"volleys": [{"ability": "volley", "side": "attacker", "joinsRoundOne": joins}]});
            odds(&battle(theatre, json!(["dud", "gun"]), json!(["ace"]))).attacker.survivors[1]
        };
        assert_near(survives(false), 1.0 / 2.0);
        assert_near(survives(true), 0.0);
    }
}
