//! Harvesting, extracting, constructing and repairing.

use sandtable::engine::{Command, PieceId};
use sandtable::geometry::DVec2;
use sandtable::rules::outpost::{Deed, Status, Step, Stock};

use super::camp::*;

/// In the Action Phase, with a Worker at column 10 and 200 Carbon.
fn ready(table: &Table) -> (Camp, PieceId) {
    let mut camp = table.start();
    let worker = camp.put(BLUE, "Worker", column(10));
    camp.fund(200, 0).actions();
    (camp, worker)
}

fn build(camp: &Camp, card: &str, at: DVec2) -> Command {
    place(camp.listed(BLUE, card), at)
}

#[test]
fn a_worker_within_1_of_a_deposit_harvests_25_as_its_action() {
    both(|table| {
        let (mut camp, worker) = ready(&table);
        let trooper = camp.put(BLUE, "Trooper", spot((DEPOSIT.0 - 1, DEPOSIT.1)));
        camp.acting(trooper)
            .refuses(Deed::Harvest.command(None), "only a Worker");
        camp.shift(worker, camp.east_of(spot(DEPOSIT), 1.0 + camp.hair()))
            .acting(worker);
        camp.refuses(Deed::Harvest.command(None), "beside a Carbon deposit");
        camp.shift(worker, camp.east_of(spot(DEPOSIT), 1.0))
            .play(Deed::Harvest.command(None));
        assert_eq!([camp.stock(), camp.end_turn().stock()], [(225, 0); 2]);
    });
}

#[test]
fn a_worker_keeps_harvesting_until_it_is_told_otherwise() {
    both(|table| {
        let (mut camp, worker) = ready(&table);
        camp.shift(worker, camp.east_of(spot(DEPOSIT), 1.0));
        assert_eq!(camp.battle.income(BLUE), Stock::new(25, 0));
        assert_eq!(camp.end_round().end_round().end_round().stock(), (275, 0));
        assert_eq!(
            camp.acting(worker)
                .play(Deed::Wait.command(None))
                .end_round()
                .stock(),
            (275, 0)
        );
        camp.moving(worker);
        assert_eq!(
            camp.play(camp.east(worker, 3.0)).end_round().stock(),
            (275, 0)
        );
    });
}

#[test]
fn the_other_workers_harvest_first_if_a_building_needs_their_carbon() {
    both(|table| {
        let (mut camp, builder) = ready(&table);
        let others =
            [-1, 1].map(|side| camp.put(BLUE, "Worker", spot((DEPOSIT.0 + side, DEPOSIT.1))));
        let site = camp.beside(builder, 1.0);
        camp.fund(25, 0);
        camp.refuses(
            build(&camp, "Works", site),
            "it costs 100 Carbon, and you have 25, with 50 Carbon to come",
        );
        camp.play(build(&camp, "Depot", site));
        assert_eq!(
            (camp.stock(), others.map(|id| camp.battle[id].acted)),
            ((0, 0), [true, false])
        );
        assert_eq!(camp.end_turn().stock(), (25, 0));
    });
}

#[test]
fn constructing_pays_takes_the_action_and_a_counter_comes_off_in_each_own_command_phase() {
    both(|table| {
        let (mut camp, worker) = ready(&table);
        let works = camp.listed(BLUE, "Works");
        camp.play(Deed::Construct.command(Some(works)));
        camp.play(place(works, camp.beside(worker, 1.0)));
        camp.refuses(
            build(&camp, "Depot", column(8)),
            "no Worker has its action left",
        );
        assert_eq!((camp.stock(), camp.battle[works].counters), ((100, 0), 2));
        assert_eq!(
            [(); 4].map(|()| camp.end_turn().battle[works].counters),
            [2, 1, 1, 0]
        );
    });
}

#[test]
fn a_site_that_is_not_taken_costs_nothing() {
    both(|table| {
        let (mut camp, _) = ready(&table);
        let before = camp.battle.clone();
        camp.play(Deed::Construct.command(Some(camp.listed(BLUE, "Works"))))
            .pass();
        assert_eq!(camp.battle, before);
    });
}

#[test]
fn until_it_is_done_a_building_does_nothing_and_has_half_its_hit_points_rounded_up() {
    both(|table| {
        let (mut camp, worker) = ready(&table);
        let works = camp.listed(BLUE, "Works");
        let depot = camp.listed(BLUE, "Depot");
        camp.play(place(works, camp.beside(worker, 1.0)))
            .set(works, "damage", 3)
            .end_round();
        assert_eq!(
            (camp.battle.hit_points(works), camp.battle.left(works)),
            (4, 1)
        );
        camp.refuses(
            camp.battle.order(camp.listed(BLUE, "Trooper"), works),
            "a finished Production building",
        );
        camp.actions();
        camp.refuses(build(&camp, "Lab", column(9)), "it needs a finished Works");
        assert_eq!(
            camp.play(place(depot, column(9))).battle.supply(BLUE),
            [1, 8]
        );
        assert_eq!(
            (
                camp.end_round().battle.supply(BLUE),
                camp.battle.left(works)
            ),
            ([1, 14], 4)
        );
    });
}

#[test]
fn the_builder_must_be_within_1() {
    both(|table| {
        let (camp, worker) = ready(&table);
        let why = camp.either(
            "2 hexes from Worker, and must be within 1 hex",
            r#"1.1" from Worker, and must be within 1""#,
        );
        camp.refuses(
            build(&camp, "Depot", camp.beside(worker, 1.0 + camp.hair())),
            why,
        );
        camp.refuses(build(&camp, "Depot", column(10)), "cannot end on Worker");
    });
}

#[test]
fn a_site_is_at_least_2_from_other_units_buildings_and_objectives() {
    both(|table| {
        let (mut camp, worker) = ready(&table);
        let site = camp.beside(worker, 1.0);
        let close = 2.0 - camp.hair();
        for (owner, card) in [(BLUE, "Trooper"), (ORANGE, "Trooper"), (BLUE, "Wall")] {
            let mut camp = camp.clone();
            let other = camp.put(owner, card, camp.east_of(site, 2.0));
            assert!(camp.allows(build(&camp, "Depot", site)));
            camp.shift(other, camp.east_of(site, close));
            let why = camp.either(
                format!("1 hex from {card}, and a building must be at least 2 hexes"),
                format!(r#"1.9" from {card}, and a building must be at least 2""#),
            );
            camp.refuses(build(&camp, "Depot", site), &why);
        }
        for (gap, legal) in [(2.0, true), (close, false)] {
            let site = camp.east_of(spot(OBJECTIVE), gap);
            camp.shift(worker, camp.east_of(site, 1.0));
            assert_eq!(camp.allows(build(&camp, "Depot", site)), legal);
        }
    });
}

#[test]
fn nothing_is_built_on_impassable_terrain_ruins_a_deposit_or_a_node() {
    both(|table| {
        for (kind, why) in [("impassable", "Impassable"), ("ruins", "only infantry")] {
            let (camp, _) = ready(&table.flat(kind, [11, 12]));
            camp.refuses(build(&camp, "Depot", column(11)), why);
        }
        let (mut camp, worker) = ready(&table);
        for (marker, why) in [(DEPOSIT, "a Carbon deposit"), (NODE, "a Crystal Node")] {
            camp.shift(worker, camp.east_of(spot(marker), 1.0));
            camp.refuses(build(&camp, "Depot", spot(marker)), why);
        }
    });
}

#[test]
fn a_building_must_be_in_the_list_and_be_paid_for() {
    both(|table| {
        let (mut camp, worker) = ready(&table);
        let site = camp.beside(worker, 1.0);
        camp.refuses(
            place(camp.listed(ORANGE, "Depot"), site),
            "not in your list",
        );
        camp.refuses(place(PieceId(900), site), "not in your list");
        camp.refuses(build(&camp, "Trooper", site), "Command Phase");
        let depot = camp.put(BLUE, "Depot", column(20));
        camp.destroy(depot)
            .refuses(place(depot, site), "no Depot is left in your list, of 1");
        camp.fund(99, 0);
        camp.refuses(
            build(&camp, "Works", site),
            "it costs 100 Carbon, and you have 99",
        );
    });
}

#[test]
fn an_extractor_stands_on_a_node_and_pays_25_in_each_command_phase_from_when_it_is_done() {
    both(|table| {
        let (mut camp, worker) = ready(&table);
        let rig = camp.listed(BLUE, "Rig");
        camp.refuses(place(rig, column(11)), "must stand on a Crystal Node");
        camp.refuses(
            Deed::Construct.command(Some(rig)),
            "no Worker is beside a Crystal Node",
        );
        camp.shift(worker, camp.east_of(spot(NODE), 1.0))
            .play(place(rig, spot(NODE) + 0.3));
        assert!(camp.battle.at(rig).unwrap().plan().distance(spot(NODE)) < 1e-4);
        assert_eq!(camp.battle.income(BLUE), Stock::new(0, 25));
        assert_eq!([(); 4].map(|()| camp.end_turn().stock().1), [0, 25, 25, 50]);
    });
}

#[test]
fn a_worker_within_1_repairs_2_damage_on_a_building_for_nothing() {
    both(|table| {
        let (mut camp, worker) = ready(&table);
        let works = camp.put(BLUE, "Works", camp.beside(worker, 1.0 + camp.hair()));
        let repair = Deed::Repair.command(Some(works));
        let trooper = camp.put(BLUE, "Trooper", column(9));
        camp.refuses(repair.clone(), "no damage");
        camp.set(trooper, "damage", 1).refuses(
            Deed::Repair.command(Some(trooper)),
            "only your own buildings",
        );
        camp.set(works, "damage", 3)
            .refuses(repair.clone(), "no Worker beside it");
        camp.shift(works, camp.beside(worker, 1.0))
            .play(repair.clone())
            .refuses(repair.clone(), "has its action left");
        assert_eq!((camp.battle[works].damage, camp.stock()), (1, (200, 0)));
        assert_eq!(
            camp.end_round().actions().play(repair).battle[works].damage,
            0
        );
    });
}

#[test]
fn workers_can_rebuild_a_lost_command_center_anywhere() {
    both(|table| {
        let (mut camp, worker) = ready(&table);
        let keep = camp.keep(BLUE);
        let site = camp.beside(worker, 2.0);
        camp.refuses(place(keep, site), "no Keep is left");
        assert_eq!(camp.destroy(keep).battle[keep].status, Status::Listed);
        assert_eq!(camp.play(place(keep, site)).battle.supply(BLUE), [1, 0]);
        assert_eq!(
            (
                camp.end_round().end_round().battle.supply(BLUE),
                camp.stock()
            ),
            ([1, 8], (100, 0))
        );
        assert_eq!(camp.battle.step(), Step::Order { again: false });
    });
}
