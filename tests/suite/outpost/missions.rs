//! The three missions, and the round limit.

use sandtable::engine::{Command, Selection};
use sandtable::rules::outpost::{Protocol, Step};

use super::camp::*;

#[test]
fn annihilation_is_won_at_once_by_destroying_the_command_center_and_every_worker() {
    both(|table| {
        let mut camp = table.start();
        let keep = camp.keep(ORANGE);
        let worker = camp.put(ORANGE, "Worker", column(16));
        let tank = camp.put(BLUE, "Tank", column(10));
        camp.put(ORANGE, "Trooper", column(30));
        camp.acting(tank);
        assert_eq!(camp.clone().destroy(worker).winner(), None);
        assert_eq!((camp.destroy(keep).winner(), camp.scores()), (None, [5, 0]));
        assert_eq!(
            camp.play(attack(worker)).roll(&[2]).roll(&[5]).winner(),
            Some(Some(BLUE))
        );
    });
}

#[test]
fn a_command_center_under_construction_staves_off_annihilation() {
    both(|table| {
        let mut camp = table.start();
        let keep = camp.keep(BLUE);
        let worker = camp.put(BLUE, "Worker", column(10));
        camp.destroy(keep).fund(100, 0).actions();
        camp.play(place(keep, camp.beside(worker, 2.0)));
        assert_eq!(camp.destroy(worker).winner(), None);
        assert_eq!(camp.destroy(keep).winner(), Some(Some(ORANGE)));
    });
}

#[test]
fn the_other_missions_go_on_without_a_base() {
    both(|table| {
        for mission in ["territory", "harvest"] {
            let mut camp = table.option("mission", mission).start();
            assert_eq!(
                (
                    camp.destroy(camp.keep(ORANGE)).end_round().winner(),
                    camp.scores()
                ),
                (None, [0, 0])
            );
        }
    });
}

#[test]
fn territory_scores_1_in_the_own_end_phase_for_more_units_within_2_of_an_objective() {
    both(|table| {
        let mut camp = table.option("mission", "territory").start();
        let trooper = camp.put(
            BLUE,
            "Trooper",
            camp.east_of(spot(OBJECTIVE), 2.0 + camp.hair()),
        );
        assert_eq!(camp.end_round().scores(), [0, 0]);
        camp.shift(trooper, camp.east_of(spot(OBJECTIVE), 2.0));
        assert_eq!(
            [camp.end_turn().scores(), camp.end_turn().scores()],
            [[1, 0]; 2]
        );
        camp.put(ORANGE, "Worker", spot(OBJECTIVE));
        camp.put(BLUE, "Wall", spot((OBJECTIVE.0 - 2, OBJECTIVE.1)));
        assert_eq!(camp.end_round().scores(), [1, 0]);
        camp.put(ORANGE, "Scout", spot((OBJECTIVE.0 - 1, OBJECTIVE.1)));
        assert_eq!(camp.end_round().scores(), [1, 1]);
    });
}

#[test]
fn only_objectives_in_no_mans_land_score_and_only_in_territory() {
    both(|table| {
        for (mission, objective) in [
            ("territory", HOME_OBJECTIVE),
            ("annihilation", OBJECTIVE),
            ("harvest", OBJECTIVE),
        ] {
            let mut camp = table.option("mission", mission).start();
            camp.put(BLUE, "Trooper", spot(objective));
            assert_eq!(camp.end_round().scores(), [0, 0]);
        }
    });
}

#[test]
fn harvest_scores_all_that_is_gathered_even_once_spent_but_nothing_that_is_given() {
    both(|table| {
        let mut camp = table
            .option("mission", "harvest")
            .option("protocols", "on")
            .centered();
        let research = Protocol::Research { carbon: true }.command();
        camp.until(|step| matches!(step, Step::Protocol(_)))
            .play(research.clone())
            .play(research)
            .roll(&[6, 1]);
        camp.put(BLUE, "Worker", camp.east_of(spot(DEPOSIT), 1.0));
        camp.put(BLUE, "Rig", spot(NODE));
        camp.end_round();
        camp.play(
            camp.battle
                .order(camp.listed(BLUE, "Worker"), camp.keep(BLUE)),
        );
        assert_eq!((camp.scores(), camp.stock()), ([50, 0], (75, 25)));
    });
}

#[test]
fn at_the_round_limit_the_score_decides_then_the_points_destroyed_and_else_it_is_a_draw() {
    both(|table| {
        let mut camp = table.option("rounds", "2").start();
        let tank = camp.put(BLUE, "Tank", column(2));
        let worker = camp.put(ORANGE, "Worker", column(30));
        assert_eq!(camp.end_round().end_turn().winner(), None);
        assert_eq!(camp.clone().end_turn().winner(), Some(None));
        assert_eq!(
            camp.destroy(tank).clone().end_turn().winner(),
            Some(Some(ORANGE))
        );
        assert_eq!(
            (camp.destroy(worker).end_turn().winner(), camp.scores()),
            (Some(Some(BLUE)), [1, 0])
        );
        camp.refuses(Command::Pass, "the battle is over");
    });
}
