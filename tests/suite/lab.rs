//! The balance lab at any points limit, and its credit for what a card is worth.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use sandtable::bot::{Record, Trial, Worth};
use sandtable::content::Library;
use sandtable::engine::{BattleSpec, Bot, Game, Player, Seat};
use sandtable::rules::Rulebooks;

fn bots() -> BattleSpec {
    BattleSpec {
        seats: [Seat::Bot(Bot::Quick); 2].into(),
        ..BattleSpec::default()
    }
}

fn at_limit(rules: &str, map: &str, points: u32) -> BattleSpec {
    BattleSpec {
        rules: Some(rules.into()),
        map: Some(map.into()),
        options: [("Points".into(), points.to_string())].into(),
        ..bots()
    }
}

#[test]
fn the_field_is_cut_down_or_built_up_to_any_limit() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    for (rules, map, limit) in [
        ("nebula", "Cistern Yard", 60),
        ("nebula", "Cistern Yard", 200),
        ("fireteam", "Slagworks", 400),
    ] {
        let rulebook = rulebooks.named(Some(rules)).unwrap();
        let trial = Trial::against_the_field(rulebook, &at_limit(rules, map, limit)).unwrap();
        let spent = Mutex::new(Vec::new());
        let count_points = |_, game: &dyn Game| {
            let parts = game.summary().parts;
            for player in Player::BOTH {
                let own = parts.iter().filter(|part| part.owner == player);
                let points: u32 = own.map(|part| u32::from(part.points)).sum();
                spent.lock().unwrap().push(points);
            }
            Ok(())
        };
        trial
            .run((2, 1), &AtomicBool::new(false), count_points)
            .unwrap();
        let spent = spent.into_inner().unwrap();
        assert_eq!(spent.len(), 4, "{rules} at {limit}");
        for points in spent {
            assert!(
                (limit * 4 / 5..=limit).contains(&points),
                "{points} of {limit}"
            );
        }
        let tally = trial.tally();
        assert!(
            tally
                .squads
                .keys()
                .all(|name| name.ends_with(&format!(" at {limit}")))
        );
    }
}

#[test]
fn a_limit_that_buys_nothing_is_refused_and_a_named_squad_must_keep_to_its_limit() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let refusal = |spec: &BattleSpec| {
        let trial = Trial::against_the_field(rulebooks.main(), spec);
        trial.err().unwrap().to_string()
    };
    assert!(refusal(&at_limit("nebula", "Cistern Yard", 1)).contains("legal at 1 points"));
    let mut spec = at_limit("nebula", "Cistern Yard", 60);
    spec.squads[Player::One] = Some("Dock Crew".into());
    assert!(refusal(&spec).contains("over the limit of 60"));
}

#[test]
fn a_card_is_worth_the_wins_that_its_squad_loses_without_it() {
    let rulebooks = crate::shootout::rulebooks();
    let run = |squads: [&str; 2], weighs: bool| {
        let spec = BattleSpec {
            squads: squads.map(|name| Some(name.into())).into(),
            ..bots()
        };
        let mut trial = Trial::single(rulebooks.main(), &spec).unwrap();
        if weighs {
            trial = trial.weighing_cards(rulebooks.main());
        }
        trial
            .run((200, 1), &AtomicBool::new(false), |_, _| Ok(()))
            .unwrap();
        trial.tally()
    };
    let plain = run(["Posse", "Shop"], false);
    let mut weighed = run(["Posse", "Shop"], true);
    let worth = std::mem::take(&mut weighed.worth);
    assert_eq!(
        weighed, plain,
        "the other figures are of the whole squad alone"
    );

    let cards: Vec<String> = worth.keys().map(ToString::to_string).collect();
    assert_eq!(cards, ["Barber, in Posse", "Sheriff, in Posse"]);
    let [barber, sheriff] = [0, 1].map(|place| *worth.values().nth(place).unwrap());
    assert_eq!(barber.with, plain.seat(Player::One));
    // Without its Barber, the Posse is this squad, and meets the same dice.
    assert_eq!(
        barber.without,
        run(["Lone Star", "Shop"], false).seat(Player::One)
    );
    assert!(sheriff.gain() > barber.gain() && barber.gain() > 0.0);
}

#[test]
fn the_margin_of_a_gain_is_agresti_and_caffos() {
    let record = |wins, losses| Record { wins, losses };
    let worth = Worth {
        with: record(59, 39),
        without: record(39, 59),
    };
    // With one more win and loss each, both are 0.6 × 0.4 / 100, and 1.96 × √0.0048 = 0.1358.
    assert!((worth.margin() - 0.1358).abs() < 1e-4);
    assert_eq!(worth.to_string(), "+20 ±14");
}
