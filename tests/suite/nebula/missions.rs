//! A map's own mission: one test for each goal, ruling and way to end.

use sandtable::content::{Kind, Library, Map, Source};
use sandtable::engine::{BattleSpec, Bot, GameDisplay, GamePlay, GameRecord, Match, Seat, Tally};
use sandtable::rules::Rulebooks;
use sandtable::rules::nebula::Battle;

use super::scenario::*;
use crate::terminal::Terminal;

fn scores(play: &Play) -> [u16; 2] {
    [BLUE, ORANGE].map(|player| play.state().score(player))
}

fn costing(points: u16, unit: Recruit) -> Recruit {
    unit.with(|card| card.points = points)
}

fn rules_text(play: &Play, heading: &str) -> String {
    let view = play.game.view(Viewer::Everyone, LengthUnit::Inches);
    let mut rules = view.status.mission.unwrap().rules.into_iter();
    rules.find(|rule| rule.word == heading).unwrap().meaning
}

/// Ann holds the first objective, Cy and Bob contest the second, and nobody is at the third.
fn three_objectives(mission: &str) -> Scenario {
    let table = table().mission(mission);
    let table = [5, 15, 25]
        .into_iter()
        .fold(table, |table, x| table.objective(spot(x, 15, 0)));
    table
        .blue(unit("Ann", 5, 13))
        .blue(unit("Cy", 15, 13))
        .orange(unit("Bob", 15, 17))
}

#[test]
fn each_objective_that_is_held_scores_at_each_end_phase_until_the_last_round() {
    let mut play = three_objectives("rounds: 3, goals: [(task: Hold, points: 2)]").begin();
    assert_eq!(scores(&play), [2, 0]);
    assert!(play.logged("2 points to Blue for holding Objective 1."));
    assert_eq!(play.next_round().ending(), None);
    assert_eq!(play.next_round().ending(), Some(Ending::Points(BLUE)));
    assert_eq!(scores(&play), [6, 0]);
}

#[test]
fn with_no_goals_holding_the_most_objectives_twice_wins() {
    let mut play = three_objectives("").begin();
    assert_eq!(play.next_round().ending(), Some(Ending::Objective(BLUE)));
    let level = three_objectives("").orange(unit("Di", 25, 17));
    assert_eq!(level.begin().next_round().ending(), None);
}

#[test]
fn the_target_wins_only_for_a_side_that_leads() {
    let mission = "win_at: 2, goals: [(task: Hold, points: 1)]";
    let mut play = three_objectives(mission).begin();
    assert_eq!(play.next_round().ending(), Some(Ending::Target(BLUE)));

    let mut level = three_objectives(mission).orange(unit("Di", 25, 17)).begin();
    assert_eq!(level.next_round().ending(), None);
    assert_eq!(scores(&level), [2, 2]);
}

#[test]
fn a_tie_is_a_draw_unless_someone_defends() {
    let ending = |terms: &str| table().mission(terms).begin().ending();
    let goals = "rounds: 1, goals: [(task: Destroy, points: 1)]";
    assert_eq!(ending(goals), Some(Ending::RoundLimit));
    let held_out = Some(Ending::HeldOut(ORANGE));
    assert_eq!(ending(&format!(r#"{goals}, defender: "North""#)), held_out);
    assert_eq!(ending(r#"rounds: 1, defender: "North""#), held_out);
}

#[test]
fn a_goal_for_the_attacker_gives_the_defender_nothing() {
    let terms = r#"rounds: 3, defender: "South", goals: [(task: Hold, points: 1, by: Attacker)]"#;
    let play = three_objectives(terms).orange(unit("Di", 25, 17)).begin();
    assert_eq!(scores(&play), [0, 1]);
    assert_eq!(rules_text(&play, "Sides"), "South defends. North attacks.");
    assert_eq!(
        rules_text(&play, "Hold objectives"),
        "The attacker scores 1 point at each End Phase for each objective under their control."
    );
}

#[test]
fn a_loss_scores_once_whatever_caused_it_and_the_leader_is_the_dearest_unit() {
    let terms = "rounds: 2, goals: [(task: Destroy, points: 1), (task: Hunt, points: 4)]";
    let mut play = table()
        .mission(terms)
        .mine(MineKind::Explosive, 15, 10)
        .blue(costing(10, unit("Ann", 9, 10).moves(6).wounded(2)))
        .blue(costing(20, unit("Cy", 3, 3)))
        .blue(costing(20, unit("Eve", 6, 3)))
        .blue(unit("Flo", 9, 3))
        .begin();
    assert!(play.play(to(13, 10)).gone("Ann"));
    assert_eq!(scores(&play), [0, 1]);
    play.action(RefereeAction::Remove(play.id("Eve")));
    assert_eq!(scores(&play), [0, 2]);
    let leader = play.id("Cy");
    play.action(RefereeAction::Remove(leader));
    assert_eq!(scores(&play), [0, 7]);

    let to = spot(3, 3, 0);
    play.action(RefereeAction::Move { piece: leader, to });
    play.action(RefereeAction::Remove(leader));
    assert_eq!(scores(&play), [0, 7]);
}

#[test]
fn a_leader_who_lives_scores_after_the_last_round() {
    let mut play = table()
        .mission("rounds: 2, goals: [(task: Protect, points: 3)]")
        .orange(costing(30, unit("Bob", 20, 20)))
        .orange(unit("Di", 25, 20))
        .begin();
    assert_eq!(scores(&play), [0, 0]);
    play.action(RefereeAction::Remove(play.id("Bob")));
    assert_eq!(play.next_round().ending(), Some(Ending::Points(BLUE)));
    assert_eq!(scores(&play), [3, 0]);
}

#[test]
fn a_unit_scores_once_for_ending_a_round_with_its_centre_in_the_enemys_zone() {
    let runner = || {
        table()
            .zones(4.0)
            .mission("rounds: 5, goals: [(task: Reach, points: 2)]")
            .blue(unit("Ann", 15, 3).moves(24))
            .blue(unit("Cy", 5, 3))
            .orange(unit("Bob", 3, 28))
            .begin()
    };
    assert_eq!(scores(runner().play(to(15, 25.99))), [0, 0]);
    let mut play = runner();
    let notes = play.preview(to(15, 26)).notes;
    assert!(notes.iter().any(|note| note.text.starts_with("scores 2")));
    assert_eq!(scores(play.play(to(15, 26))), [2, 0]);
    assert_eq!(scores(play.next_round().pass()), [2, 0]);
}

#[test]
fn only_the_leader_can_be_escorted_into_a_goal_zone() {
    let mut play = table()
        .goal_zone("Pad", (20, 20), (25, 25))
        .mission(r#"win_at: 5, goals: [(task: Escort, points: 5, zone: "Pad")]"#)
        .blue(costing(30, unit("Ann", 15, 21).moves(7)))
        .blue(unit("Cy", 23, 23))
        .begin();
    assert_eq!(scores(play.pass()), [0, 0]);
    play.next_round().play(to(21, 21));
    assert_eq!(play.ending(), Some(Ending::Target(BLUE)));
}

fn fetching() -> Scenario {
    table()
        .goal_zone("Van", (0, 0), (5, 5))
        .mission(r#"rounds: 9, goals: [(task: Carry, points: 3, zone: "Van")]"#)
        .cargo(10, 10)
        .blue(unit("Ann", 10, 8).moves(12))
        .blue(unit("Cy", 20, 3))
}

#[test]
fn cargo_is_picked_up_at_an_end_phase_and_scores_once_when_it_is_delivered() {
    let mut play = fetching().cargo(12, 8).begin();
    let ann = play.id("Ann");
    assert!(!play.state().is_carrying(ann));
    assert!(play.pass().state().is_carrying(ann));
    let view = play.game.view(Viewer::Everyone, LengthUnit::Inches);
    let lying = view.pieces.iter().filter(|it| it.name.starts_with("Cargo"));
    assert_eq!(lying.count(), 1, "a unit carries one token");

    assert_eq!(scores(play.next_round().play(to(4, 4))), [3, 0]);
    assert!(!play.state().is_carrying(ann));
    assert_eq!(scores(play.next_round().pass()), [3, 0]);
}

#[test]
fn cargo_is_not_picked_up_beside_an_enemy_and_is_dropped_where_its_carrier_falls() {
    let mut contested = fetching().orange(unit("Bob", 10, 12)).begin();
    assert!(!contested.pass().logged("picks up"));

    let mut play = fetching().begin();
    play.pass().next_round().play(to(8, 7));
    play.action(RefereeAction::Remove(play.id("Ann")));
    let view = play.game.view(Viewer::Everyone, LengthUnit::Inches);
    let token = view.pieces.iter().find(|piece| piece.name == "Cargo");
    assert_eq!(token.unwrap().at, Some(spot(8, 7, 0)));
}

#[test]
fn a_mission_in_progress_is_saved_whole_and_a_referee_may_set_its_score() {
    let mut play = fetching().begin();
    let tally = Tally::Score(ORANGE);
    play.pass().action(RefereeAction::Tally { tally, value: 7 });
    let save = Source::new("save", play.game.save().unwrap());
    let loaded = Match::<Battle>::load(&save).unwrap();
    assert!(loaded.state() == play.state() && loaded.state().score(ORANGE) == 7);
}

#[test]
fn a_mission_that_makes_no_sense_is_refused_with_its_cause() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let text = |rules: &str, mission: &str| {
        format!(
            r#"Map(format: 1, name: "M", rules: "{rules}", units: Inches, size: (25, 25), terrain: [],
            zones: [(name: "A", from: (0, 0), to: (25, 4)), (name: "B", from: (0, 21), to: (25, 25))],
            mission: ({mission}))"#
        )
    };
    for (mission, cause) in [
        (r#"defender: "C""#, "zone"),
        ("rounds: 0", "from 1"),
        (r#"squads: ["Dock Crew"]"#, "for each spawn zone"),
        ("goals: [(task: Hold, points: 1, by: Defender)]", "defender"),
        (
            r#"goals: [(task: Hold, points: 1, zone: "A")]"#,
            "only Reach",
        ),
    ] {
        let problem = Map::load(&Source::new("m.ron", text("nebula", mission))).unwrap_err();
        assert!(problem.to_string().contains(cause), "{problem}");
    }
    let terminal = Terminal::new();
    for (mission, cause) in [
        ("goals: [(task: Hold, points: 1)]", "never end"),
        ("rounds: 3, goals: [(task: Carry, points: 1)]", "no cargo"),
    ] {
        let findings = rulebooks.check(&Source::new("m.ron", text("nebula", mission)));
        assert!(findings.warnings[0].to_string().contains(cause));
        terminal.write("m.ron", text("nebula", mission));
        terminal.refuses("simulate --map m.ron --games 1", cause);
    }
    let findings = rulebooks.check(&Source::new("m.ron", text("fireteam", "rounds: 3")));
    assert!(
        findings.errors[0]
            .to_string()
            .contains("cannot have a mission")
    );
}

#[test]
fn fixed_squads_keep_their_zones_when_the_players_swap_and_cannot_be_replaced() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let mut spec = BattleSpec {
        map: Some("Pilgrim Road".into()),
        ..BattleSpec::default()
    };
    let game = rulebooks.start(&spec).unwrap();
    assert_eq!(
        game.summary().squads,
        ["Dock Crew", "Furnace Clutch"].map(String::from)
    );
    let swapped = game.rematch_swapped(1).summary();
    assert_eq!(swapped.squads[ORANGE], "Dock Crew");
    assert_eq!(swapped.sides[ORANGE], "South");

    spec.squads[BLUE] = Some("Snare Line".into());
    let problem = rulebooks.start(&spec).err().unwrap();
    assert!(problem.to_string().contains("fixed squads"));
}

#[test]
fn quick_bots_go_for_the_goals_of_every_shipped_mission() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let maps = rulebooks.main().list(Kind::Map, None);
    let missions: Vec<_> = maps.into_iter().filter(|map| map.has_mission).collect();
    assert_eq!(missions.len(), 6);
    for listing in missions {
        let map = rulebooks.map(&listing.name).unwrap();
        let goals = &map.file.mission.as_ref().unwrap().goals;
        let mut unscored: Vec<_> = goals.iter().map(|goal| goal.task).collect();
        let library =
            sandtable::rules::nebula::GameLibrary::open(Library::built_in().sources.iter());
        let spec = BattleSpec {
            map: Some(listing.name.clone()),
            ..BattleSpec::default()
        };
        for seed in 0..20 {
            let seats = [Seat::Bot(Bot::Quick); 2];
            let mut game = Match::new(library.battle(&spec).unwrap(), seats, seed);
            sandtable::bot::play_out(&mut game).unwrap();
            assert!(game.is_over() && game.replays());
            for event in game.events() {
                if let Event::Scored { task, .. } = event {
                    unscored.retain(|other| other != task);
                }
            }
            if unscored.is_empty() {
                break;
            }
        }
        assert_eq!(unscored, [], "{}", listing.name);
    }
}
