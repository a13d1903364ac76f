//! Something that both sides have.

use std::ops::{Index, IndexMut};

use super::Role;
use crate::error::{At, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pair<T>(pub [T; 2]);

impl<T> Pair<T> {
    pub fn from_fn(mut each: impl FnMut(Role) -> T) -> Self {
        Self([each(Role::Attacker), each(Role::Defender)])
    }

    /// Builds both halves, and puts any error under the side that it is about.
    pub fn try_from_fn(mut each: impl FnMut(Role) -> Result<T>) -> Result<Self> {
        let mut half = |role: Role| each(role).at(role.key());
        Ok(Self([half(Role::Attacker)?, half(Role::Defender)?]))
    }

    pub fn with(mut self, role: Role, value: T) -> Self {
        self[role] = value;
        self
    }
}

impl<T> Pair<Option<T>> {
    /// Something that one side has, and the other does not.
    pub fn only(role: Role, value: T) -> Self {
        Self([None, None]).with(role, Some(value))
    }
}

impl<T> Index<Role> for Pair<T> {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        &self.0[role as usize]
    }
}

impl<T> IndexMut<Role> for Pair<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self.0[role as usize]
    }
}
