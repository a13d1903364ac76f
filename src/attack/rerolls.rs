//! Chooses which dice to roll again, by backward induction over every hand that the dice can show.
//!
//! A reroll picks dice up and throws them, one at a time. So beside the whole hands there are those with a few dice
//! picked up, and each is linked to the hands with one die more. The mean of a hand over those links is the worth of
//! throwing its missing dice, and the best of all hands that lie under a whole one is the choice. That costs a few steps
//! for each hand, where trying every subset and every throw of it would cost thousands.

use rustc_hash::FxHashMap;

use super::goal::Value;
use super::outcomes::{Outcomes, Pool};
use super::volley::Reroll;
use crate::error::budget::{Budget, cost};
use crate::error::{At, Result, limits};

/// The hands of one kind of die.
struct Kind {
    faces: Vec<(Pool, f64)>,
    /// By the dice that are missing.
    levels: Vec<Level>,
}

#[derive(Default)]
struct Level {
    /// The symbols of each hand, and the chance of throwing it.
    hands: Vec<(Pool, f64)>,
    /// By hand and face: the hand with one more die, which shows that face.
    links: Vec<usize>,
}

/// The hands that miss so many dice of each kind. They are numbered in mixed radix, with the last kind as the last digit.
struct Block {
    missing: Vec<usize>,
    start: usize,
}

struct Hands {
    kinds: Vec<Kind>,
    /// Each is after those that miss less of any kind. The first has the whole hands.
    blocks: Vec<Block>,
    len: usize,
}

/// What these dice come to, if each reroll in turn is made as well as it can be. `pool` is the one that they join.
pub fn roll(
    dice: &[(&Outcomes, u16)],
    rerolls: &[Reroll],
    pool: &Pool,
    value_of: &mut dyn FnMut(Pool) -> Result<Value>,
    budget: &Budget,
) -> Result<Outcomes> {
    let most = rerolls.iter().map(|reroll| reroll.dice.count(pool)).max().unwrap_or(0);
    let turns: Vec<&Reroll> = rerolls
        .iter()
        .flat_map(|reroll| std::iter::repeat_n(reroll, reroll.times.count(pool).into()))
        .collect();
    let hands = Hands::new(dice, most.into(), budget)?;
    let (wholes, links) =
        (hands.size(&hands.blocks[0]), hands.kinds.iter().map(|kind| kind.faces.len()).sum::<usize>());
    let (work, bytes) =
        (((links + 8) * 3 * hands.len) as u64 * turns.len() as u64, 4 * wholes as u64 * turns.len() as u64);
    budget.foresee(work)?;
    limits::TABLE_BYTES.check(bytes).map_err(|_| limits::TABLE_BYTES.exhausted())?;
    budget.spend(work as usize + 2 * cost::LOOKUP * wholes);

    let mut values = Vec::with_capacity(hands.len);
    hands.each_whole(&mut |symbols, _| value_of(symbols).map(|value| values.push(value)))?;
    let choices: Vec<Vec<u32>> =
        turns.iter().rev().map(|reroll| hands.choose(&mut values, reroll, pool)).collect();
    drop(values);

    let mut chances = Vec::with_capacity(wholes);
    hands.each_whole(&mut |_, chance| {
        chances.push(chance);
        Ok(())
    })?;
    choices.iter().rev().for_each(|choices| chances = hands.follow(&chances, choices));
    let (mut outcomes, mut chances) = (Outcomes::default(), chances.into_iter());
    hands.each_whole(&mut |symbols, _| {
        outcomes.add(symbols, chances.next().unwrap_or(0.0));
        Ok(())
    })?;
    Ok(outcomes)
}

impl Kind {
    /// With hands that miss at most so many dice.
    fn new(die: &Outcomes, count: u16, most_missing: usize, budget: &Budget) -> Result<Self> {
        let faces: Vec<(Pool, f64)> = die.iter().collect();
        let hands =
            (1..faces.len()).map(|face| (f64::from(count) + face as f64) / face as f64).product::<f64>();
        // These take far more room than those of all kinds together.
        limits::HANDS.check((20.0 * hands).round() as u64).at("weapons")?;
        let mut shown = vec![vec![0_u16; faces.len()]];
        let mut levels = vec![Level { hands: vec![(Pool::default(), 1.0)], links: Vec::new() }];
        for _ in 0..count {
            let (mut places, mut next, mut more) = (FxHashMap::default(), Level::default(), Vec::new());
            for (counts, (symbols, chance)) in shown.into_iter().zip(levels[0].hands.clone()) {
                for (face, (gained, odds)) in faces.iter().enumerate() {
                    let mut counts = counts.clone();
                    counts[face] += 1;
                    let place = *places.entry(counts).or_insert_with_key(|counts| {
                        more.push(counts.clone());
                        next.hands.push((symbols.plus(gained, 1), 0.0));
                        more.len() - 1
                    });
                    next.hands[place].1 += chance * odds;
                    levels[0].links.push(place);
                }
                budget.spend(3 * cost::LOOKUP * faces.len());
                budget.check()?;
            }
            shown = more;
            levels.insert(0, next);
            levels.truncate(most_missing + 1);
        }
        Ok(Self { faces, levels })
    }
}

impl Hands {
    fn new(dice: &[(&Outcomes, u16)], most_missing: usize, budget: &Budget) -> Result<Self> {
        let kinds = dice
            .iter()
            .map(|&(die, count)| Kind::new(die, count, most_missing, budget))
            .collect::<Result<_>>()?;
        let (mut hands, mut missing) = (Self { kinds, blocks: Vec::new(), len: 0 }, vec![0; dice.len()]);
        loop {
            let block = Block { missing: missing.clone(), start: hands.len };
            let size = hands.sizes(&block).map(|size| size as f64).product::<f64>();
            hands.len = limits::HANDS.check((hands.len as f64 + size) as u64).at("weapons")? as usize;
            hands.blocks.push(block);
            budget.spend(cost::LOOKUP * hands.blocks.len());
            budget.check()?;
            // Counts on, in the order of a dictionary.
            let has_room = |&kind: &usize| {
                missing[kind] + 1 < hands.kinds[kind].levels.len()
                    && missing[..=kind].iter().sum::<usize>() < most_missing
            };
            let Some(kind) = (0..dice.len()).rfind(has_room) else { return Ok(hands) };
            missing[kind] += 1;
            missing[kind + 1..].fill(0);
        }
    }

    fn sizes(&self, block: &Block) -> impl Iterator<Item = usize> {
        self.kinds.iter().zip(&block.missing).map(|(kind, &missing)| kind.levels[missing].hands.len())
    }

    fn size(&self, block: &Block) -> usize {
        self.sizes(block).product()
    }

    /// Shows `each` the symbols and the chance of every whole hand, in order.
    fn each_whole(&self, each: &mut dyn FnMut(Pool, f64) -> Result<()>) -> Result<()> {
        fn add(
            kinds: &[Kind],
            symbols: Pool,
            chance: f64,
            each: &mut dyn FnMut(Pool, f64) -> Result<()>,
        ) -> Result<()> {
            let Some((kind, rest)) = kinds.split_first() else { return each(symbols, chance) };
            kind.levels[0]
                .hands
                .iter()
                .try_for_each(|(more, odds)| add(rest, symbols.plus(more, 1), chance * odds, each))
        }
        add(&self.kinds, Pool::default(), 1.0, each)
    }

    /// Shows `each` every hand of a block, the hand that one more die of this kind makes of it, and that die's face.
    fn each_link(&self, block: &Block, kind: usize, mut each: impl FnMut(usize, usize, usize)) {
        let (Kind { faces, levels }, mut missing) = (&self.kinds[kind], block.missing.clone());
        let [fuller, own] = [&levels[missing[kind] - 1], &levels[missing[kind]]];
        missing[kind] -= 1;
        let above = &self.blocks[self.blocks.partition_point(|other| other.missing < missing)];
        let run: usize = self.sizes(block).skip(kind + 1).product();
        for outer in 0..self.sizes(block).take(kind).product() {
            for (place, links) in own.links.chunks(faces.len()).enumerate() {
                let from = block.start + (outer * own.hands.len() + place) * run;
                for (face, link) in links.iter().enumerate() {
                    let to = above.start + (outer * fuller.hands.len() + link) * run;
                    for inner in 0..run {
                        each(from + inner, to + inner, face);
                    }
                }
            }
        }
    }

    /// The blocks that miss any dice, each with the kind that is thrown next.
    fn throws(&self) -> impl DoubleEndedIterator<Item = (&Block, usize)> {
        self.blocks
            .iter()
            .filter_map(|block| Some((block, block.missing.iter().position(|&missing| missing > 0)?)))
    }

    /// For each whole hand: the dice to keep. `values` are those of the whole hands after the reroll, and then before it.
    fn choose(&self, values: &mut Vec<Value>, reroll: &Reroll, pool: &Pool) -> Vec<u32> {
        let wholes = values.len();
        values.resize(self.len, Value::default());
        for (block, kind) in self.throws() {
            let faces = &self.kinds[kind].faces;
            self.each_link(block, kind, |hand, fuller, face| {
                let thrown = values[fuller];
                values[hand].add(thrown, faces[face].1);
            });
        }
        let mut kept: Vec<u32> = (0..self.len as u32).collect();
        let is_allowed =
            |block: &&Block| block.missing.iter().sum::<usize>() <= reroll.dice.count(pool).into();
        for block in self.blocks.iter().rev().filter(is_allowed) {
            for kind in (0..self.kinds.len()).filter(|&kind| block.missing[kind] > 0) {
                let may_go =
                    |face: &(Pool, f64)| reroll.faces.as_ref().is_none_or(|faces| faces.contains(&face.0));
                let may_go: Vec<bool> = self.kinds[kind].faces.iter().map(may_go).collect();
                self.each_link(block, kind, |hand, fuller, face| {
                    if may_go[face] && values[hand].beats(values[fuller], reroll.by) {
                        (values[fuller], kept[fuller]) = (values[hand], kept[hand]);
                    }
                });
            }
        }
        values.truncate(wholes);
        kept[..wholes].to_vec()
    }

    /// The chances of the whole hands after a reroll.
    fn follow(&self, before: &[f64], kept: &[u32]) -> Vec<f64> {
        let mut chances = vec![0.0; self.len];
        before.iter().zip(kept).for_each(|(chance, &kept)| chances[kept as usize] += chance);
        for (block, kind) in self.throws().rev() {
            let faces = &self.kinds[kind].faces;
            self.each_link(block, kind, |hand, fuller, face| {
                chances[fuller] += chances[hand] * faces[face].1
            });
        }
        chances[..before.len()].to_vec()
    }
}
