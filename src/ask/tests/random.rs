//! Seeded random battles, in the built-in games and in random rule sets.

use serde_json::{Value, json};

pub struct Dice(pub u64);

const TYPES: [&str; 4] = ["a", "b", "c", "d"];

impl Dice {
    pub fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) % limit
    }

    pub fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == 0
    }

    fn pick<'a>(&mut self, names: &[&'a str]) -> &'a str {
        names[self.below(names.len() as u64) as usize]
    }

    /// Sets a key, one time in `rarity`.
    fn sometimes(
        &mut self,
        rarity: u64,
        object: &mut Value,
        key: &str,
        value: impl FnOnce(&mut Self) -> Value,
    ) {
        if self.one_in(rarity) {
            object[key] = value(self);
        }
    }

    pub fn some_types(&mut self) -> Value {
        json!([self.pick(&TYPES), self.pick(&TYPES)][..1 + self.below(2) as usize])
    }

    fn side(&mut self, retreats: bool, mut unit: impl FnMut(&mut Self) -> Value) -> Value {
        let mut counted = |dice: &mut Self| {
            let mut unit = unit(dice);
            unit["count"] = json!(dice.below(4));
            unit
        };
        let units: Vec<_> = (0..1 + self.below(4)).map(|_| counted(self)).collect();
        let mut side =
            json!({"units": units, "order": self.pick(&["usual", "listed"]), "holdSustain": self.one_in(5)});
        self.sometimes(if retreats { 2 } else { u64::MAX }, &mut side, "retreat", |dice| {
            let mut retreat = json!({});
            dice.sometimes(2, &mut retreat, "afterRound", |dice| json!(1 + dice.below(3)));
            dice.sometimes(2, &mut retreat, "atUnitsLeft", |dice| json!(1 + dice.below(3)));
            dice.sometimes(3, &mut retreat, "belowChance", |dice| json!(0.13 + 0.2 * dice.below(4) as f64));
            retreat
        });
        side
    }

    fn in_game(&mut self, game: Value, theatre: &str, types: [&str; 2]) -> Value {
        let both_retreat = theatre == "space" || game["formatVersion"] == 2;
        let [attacker, defender] = [0, 1].map(|side| {
            let types: Vec<_> = types[side].split(' ').collect();
            self.side(side == 0 || both_retreat, |dice| json!({"type": dice.pick(&types)}))
        });
        let options = json!({"lowLuck": game != "risk" && self.one_in(6), "underWay": self.one_in(6)});
        json!({"game": game, "theatre": theatre, "attacker": attacker, "defender": defender, "options": options})
    }

    /// Of either format, with any of its mechanics that a kernel might accept.
    fn rule_set(&mut self, format: u64) -> Value {
        let mut units = TYPES.map(|name| {
            json!({"type": name, "attack": self.below(6), "defence": self.below(6), "hp": 1 + self.below(5) / 4, "cost": self.below(9)})
        });
        units[0]["abilities"] = json!([{"name": "volley", "hitsOn": 2, "dice": 2}]);
        let outside = json!({"type": "ship", "abilities": [{"name": "bombard", "hitsOn": 3}]});
        let mut volley = json!({"ability": "volley", "oneDiePerTarget": self.one_in(2)});
        self.sometimes(2, &mut volley, "targets", Self::some_types);
        self.sometimes(4, &mut volley, "blockedBy", Self::some_types);
        let bombard = json!({"ability": "bombard", "side": "attacker", "joinsRoundOne": true});
        let mut theatre = json!({"id": "t", "attacker": TYPES, "defender": TYPES, "volleys": [volley, bombard], "submerge": ["b"]});
        for key in ["firstStrike", "detectors", "lostLast", "captures"] {
            self.sometimes(3, &mut theatre, key, Self::some_types);
        }
        self.sometimes(
            2,
            &mut theatre,
            "support",
            |dice| json!({"from": dice.some_types(), "to": dice.some_types(), "hitsOn": 4}),
        );
        self.sometimes(
            3,
            &mut theatre,
            "defenceless",
            |dice| json!({"units": dice.some_types(), "onlyUnderFire": dice.one_in(2)}),
        );
        self.sometimes(2, &mut theatre, "targeting", |dice| {
            let rule = |name| json!({"units": [name], "cannotHit": [dice.pick(&TYPES)], "needsDetectorToHit": [dice.pick(&TYPES)]});
            json!(["a", "b", "c"].map(rule))
        });
        let units = [&units[..], &[outside]].concat();
        let mut game = json!({"formatVersion": format, "id": "x", "name": "x", "dice": {"sides": 6, "hit": "atMost"}, "units": units, "theatres": [theatre]});
        if format == 2 {
            self.add_format_2(&mut game);
        }
        game
    }

    fn add_format_2(&mut self, game: &mut Value) {
        self.sometimes(3, &mut game["units"][1], "sides", |_| json!(8));
        game["units"][2]["holds"] = json!([{"units": ["a"], "count": 1, "undamaged": self.one_in(2)}]);
        let theatre = &mut game["theatres"][0];
        theatre["stranded"] = json!({"units": ["a"], "always": self.one_in(2)});
        theatre["volleys"][0]["strands"] = json!(self.one_in(2));
        theatre["seaborne"] = json!(TYPES);
        theatre["retreat"] = json!({"sides": ["attacker", "defender"], "announced": self.one_in(2)});
        self.sometimes(
            3,
            theatre,
            "supports",
            |dice| json!([{"from": dice.some_types(), "to": dice.some_types(), "hitsOn": 5}]),
        );
        self.sometimes(3, theatre, "mostDice", |dice| json!(1 + dice.below(4)));
        self.sometimes(4, theatre, "mostRounds", |dice| json!(1 + dice.below(4)));
        self.sometimes(4, &mut theatre["volleys"][0], "atEveryTarget", |_| json!(true));
        self.sometimes(2, &mut theatre["volleys"][0], "inCombat", |_| json!(true));
        self.sometimes(2, &mut theatre["volleys"][1], "onePer", Self::some_types);
        let rules = [
            json!({"when": "start", "do": "hit", "amount": 2, "chosen": self.one_in(2)}),
            json!({"when": "start", "do": "fire", "amount": 2}),
            json!({"when": "roll", "do": "reroll", "of": ["volley"], "uses": 1}),
            json!({"when": "hit", "do": "cancel", "of": ["volley"], "uses": 1}),
            json!({"when": "always", "do": "gain", "ability": "volley", "hitsOn": 3}),
            json!({"when": "start", "do": "add", "arrive": {"a": 2, "c": 1}, "turns": ["b"]}),
            json!({"when": "roll", "do": "bonus", "units": ["a"], "amount": -2, "whose": "both"}),
            json!({"when": "roll", "do": "reroll", "units": ["b"]}),
            json!({"when": "roll", "do": "diceEach", "except": ["c"]}),
            json!({"when": "always", "do": "support", "from": ["a"], "units": ["b"], "hitsOn": 4}),
        ];
        game["effects"] = json!([{"id": "card", "name": "Card", "rules": [rules[self.below(rules.len() as u64) as usize]]}]);
    }

    pub fn battle(&mut self) -> Value {
        let ships = "fighter destroyer-2 dreadnought war-sun pds";
        let fleet = "submarine destroyer fighter carrier battleship transport";
        let kind = self.below(11);
        let mut battle = match kind {
            0 => {
                let unit = |dice: &mut Self| json!({"hit": dice.below(7) as f64 / 6.0, "dice": 1 + dice.below(2), "hp": 1 + dice.below(2), "cost": dice.below(5), "firstStrike": dice.one_in(6)});
                json!({"attacker": self.side(true, unit), "defender": self.side(false, unit)})
            }
            1 => self.in_game("risk".into(), "land", ["army"; 2]),
            2 => self.in_game(
                "axis-allies-1942".into(),
                "land",
                ["infantry artillery fighter cruiser", "antiaircraft infantry bomber"],
            ),
            3 | 4 => self.in_game("axis-allies-1942".into(), "sea", [fleet; 2]),
            5 => self.in_game("twilight-imperium-4".into(), "space", [ships; 2]),
            _ => {
                let game = self.rule_set(if kind < 8 { 1 } else { 2 });
                self.in_game(game, "t", ["a b c d ship", "a b c d"])
            }
        };
        if kind == 2 && battle["attacker"]["units"][0]["type"] == "infantry" {
            battle["attacker"]["units"][0]["seaborne"] = json!(true);
        }
        for side in ["attacker", "defender"].into_iter().filter(|_| matches!(kind, 4 | 7 | 8)) {
            battle[side]["submerge"] = json!(self.one_in(2));
        }
        if kind >= 8 {
            battle["options"]["stranded"] = json!(self.one_in(2));
            battle["options"]["lowLuckRounds"] = json!(self.one_in(8));
            for side in ["attacker", "defender"] {
                self.sometimes(2, &mut battle[side], "effects", |_| json!(["card"]));
            }
            if battle["attacker"]["units"][0]["type"] != "ship" {
                self.sometimes(4, &mut battle["attacker"]["units"][0], "seaborne", |_| json!(true));
            }
        }
        battle
    }
}
