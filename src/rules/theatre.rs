//! Which units belong in a theatre, and which theatre a battle is in.

use super::format::{RuleSet, Theatre};
use super::muster::{Muster, rules_held};
use crate::error::{At, Error, Result, excerpt, listed, quoted};
use crate::input::names::{self, Named, same};
use crate::input::{Pair, Role};
use crate::plan::Types;
use crate::plan::mechanics::effects::{Action, Held};
use crate::plan::mechanics::table::{Table, UnitType};

/// The types that one side can have in a theatre.
pub struct Admitted {
    /// Those that take some part.
    pub active: Types,
    pub all: Types,
}

impl Theatre {
    /// A type's place in the usual order of loss, if it fights here.
    pub fn rank(&self, role: Role, unit: &UnitType) -> Option<usize> {
        self.order(role).iter().position(|name| same(name, &unit.r#type))
    }

    /// `table` has the side's own rows.
    pub fn admitted(&self, table: Table, role: Role, held: &[Held]) -> Admitted {
        let fires = |unit: &UnitType| {
            self.volleys
                .iter()
                .any(|volley| volley.is_fired_by(role) && unit.ability(&volley.ability).is_some())
        };
        let mut active = table.types(&|unit| self.rank(role, unit).is_some() || fires(unit));
        for Held { rule, .. } in
            held.iter().filter(|held| held.subject == role && !held.rule.units.is_empty())
        {
            active |= if matches!(rule.r#do, Action::Join | Action::Cover) { rule.types(table) } else { 0 };
        }
        Admitted { active, all: active | table.select(&self.bystanders) }
    }

    pub fn does_not_take(&self, table: Table, role: Role, row: usize, admitted: Types) -> Error {
        let known = table.units.iter().enumerate().filter(|(row, _)| admitted & 1 << row != 0);
        let message = (
            "foreign-type",
            "{value} does not belong with the {side} in the {theatre} theatre, which takes: {known}",
        );
        let known = listed(known.map(|(_, unit)| &*unit.r#type));
        Error::new(message, &[&quoted(&table.units[row].r#type), &role.key(), &excerpt(&self.id), &known])
    }
}

/// The theatre that has this name, or else the only one that suits the units.
pub fn choose<'a>(game: &'a RuleSet, musters: &Pair<Muster<'a>>, name: Option<&str>) -> Result<&'a Theatre> {
    if let Some(name) = name {
        let known: Vec<_> = game
            .theatres
            .iter()
            .map(|theatre| Named::new(&theatre.id, theatre.name.as_deref(), &[]))
            .collect();
        let unknown =
            ("unknown-theatre", "{value} is not a theatre of this game; the known ones are: {known}");
        return Ok(&game.theatres[names::find(&known, name, unknown).at("theatre")?]);
    }
    // Ships beside aircraft could be bombarding, but the battle meant is the one in which more of them fight.
    let fit = |theatre: &Theatre| {
        let (held, _) = rules_held(game, theatre, musters);
        let (mut foreign, mut idle, mut fighting) = (0, 0, Pair([0; 2]));
        for role in Role::BOTH {
            let rows = &musters[role].rows;
            let Admitted { active, all } =
                theatre.admitted(Table { units: rows, ..game.table() }, role, &held);
            for row in musters[role].present() {
                foreign += i32::from(all & 1 << row == 0);
                idle += i32::from(active & 1 << row == 0);
                fighting[role] += i32::from(theatre.rank(role, &rows[row]).is_some());
            }
        }
        [-foreign, (idle == foreign).into(), fighting[Role::Attacker] + fighting[Role::Defender]]
    };
    let fits: Vec<_> = game.theatres.iter().map(fit).collect();
    let best = fits.iter().max().copied().unwrap_or_default();
    let fitting: Vec<&Theatre> =
        game.theatres.iter().zip(fits).filter(|fit| fit.1 == best).map(|fit| fit.0).collect();
    if fitting.len() > 1 && best[0] == 0 {
        let message = ("which-theatre", "these units could fight in more than one; name one of: {known}");
        return Err(Error::new(message, &[&listed(fitting.iter().map(|theatre| &*theatre.id))]).at("theatre"));
    }
    Ok(fitting[0])
}
