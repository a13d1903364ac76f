//! A program written against the first release, which spells out every field of its input structs.

use oddsmith::{
    Battle, Chance, LossOrder, Options, Reinforcement, Retreat, RetreatQuestion, Role, Side, Unit,
    UnitsQuestion, battle, battle_timeline, best_retreat, units_needed, win_map,
};

fn side(count: u64, retreat: Option<Retreat>) -> Side {
    let unit = Unit {
        count: Some(count),
        name: None,
        r#type: None,
        hit: Some(Chance::new(0.5).unwrap()),
        first_strike: None,
        hits_on: None,
        modifier: None,
        damage: None,
        dice: None,
        hp: None,
        cost: Some(1.0),
    };
    Side { units: vec![unit], order: LossOrder::Usual, retreat, submerge: false }
}

#[test]
fn it_compiles_and_gets_the_same_answers() -> oddsmith::Result<()> {
    let options = Options {
        low_luck: false,
        under_way: false,
        keep_land_unit: false,
        defender_dice: None,
        attacker_bonus: None,
        defender_bonus: None,
    };
    let attacker = side(1, Some(Retreat { after_round: Some(1), at_units_left: None }));
    let input = Battle { game: None, theatre: None, attacker, defender: side(1, None), options };
    assert_eq!(battle(&input)?.outcomes.attacker_retreats, 0.25);
    assert_eq!(battle_timeline(&input, Some(&[1]))?[0].outcomes.attacker_wins, 0.25);
    assert!((win_map(&input)?.attacker_wins[3] - 1.0 / 3.0).abs() < 1e-15);
    assert!((best_retreat(&input, &RetreatQuestion { prize: 3.0 })?.expected_profit - 1.0).abs() < 1e-15);
    let question =
        UnitsQuestion { unit: Reinforcement::Listed(0), target: Chance::new(0.7)?, side: Role::Attacker };
    assert_eq!(units_needed(&input, &question)?, Some(2));
    Ok(())
}
