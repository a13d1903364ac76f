//! The format of an attack's rule set. These types are the source of its JSON Schema and its TypeScript types.

use super::quantity::{Condition, Quantity};
use crate::input::{ByName, Counts, Keys, Role, Tagged, Value, format_types, read_by_shape, tagged};

format_types! {
    /// A game of attacks: its dice, the keys of a weapon and a target, and the stages that lead from those to totals.
    #[serde(rename = "AttackRuleSet")]
    #[cfg_attr(feature = "wasm", tsify(rename = "AttackRuleSet"))]
    pub struct AttackRules {
        /// Where editors find the JSON Schema.
        #[serde(rename = "$schema", default)]
        #[expect(dead_code, reason = "it is for editors")]
        pub schema: Option<String>,
        /// The version of this format: 1.
        pub format_version: u64,
        /// A short name for programs and links.
        pub id: String,
        /// The name to show.
        pub name: String,
        /// Other names by which an attack may choose it.
        #[serde(default)]
        pub aliases: Vec<String>,
        /// What it models and what it does not, in paragraphs for the page.
        #[serde(default)]
        #[expect(dead_code, reason = "it is for the page")]
        pub about: Vec<String>,
        /// All that the pool can hold: what the dice show, and what that becomes.
        pub symbols: Vec<String>,
        /// The dice that show symbols.
        #[serde(default)]
        pub dice: Vec<Die>,
        /// The keys of a weapon.
        pub weapon: Vec<ProfileKey>,
        /// The keys of the target.
        #[serde(default)]
        pub target: Vec<ProfileKey>,
        /// Whether all weapons add up to one. If not, each goes through the stages in turn.
        #[serde(default)]
        pub pooled: bool,
        /// What happens to the pool, in order. It starts empty.
        pub stages: Vec<AttackStage>,
        /// The symbols that then do damage.
        #[serde(default)]
        pub allocate: Vec<AllocationRule>,
        /// What the damage falls on. A game that allocates needs it.
        #[serde(default)]
        pub health: Option<Health>,
        /// The symbols that the result counts, beside `damage` and `slain`.
        #[serde(default)]
        pub totals: Vec<Label>,
        /// What the page opens on: `weapons`, a `target` and perhaps a `goal`.
        #[serde(default)]
        #[cfg_attr(feature = "wasm", tsify(type = "Omit<Attack, \"game\">"))]
        #[cfg_attr(test, schemars(with = "Option<serde_json::Map<String, serde_json::Value>>"))]
        pub example: Option<Value>,
    }

    /// How much the target can take. These may name only its own keys.
    pub struct Health {
        /// How many models it has.
        pub models: Quantity,
        /// The damage that destroys one of them.
        pub wounds: Quantity,
    }

    /// Something that a player sees.
    pub struct Label {
        /// What a program calls it.
        pub id: String,
        /// The name to show, if not the id.
        #[serde(default)]
        pub name: Option<String>,
    }

    /// A die with symbols.
    pub struct Die {
        /// The name by which it is rolled.
        pub id: String,
        /// The name to show, if not the id.
        #[serde(default)]
        #[expect(dead_code, reason = "it is for the page")]
        pub name: Option<String>,
        /// The symbols on each face. All faces are as likely, and `{}` is a blank.
        pub faces: Vec<Counts>,
    }

    /// What any key of a weapon or a target has.
    pub struct KeyBasics {
        /// The key in an attack.
        pub id: String,
        /// The name to show, if not the id.
        #[serde(default)]
        #[expect(dead_code, reason = "it is for the page")]
        pub name: Option<String>,
        /// Whether leaving it out is an error.
        #[serde(default)]
        pub required: bool,
        /// Likewise, unless the switch with this id is on.
        #[serde(default)]
        pub required_unless: Option<String>,
        /// Whether it is a keyword or a token, which the page folds away and says the worth of.
        #[serde(default)]
        #[expect(dead_code, reason = "it is for the page")]
        pub keyword: bool,
        /// Where weapons are pooled: it belongs to the whole attack, and is given on the first weapon.
        #[serde(default)]
        pub shared: bool,
    }

    /// The values that a key takes.
    pub struct Span {
        /// The lowest: 0, if absent, or for a roll 2.
        #[serde(default)]
        pub least: Option<i64>,
        /// The highest: 100, if absent, or for a roll 6.
        #[serde(default)]
        pub most: Option<i64>,
        /// Its value where it is left out.
        #[serde(default)]
        pub default: Option<i64>,
    }

    /// A chance for a player to roll some dice again, chosen as well as they can be.
    pub struct RerollRule {
        /// The most dice that are rolled again: all, if absent.
        #[serde(default)]
        pub dice: Option<Quantity>,
        /// How often, one after the other: once, if absent.
        #[serde(default)]
        pub times: Option<Quantity>,
        /// Only dice that show one of these symbols, or `blank`. Any, if absent.
        #[serde(default)]
        pub showing: Vec<String>,
        /// Who chooses: the attacker, if absent.
        #[serde(default)]
        pub by: Option<Role>,
    }

    /// When a stage is played.
    pub struct Gate {
        /// Only where this holds.
        #[serde(default)]
        pub r#if: Option<Condition>,
        /// Not where this holds.
        #[serde(default)]
        pub unless: Option<Condition>,
    }

    /// How a symbol does damage. The wounded model takes it first.
    pub struct AllocationRule {
        /// The symbol.
        pub each: String,
        /// The damage of each: 1, if absent.
        #[serde(default)]
        pub damage: Option<Quantity>,
        /// Each point is ignored if a six-sided die shows this or more.
        #[serde(default)]
        pub ignored_on: Option<Quantity>,
        /// Whether what one model does not need goes on to the next. If not, it is lost.
        #[serde(default)]
        pub spills: bool,
        /// Whether it waits until all weapons have done their other damage.
        #[serde(default)]
        pub last: bool,
    }
}

/// One key of a weapon or a target.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(type = "KeyBasics & KeyKind"))]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub struct ProfileKey {
    #[cfg_attr(test, schemars(flatten))]
    pub basics: KeyBasics,
    #[cfg_attr(test, schemars(flatten))]
    pub kind: KeyKind,
}

tagged! {
    #[tag = "kind"]
    /// What a key holds.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum KeyKind {
        /// A whole number. If `most` is 0, one that is typed without its sign is read as negative.
        Number(Span),
        /// A whole number that has no end where it is left out.
        Limit(Span),
        /// A whole number, or dice such as `D6+1` that are rolled each time.
        Dice(Span),
        /// What a die must show, such as `3+`. Left out, it is more than any die shows.
        Roll(Span),
        /// On or off.
        Switch,
        /// One of some options, or none.
        Choice {
            /// The options.
            options: Vec<Label>,
        },
        /// How many there are of each of some dice. For a single die, a number will do.
        Pool {
            /// The ids of the dice.
            dice: Vec<String>,
            /// The most of each: 100, if absent.
            #[serde(default)]
            most: Option<i64>,
        },
    }
}

/// One thing that happens to the pool.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(type = "StageAction & Gate"))]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub struct AttackStage {
    #[cfg_attr(test, schemars(flatten))]
    pub action: StageAction,
    #[cfg_attr(test, schemars(flatten))]
    pub gate: Gate,
}

tagged! {
    #[tag = "do"]
    /// What a stage does.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum StageAction {
        /// Puts symbols in the pool.
        Add {
            /// How many of each.
            symbols: ByName<Quantity>,
        },
        /// Rolls dice, and puts what they show in the pool.
        Roll {
            /// How many of each die.
            dice: ByName<Quantity>,
            /// The rerolls of these dice, in order.
            #[serde(default)]
            rerolls: Vec<RerollRule>,
        },
        /// Replaces symbols with others.
        Convert {
            /// The symbols that go, in this order.
            from: Vec<String>,
            /// What each becomes.
            to: ByName<Quantity>,
            /// The most that go: all, if absent.
            #[serde(default)]
            up_to: Option<Quantity>,
        },
        /// Takes symbols out of the pool.
        Cancel {
            /// The symbols that go, in this order.
            from: Vec<String>,
            /// The most that go: all, if absent.
            #[serde(default)]
            up_to: Option<Quantity>,
        },
        /// Replaces each of a symbol with what a numbered die makes of it, as in a roll to hit or a save.
        Test {
            /// The symbol.
            each: String,
            /// The faces of the die: 6, if absent.
            #[serde(default)]
            sides: Option<u64>,
            /// The die passes if it shows this or more.
            needs: Quantity,
            /// It is critical if it shows this or more, whatever it needs.
            #[serde(default)]
            critical_on: Option<Quantity>,
            /// A die that fails is rolled once more if it shows this or less.
            #[serde(default)]
            reroll_up_to: Option<Quantity>,
            /// The symbol for a die that passes: none, if absent.
            #[serde(default)]
            pass: Option<String>,
            /// The symbol for a critical die: that of `pass`, if absent.
            #[serde(default)]
            critical: Option<String>,
            /// The symbol for a die that fails: none, if absent.
            #[serde(default)]
            fail: Option<String>,
        },
    }
}

read_by_shape!(ProfileKey, |value| Keys::read(value, |keys| Ok(Self {
    kind: KeyKind::take(keys)?,
    basics: keys.take()?
})));

read_by_shape!(AttackStage, |value| Keys::read(value, |keys| Ok(Self {
    action: StageAction::take(keys)?,
    gate: keys.take()?
})));

impl KeyKind {
    /// The lowest and the highest number that it takes.
    pub fn range(&self) -> (i64, i64) {
        match self {
            Self::Roll(span) => (span.least.unwrap_or(2), span.most.unwrap_or(6)),
            Self::Number(span) | Self::Limit(span) | Self::Dice(span) => {
                (span.least.unwrap_or(0), span.most.unwrap_or(100))
            }
            Self::Pool { most, .. } => (0, most.unwrap_or(100)),
            Self::Switch | Self::Choice { .. } => (0, 1),
        }
    }

    pub fn default(&self) -> Option<i64> {
        match self {
            Self::Number(span) | Self::Limit(span) | Self::Dice(span) | Self::Roll(span) => span.default,
            _ => None,
        }
    }
}
