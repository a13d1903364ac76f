//! Who holds the territory between two steps, and with what.

use crate::plan::Troop;
use crate::scenario::{Combatant, Party, THEM};

/// Branches of the campaign that differ only in the units that are left.
pub struct Garrison<'g> {
    pub holder: Party,
    /// The stage in which they came.
    pub origin: usize,
    /// Their faction, the effects that they have not used up, and how they take losses.
    pub orders: Combatant<'g>,
    /// Whether anyone stood against them in their last battle.
    pub has_fought: bool,
    pub armies: Vec<(Vec<Troop>, f64)>,
}

#[derive(Default)]
pub struct Holders<'g>(pub Vec<Garrison<'g>>);

impl Garrison<'_> {
    pub fn nobody() -> Self {
        Self {
            holder: THEM,
            origin: 0,
            orders: Combatant::default(),
            has_fought: false,
            armies: vec![(Vec::new(), 1.0)],
        }
    }

    /// The same, with only this army.
    pub fn with(&self, army: (Vec<Troop>, f64)) -> Self {
        Self { orders: self.orders.clone(), armies: vec![army], ..*self }
    }

    pub fn repair(&mut self) {
        self.armies.iter_mut().flat_map(|army| &mut army.0).for_each(|troop| troop.damage = 0);
    }

    pub fn chance(&self) -> f64 {
        self.armies.iter().fold(0.0, |sum, army| sum + army.1)
    }
}

impl<'g> Holders<'g> {
    pub fn chance(&self, party: Party) -> f64 {
        self.0
            .iter()
            .filter(|garrison| garrison.holder == party)
            .fold(0.0, |sum, garrison| sum + garrison.chance())
    }

    pub fn add(&mut self, new: Garrison<'g>) {
        let is_alike = |old: &&mut Garrison| {
            (old.holder, old.origin, old.has_fought) == (new.holder, new.origin, new.has_fought)
                && old.orders.effects == new.orders.effects
        };
        match self.0.iter_mut().find(is_alike) {
            Some(old) => old.armies.extend(new.armies),
            None => self.0.push(new),
        }
    }
}
