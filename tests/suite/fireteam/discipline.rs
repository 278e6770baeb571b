//! Every model stays within its leader's Discipline, which in these tests is 7 cm between bases 2
//! cm wide.

use sandtable::content::{Kind, Library};
use sandtable::engine::{
    Awaiting, BattleSpec, Bot, Contents, GameAdvice, GamePlay, Match, PieceId, Player, Seat,
};
use sandtable::geometry::{Length, Point};
use sandtable::rules::fireteam::{Battle, Duty, GameLibrary, Step, UnitId};

use super::fight::*;

fn north() -> [Line; 1] {
    [(A, [Duty::Move.at(1), HOLD])]
}

/// Piece 1 is an area 20 cm square, whose south side is at 50.
fn towards(blue: String) -> Table {
    Table::of(&[blue], &[rifles(1)]).area("", (45.0, 60.0), (20.0, 20.0))
}

/// A leader, and one follower that has something more.
fn pair(more: &str) -> String {
    squad(&[model(1, "Nco", ""), model(1, "Trooper", more)])
}

/// At the first command phase, with the follower due south of its leader.
fn in_file(table: &Table, leader: f64, follower: f64) -> Fight {
    let mut fight = table.start(&[(45.0, leader)], &[]);
    fight.put(fight[A].members[1], (45.0, follower));
    fight
}

#[track_caller]
fn within(found: f64, least: f64, most: f64) {
    assert!(
        (least..=most + 0.001).contains(&found),
        "{found} is not from {least} to {most}"
    );
}

#[test]
fn the_leader_goes_only_as_far_as_a_slow_model_can_follow() {
    let mut fight = in_file(&towards(pair("plus: (movement: -8)")), 20.0, 17.0);
    fight
        .turn(&north())
        .logged("waits for the rest of its team");
    // The follower gets to 21, and the leader's centre may be 9 cm from there.
    close(fight.at(A, 1).y, 21.0);
    within(fight.at(A, 0).y, 29.85, 30.0);
}

#[test]
fn the_leader_waits_beyond_water_that_only_it_can_cross() {
    let swimmer = model(
        1,
        "Nco",
        "costs: (rough: 2, vegetation: 2, water: 2, vertical: 2, obstacle: 1)",
    );
    let table = towards(squad(&[swimmer, model(1, "Trooper", "")])).area(
        "water",
        (45.0, 26.0),
        (90.0, 8.0),
    );
    let mut fight = in_file(&table, 20.0, 17.0);
    fight.turn(&north());
    // The follower's base touches the bank at 22.
    within(fight.at(A, 1).y, 20.8, 21.01);
    within(fight.at(A, 0).y, 29.7, 30.01);
}

#[test]
fn a_team_in_flight_keeps_together_too() {
    let mut fight = in_file(&towards(pair("plus: (movement: -10)")), 40.0, 43.0);
    fight.mark(A, "Broken").turn(&[]).roll(&[10]);
    // Two moves of 2 cm for the follower.
    close(fight.at(A, 1).y, 39.0);
    within(fight.at(A, 0).y, 30.0, 30.15);
}

#[test]
fn a_split_team_closes_up_before_it_moves_on() {
    let mut fight = in_file(&towards(rifles(2)), 30.0, 5.0);
    fight.turn(&north()).pass();
    close(fight.at(A, 1).y, 17.0);
    close(fight.at(A, 0).y, 30.0);
    fight.turn(&north());
    close(fight.at(A, 1).y, 29.0);
    within(fight.at(A, 0).y, 37.85, 38.0);
}

#[test]
fn a_leader_cannot_be_adjusted_to_where_the_rest_cannot_follow() {
    let mut fight = in_file(&towards(pair("plus: (movement: -10)")), 49.0, 46.0);
    let leader = Some(fight[A].members[0]);
    fight
        .turn(&north())
        .refuses(place(leader, (45.0, 57.5)), "could not follow");
    close(fight.play(place(leader, (45.0, 56.5))).at(A, 0).y, 56.5);
}

#[test]
fn a_leader_cannot_pass_to_another_team_if_that_would_split_its_own() {
    let transferring = |last: f64| {
        let mut fight =
            Table::of(&[rifles(6)], &[rifles(1)]).start(&[(45.0, 40.0), (45.0, 45.0)], &[]);
        fight.put(fight[A].members[1], (42.0, 40.0));
        fight.put(fight[A].members[2], (last, 40.0));
        fight.turn(&[(A, [Duty::Transfer.with(B.1), HOLD])]);
        fight
    };
    let fight = transferring(51.1);
    fight.refuses(fight.shot(A, 0), "new leader's Discipline");
    let mut fight = transferring(50.9);
    assert_eq!(fight.play(fight.shot(A, 0)).size(A), 2);
}

/// A team's leader, where that stands, and whether every model is within its Discipline.
#[derive(Clone, Copy)]
struct Formation {
    leader: PieceId,
    at: Point,
    together: bool,
}

fn formation(battle: &Battle, unit: UnitId) -> Option<Formation> {
    let leader = battle.leader(unit)?;
    let head = battle.model(leader)?;
    let (card, profile) = battle[leader].profile;
    let troop = battle.sides[unit.0].platoon.cards[usize::from(card)].troop()?;
    let discipline = Length::centimetres(
        troop
            .stats_of(&troop.models[usize::from(profile)])
            .discipline
            .into(),
    );
    let mut models = battle[unit]
        .members
        .iter()
        .filter_map(|&id| battle.model(id));
    Some(Formation {
        leader,
        at: head.at,
        together: models.all(|model| model.distance(head) <= discipline),
    })
}

/// Only the loss of its leader splits a team, and the new one then stays where it is until the team
/// is together.
fn play_checking_discipline(mut game: Match<Battle>, bots: [Bot; 2]) {
    while !game.is_over() {
        let before = game.state().clone();
        let player = match game.awaiting() {
            Awaiting::Decision(player) => player,
            _ => Player::One,
        };
        game.play_for(bots[player]).unwrap();
        let battle = game.state();
        // Letters are not settled while a squad is being split.
        if matches!(*before.agenda.first().unwrap(), Step::Split(..)) {
            continue;
        }
        for unit in Player::BOTH
            .into_iter()
            .flat_map(|player| battle.units(player))
        {
            let Some(now) = formation(battle, unit).filter(|now| !now.together) else {
                continue;
            };
            let excused = formation(&before, unit).is_some_and(|earlier| {
                if earlier.leader == now.leader {
                    !earlier.together && earlier.at == now.at
                } else {
                    battle.left(earlier.leader) == 0 && before[now.leader].at == Some(now.at)
                }
            });
            assert!(
                excused,
                "{} is split after command {}",
                battle.unit_name(unit),
                game.commands()
            );
        }
    }
}

/// `SANDTABLE_BATTLES` says how many to play.
#[test]
fn in_battles_between_bots_only_losses_split_a_team() {
    let rulebook = GameLibrary::open(Library::built_in().sources.iter());
    let maps = rulebook.list(Kind::Map, None);
    let squads = rulebook.list(Kind::Squad, None);
    let battles = std::env::var("SANDTABLE_BATTLES").map_or(2, |number| number.parse().unwrap());
    for seed in 0..battles {
        let spec = BattleSpec {
            map: Some(maps[seed % maps.len()].name.clone()),
            squads: [seed, seed / 2 + 3]
                .map(|index| Some(squads[index % squads.len()].name.clone()))
                .into(),
            ..BattleSpec::default()
        };
        let bots = [
            Bot::Quick,
            if seed % 2 == 0 {
                Bot::Quick
            } else {
                Bot::Random
            },
        ];
        println!("seed {seed} of {spec:?}");
        play_checking_discipline(
            Match::new(
                rulebook.battle(&spec).unwrap(),
                bots.map(Seat::Bot),
                seed as u64,
            ),
            bots,
        );
    }
}
