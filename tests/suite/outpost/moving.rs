//! Moving, and what terrain does to it.

use sandtable::engine::{Awaiting, Command, PieceId, Rules};
use sandtable::rules::outpost::{Event, Step};

use super::camp::*;

/// With Movement 6, at column 10.
fn ready(table: &Table, card: &str) -> (Camp, PieceId) {
    let mut camp = table.start();
    let unit = camp.put(BLUE, card, column(10));
    camp.moving(unit);
    (camp, unit)
}

#[track_caller]
fn goes_exactly(camp: &Camp, unit: PieceId, far: f64) {
    assert!(camp.allows(camp.east(unit, far)));
    camp.refuses(
        camp.east(unit, far + camp.hair()),
        camp.either("Movement, and it has 6", "too far"),
    );
}

#[test]
fn one_movement_is_one_hex_or_one_inch_once_a_turn() {
    both(|table| {
        let (mut camp, unit) = ready(&table, "Trooper");
        camp.refuses(
            camp.east(unit, 7.0),
            camp.either("costs 7 Movement, and it has 6", r#"1" too far"#),
        );
        goes_exactly(&camp, unit, 6.0);
        camp.put(BLUE, "Scout", column(2));
        camp.play(camp.east(unit, 2.0))
            .refuses(Command::piece(unit), "with its move left");
        assert!(camp.battle.at(unit).unwrap().plan().distance(column(12)) < 1e-4);
        camp.refuses(Command::piece(camp.keep(BLUE)), "not a unit of yours");
    });
}

#[test]
fn units_pass_through_friends_and_their_buildings_but_not_enemies_or_theirs() {
    both(|table| {
        for card in ["Scout", "Wall"] {
            let (camp, unit) = ready(&table, "Trooper");
            let mut friendly = camp.clone();
            let mut hostile = camp;
            friendly.put(BLUE, card, column(12));
            goes_exactly(&friendly, unit, 6.0);
            friendly.refuses(friendly.east(unit, 2.0), &format!("cannot end on {card}"));
            hostile.put(ORANGE, card, column(12));
            hostile.refuses(hostile.east(unit, 4.0), "an enemy");
            assert!(hostile.allows(hostile.battle.move_to(unit, column(14)).unwrap()));
            assert!(!hostile.allows(hostile.battle.move_to(unit, column(16)).unwrap()));
        }
    });
}

#[test]
fn a_unit_passes_over_deposits_and_nodes_and_may_stop_only_on_an_objective() {
    both(|table| {
        for (marker, solid) in [(DEPOSIT, true), (NODE, true), (OBJECTIVE, false)] {
            let (mut camp, unit) = ready(&table, "Trooper");
            camp.shift(unit, spot((marker.0 - 2, marker.1)));
            assert_eq!(
                [2.0, 4.0].map(|by| camp.allows(camp.east(unit, by))),
                [!solid, true]
            );
        }
    });
}

#[test]
fn an_engaged_unit_may_walk_away() {
    both(|table| {
        let (mut camp, unit) = ready(&table, "Trooper");
        camp.put(ORANGE, "Trooper", column(9));
        goes_exactly(&camp, unit, 6.0);
    });
}

#[test]
fn open_ground_cover_obscuring_terrain_and_energy_fields_cost_nothing() {
    both(|table| {
        for kind in [
            "open ground",
            "light cover",
            "heavy cover",
            "obscuring",
            "energy field",
        ] {
            let (camp, unit) = ready(&table.flat(kind, [11, 12]), "Tank");
            goes_exactly(&camp, unit, 6.0);
        }
    });
}

#[test]
fn difficult_terrain_and_ruins_cost_1_more_a_hex_or_double() {
    both(|table| {
        for kind in ["difficult", "ruins"] {
            let (camp, unit) = ready(&table.flat(kind, [11, 12]), "Trooper");
            goes_exactly(&camp, unit, 4.0);
        }
    });
}

#[test]
fn impassable_terrain_bars_everyone_and_ruins_all_but_infantry() {
    both(|table| {
        for (kind, card, why) in [
            ("impassable", "Trooper", "Impassable"),
            ("ruins", "Tank", "only infantry"),
        ] {
            let (camp, unit) = ready(&table.flat(kind, [12, 12]), card);
            camp.refuses(camp.east(unit, 2.0), why);
            camp.refuses(camp.east(unit, 4.0), "terrain that it cannot enter");
        }
        let (camp, worker) = ready(&table.flat("ruins", [12, 12]), "Worker");
        assert!(camp.allows(camp.east(worker, 2.0)));
    });
}

#[test]
fn the_height_of_any_tall_piece_is_paid_to_climb_it_and_going_down_is_free() {
    both(|table| {
        for kind in ["elevated", "heavy cover"] {
            let (mut camp, unit) = ready(&table.with(kind, [12, 16], 2.0), "Trooper");
            goes_exactly(&camp, unit, 4.0);
            camp.play(camp.east(unit, 4.0)).end_round().moving(unit);
            assert_eq!(camp.battle.at(unit).unwrap().z.as_inches(), 2.0);
            goes_exactly(&camp, unit, 6.0);
        }
    });
}

#[test]
fn entering_hazardous_terrain_deals_1_damage_on_a_1_or_2() {
    both(|table| {
        let (camp, unit) = ready(&table.flat("hazardous", [12, 13]), "Trooper");
        assert!(matches!(
            camp.clone().play(camp.east(unit, 1.0)).battle.step(),
            Step::Act(_)
        ));
        for (far, face, damage) in [(2.0, 1, 1), (3.0, 2, 1), (3.0, 3, 0), (6.0, 2, 1)] {
            let mut camp = camp.clone();
            camp.play(camp.east(unit, far)).roll(&[face]);
            assert!(
                camp.battle[unit].damage == damage && matches!(camp.battle.step(), Step::Act(_))
            );
        }
    });
}

#[test]
fn a_unit_rolls_for_starting_its_own_turn_in_hazardous_terrain_but_not_for_leaving() {
    both(|table| {
        let (mut camp, unit) = ready(&table.flat("hazardous", [9, 11]), "Trooper");
        assert_eq!(
            camp.end_turn().battle.awaiting(),
            Awaiting::Decision(ORANGE)
        );
        assert_eq!(camp.end_turn().battle.step(), Step::Hazard(unit));
        camp.roll(&[2]).moving(unit);
        camp.play(camp.east(unit, 4.0));
        assert!(camp.battle[unit].damage == 1 && matches!(camp.battle.step(), Step::Act(_)));
    });
}

#[test]
fn a_move_rolls_once_for_each_hazardous_piece_and_goes_round_one_if_it_can() {
    both(|table| {
        let rolls = |camp: &Camp| {
            camp.events
                .iter()
                .filter(|event| matches!(event, Event::Hazard { .. }))
                .count()
        };
        let (mut camp, unit) = ready(
            &table
                .flat("hazardous", [11, 11])
                .flat("hazardous", [13, 13]),
            "Trooper",
        );
        camp.play(camp.east(unit, 5.0))
            .roll(&[1])
            .roll(&[1])
            .actions();
        assert_eq!((rolls(&camp), camp.battle[unit].damage), (2, 2));
        let (mut camp, unit) = ready(
            &table.with_at("hazardous", column(12), [0.9, 0.9, 0.01]),
            "Trooper",
        );
        camp.play(camp.battle.move_to(unit, column(14)).unwrap())
            .actions();
        assert_eq!(rolls(&camp), 0);
    });
}
