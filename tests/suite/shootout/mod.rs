//! The worked example of `docs/adding-a-game.md`: a whole rule set, which the rest of the program
//! has never heard of.

mod battle;
mod card;
mod fortunes;

use sandtable::content::{Library, Source};
use sandtable::engine::{Actor, Awaiting, BattleSpec, Command, Game, PieceId, Player};
use sandtable::geometry::LengthUnit;
use sandtable::library::GameLibrary;
use sandtable::rules::Rulebooks;

use self::battle::Shootout;

const CONTENT: [&str; 5] = [
    r#"Map(format: 1, rules: "shootout", name: "Main Street", units: Inches, size: (18, 20), terrain: [
        (name: "Trough", shape: Box(size: (3, 1, 0.6)), at: (6, 16.5, 0)),
    ])"#,
    r#"Faction(format: 1, rules: "shootout", name: "Townsfolk", cards: [
        (name: "Sheriff", aim: 4), (name: "Barber", aim: 2),
    ])"#,
    r#"Squad(format: 1, rules: "shootout", name: "Posse", faction: "Townsfolk", units: [
        (card: "Sheriff"), (card: "Barber"),
    ])"#,
    r#"Squad(format: 1, rules: "shootout", name: "Shop", faction: "Townsfolk", units: [
        (card: "Barber", count: 2),
    ])"#,
    r#"Squad(format: 1, rules: "shootout", name: "Lone Star", faction: "Townsfolk", units: [
        (card: "Sheriff"),
    ])"#,
];

/// A program whose only game is Shootout.
pub fn rulebooks() -> Rulebooks {
    let library = Library {
        sources: CONTENT.map(|text| Source::new("shootout", text)).into(),
        ..Library::default()
    };
    let shootout = GameLibrary::<Shootout>::open(library.sources.iter());
    Rulebooks::of(vec![Box::new(shootout)], &library)
}

#[test]
fn it_conforms() {
    crate::conformance::battles_conform(&rulebooks(), "shootout");
}

#[test]
fn cover_takes_one_from_the_aim_and_the_last_side_standing_wins() {
    let squads = ["Posse", "Shop"].map(|name| Some(name.into()));
    let mut game = rulebooks()
        .start(&BattleSpec {
            squads: squads.into(),
            ..BattleSpec::default()
        })
        .unwrap();
    let [behind_the_trough, in_the_open] = [2, 3].map(|id| Command::piece(PieceId(id)));
    let note = |game: &dyn Game, command| {
        game.preview(command, LengthUnit::Inches).unwrap().notes[0]
            .text
            .clone()
    };
    // Four faces of the Sheriff's die hit.
    assert_eq!(note(game.as_ref(), &in_the_open), "hits on 3+");
    assert_eq!(note(game.as_ref(), &behind_the_trough), "hits on 4+");

    let at_the_sheriff = Command::piece(PieceId(0));
    for (command, face) in [
        (in_the_open, 3),
        (at_the_sheriff, 1),
        (behind_the_trough, 4),
    ] {
        game.play(command, Actor::Person).unwrap();
        game.play(Command::Roll(vec![face]), Actor::Dice).unwrap();
    }
    assert_eq!(
        game.awaiting(),
        Awaiting::Nothing {
            winner: Some(Player::One)
        }
    );
}

#[test]
fn the_page_quotes_this_code() {
    let page = std::fs::read_to_string("docs/adding-a-game.md").unwrap();
    let code = [
        include_str!("battle.rs"),
        include_str!("card.rs"),
        include_str!("mod.rs"),
    ]
    .concat();
    let quotes: Vec<&str> = page.split("```rust\n").skip(1).collect();
    assert!(!quotes.is_empty());
    for quote in quotes {
        let (quote, _) = quote.split_once("```").unwrap();
        assert!(code.contains(quote), "{quote}");
    }
}
