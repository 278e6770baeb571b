//! The bots' use of each tool. How often they win is for `sandtable simulate`.

use sandtable::content::Library;
use sandtable::engine::{
    Awaiting, BattleSpec, Bot, Bots, Command, GamePlay, Match, Order, Seat, SeededRng, Selection,
};
use sandtable::rules::fireteam::{Duty, Event, GameLibrary, Spend, Step};

use super::fight::*;

fn advice(fight: &Fight) -> Command {
    fight
        .battle
        .advise(Bot::Quick, &mut SeededRng::for_bot(0, 0))
}

fn orders_for_a(fight: &Fight) -> Vec<Order> {
    let Command::Orders(lines) = advice(fight) else {
        panic!()
    };
    lines
        .into_iter()
        .find(|line| line.unit == Some(A.1))
        .unwrap()
        .orders
}

#[test]
fn quick_suppresses_what_it_cannot_harm() {
    let tank = squad(&[model(1, "Vehicle", "plus: (armour: 12, evasion: -4)")])
        .replace("points: 10", "points: 80");
    let table =
        |enemy| Table::of(&[rifles(5)], &[enemy]).area("scoring", (45.0, 45.0), (20.0, 10.0));
    let orders = |enemy| orders_for_a(&table(enemy).start(&[(40.0, 45.0)], &[(45.0, 60.0)]));
    assert!(orders(tank).contains(&Duty::Suppress.plain()) && orders(rifles(3)).contains(&FIRE));
}

#[test]
fn quick_shells_a_piece_that_it_cannot_see_unless_friends_are_there() {
    let mortar = squad(&[armed(
        1,
        "Trooper",
        r#"band: "20cm", rate: 2, power: 4, artillery: true"#,
        "",
    )]);
    let table = Table::of(
        &[mortar, troopers(5, "plus: (movement: -12)")],
        &[rifles(3)],
    );
    let table =
        table
            .area("scoring", (45.0, 60.0), (30.0, 10.0))
            .block("", (45.0, 20.0), (90.0, 2.0, 8.0));
    let shells = |friend| {
        orders_for_a(&table.start(&[(45.0, 10.0), friend], &[(52.0, 60.0)]))
            .contains(&Duty::Barrage.at(1))
    };
    assert!(shells((10.0, 10.0)) && !shells((33.0, 60.0)));
}

#[test]
fn quick_raises_its_kills_for_a_team_in_reach() {
    let raises = |puppets: Place| {
        let table = Table::of(
            &[
                troopers(1, "traits: [Raiser(2)]"),
                troopers(3, "traits: [Puppet]"),
            ],
            &[rifles(1)],
        );
        let mut fight = table
            .area("scoring", (45.0, 45.0), (10.0, 10.0))
            .start(&[(45.0, 45.0), puppets], &[]);
        fight.battle.sides[BLUE].kills = 2;
        orders_for_a(&fight).contains(&Duty::Raise.with(B.1))
    };
    assert!(raises((45.0, 35.0)) && !raises((45.0, 5.0)));
}

#[test]
fn quick_spends_a_point_to_turn_towards_a_piece_that_scores_and_not_otherwise() {
    let table = Table::of(&[troopers(1, "plus: (command: 2)")], &[rifles(1)]).area(
        "scoring",
        (45.0, 45.0),
        (10.0, 10.0),
    );
    let given = |piece| {
        table
            .start(&[(45.0, 32.0)], &[])
            .turn(&[(A, [Duty::Move.at(piece), HOLD])])
            .clone()
    };
    let mut fight = given(2);
    fight.battle.turn = 6;
    fight.put(fight[A].members[0], (56.0, 45.0));
    assert_eq!(advice(&fight), Spend::Retarget(0).command());
    assert_eq!(
        advice(fight.play(Spend::Retarget(0).command())),
        Command::option(1)
    );
    assert_eq!(
        (given(1).step(), advice(&given(1))),
        (&Step::Begin, Command::Pass)
    );
}

#[test]
fn quick_uses_each_factions_tools_and_beats_random() {
    let rulebook = GameLibrary::open(Library::built_in().sources.iter());
    let mut events = Vec::new();
    for (seed, squads) in (0..).zip([
        ["Full Company", "Third Platoon"],
        ["Ashen Oath", "Asset Recovery"],
    ]) {
        let spec = BattleSpec {
            squads: squads.map(|name| Some(name.into())).into(),
            ..BattleSpec::default()
        };
        let play = |bots: [Bot; 2]| {
            let mut game = Match::new(rulebook.battle(&spec).unwrap(), bots.map(Seat::Bot), seed);
            sandtable::bot::play_out(&mut game).unwrap();
            game
        };
        events.extend(play([Bot::Quick; 2]).events().cloned());
        assert_eq!(
            play([Bot::Random, Bot::Quick]).awaiting(),
            Awaiting::Nothing {
                winner: Some(ORANGE)
            }
        );
    }
    let told = |wanted: fn(&Event) -> bool| events.iter().any(wanted);
    assert!(
        told(|event| matches!(event, Event::Embarked { .. }))
            && told(|event| matches!(event, Event::Disembarked(_)))
    );
    assert!(told(|event| matches!(event, Event::Jumped { .. })));
    assert!(told(|event| matches!(
        event,
        Event::Spent {
            on: Spend::Power,
            ..
        }
    )));
    assert!(told(|event| matches!(
        event,
        Event::Spent {
            on: Spend::Reroll,
            ..
        }
    )));
}
