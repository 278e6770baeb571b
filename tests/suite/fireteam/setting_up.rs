//! Edges, splitting squads and deploying them.

use sandtable::engine::{Awaiting, Bot, Bots, Command, PieceId, Rules, SeededRng};
use sandtable::rules::fireteam::Step;

use super::fight::*;

fn sizes(fight: &Fight) -> Vec<usize> {
    fight
        .battle
        .units(BLUE)
        .map(|unit| fight.size(unit))
        .collect()
}

/// Blue has won the roll-off, and taken the south.
fn begun(blue: &[String]) -> Fight {
    let mut fight = Table::of(blue, &[rifles(1), rifles(1)]).set_out();
    fight.roll(&[10, 1]).option(0);
    fight
}

#[test]
fn the_roll_offs_winner_picks_a_zone_and_the_players_deploy_a_squad_each_in_turn() {
    let mut fight = Table::of(
        &[officer(0, 9), rifles(1), rifles(1)],
        &[rifles(1), rifles(1)],
    )
    .set_out();
    assert_eq!(
        fight.roll(&[4, 4]).roll(&[4, 5]).battle.awaiting(),
        Awaiting::Decision(ORANGE),
        "Command is not added"
    );
    fight.option(0);
    for (unit, at) in [
        (X, (10.0, 5.0)),
        (A, (10.0, 80.0)),
        (Y, (20.0, 5.0)),
        (B, (20.0, 80.0)),
    ] {
        assert_eq!(fight.step(), &Step::Deploy(unit));
        fight.play(place(None, at));
    }
    assert_eq!(fight.step(), &Step::Write(BLUE));
}

#[test]
fn a_team_is_deployed_wholly_within_fifteen_centimetres_of_its_edge_and_about_its_leader() {
    let mut fight = begun(&[rifles(3)]);
    for at in [(45.0, 14.1), (45.0, 80.0), (0.9, 5.0), (1e4, -1e4)] {
        fight.refuses(place(None, at), "wholly in the zone");
    }
    fight.play(place(None, (45.0, 14.0)));
    assert!((1..3).all(|index| fight.at(A, index).y <= 14.001
        && fight.at(A, index).distance(fight.at(A, 0)) <= 9.0));
    let follower = Some(fight[A].members[1]);
    fight.refuses(place(follower, (45.0, 16.5)), "wholly in the zone");
    fight.refuses(place(follower, (45.0, 4.9)), "of its leader");
    fight.refuses(place(follower, (45.0, 13.0)), "cannot end on");
    close(fight.play(place(follower, (45.0, 5.1))).at(A, 1).y, 5.1);
}

#[test]
fn a_squad_is_split_into_teams_of_two_to_six() {
    let mut fight = begun(&[rifles(8)]);
    let deal = |fight: &mut Fight, unit| sizes(fight.play(Command::piece(fight[unit].members[0])));
    assert_eq!(sizes(&fight), [4, 4]);
    assert_eq!(
        [(); 3].map(|()| deal(&mut fight, A)),
        [[3, 5], [2, 6], [1, 7]]
    );
    fight.refuses(Command::Pass, "2 to 6 models, and A has 1");
    assert_eq!(
        [
            deal(&mut fight, A),
            deal(&mut fight, A),
            deal(&mut fight, A)
        ],
        [vec![8], vec![7, 1], vec![6, 2]]
    );
    fight.refuses(Command::piece(PieceId(8)), "not one of this squad's");
    fight.pass();
    assert_eq!(
        (fight.step(), fight[A].strength, fight[B].strength),
        (&Step::Deploy(A), 6, 2)
    );
}

#[test]
fn the_highlighted_answer_mends_any_split() {
    let mut rng = SeededRng::for_bot(1, 0);
    for size in 4..=13 {
        let mut fight = begun(&[rifles(size)]);
        for _ in 0..20 {
            fight.play(Command::piece(PieceId(
                (rng.share() * f64::from(size)) as u16,
            )));
            let mut mended = fight.clone();
            let done = (0..100).any(|_| {
                !matches!(
                    mended
                        .play(mended.battle.advise(Bot::Quick, &mut rng))
                        .step(),
                    Step::Split(..)
                )
            });
            assert!(
                done && sizes(&mended).iter().all(|size| (2..=6).contains(size)),
                "{:?}",
                sizes(&fight)
            );
        }
    }
}

#[test]
fn the_officer_replaces_the_first_trooper_and_leads_one_team_while_the_nco_leads_another() {
    let section = squad(&[model(1, "Nco", ""), model(5, "Trooper", "")]);
    let fight = begun(&[officer(4, 2), section, rifles(2)]);
    assert_eq!(sizes(&fight), [3, 3, 2]);
    // The officer's card is the platoon's first, and the NCO is the first model on its second.
    assert_eq!(
        [A, B].map(|unit| fight.battle[fight[unit].members[0]].profile),
        [(0, 0), (1, 0)]
    );
    assert_eq!(fight[A].members[0], PieceId(1));
}

#[test]
fn a_team_may_start_in_its_transport_while_that_has_room() {
    let mut fight = begun(&[squad(&[
        model(6, "Trooper", ""),
        model(1, "Transport(4)", ""),
    ])]);
    let lorry = Command::piece(fight[A].members[0]);
    fight
        .pass()
        .play(place(None, (45.0, 7.0)))
        .play(lorry.clone());
    assert_eq!(
        (fight[B].aboard, fight.battle[fight[B].members[0]].at),
        (Some(A.1), None)
    );
    fight.refuses(lorry, "no room");
}

#[test]
fn a_unit_with_no_room_in_its_zone_is_lost() {
    let table = Table::of(&[rifles(2)], &[rifles(1)]).area("water", (45.0, 8.0), (90.0, 16.0));
    let mut fight = table.set_out();
    fight
        .roll(&[10, 1])
        .option(0)
        .logged("has no room on the table, and is lost");
    assert_eq!(
        fight.battle.awaiting(),
        Awaiting::Nothing {
            winner: Some(ORANGE)
        }
    );
}

#[test]
fn a_team_forms_up_alike_on_both_sides_of_the_table() {
    let mut fight = Table::of(&[rifles(5)], &[rifles(5)]).set_out();
    fight.roll(&[10, 1]).option(0);
    while fight.battle.turn == 0 {
        match *fight.step() {
            Step::Deploy(unit) => fight.play(place(None, (45.0, [7.0, 83.0][unit.0]))),
            _ => fight.pass(),
        };
    }
    for model in 1..5 {
        let [south, north] = [A, X].map(|unit| fight.at(unit, model) - fight.at(unit, 0));
        assert!(south.length() > 1.0, "{south}");
        assert!((south + north).length() < 0.01, "{south} and {north}");
    }
}
