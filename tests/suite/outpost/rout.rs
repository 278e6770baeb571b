//! The rout, which ends Annihilation once a side can never have an army again.

use sandtable::engine::{Player, Revision, Rules};

use super::camp::*;

/// Orange has these cards in the list, and has just lost its Scout. Blue has a Trooper out.
fn after_the_scout_falls(table: &Table, list: &'static str) -> Camp {
    let mut table = table.clone();
    table.list = list;
    let mut camp = table.start();
    camp.put(BLUE, "Trooper", column(2));
    let scout = camp.put(ORANGE, "Scout", column(30));
    camp.destroy(scout);
    camp
}

fn lose(camp: &mut Camp, player: Player, card: &str) {
    let piece = camp.put(player, card, column(30));
    camp.destroy(piece);
}

const TWO_UNITS: &str = r#"(card: "Trooper"), (card: "Scout"), (card: "Works")"#;

#[test]
fn a_side_that_has_lost_every_field_unit_is_routed_as_the_enemys_turn_ends() {
    both(|table| {
        let mut camp = after_the_scout_falls(&table, TWO_UNITS);
        assert_eq!(camp.clone().end_round().winner(), None);
        lose(&mut camp, ORANGE, "Trooper");
        assert_eq!(camp.winner(), None);
        assert_eq!(camp.end_turn().winner(), Some(Some(BLUE)));
    });
}

#[test]
fn a_unit_that_can_never_be_trained_does_not_stave_off_a_rout() {
    const LIST: &str = r#"(card: "Trooper"), (card: "Scout"), (card: "Tank"), (card: "Works"),
        (card: "Lab"), (card: "Rig")"#;
    both(|table| {
        let mut camp = after_the_scout_falls(&table, LIST);
        lose(&mut camp, ORANGE, "Trooper");
        assert_eq!(camp.clone().end_turn().winner(), None);
        // The Tank is trained at the Works, needs the Lab, and costs Crystals.
        for building in ["Works", "Lab", "Rig"] {
            let mut camp = camp.clone();
            lose(&mut camp, ORANGE, building);
            assert_eq!(camp.end_turn().winner(), Some(Some(BLUE)), "{building}");
        }
    });
}

#[test]
fn it_takes_a_field_unit_on_the_table_to_rout_a_side() {
    both(|mut table| {
        table.list = TWO_UNITS;
        let mut camp = table.start();
        lose(&mut camp, ORANGE, "Scout");
        lose(&mut camp, ORANGE, "Trooper");
        assert_eq!(camp.end_round().winner(), None);
    });
}

#[test]
fn there_is_no_rout_in_the_other_missions_nor_in_the_replay_of_an_older_battle() {
    both(|table| {
        for (mission, revision) in [
            ("territory", Revision::LATEST),
            ("harvest", Revision::LATEST),
            ("annihilation", Revision::Second),
        ] {
            let mut camp = after_the_scout_falls(&table.option("mission", mission), TWO_UNITS);
            lose(&mut camp, ORANGE, "Trooper");
            camp.battle.set_revision(revision);
            assert_eq!(camp.end_round().winner(), None);
        }
    });
}
