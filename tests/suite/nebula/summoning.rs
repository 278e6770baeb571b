//! Summoning.

use std::sync::Arc;

use sandtable::content::{Library, Source};
use sandtable::engine::{
    BattleSpec, Bot, Contents, GameAdvice, GameDisplay, GameRecord, GameUndo, Launcher, Match,
    Presentation,
};
use sandtable::rules::nebula::{Battle, Card, GameLibrary, Name};

use super::scenario::*;
use super::teleporting::appearing;

fn summons(card: &str, range: impl Into<f64>) -> Effect {
    Effect::Summon(Name::clipped(card), inches(range))
}

fn imp() -> Card {
    let imp = unit("Imp", 0, 0)
        .weapon(6, 1)
        .does(Whom::Itself, summons("Imp", 3));
    imp.with(|card| card.hit_points = 1).card
}

fn with_imp(unit: Recruit) -> Recruit {
    unit.with(|card| card.summons.push(Arc::new(imp())))
}

fn ann() -> Recruit {
    with_imp(unit("Ann", 10, 10).does(Whom::Itself, summons("imp", 3)))
}

fn bob() -> Recruit {
    unit("Bob", 18, 10)
}

#[test]
fn a_unit_is_summoned_to_a_free_spot_in_range_and_in_sight() {
    let scenario = table().terrain(block("wall", 8.4..8.6, 5.0..15.0, 0.0..3.0));
    let mut play = scenario.blue(ann()).orange(bob()).begin();
    assert!(!play.allows(appearing(14.01, 10, 0)) && !play.allows(appearing(10.9, 10, 0)));
    assert_eq!(play.why_not(appearing(7, 10, 0)), "hidden by wall");
    let (_, owner, model) = play.preview(appearing(14, 10, 0)).newcomer.unwrap();
    play.play(appearing(14, 10, 0));
    assert_eq!(
        (Some(owner), model.at),
        (play.piece("Imp").owner(), play.at("Imp"))
    );
    assert!(play.logged("Ann summons Imp"));
}

#[test]
fn a_summoned_unit_fights_at_once_for_its_summoners_credit_and_summons_nothing() {
    let mut play = table().blue(ann()).orange(bob()).begin();
    assert_eq!(play.play(appearing(14, 10, 0)).turn(), "Imp attacks");
    play.pick("Bob").roll([6]).next_round_without(&["Ann"]);
    assert!(play.turn() == "Imp attacks" && play.logged("Imp has nothing that it can summon"));

    let parts = play.state().summary(play.game.events()).parts;
    let dealt: Vec<_> = parts.iter().map(|part| (part.piece, part.dealt)).collect();
    assert_eq!(dealt, [(play.id("Ann"), 1), (play.id("Bob"), 0)]);
}

#[test]
fn with_no_room_the_summoning_is_passed() {
    let cell = [
        (8.9..9.4, 8.9..11.1),
        (10.6..11.1, 8.9..11.1),
        (8.9..11.1, 8.9..9.4),
        (8.9..11.1, 10.6..11.1),
    ];
    let walls = cell.map(|(x, y)| block("wall", x, y, 0.0..9.0));
    let mut play = walls
        .into_iter()
        .fold(table(), Scenario::terrain)
        .blue(ann())
        .begin();
    for bot in [Bot::Quick, Bot::Random] {
        assert_eq!(play.game.advise(bot).unwrap(), Command::Pass);
    }
    assert_eq!(
        (play.pass().turn().as_str(), play.state().pieces().count()),
        ("round 2", 2)
    );
}

#[test]
fn a_destroyed_unit_summons_from_where_it_fell_unless_it_was_the_last() {
    let egg = || {
        with_imp(
            bob()
                .wounded(2)
                .ability(When::Destroyed, Whom::Itself, summons("Imp", 1)),
        )
    };
    let gunner = || unit("Ann", 10, 10).weapon(9, 1);
    let mut play = table()
        .blue(gunner())
        .orange(egg())
        .orange(unit("Eve", 2, 25))
        .begin();
    play.pick("Bob").roll([6]);
    let saved = Match::<Battle>::load(&Source::new("save", play.game.save().unwrap())).unwrap();
    assert!(saved.state() == play.state());
    assert_eq!(
        play.play(appearing(18, 10, 0)).piece("Imp").owner(),
        Some(ORANGE)
    );

    let mut play = table()
        .blue(gunner())
        .orange(egg())
        .player(GREEN, unit("Eve", 2, 25))
        .begin();
    play.pick("Bob").roll([6]);
    assert_eq!(
        (play.turn().as_str(), play.state().pieces().count()),
        ("round 2", 3)
    );
}

#[test]
fn a_summoned_unit_scores_nothing_by_arriving_or_by_being_destroyed() {
    let goals = r#"rounds: 9, goals: [(task: Destroy, points: 1), (task: Reach, points: 1, zone: "Depot")]"#;
    let scenario = table().mission(goals).goal_zone("Depot", (13, 8), (15, 12));
    let mut play = scenario.blue(ann()).orange(bob().weapon(4, 1)).begin();
    play.play(appearing(14, 10, 0)).pass();
    assert_eq!(play.clone().pass().state().score(BLUE), 0);
    assert!(play.pick("Imp").roll([6]).gone("Imp"));
    assert_eq!(play.state().score(ORANGE), 0);
}

#[test]
fn undo_takes_a_summoned_unit_away_again() {
    let mut play = table().blue(ann()).orange(bob()).begin();
    let before = play.state().clone();
    play.play(appearing(14, 10, 0));
    assert!(
        play.game
            .view(Viewer::Everyone, LengthUnit::Inches)
            .piece(play.id("Imp"))
            .is_some()
    );
    play.game.undo();
    assert!(*play.state() == before);
}

fn battle_of(summoned: &str) -> Result<Battle, String> {
    let faction = format!(
        r#"Faction(format: 1, name: "Coven", cards: [
            (name: "Witch", points: 9, base: 1, height: 1, initiative: 3, defense: 4, hit_points: 2,
                tokens: [(name: "Call", does: [(effect: Summon("{summoned}", 3))])])])"#
    );
    let squad = r#"Squad(format: 1, name: "Circle", faction: "Coven", units: [(card: "Witch")])"#;
    let mut library = Library::built_in();
    library
        .sources
        .extend([faction.as_str(), squad].map(|text| Source::new("test", text)));
    let rulebook = GameLibrary::open(library.sources.iter());
    if let Some(problem) = rulebook.problems().first() {
        return Err(problem.to_string());
    }
    let spec = BattleSpec {
        squads: [Some("Circle".into()), None].into(),
        options: [("miniatures".into(), "on".into())].into(),
        ..BattleSpec::default()
    };
    Ok(rulebook.battle(&rulebook.complete(&spec).unwrap()).unwrap())
}

#[test]
fn a_squad_takes_a_copy_of_what_it_summons_and_names_a_card_that_is_missing() {
    let battle = battle_of("witch").unwrap();
    let copy = &battle[PieceId(0)].card.summons[0];
    assert!(copy.name == "Witch" && copy.summons.is_empty() && copy.mesh.is_some());

    let problem = battle_of("Wich").err().unwrap();
    assert!(
        problem.contains("Witch cannot summon") && problem.contains("Wich"),
        "{problem}"
    );
}
