//! Production and Supply.

use sandtable::engine::{Command, PieceId};
use sandtable::geometry::DVec2;
use sandtable::rules::outpost::{Event, Status, Step};

use super::camp::*;

/// In the Command Phase, with a Production building at column 10, 300 Carbon and no Crystals.
fn ready(table: &Table) -> (Camp, PieceId) {
    let mut camp = table.start();
    let works = camp.put(BLUE, "Works", column(10));
    camp.fund(300, 0);
    (camp, works)
}

fn order(camp: &Camp, card: &str, building: PieceId) -> Command {
    camp.battle.order(camp.listed(BLUE, card), building)
}

/// A Scout that is finished, and is to be deployed.
fn finished(camp: &mut Camp, works: PieceId) -> PieceId {
    let scout = camp.listed(BLUE, "Scout");
    camp.play(order(camp, "Scout", works)).end_round();
    scout
}

#[test]
fn a_building_produces_one_entry_at_a_time_paid_up_front() {
    both(|table| {
        let (mut camp, works) = ready(&table);
        let trooper = camp.listed(BLUE, "Trooper");
        camp.play(order(&camp, "Trooper", works));
        camp.refuses(
            order(&camp, "Scout", works),
            "Works is producing Trooper 1 already",
        );
        assert_eq!(
            (
                camp.stock(),
                camp.battle.supply(BLUE),
                camp.battle[trooper].counters
            ),
            ((250, 0), [1, 8], 2)
        );
        assert_eq!(
            [(); 4].map(|()| camp.end_turn().battle[trooper].counters),
            [2, 1, 1, 0]
        );
        assert!(matches!(camp.battle.step(), Step::Place(id, _) if id == trooper));
    });
}

#[test]
fn the_command_center_trains_workers_and_production_buildings_field_units() {
    both(|table| {
        let (camp, works) = ready(&table);
        camp.refuses(
            order(&camp, "Worker", works),
            "at a finished Command Center",
        );
        camp.refuses(
            order(&camp, "Trooper", camp.keep(BLUE)),
            "at a finished Production building",
        );
        camp.refuses(
            order(&camp, "Worker", camp.keep(ORANGE)),
            "at a finished Command Center",
        );
        camp.refuses(order(&camp, "Depot", works), "constructed by a Worker");
        camp.refuses(
            Command::Choose {
                piece: Some(works),
                option: 200,
            },
            "not in your list",
        );
        assert!(camp.allows(order(&camp, "Worker", camp.keep(BLUE))));
    });
}

#[test]
fn an_order_needs_its_tech_and_its_resources() {
    both(|table| {
        let (mut camp, works) = ready(&table);
        let tank = order(&camp, "Tank", works);
        camp.refuses(tank.clone(), "it needs a finished Lab");
        camp.put(BLUE, "Lab", column(20));
        camp.refuses(
            tank.clone(),
            "it costs 100 Carbon and 25 Crystals, and you have 300 Carbon and 0 Crystals",
        );
        assert_eq!(camp.fund(100, 25).play(tank).stock(), (0, 0));
    });
}

#[test]
fn supply_is_checked_when_ordering_and_only_then() {
    both(|table| {
        let (mut camp, works) = ready(&table);
        let tank = camp.listed(BLUE, "Tank");
        let keep = camp.keep(BLUE);
        camp.put(BLUE, "Lab", column(20));
        camp.put(BLUE, "Trooper", column(2));
        camp.fund(300, 25);
        assert!(camp.allows(order(&camp, "Tank", works)));
        camp.play(order(&camp, "Worker", keep));
        camp.refuses(
            order(&camp, "Tank", works),
            "it needs 7 Supply, and 2 of 8 are in use",
        );
        let depot = camp.put(BLUE, "Depot", column(24));
        camp.play(order(&camp, "Tank", works))
            .destroy(depot)
            .end_round()
            .actions();
        assert!(camp.battle.is_finished(tank) && camp.battle.supply(BLUE) == [9, 8]);
    });
}

#[test]
fn a_finished_unit_deploys_within_2_of_its_building_and_may_move_at_once() {
    both(|table| {
        let (mut camp, works) = ready(&table);
        let scout = finished(&mut camp, works);
        camp.refuses(
            place(scout, camp.beside(works, 2.0 + camp.hair())),
            "from Works, and must be within 2",
        );
        camp.play(place(scout, camp.beside(works, 2.0)));
        assert!(camp.allows(order(&camp, "Trooper", works)));
        camp.moving(scout);
        assert!(camp.allows(camp.east(scout, 9.0)));
    });
}

#[test]
fn a_relay_lets_units_deploy_within_2_of_it() {
    both(|table| {
        let (mut camp, works) = ready(&table);
        let own = camp.put(BLUE, "Mast", column(20));
        let enemy = camp.put(ORANGE, "Mast", column(30));
        let scout = finished(&mut camp, works);
        let places = [
            (own, 2.0),
            (own, 2.0 + camp.hair()),
            (enemy, 1.0),
            (works, 1.0),
        ];
        assert_eq!(
            places.map(|(piece, gap)| camp.allows(place(scout, camp.beside(piece, gap)))),
            [true, false, false, true]
        );
    });
}

#[test]
fn deploying_in_hazardous_terrain_is_entering_it() {
    both(|table| {
        let (mut camp, works) = ready(&table.flat("hazardous", [11, 13]));
        let scout = finished(&mut camp, works);
        assert_eq!(
            camp.play(place(scout, column(12))).roll(&[1]).battle[scout].damage,
            1
        );
    });
}

#[test]
fn a_finished_unit_with_no_room_waits_and_keeps_its_building_busy() {
    both(|table| {
        let walls = [
            (-2.5, 0.0, [4.0, 9.0]),
            (2.5, 0.0, [4.0, 9.0]),
            (0.0, -2.5, [1.0, 4.0]),
            (0.0, 2.5, [1.0, 4.0]),
        ];
        let walled = walls
            .into_iter()
            .fold(table, |table, (x, y, [width, length])| {
                table.with_at(
                    "impassable",
                    column(10) + DVec2::new(x, y),
                    [width, length, 0.01],
                )
            });
        let (mut camp, works) = ready(&walled);
        let scout = finished(&mut camp, works);
        assert!(camp.events.contains(&Event::NoRoom(scout)));
        camp.refuses(order(&camp, "Trooper", works), "is producing Scout");
        assert!(
            matches!(camp.shift(works, column(24)).end_round().battle.step(), Step::Place(id, _) if id == scout)
        );
    });
}

#[test]
fn a_unit_whose_building_is_destroyed_returns_to_the_list_with_no_refund() {
    both(|table| {
        let (mut camp, works) = ready(&table);
        let trooper = camp.listed(BLUE, "Trooper");
        camp.play(order(&camp, "Trooper", works)).destroy(works);
        assert_eq!(
            (
                camp.battle[trooper].status,
                camp.stock(),
                camp.battle.supply(BLUE)
            ),
            (Status::Listed, (250, 0), [0, 8])
        );
    });
}

#[test]
fn the_three_free_workers_can_be_retrained_and_a_bought_one_cannot() {
    both(|table| {
        let (mut camp, _) = ready(&table);
        let keep = camp.keep(BLUE);
        let workers = [2, 4, 6, 8].map(|at| camp.put(BLUE, "Worker", column(at)));
        for worker in workers {
            camp.destroy(worker);
        }
        assert_eq!(
            workers.map(|worker| camp.allows(camp.battle.order(worker, keep))),
            [true, true, true, false]
        );
        assert_eq!(camp.battle.sides[ORANGE].destroyed, 5);
        camp.play(camp.battle.order(workers[0], keep))
            .end_round()
            .actions();
        assert_eq!((camp.battle.left(workers[0]), camp.stock()), (2, (250, 0)));
    });
}
