//! Fireteam through the real panels.

use bevy_egui::egui::Key;
use sandtable::app::battle::orders::{CurrentBoard, OrderBoard};
use sandtable::app::table::Overlay;
use sandtable::content::Library;
use sandtable::engine::{BattleSpec, Command, Input, Player, Slot, Target};
use sandtable::geometry::{DVec3, LengthUnit, Point};
use sandtable::rules::Rulebooks;

use super::desk::Desk;

/// Two patrols.
fn new_battle() -> Desk {
    let mut desk = Desk::at_title();
    for label in ["New battle", "Fireteam"] {
        desk.click(label);
    }
    desk.choose("Squad 1", "Village Watch");
    desk.choose("Squad 2", "Audit Party");
    desk.click("Start the battle");
    desk
}

fn until(desk: &mut Desk, done: impl Fn(&Input) -> bool) {
    while !desk
        .prompt()
        .question()
        .is_some_and(|question| done(&question.input))
    {
        desk.answer_with_the_mouse();
    }
}

/// The same patrols with known dice.
fn at_the_board() -> Desk {
    at_the_board_with(1)
}

fn at_the_board_with(seed: u64) -> Desk {
    let spec = BattleSpec {
        rules: Some("fireteam".into()),
        squads: ["Village Watch", "Audit Party"]
            .map(|squad| Some(squad.into()))
            .into(),
        seed,
        ..BattleSpec::default()
    };
    let game = Rulebooks::open(&Library::built_in()).start(&spec).unwrap();
    let mut desk = Desk::playing(game);
    until(&mut desk, |input| matches!(input, Input::Orders(_)));
    desk
}

fn board(desk: &Desk) -> &OrderBoard {
    desk.get::<CurrentBoard>().as_ref().unwrap()
}

#[test]
fn two_people_play_a_whole_game_and_a_board_is_seen_only_behind_a_hand_over() {
    let mut desk = new_battle();
    let mut boards = 0;
    while desk.view().status.outcome.is_none() {
        let writer = desk
            .get::<CurrentBoard>()
            .as_ref()
            .map(|board| board.form.player);
        let shown = desk
            .view()
            .parts
            .teams
            .iter()
            .filter(|team| team.orders.is_some());
        assert!(
            shown.filter(|team| Some(team.owner) != writer).count() <= 1,
            "more than the acting line is on show"
        );
        assert!(writer.is_none() || desk.hand_over().is_none());
        boards += usize::from(writer.is_some());
        desk.answer_with_the_mouse();
    }
    assert!(boards == 2 * usize::from(desk.view().status.round) && desk.game().replays());
}

#[test]
fn lines_are_dragged_targets_are_clicked_and_routes_are_ghosts() {
    let mut desk = at_the_board();
    let letters = |desk: &Desk| {
        board(desk)
            .lines
            .iter()
            .map(|line| line.unit)
            .collect::<Vec<_>>()
    };
    let before = letters(&desk);
    desk.drag_described("Line 1", "Line 3");
    assert_eq!(letters(&desk)[..3], [before[1], before[2], before[0]]);

    desk.choose("Line 1, first order", "Move");
    assert!(
        matches!(board(&desk).fault, Some((0, Slot::Target(0), _)))
            && desk.shows("needs a terrain piece")
    );
    desk.click_terrain(5);
    assert_eq!(
        (board(&desk).lines[0].orders[0].target, &board(&desk).fault),
        (Some(Target::Terrain(5)), &None)
    );
    let team = board(&desk).team(desk.view(), 0).unwrap();
    let foreseen = &board(&desk).foreseen(0).unwrap().marches;
    assert_eq!(foreseen.len(), team.members.len());
    let ghosts = &desk.get::<Overlay>().ghosts;
    assert!(foreseen.iter().all(|(_, way)| {
        ghosts
            .iter()
            .any(|ghost| Some(&ghost.model.at) == way.last())
    }));
}

#[test]
fn the_ghosts_follow_the_order_of_the_lines() {
    let mut desk = at_the_board();
    // All make for one piece, so that those that go first take the best places.
    for line in 1..=3 {
        desk.choose(&format!("Line {line}, first order"), "Move");
        desk.click_terrain(1);
    }
    for _ in 0..2 {
        desk.drag_described("Line 1", "Line 3");
        let mut rehearsal = desk.game().rehearse().unwrap();
        for (index, line) in board(&desk).lines.iter().enumerate() {
            assert_eq!(
                board(&desk).foreseen(index),
                Some(&rehearsal.carry_out(line))
            );
        }
    }
}

#[test]
fn enter_carries_out_the_orders_that_were_written_and_spends_no_command_point() {
    let is_tempted = |seed| temptations_in_a_turn_of_enter(at_the_board_with(seed)) > 0;
    assert!((1..10).any(is_tempted));
}

/// How often the quick bot would have spent a point. None may be spent.
fn temptations_in_a_turn_of_enter(mut desk: Desk) -> usize {
    // Orders that the quick bot would rather change: everyone makes for a piece that scores
    // nothing.
    for line in 1..=3 {
        desk.choose(&format!("Line {line}, first order"), "Move");
        desk.click_terrain(7);
    }
    let mut temptations = 0;
    while desk.view().status.round == 1 {
        if let Some(question) = desk
            .prompt()
            .question()
            .filter(|question| question.prompt.contains("its orders"))
        {
            temptations +=
                usize::from(question.choices[question.suggested].command != Command::Pass);
        }
        desk.press(Key::Enter);
    }
    assert!(desk.log().iter().all(|report| !report.text.contains("CP")));
    temptations
}

#[test]
fn two_combat_orders_are_refused_at_the_slot_and_last_turns_board_comes_back() {
    let mut desk = at_the_board();
    desk.choose("Line 2, first order", "Suppress");
    desk.choose("Line 2, second order", "Overwatch");
    let played = desk.game().commands();
    desk.click("Seal the board");
    assert!(desk.game().commands() == played && desk.shows("at most one combat order"));
    desk.choose("Line 2, second order", "Hold");
    let mut written = board(&desk).lines.clone();
    desk.click("Seal the board");
    until(
        &mut desk,
        |input| matches!(input, Input::Orders(form) if form.player == Player::One),
    );
    // A team that has been wiped out loses its line.
    let living: Vec<_> = board(&desk).lines.iter().map(|line| line.unit).collect();
    written.retain(|line| living.contains(&line.unit));
    assert_ne!(board(&desk).lines, written);
    desk.click("Last turn's");
    assert_eq!(board(&desk).lines, written);
}

#[test]
fn one_model_is_adjusted_after_its_team_is_put_down() {
    let mut desk = new_battle();
    until(&mut desk, |input| matches!(input, Input::Adjust { .. }));
    let Input::Adjust { pieces } = desk.question().input.clone() else {
        panic!()
    };
    let at = |desk: &Desk, id| desk.view().piece(id).unwrap().at.unwrap();
    let leader = at(&desk, desk.question().subject.unwrap());
    let before = at(&desk, pieces[0]);
    desk.click_piece(pieces[0]);
    // Far beyond its Discipline, so it stops at that.
    desk.click_table(Point::near(leader.vec() + DVec3::X * 15.0));
    let [moved, head] =
        [pieces[0], desk.question().subject.unwrap()].map(|id| desk.view().piece(id).unwrap());
    let (_, stat) = head
        .sheet
        .stats
        .iter()
        .find(|(term, _)| term.word == "Disc")
        .unwrap();
    let discipline: f64 = stat.text.parse().unwrap();
    let apart =
        LengthUnit::Centimeters.number(moved.model().unwrap().distance(head.model().unwrap()));
    assert!(
        moved.at != Some(before) && (discipline - 0.2..=discipline).contains(&apart),
        "{apart}"
    );
    desk.click("Undo");
    assert_eq!(at(&desk, pieces[0]), before);
}

#[test]
fn a_platoon_is_fitted_out_in_the_builder() {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.choose("Rule set", "Fireteam");
    desk.choose("Faction", "Terrans");
    desk.press_button("Add Line Section");
    desk.press_button("Fit out Line Section");
    assert!(desk.shows("10 of 10 models") && desk.shows("needs exactly one Platoon Officer"));
    desk.press_button("More Sergeant");
    assert!(desk.shows("11 models, not 6 to 10") && desk.shows("2 NCOs, not exactly one"));
    assert_eq!(desk.shown().unwrap().pieces.len(), 11);
}

#[test]
fn ground_is_laid_and_made_to_score_in_the_editor() {
    let mut desk = Desk::at_title();
    for label in ["Map editor", "New", "Platoon, 90 cm", "Water"] {
        desk.click(label);
    }
    desk.click_at(10.0, 14.0);
    desk.press_button("Counts as Scoring");
    assert_eq!(
        desk.shown().unwrap().map.file.terrain[0].types,
        ["water", "scoring"]
    );
    desk.click("Play it");
    desk.click("Start the battle");
    assert!(desk.view().parts.features[0].marked.is_some());
}
