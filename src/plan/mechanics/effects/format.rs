//! Factions and effects as a rule set writes them: a moment, a condition, an action and a number of uses.

use crate::error::{At, Error, MISSING, Result, limits, quoted, refuse};
use crate::input::Role;
use crate::input::names::{Named, same};
use crate::plan::force::NAMED_ROLLS;
use crate::plan::mechanics::initiative::{Weapon, find_weapon};
use crate::plan::mechanics::table::{NOT_WITH_COMPARE, Table, UnitType};
use crate::plan::mechanics::{format_types, is_false};

format_types! {
    /// A side's own versions of the units, and its standing abilities.
    pub struct Faction {
        /// The name by which a side chooses it.
        pub id: String,
        /// The name to show.
        pub name: String,
        /// Other names by which a side may choose it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub aliases: Vec<String>,
        /// What it does, in a line.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub about: Option<String>,
        /// Whether it may use other factions' effects.
        #[serde(default, skip_serializing_if = "is_false")]
        pub borrows: bool,
        /// The keys that these give replace those of the game's row of that type. Abilities replace by name.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub units: Vec<UnitType>,
        /// What always holds for it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub rules: Vec<Rule>,
    }

    /// A technology, a card, or anything else that a side may bring.
    pub struct Effect {
        /// The name by which a side lists it.
        pub id: String,
        /// The name to show.
        pub name: String,
        /// Other names by which a side may list it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub aliases: Vec<String>,
        /// A word by which to group it with others.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub kind: Option<String>,
        /// What it does, in a line.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub about: Option<String>,
        /// The only faction that can have it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub faction: Option<String>,
        /// What it does.
        pub rules: Vec<Rule>,
    }

    /// One thing that a faction or an effect does. Here a type also stands for its upgrades.
    pub struct Rule {
        /// Its moment.
        pub when: Moment,
        /// Its action.
        pub r#do: Action,
        /// The only theatre in which it holds.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub theatre: Option<String>,
        /// The only role in which its owner has it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub side: Option<Role>,
        /// The only faction against which it holds.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub against: Option<String>,
        /// It holds only while its owner has one of these units, in the battle or outside it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub r#while: Vec<String>,
        /// How many of those it takes: 1, if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub at_least: Option<u64>,
        /// The side that it applies to: its owner, if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub whose: Option<Whose>,
        /// That side's units that it applies to: all, if absent.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub units: Vec<String>,
        /// Those that it does not apply to.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub except: Vec<String>,
        /// The rolls or hits that it applies to: abilities, `combat`, `effect`, `cannons` or `missiles`. All, if absent.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub of: Vec<String>,
        /// How often each copy can be used: without end, if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub uses: Option<u64>,
        /// How many pips, dice, hits or units: 1, if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub amount: Option<i64>,
        /// The enemies that it is aimed at, or counts.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub targets: Vec<String>,
        /// Whether the side that scores the hits assigns them.
        #[serde(default, skip_serializing_if = "is_false")]
        pub chosen: bool,
        /// It costs one unit, of the first of these names that the side has.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub sacrifice: Vec<String>,
        /// On a `loss`: `amount` is a number of dice, which hit on the lost unit's value.
        #[serde(default, skip_serializing_if = "is_false")]
        pub rolled: bool,
        /// For `repair`: only units that have not sustained damage in this round.
        #[serde(default, skip_serializing_if = "is_false")]
        pub rested: bool,
        /// For `gain` and `fire`: the ability.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub ability: Option<String>,
        /// For `gain` and `critical`: the value.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub hits_on: Option<u64>,
        /// For `join`: the units that are lost before these. If absent, none is.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub after: Vec<String>,
        /// For `split`: the weapon.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub weapon: Option<String>,
    }

    /// When a rule applies.
    #[derive(Copy, PartialEq)]
    pub enum Moment {
        /// For the whole battle.
        Always,
        /// When the side rolls.
        Roll,
        /// When a hit is scored on it.
        Hit,
        /// When one of its units spends a spare hit point.
        Sustain,
        /// When one of its units is destroyed.
        Loss,
        /// At the start of the battle, after the volleys that are not `inCombat`.
        Start,
        /// Before each round's dice.
        RoundStart,
        /// After each round's hits.
        RoundEnd,
    }

    /// What a rule does.
    #[derive(Copy, PartialEq)]
    pub enum Action {
        /// Always: the units that lack `ability` gain it, with `amount` dice. Without `units`, the side itself does.
        Gain,
        /// Always: the units lose their abilities, and the faction's rules that hold `while` it has them.
        Mute,
        /// Always: the units fight in this theatre.
        Join,
        /// On a roll: `amount` pips are added.
        Bonus,
        /// On a roll: each unit rolls `amount` more dice.
        DiceEach,
        /// On a roll: the unit with the best value rolls `amount` more dice.
        ExtraDice,
        /// On a roll: each unit rolls one die for each of `targets`.
        DicePerTarget,
        /// On a roll: the misses are rolled again.
        Reroll,
        /// On a roll: each hit counts `amount` times.
        Multiply,
        /// On a roll: a face of `hitsOn` or better scores `amount` more hits, whatever is added to it.
        Critical,
        /// On a roll: the hits fall on `targets` while there are any.
        Aim,
        /// On a roll: the hits can fall on anyone.
        AnyTarget,
        /// On a roll: hits that find no target take spare hit points.
        Overflow,
        /// On a roll: the units do not roll.
        Silence,
        /// On a roll: the volley is blocked.
        Block,
        /// On a roll: the volley is never blocked.
        Unblock,
        /// On a roll: the damage of `weapon` can be split among units.
        Split,
        /// On a hit: up to `amount` hits are cancelled.
        Cancel,
        /// On a hit: each spare hit point takes `amount` hits.
        Absorb,
        /// On a hit: the units cannot spend spare hit points.
        NoSustain,
        /// On a hit: the units can spend spare hit points from outside the battle.
        Cover,
        /// On a sustain: that unit is destroyed.
        DestroyIt,
        /// The enemy takes `amount` hits, on `targets` while there are any.
        Hit,
        /// The enemy loses `amount` of `targets`.
        Destroy,
        /// Every unit in the battle is destroyed.
        DestroyAll,
        /// At a start or an end: `amount` of the units are repaired, the last in the order of loss first.
        Repair,
        /// At a start or an end: `ability` fires again. Without one, the best `amount` of the units roll one plain die each.
        Fire,
    }

    /// Which side a rule applies to.
    #[derive(Copy, PartialEq)]
    pub enum Whose {
        /// Its owner.
        Own,
        /// Its owner's enemy.
        Enemy,
        /// Both sides.
        Both,
    }
}

/// What a rule may refer to.
pub struct Vocabulary<'a> {
    pub table: Table<'a>,
    pub theatres: Vec<&'a str>,
    pub abilities: Vec<&'a str>,
    pub factions: Vec<&'a str>,
    pub weapons: &'a [Weapon],
}

impl Faction {
    pub fn named(&self) -> Named<'_> {
        Named::new(&self.id, Some(&self.name), &self.aliases)
    }
}

impl Effect {
    pub fn is_open_to(&self, faction: Option<&Faction>) -> bool {
        self.faction
            .as_ref()
            .is_none_or(|owner| faction.is_some_and(|own| own.borrows || same(&own.id, owner)))
    }

    pub fn named(&self) -> Named<'_> {
        Named::new(&self.id, Some(&self.name), &self.aliases)
    }
}

impl Moment {
    /// Whether it is a step of its own, and not set off by one.
    pub fn is_timed(self) -> bool {
        matches!(self, Self::Start | Self::RoundStart | Self::RoundEnd)
    }

    pub fn is_under_fire(self) -> bool {
        matches!(self, Self::Hit | Self::Sustain | Self::Loss)
    }
}

impl Action {
    fn suits(self, when: Moment) -> bool {
        use Action::*;
        match self {
            Gain | Mute | Join => when == Moment::Always,
            Bonus | DiceEach | ExtraDice | DicePerTarget | Reroll | Multiply | Critical | Aim | AnyTarget
            | Overflow | Silence | Block | Unblock | Split => when == Moment::Roll,
            Cancel | Absorb | NoSustain | Cover => when == Moment::Hit,
            DestroyIt => when == Moment::Sustain,
            Hit | Destroy | DestroyAll => when.is_timed() || when.is_under_fire(),
            Repair | Fire => when.is_timed(),
        }
    }
}

pub fn check_among(key: &str, name: Option<&String>, known: &[&str]) -> Result<()> {
    match name.filter(|name| !known.iter().any(|known| same(known, name))) {
        Some(name) => {
            let known = crate::error::listed(known.iter().copied().take(30));
            Err(Error::new(("not-one-of", "{value} is not one of: {known}"), &[&quoted(name), &known])
                .at(key))
        }
        None => Ok(()),
    }
}

impl Rule {
    pub fn check(
        &self,
        Vocabulary { table, theatres, abilities, factions, weapons }: &Vocabulary,
    ) -> Result<()> {
        use Action::*;
        let (when, action) = (self.when, self.r#do);
        refuse(!action.suits(when), "do", ("wrong-moment", "this cannot be done at that moment"))?;
        refuse(
            table.dice.compares() && (when == Moment::Roll || when.is_under_fire() || action == Fire),
            "when",
            NOT_WITH_COMPARE,
        )?;
        check_among("theatre", self.theatre.as_ref(), theatres)?;
        check_among("against", self.against.as_ref(), factions)?;
        check_among("ability", self.ability.as_ref(), abilities)?;
        let rolls = [&NAMED_ROLLS[..], abilities].concat();
        self.of.iter().try_for_each(|roll| check_among("of", Some(roll), &rolls))?;
        for (key, names) in [
            ("while", &self.r#while),
            ("units", &self.units),
            ("except", &self.except),
            ("targets", &self.targets),
            ("sacrifice", &self.sacrifice),
            ("after", &self.after),
        ] {
            table.check_names(key, names)?;
        }
        let amount = self.amount.unwrap_or(1);
        limits::FIGURE
            .check_positive(if action == Bonus { amount.unsigned_abs() } else { amount.max(0) as u64 })
            .at("amount")?;
        limits::FIGURE.check_positive(self.uses.unwrap_or(1)).at("uses")?;
        limits::UNITS.check_positive(self.at_least.unwrap_or(1)).at("atLeast")?;
        self.hits_on.map_or(Ok(()), |value| table.dice.check_value(value)).at("hitsOn")?;
        self.weapon.as_ref().map_or(Ok(0), |name| find_weapon(weapons, name)).at("weapon")?;

        let strikes = matches!(action, Hit | Destroy);
        let is_standing =
            when == Moment::Always || matches!(action, Absorb | NoSustain | Cover | Split | Block | Unblock);
        // Each key, whether it is given, whether the action needs it, and whether the action can use it.
        for (key, given, needed, allowed) in [
            ("ability", self.ability.is_some(), action == Gain, action == Fire),
            ("hitsOn", self.hits_on.is_some(), matches!(action, Gain | Critical), false),
            ("weapon", self.weapon.is_some(), action == Split, false),
            (
                "targets",
                !self.targets.is_empty(),
                action == Aim,
                strikes || matches!(action, DicePerTarget | Fire),
            ),
            ("chosen", self.chosen, false, strikes),
            ("sacrifice", !self.sacrifice.is_empty(), false, strikes && when.is_timed()),
            ("rolled", self.rolled, false, strikes && when == Moment::Loss),
            ("rested", self.rested, false, action == Repair),
            ("after", !self.after.is_empty(), false, action == Join),
            ("uses", self.uses.is_some(), false, !is_standing),
        ] {
            refuse(needed && !given, key, MISSING)?;
            refuse(
                given && !needed && !allowed,
                key,
                ("not-for-action", "this has no meaning for that action"),
            )?;
        }
        Ok(())
    }
}
