//! What each bot does in a given position, the reasons that it gives, and what is counted of it.

use std::collections::BTreeSet;

use sandtable::engine::{
    Awaiting, Bot, Bots, Command, PieceId, Presentation, Rules, SeededRng, Selection, Tactics, Uses,
};
use sandtable::geometry::LengthUnit;
use sandtable::rules::outpost::{Deed, Event, Protocol, Step};

use super::camp::*;

fn advice(camp: &Camp, bot: Bot) -> Command {
    camp.battle.advise(bot, &mut SeededRng::for_bot(0, 0))
}

fn motive(camp: &Camp, command: &Command) -> Option<String> {
    camp.battle.motive(&camp.battle.check(command).unwrap())
}

fn uses(camp: &Camp) -> Uses {
    camp.battle.summary(camp.events.iter()).uses
}

/// Lets a bot play Blue's turn to its end. Every die shows 1.
fn play_turn(camp: &mut Camp, bot: Bot) {
    while camp.battle.active == BLUE {
        match camp.battle.step() {
            Step::Hit(attack) => camp.roll(&vec![1; attack.dice.into()]),
            _ => camp.play(advice(camp, bot)),
        };
    }
}

fn row_of(camp: &Camp, piece: PieceId) -> f64 {
    camp.battle.at(piece).unwrap().plan().y
}

#[test]
fn easy_attacks_the_nearest_enemy_and_the_others_finish_the_wounded_one() {
    both(|table| {
        let mut camp = table.start();
        let trooper = camp.put(BLUE, "Trooper", column(10));
        let near = camp.put(ORANGE, "Trooper", column(14));
        let wounded = camp.put(ORANGE, "Trooper", column(18));
        camp.set(wounded, "damage", 5).acting(trooper);
        assert_eq!(advice(&camp, Bot::Easy), attack(near));
        assert_eq!(advice(&camp, Bot::Quick), attack(wounded));
        assert_eq!(advice(&camp, Bot::Hard), attack(wounded));
        assert_eq!(motive(&camp, &attack(near)).unwrap(), "the most damage");
        assert_eq!(
            motive(&camp, &attack(wounded)).unwrap(),
            "the likeliest kill"
        );
    });
}

#[test]
fn easy_sends_one_unit_against_three_and_hard_falls_back() {
    both(|table| {
        let mut camp = table.start();
        let trooper = camp.put(BLUE, "Trooper", spot((15, 14)));
        for column in [14, 16, 18] {
            camp.put(ORANGE, "Trooper", spot((column, 34)));
        }
        camp.moving(trooper);
        let advance = |bot| {
            let command = advice(&camp, bot);
            row_of(camp.clone().play(command), trooper) - row_of(&camp, trooper)
        };
        assert!(advance(Bot::Easy) > 4.0 && advance(Bot::Hard) < -1.0);
    });
}

#[test]
fn hard_takes_an_objective_with_a_worker_late_in_territory() {
    both(|table| {
        let table = table.option("mission", "territory").option("rounds", "3");
        let mut camp = table.start();
        let worker = camp.put(BLUE, "Worker", spot((OBJECTIVE.0 - 6, OBJECTIVE.1)));
        camp.fund(0, 0).moving(worker);
        let why = motive(&camp, &advice(&camp, Bot::Hard));
        assert_eq!(why.unwrap(), "a Worker counts towards an objective too");
        play_turn(&mut camp, Bot::Hard);
        assert_eq!(camp.scores(), [1, 0]);
    });
}

#[test]
fn quick_walks_a_worker_forward_to_build_a_relay_and_deploys_there() {
    both(|table| {
        let mut camp = table.start();
        camp.put(BLUE, "Works", spot((1, 6)));
        camp.put(BLUE, "Depot", spot((14, 1)));
        camp.put(BLUE, "Worker", camp.east_of(spot(DEPOSIT), 1.0));
        let mast = camp.listed(BLUE, "Mast");
        assert_eq!(uses(&camp).of("Mast: Deploy"), Some(0));
        for _ in 0..4 {
            play_turn(camp.fund(300, 0), Bot::Quick);
            camp.end_turn();
        }
        assert!(row_of(&camp, mast) > 10.0);
        assert_eq!(uses(&camp).of("Construct Mast"), Some(1));
        assert!(uses(&camp).of("Mast: Deploy") > Some(0));
    });
}

#[test]
fn a_harvester_fights_back_only_when_its_side_has_carbon_to_spare() {
    both(|table| {
        for (carbon, attacks) in [(0, 0), (900, 1)] {
            let mut table = table.clone();
            table.list = r#"(card: "Trooper")"#;
            let mut camp = table.start();
            let worker = camp.put(BLUE, "Worker", camp.east_of(spot(DEPOSIT), 1.0));
            camp.put(ORANGE, "Trooper", camp.beside(worker, 1.0));
            play_turn(camp.actions().fund(carbon, 0), Bot::Quick);
            assert_eq!(uses(&camp).of("Worker: Pick"), Some(attacks));
            assert_eq!(uses(&camp).of("Harvest"), Some(1 - attacks));
        }
    });
}

#[test]
fn a_unit_that_deploys_beside_its_own_building_has_not_used_a_relay() {
    both(|table| {
        let mut camp = table.start();
        let works = camp.put(BLUE, "Works", column(10));
        let mast = camp.put(BLUE, "Mast", column(20));
        let scout = camp.listed(BLUE, "Scout");
        camp.play(camp.battle.order(scout, works)).end_round();
        for (anchor, relay) in [(works, None), (mast, Some(mast))] {
            let mut camp = camp.clone();
            camp.play(place(scout, camp.beside(anchor, 2.0)));
            let is_deployed = |event: &Event| matches!(*event, Event::Placed { piece, relay: at, .. } if (piece, at) == (scout, relay));
            assert!(camp.events.iter().any(is_deployed));
            assert_eq!(uses(&camp).of("Mast: Deploy"), Some(relay.is_some().into()));
            assert_eq!(uses(&camp).of("Train Scout"), Some(1));
            assert_eq!(uses(&camp).of("Expansion Protocol"), None);
        }
    });
}

#[test]
fn quick_varies_its_protocol_where_several_are_sound_and_gives_no_motive_for_it() {
    both(|table| {
        for (mission, kinds) in [("annihilation", 6), ("territory", 1)] {
            let table = table.option("protocols", "on").option("mission", mission);
            let mut camp = table.centered();
            camp.until(|step| matches!(step, Step::Protocol(_)));
            let mut picks = BTreeSet::new();
            for seed in 0..200 {
                let command = camp
                    .battle
                    .advise(Bot::Quick, &mut SeededRng::for_bot(seed, 0));
                assert_eq!(motive(&camp, &command), None);
                picks.insert(format!("{command:?}"));
            }
            assert_eq!(picks.len(), kinds, "{picks:?}");
            assert!(picks.contains(&format!("{:?}", Protocol::Expansion.command())));
            assert_eq!(uses(&camp).of("Scouting Protocol"), Some(0));
        }
    });
}

#[test]
fn a_motive_is_true_of_the_move() {
    both(|table| {
        let mut camp = table.option("mission", "territory").start();
        let trooper = camp.put(BLUE, "Trooper", spot((OBJECTIVE.0 - 7, OBJECTIVE.1)));
        camp.moving(trooper);
        let why = |camp: &Camp, by| motive(camp, &camp.east(trooper, by));
        assert_eq!(why(&camp, 2.0).unwrap(), "to make for an objective");
        assert_eq!(why(&camp, 5.0).unwrap(), "to take the objective");
        camp.put(ORANGE, "Scout", spot((OBJECTIVE.0 + 1, OBJECTIVE.1)));
        assert_eq!(why(&camp, 5.0).unwrap(), "to contest the objective");
        assert_eq!(motive(&camp, &Deed::Wait.command(None)), None);
    });
}

#[test]
fn every_hint_says_more_than_its_button() {
    both(|table| {
        let table = table.option("protocols", "on").option("rounds", "5");
        let mut camp = table.set_out();
        let mut dice = SeededRng::for_bot(1, 0);
        while camp.battle.round < 5 {
            if let Awaiting::Roll(roll) = camp.battle.awaiting() {
                camp.roll(&roll.throw(&mut dice));
                continue;
            }
            let command = advice(&camp, Bot::Hard);
            let plan = camp.battle.check(&command).unwrap();
            let reason = camp.battle.reason(&plan, LengthUnit::Inches);
            assert!(reason.contains(": "), "{reason}");
            camp.play(command);
        }
    });
}

#[test]
fn the_prospects_are_even_at_the_start_and_follow_the_army_and_the_result() {
    both(|table| {
        let mut camp = table.start();
        assert!((camp.battle.prospects(BLUE) - 0.5).abs() < 0.01);
        camp.put(BLUE, "Tank", column(10));
        assert!(camp.battle.prospects(BLUE) > 0.5);
        let enemy = camp.put(ORANGE, "Tank", column(20));
        camp.destroy(enemy);
        let [blue, orange] = [BLUE, ORANGE].map(|player| camp.battle.prospects(player));
        assert!(blue > 0.6 && (blue + orange - 1.0).abs() < 1e-9);
        camp.play(Command::Concede(BLUE));
        assert_eq!(camp.battle.prospects(BLUE), 0.0);
    });
}

#[test]
fn an_order_to_train_a_unit_barely_changes_the_prospects() {
    both(|table| {
        for mission in ["annihilation", "territory", "harvest"] {
            let mut camp = table.option("mission", mission).start();
            let works = camp.put(BLUE, "Works", column(10));
            let before = camp.battle.prospects(BLUE);
            camp.play(camp.battle.order(camp.listed(BLUE, "Scout"), works));
            let swing = (camp.battle.prospects(BLUE) - before).abs();
            // A swing of 0.04 would be marked as a turning point.
            assert!(swing < 0.04, "{mission}: {swing}");
        }
    });
}
