//! The set-up chapter, up to the protocols.

use sandtable::engine::{Awaiting, Command, Input, Player, Presentation, Rules};
use sandtable::geometry::{DVec2, LengthUnit};
use sandtable::rules::outpost::{Land, Status, Step};

use super::camp::*;

#[test]
fn the_command_center_and_three_workers_are_free_and_more_workers_are_bought() {
    both(|table| {
        assert!(
            table
                .option("points", "106")
                .battle()
                .unwrap_err()
                .contains("costs 107 points, over the limit of 106")
        );
        let camp = table.option("points", "107").set_out();
        let listed = |card: &str| {
            let entries = camp
                .battle
                .entries(BLUE)
                .filter(|&id| camp.battle[id].status == Status::Listed);
            entries
                .filter(|&id| camp.battle.card(id).name == card)
                .count()
        };
        assert_eq!([listed("Keep"), listed("Worker")], [1, 3 + 1]);
    });
}

#[test]
fn a_list_may_name_its_one_command_center_for_nothing() {
    both(|mut table| {
        table.list = r#"(card: "Keep"), (card: "Trooper")"#;
        let battle = table.option("points", "10").battle().unwrap();
        assert_eq!(
            battle
                .entries(BLUE)
                .filter(|&id| battle.card(id).is.is_center())
                .count(),
            1
        );
        table.list = r#"(card: "Keep", count: 2)"#;
        assert!(
            table
                .battle()
                .unwrap_err()
                .contains("has 2 Command Centers")
        );
    });
}

#[test]
fn a_table_is_at_least_30_inches_between_the_edges() {
    both(|mut table| {
        table.length = 29.9;
        assert!(table.battle().unwrap_err().contains(
            r#"29.9" between the players' edges, and two Command Zones of 12" need 30""#
        ));
        table.length = 30.0;
        assert!(table.battle().is_ok());
    });
}

#[test]
fn another_size_of_table_spreads_the_map() {
    both(|table| {
        let battle = table.option("table", "72x48").battle().unwrap();
        assert_eq!(battle.map.terrain.size(), DVec2::new(72.0, 48.0));
        let deposit = battle.map.file.point(battle.map.file.markers[0].at).plan();
        assert!(deposit.distance(spot(DEPOSIT) * DVec2::new(2.0, 48.0 / 36.0)) < 0.01);
    });
}

#[test]
fn each_player_may_give_any_piece_any_of_the_ten_types() {
    both(|table| {
        let mut camp = table.flat("", [12, 14]).with("", [20, 21], 2.0).set_out();
        let types = |camp: &Camp| {
            camp.battle
                .view(LengthUnit::Inches)
                .parts
                .features
                .into_iter()
                .map(|feature| feature.rules[0].word.clone())
                .collect::<Vec<_>>()
        };
        assert_eq!(types(&camp), ["Open Ground", "Impassable"]);
        assert_eq!(
            (camp.question().input, camp.question().player),
            (Input::Terrain, Some(BLUE))
        );
        camp.refuses(Command::option(3), "no terrain piece");
        let names = [
            "Open Ground",
            "Light Cover",
            "Heavy Cover",
            "Obscuring",
            "Difficult",
            "Impassable",
            "Hazardous",
            "Elevated",
            "Ruins",
            "Energy Field",
        ];
        for (option, name) in (0..).zip(names) {
            camp.play(Command::option(1)).play(Command::option(option));
            assert_eq!(types(&camp)[0], name);
        }
        assert_eq!(camp.pass().question().player, Some(ORANGE));
        camp.play(Command::option(1))
            .play(Command::option(Land::Impassable as u8))
            .pass()
            .roll(&[6, 1])
            .play(Command::option(0));
        camp.until(|step| matches!(step, Step::RollOff(_)))
            .roll(&[6, 1]);
        let trooper = camp.put(BLUE, "Trooper", column(10));
        camp.moving(trooper);
        camp.refuses(camp.east(trooper, 3.0), "Patch is Impassable");
    });
}

#[test]
fn terrain_must_leave_room_for_the_command_centers() {
    both(|table| {
        let strip = |kind| table.with_at(kind, DVec2::new(18.0, 2.0), [36.0, 4.0, 0.01]);
        assert!(
            strip("impassable")
                .battle()
                .unwrap_err()
                .contains(r#"no room for Keep within 4" of the south edge"#)
        );
        strip("")
            .set_out()
            .play(Command::option(1))
            .refuses(Command::option(Land::Impassable as u8), "no room for Keep");
    });
}

#[test]
fn the_command_zones_are_12_deep_with_no_mans_land_between() {
    both(|table| {
        let camp = table.centered();
        let depth = camp.either(spot((0, 11)).y.midpoint(spot((0, 12)).y), 12.0);
        let zones: Vec<_> = camp
            .battle
            .view(LengthUnit::Inches)
            .zones
            .into_iter()
            .map(|zone| (zone.owner, zone.corners.0.y, zone.corners.1.y))
            .collect();
        assert_eq!(
            zones,
            [
                (Some(BLUE), 0.0, depth),
                (Some(ORANGE), 36.0 - depth, 36.0),
                (None, depth, 36.0 - depth)
            ]
        );
    });
}

#[test]
fn a_tie_is_rolled_again_and_the_higher_says_who_places_first() {
    both(|table| {
        let mut camp = table.set_out();
        assert!(
            matches!(camp.roll(&[3, 3]).battle.awaiting(), Awaiting::Roll(roll) if (roll.dice, roll.sides) == (2, 6))
        );
        assert_eq!(
            camp.roll(&[2, 5]).battle.awaiting(),
            Awaiting::Decision(ORANGE)
        );
        for (option, first) in [(0, ORANGE), (1, BLUE)] {
            assert!(
                matches!(camp.clone().play(Command::option(option)).battle.step(), Step::Place(id, _) if id == camp.keep(first))
            );
        }
    });
}

#[test]
fn a_command_center_is_wholly_within_4_of_its_edge_and_the_first_picks_the_edges() {
    both(|table| {
        let mut camp = table.rolled_off();
        let [blue, orange] = Player::BOTH.map(|player| camp.keep(player));
        let [deepest, beyond] = camp.either(
            [spot((4, 2)), spot((4, 3))],
            [DVec2::new(5.0, 2.5), DVec2::new(5.0, 2.6)],
        );
        camp.refuses(
            place(blue, beyond),
            camp.either(
                "5 hexes from your edge, and must be wholly within 4 hexes",
                r#"4.1" from your edge, and must be wholly within 4""#,
            ),
        );
        camp.refuses(
            place(blue, spot((4, 0))),
            camp.either("wholly on the hexes", "stay on the table"),
        );
        assert!(camp.allows(place(blue, deepest)));
        camp.play(place(blue, spot((4, 38))))
            .refuses(place(orange, spot((30, 38))), "from your edge");
        assert_eq!(camp.play(place(orange, deepest)).battle.south, ORANGE);
    });
}

#[test]
fn a_command_center_needs_a_legal_site() {
    both(|table| {
        let camp = table
            .with_at("impassable", spot((5, 2)), [1.0, 1.0, 1.0])
            .rolled_off();
        camp.refuses(
            place(camp.keep(BLUE), spot((4, 2)) - DVec2::Y * 0.4),
            "Patch is Impassable",
        );
    });
}

#[test]
fn up_to_three_workers_start_within_1_overlapping_nothing_and_use_supply() {
    both(|table| {
        let mut camp = table.centered();
        let keep = camp.keep(BLUE);
        let [first, second] = [1, 2].map(|place| camp.battle.entry(BLUE, place));
        camp.refuses(
            place(first, camp.beside(keep, 1.0 + camp.hair())),
            camp.either(
                "2 hexes from Keep, and must be within 1 hex",
                r#"1.1" from Keep, and must be within 1""#,
            ),
        );
        camp.refuses(
            place(first, camp.beside(keep, 0.0) - DVec2::X * 0.1),
            "cannot end on Keep",
        );
        let beside = camp.beside(keep, 1.0);
        camp.play(place(first, beside))
            .refuses(place(second, beside), "cannot end on Worker");
        camp.play(place(second, spot((2, 1)))).pass();
        assert_eq!(camp.battle.awaiting(), Awaiting::Decision(ORANGE));
        assert_eq!(camp.battle.supply(BLUE), [2, 8]);
        assert!(matches!(
            camp.pass().pass().pass().battle.step(),
            Step::RollOff(_)
        ));
    });
}

#[test]
fn each_starts_with_50_carbon_and_a_roll_off_picks_the_first_player() {
    both(|table| {
        let mut camp = table.centered();
        camp.until(|step| matches!(step, Step::RollOff(_)))
            .roll(&[4, 4])
            .roll(&[1, 2]);
        assert!(
            camp.battle
                .sides
                .iter()
                .all(|side| (side.stock.carbon, side.stock.crystals) == (50, 0))
        );
        let turn = |camp: &Camp| (camp.battle.round, camp.battle.active);
        assert_eq!(
            [turn(&camp), turn(camp.end_turn()), turn(camp.end_turn())],
            [(1, ORANGE), (1, BLUE), (2, ORANGE)]
        );
    });
}
