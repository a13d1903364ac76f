//! What a salvo leaves to choose of an army. Salvos with the same support leave the same choices, so those are found once,
//! and each salvo only gives them its chances.

use rustc_hash::FxHashMap;

use super::{Armies, ArmyId, Cast, Choice, Choices, Salvo, Scope, Shot};
use crate::error::Result;
use crate::error::budget::{cost, memory};

/// The chance of each choice that some dice can leave.
pub type Roll = Vec<(Choice, f64)>;

/// One side's.
#[derive(Default)]
pub struct Rolls {
    /// By army, support and scope: where its words start.
    starts: FxHashMap<(u32, u32, Scope), u32>,
    /// How many choices there are, and their ids. Then for each shot: how many it leaves, and which of those each earlier one
    /// becomes by each number of hits.
    words: Vec<u32>,
    /// Kept for their memory.
    chances: [Vec<f64>; 2],
}

/// Those of the roll whose words start here, and the words that follow them.
#[inline]
fn choices_at(words: &[u32], start: usize) -> (impl Iterator<Item = Choice>, &[u32]) {
    let (ids, rest) = words[start + 1..].split_at(words[start] as usize);
    (ids.iter().map(|&id| Choice::with_id(id as usize)), rest)
}

impl Rolls {
    pub fn forget(&mut self) {
        self.starts.clear();
        self.words.clear();
    }

    /// Sets `roll` to what a salvo leaves to choose, given where its words start.
    #[inline]
    pub fn weigh(&mut self, start: usize, salvo: &Salvo, roll: &mut Roll) {
        if let Some(cast) = &salvo.cast {
            roll.clear();
            roll.extend(self.support(start).map(|choice| (choice, 0.0)));
            let places = self.places(start, salvo, cast);
            return cast.chances.iter().for_each(|&(tally, chance)| roll[places[tally] as usize].1 += chance);
        }
        let Self { words, chances: [before, after], .. } = self;
        let (choices, mut words) = choices_at(words, start);
        let (mut before, mut after) = (before, after);
        after.clear();
        after.push(1.0);
        for Shot { hits, .. } in &salvo.shots {
            std::mem::swap(&mut before, &mut after);
            after.clear();
            after.resize(words[0] as usize, 0.0);
            let (chances, sums, places);
            (chances, sums) = (hits.chances.values(), &mut after[..]);
            (places, words) = words[1..].split_at(before.len() * chances.len());
            for (&share, places) in before.iter().zip(places.chunks_exact(chances.len())) {
                places
                    .iter()
                    .zip(chances)
                    .for_each(|(&place, chance)| sums[place as usize] += share * chance);
            }
        }
        roll.clear();
        roll.extend(choices.zip(after.iter().copied()));
    }

    /// The same without the chances.
    pub fn support(&self, start: usize) -> impl Iterator<Item = Choice> {
        choices_at(&self.words, start).0
    }

    /// What each tally of a salvo's cast leaves to choose.
    pub fn by_tally(&self, start: usize, salvo: &Salvo) -> Vec<Choice> {
        let choice = |place| Choice::with_id(self.words[start + 1 + place as usize] as usize);
        let places = salvo.cast.as_ref().map_or(Vec::new(), |cast| self.places(start, salvo, cast));
        places.into_iter().map(choice).collect()
    }

    /// By tally: that of its choice in the support.
    fn places(&self, start: usize, salvo: &Salvo, cast: &Cast) -> Vec<u32> {
        let (mut words, mut before, mut places) =
            (choices_at(&self.words, start).1, 1, vec![0; cast.tallies.len()]);
        for (index, Shot { hits, .. }) in salvo.shots.iter().enumerate() {
            let range = hits.chances.range();
            for (tally, place) in places.iter_mut().enumerate() {
                *place = words[1 + *place as usize * range.len() + cast.count(index, tally) - range.start];
            }
            (before, words) = (words[0] as usize, &words[1 + before * range.len()..]);
        }
        places
    }

    /// Where the words start for this salvo on this army.
    #[inline]
    pub fn find(
        &mut self,
        side: (&mut Armies, &mut Choices),
        army: ArmyId,
        salvo: &Salvo,
        scope: Scope,
    ) -> Result<usize> {
        let key = (army as u32, salvo.support as u32, scope);
        if let Some(&start) = self.starts.get(&key) {
            return Ok(start as usize);
        }
        let start = self.work_out(side, army, salvo, scope)?;
        self.starts.insert(key, start as u32);
        Ok(start)
    }

    #[cold]
    fn work_out(
        &mut self,
        (side, choices): (&mut Armies, &mut Choices),
        army: ArmyId,
        salvo: &Salvo,
        scope: Scope,
    ) -> Result<usize> {
        if self.words.len() > memory::ROLL_WORDS {
            self.forget();
        }
        let (start, mut left) = (self.words.len(), vec![Choice::of(army).id()]);
        let mut reached = std::mem::take(&mut choices.reached);
        for (index, Shot { hits, each }) in salvo.shots.iter().enumerate() {
            let (head, counts) = (self.words.len(), hits.chances.range());
            self.words.push(0);
            for &id in &left {
                let mut choice = Choice::with_id(id);
                for count in 0..counts.end {
                    if count > 0 {
                        choice = choices.after(side, choice, *each, scope)?;
                    }
                    if count >= counts.start {
                        let is_last = index + 1 == salvo.shots.len();
                        let choice = if is_last { choices.narrowed(side, choice, scope) } else { choice };
                        self.words.push(reached.place(choice.id()) as u32);
                    }
                }
            }
            side.budget.spend(cost::OUTCOME * left.len() * counts.end);
            self.words[head] = reached.ids().len() as u32;
            reached.ids().clone_into(&mut left);
            reached.clear();
        }
        choices.reached = reached;
        self.words.splice(start..start, [left.len()].iter().chain(&left).map(|&word| word as u32));
        Ok(start)
    }
}
