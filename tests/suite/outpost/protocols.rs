//! The Starting Protocols.

use sandtable::engine::{PieceId, Presentation, Revision, Rules, Secrets, Selection, Viewer};
use sandtable::geometry::{DVec2, LengthUnit};
use sandtable::rules::outpost::{Protocol, Status, Step};

use super::camp::*;

const CARBON: Protocol = Protocol::Research { carbon: true };

fn choosing(table: &Table) -> Camp {
    table
        .option("protocols", "on")
        .centered()
        .until(|step| matches!(step, Step::Protocol(_)))
        .clone()
}

/// Blue has taken a protocol that names this card, and Orange has taken Research.
fn with(table: &Table, protocol: fn(PieceId) -> Protocol, card: &str) -> (Camp, PieceId) {
    let mut camp = choosing(table);
    let id = camp.listed(BLUE, card);
    camp.play(protocol(id).command()).play(CARBON.command());
    (camp, id)
}

#[test]
fn the_first_choice_is_secret_until_both_are_made() {
    both(|table| {
        let camp = choosing(&table);
        assert!(camp.question().input.is_secret());
        let [one, other] = [CARBON, Protocol::Expansion]
            .map(|protocol| camp.clone().play(protocol.command()).clone());
        assert_eq!(one.events, other.events);
        for viewer in [Viewer::Player(ORANGE), Viewer::Everyone] {
            assert_eq!(one.battle.known_to(viewer), other.battle.known_to(viewer));
        }
        assert!(one.battle.holds_secrets() && one.stock() == (50, 0));
    });
}

#[test]
fn research_gives_50_carbon_or_50_crystals() {
    both(|table| {
        let mut camp = choosing(&table);
        camp.play(Protocol::Research { carbon: false }.command())
            .play(CARBON.command());
        assert_eq!(
            (camp.stock(), camp.battle.sides[ORANGE].stock.carbon),
            ((50, 50), 100)
        );
    });
}

#[test]
fn expansion_adds_a_worker_that_starts_on_the_table_uses_supply_and_counts_as_bought() {
    both(|table| {
        let (mut camp, _) = with(&table, |_| Protocol::Expansion, "Worker");
        let Step::Place(worker, _) = camp.battle.step() else {
            panic!("no Worker to place")
        };
        camp.refuses(
            place(worker, camp.beside(camp.keep(BLUE), 2.0)),
            "must be within 1",
        );
        camp.play(place(worker, camp.beside(camp.keep(BLUE), 1.0)));
        let listed = camp.battle.entries(BLUE).filter(|&id| {
            camp.battle.card(id).is.is_worker() && camp.battle[id].status == Status::Listed
        });
        assert_eq!((camp.battle.supply(BLUE), listed.count()), ([1, 8], 3 + 1));
        assert_eq!(camp.destroy(worker).battle[worker].status, Status::Lost);
    });
}

#[test]
fn military_starts_a_field_unit_at_the_command_center_for_nothing_with_1_counter() {
    both(|table| {
        let (mut camp, trooper) = with(&table, Protocol::Military, "Trooper");
        assert_eq!(
            (camp.battle[trooper].status, camp.battle[trooper].counters),
            (Status::Training(camp.keep(BLUE)), 1)
        );
        assert_eq!((camp.stock(), camp.battle.supply(BLUE)), ((50, 0), [1, 8]));
        camp.roll(&[6, 1]);
        camp.play(place(trooper, camp.beside(camp.keep(BLUE), 2.0)));
        assert!(camp.battle.is_finished(trooper));
    });
}

#[test]
fn a_protocol_gives_nothing_with_a_prerequisite_unless_it_was_picked_under_the_older_rules() {
    both(|table| {
        let mut camp = choosing(&table);
        let tank = camp.listed(BLUE, "Tank");
        let military = Protocol::Military(tank).command();
        camp.refuses(military.clone(), "Tank needs a finished Lab");
        camp.battle.set_revision(Revision::Second);
        camp.play(military);
        camp.battle.set_revision(Revision::LATEST);
        camp.play(CARBON.command());
        assert_eq!(camp.battle[tank].status, Status::Training(camp.keep(BLUE)));
    });
}

#[test]
fn fortification_starts_a_defense_building_wholly_in_the_command_zone_with_1_counter() {
    both(|table| {
        let (mut camp, tower) = with(&table, Protocol::Fortification, "Tower");
        let [deepest, beyond] = camp.either(
            [spot((15, 11)), spot((15, 12))],
            [DVec2::new(15.0, 11.5), DVec2::new(15.0, 11.6)],
        );
        camp.refuses(place(tower, beyond), "must be wholly within 12");
        camp.refuses(
            place(tower, camp.beside(camp.keep(BLUE), 1.0)),
            "must be at least 2",
        );
        camp.play(place(tower, deepest));
        assert_eq!((camp.battle[tower].counters, camp.stock()), (1, (50, 0)));
        assert!(camp.roll(&[6, 1]).battle.is_finished(tower));
    });
}

#[test]
fn scouting_deploys_a_scout_within_6() {
    both(|table| {
        let (mut camp, scout) = with(&table, Protocol::Scouting, "Scout");
        camp.refuses(
            place(scout, camp.beside(camp.keep(BLUE), 6.0 + camp.hair())),
            "must be within 6",
        );
        camp.play(place(scout, camp.beside(camp.keep(BLUE), 6.0)));
        assert_eq!((camp.battle.supply(BLUE), camp.stock()), ([1, 8], (50, 0)));
    });
}

#[test]
fn a_protocol_cannot_give_what_is_not_in_the_list() {
    both(|mut table| {
        table.list = r#"(card: "Trooper"), (card: "Works")"#;
        let camp = choosing(&table);
        let [trooper, works] = ["Trooper", "Works"].map(|card| camp.listed(BLUE, card));
        camp.refuses(
            Protocol::Scouting(trooper).command(),
            "Trooper is not a Scout",
        );
        camp.refuses(
            Protocol::Fortification(works).command(),
            "Works is not a Defense building",
        );
        camp.refuses(
            Protocol::Military(camp.listed(BLUE, "Worker")).command(),
            "Worker is not a Field Unit",
        );
        for foreign in [camp.listed(ORANGE, "Trooper"), PieceId(900)] {
            camp.refuses(Protocol::Military(foreign).command(), "not in your list");
        }
        let menu = camp.battle.question(LengthUnit::Inches, None).unwrap().menu;
        let closed: Vec<_> = menu
            .into_iter()
            .filter_map(|offer| offer.choices.err())
            .collect();
        assert_eq!(
            closed,
            [
                "your list has no Defense building",
                "your list has no Scout"
            ]
        );
    });
}
