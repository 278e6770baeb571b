//! Sight rules, photos and other models in the lab, rules on other tables, and who sees whom.

use bevy_egui::egui::{Key, Modifiers, vec2};
use sandtable::app::editor::{Editor, EditorRequest};
use sandtable::app::free_table::StartFreeTable;
use sandtable::app::lab::{ByEveryRule, FromThePhoto};
use sandtable::app::table::Pointer;
use sandtable::app::tools::sight::SightTool;
use sandtable::app::tools::who_sees::SightOverview;
use sandtable::app::tools::{ToggleTool, Tool};
use sandtable::content::{Library, Source};
use sandtable::dispute::{Dispute, Ruling};
use sandtable::engine::{Player, Viewer};
use sandtable::geometry::sight::Verdict::{Blocked, Clear, Cover};
use sandtable::geometry::{DVec3, Length, Point};
use sandtable::rules::Rulebooks;

use super::desk::Desk;

const BASE_TO_BASE: &str = "Base to base (in the style of One Page Rules, not official)";

fn ruling(desk: &Desk) -> &Ruling {
    desk.get::<SightTool>().ruling().unwrap()
}

fn in_the_lab() -> Desk {
    let mut desk = Desk::at_title();
    desk.click("Sight lab");
    desk
}

/// An input is a click, or a number with the Tab after it.
#[test]
fn a_wall_and_window_dispute_takes_nine_inputs_with_the_choice_of_a_rule() {
    let mut desk = in_the_lab();
    desk.click("With a window");
    let numbers = ["10", "9", "3", "0.75", "1", "2"];
    for number in numbers {
        desk.type_and_tab(number);
    }
    desk.press_button("Judge by Head to any part");
    assert_eq!(desk.clicks + numbers.len(), 9);

    // The line over the sill's far edge, 10" from the eye, is 1.25 - 0.5 * 10.5 / 10 = 0.725" up at
    // the target's front, and 0.70" up at its sides.
    assert!(desk.shows("10\" apart"));
    assert!(
        desk.shows("sees 43% of Target: cover, because Obstacle is in the way, within 1\" of it.")
    );
    assert!(desk.shows("A laser gets through") && !desk.shows("Defense"));
    let table = desk.get::<ByEveryRule>().verdicts().unwrap();
    assert_eq!(
        table.map(|[there, _]| there),
        [Cover, Cover, Cover, Clear, Blocked, Cover]
    );
}

#[test]
fn a_rule_is_edited_kept_in_the_folder_and_saved_with_its_dispute() {
    let mut desk = in_the_lab();
    assert_eq!(ruling(&desk).verdict(0), Cover);
    desk.click("Make it your own…");
    desk.choose("Lines", "from any part of the shooter");
    assert!(desk.shows("measures what one eye sees"));
    desk.choose("Lines", "from one eye");
    desk.fill("Cover under", "40");
    desk.click("Keep it in my folder");
    assert_eq!(ruling(&desk).verdict(0), Clear);
    let kept = desk.rulebooks().sight_rules.find("ours").unwrap();

    desk.click("Save");
    let file = Source::read(&desk.home().disputes().join("Dispute.ron")).unwrap();
    assert_eq!(Dispute::load(&file).unwrap().rule, Some(kept));
}

#[test]
fn another_model_blocks_and_a_piece_can_be_made_an_area() {
    let mut desk = in_the_lab();
    desk.click("Nothing");
    desk.click("Add models or blocks");
    let [from, to] = ruling(&desk).models().map(|model| model.at.vec());
    desk.click("Drop a model");
    desk.click_table(Point::near(from.lerp(to, 0.2)));
    assert_eq!(ruling(&desk).blockers(0), ["another model"]);

    desk.click("Type it in");
    desk.click("A wall");
    desk.fill("Its height", "0.1");
    desk.click("Add models or blocks");
    desk.press_button("Judge by Base to base");
    assert_eq!(ruling(&desk).verdict(0), Clear);
    desk.click("Mark an area");
    desk.click_table(Point::near(from + DVec3::Y * 6.75));
    assert_eq!(ruling(&desk).verdict(0), Blocked);
    assert!(desk.shows("The last gap is closed by Obstacle"));
}

#[test]
fn a_dropped_photo_is_marked_with_the_mouse_and_the_lab_says_how_sure_it_is() {
    let mut desk = in_the_lab();
    let path = desk.home().maps().with_file_name("table.png");
    image::RgbImage::from_pixel(800, 600, [90, 120, 80].into())
        .save(&path)
        .unwrap();
    desk.drop_files(vec![path]);

    // From straight above, a 40 × 30" mat fills the photo.
    for (corner, way) in [
        ("Far left", (-1.0, -1.0)),
        ("Far right", (1.0, -1.0)),
        ("Near right", (1.0, 1.0)),
        ("Near left", (-1.0, 1.0)),
    ] {
        desk.drag_widget(corner, vec2(way.0 * 200.0, way.1 * 130.0));
    }
    desk.fill("From left to right", "40");
    desk.fill("From near to far", "30");
    desk.click("Next");
    for (x, y) in [(0.25, 0.5), (0.75, 0.5), (0.6, 0.3), (0.6, 0.7)] {
        desk.click_within("The photo", vec2(x, y));
    }
    desk.fill("Its height", "3");
    desk.click("Done");

    assert!(
        (ruling(&desk).distance - Length::inches(19))
            .as_inches()
            .abs()
            < 0.01
    );
    assert_eq!(ruling(&desk).verdict(0), Blocked);
    assert_eq!(desk.get::<FromThePhoto>().sureness().unwrap().agreeing, 40);
    assert!(desk.shows("Sure: 40 of 40 tries"));
}

#[test]
fn the_picture_can_be_copied() {
    let mut desk = in_the_lab();
    desk.click("Copy it");
    assert!(matches!(desk.copied_picture(), Some([1920, _])));
}

#[test]
fn the_free_table_keeps_its_rule_in_the_save_and_a_game_keeps_its_own() {
    let mut desk = Desk::at_title();
    desk.send(StartFreeTable {
        map: "Viaduct".into(),
        players: 2,
    });
    desk.press(Key::L);
    desk.choose("Sight rule", BASE_TO_BASE);
    let saved = Source::new("save", desk.game().save().unwrap());
    let reopened = desk.rulebooks().load(&saved).unwrap();
    let view = reopened.view(Viewer::Everyone, Default::default());
    assert_eq!(view.sight.id(), "base-to-base");

    let mut desk = Desk::in_battle(3, true);
    desk.click("I am Blue");
    desk.press(Key::L);
    assert!(!desk.shows("SIGHT RULE"));
}

#[test]
fn the_editors_checks_go_by_the_chosen_rule() {
    let mut desk = Desk::at_title();
    let path = desk.home().maps().with_file_name("hedge.ron");
    let map = r#"Map(format: 1, name: "Hedge", units: Inches, size: (25, 25),
        terrain: [(name: "hedge", shape: Box(size: (25, 0.5, 0.5)), at: (12.5, 10, 0))],
        zones: [(name: "South", from: (0, 0), to: (25, 4)), (name: "North", from: (0, 21), to: (25, 25))],
        markers: [(kind: "objective", at: (12.5, 12.5, 0))])"#;
    std::fs::write(&path, map).unwrap();
    desk.send(EditorRequest::Open(path.display().to_string()));
    let exposed = |desk: &Desk| desk.get::<Editor>().review.sides[0].exposed;
    assert_eq!(exposed(&desk), 1.0);
    desk.choose("Sight rule", BASE_TO_BASE);
    assert_eq!(exposed(&desk), 0.0);
}

#[test]
fn one_key_shows_who_sees_whom_as_the_sight_tool_would_say_it() {
    let mut desk = Desk::in_battle(3, true);
    desk.click("I am Blue");
    desk.press(Key::O);
    let overview = desk.get::<SightOverview>();
    assert!(overview.watchers.is_some() && !overview.map().unwrap().triangles.is_empty());
    let who_sees = overview.who_sees().unwrap().clone();
    assert!(desk.shows("WHO SEES WHOM") && desk.shows("Seen by"));

    desk.press(Key::L);
    let shooter = who_sees.sightings[0].from;
    for (index, unit) in who_sees.units.iter().enumerate() {
        if unit.owner != who_sees.units[shooter].owner {
            desk.press(Key::L);
            desk.press(Key::L);
            desk.click_with(
                Modifiers::SHIFT,
                Pointer::on_row(who_sees.units[shooter].members[0]),
            );
            desk.click_piece(unit.members[0]);
            let listed = who_sees
                .seen_by(shooter)
                .find(|sighting| sighting.to == index);
            assert_eq!(
                listed.map_or(Blocked, |sighting| sighting.verdict),
                ruling(&desk).verdict(0)
            );
        }
    }
}

#[test]
fn every_game_shows_who_sees_whom() {
    for rules in ["timeline", "fireteam", "outpost"] {
        let save = Source::read(format!("tests/fixtures/format-1/{rules}.ron").as_ref()).unwrap();
        let mut desk = Desk::playing(Rulebooks::open(&Library::built_in()).load(&save).unwrap());
        desk.send(ToggleTool(Tool::WhoSees));
        let overview = desk.get::<SightOverview>();
        let units = &overview.who_sees().unwrap().units;
        for side in Player::BOTH {
            assert!(units.iter().any(|unit| unit.owner == side), "{rules}");
        }
        assert!(!overview.map().unwrap().triangles.is_empty(), "{rules}");
    }
}

#[test]
fn undo_brings_back_a_dispute_that_was_replaced_and_leaving_the_lab_loses_nothing() {
    let mut desk = in_the_lab();
    desk.fill("Gap between the bases", "11");
    let other = desk.home().maps().with_file_name("other.ron");
    std::fs::write(&other, Dispute::default().to_text().unwrap()).unwrap();
    let notices = desk.drop_files(vec![other]);
    assert!(desk.shows("8\" apart"));
    assert_eq!(
        notices,
        ["The dispute that was here is not saved. Undo brings it back."]
    );
    desk.click("Undo");
    assert!(desk.shows("11\" apart"));

    desk.click("On a map");
    desk.press(Key::Escape);
    desk.click("Sight lab");
    desk.click("Type it in");
    assert!(desk.shows("11\" apart"));
}
