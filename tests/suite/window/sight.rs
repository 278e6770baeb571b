//! The sight tool, the sight lab and the tape.

use bevy_egui::egui::{Key, Modifiers};
use sandtable::app::editor::EditorRequest;
use sandtable::app::free_table::StartFreeTable;
use sandtable::app::setup::StartBattle;
use sandtable::app::tools::measuring::Tape;
use sandtable::app::tools::sight::SightTool;
use sandtable::content::{Library, Source};
use sandtable::engine::{BattleSpec, PieceId, Player};
use sandtable::geometry::sight::Verdict;
use sandtable::geometry::{Length, LengthUnit};
use sandtable::rules::Rulebooks;

use super::desk::{Desk, spot as pointer};
use crate::scenery::spot;

fn first_unit(desk: &Desk, player: Player) -> PieceId {
    desk.view()
        .pieces
        .iter()
        .find(|piece| piece.owner == Some(player))
        .unwrap()
        .id
}

fn verdict(desk: &Desk) -> Verdict {
    desk.get::<SightTool>().ruling().unwrap().verdict(0)
}

#[test]
fn a_typed_dispute_is_settled_saved_and_exported() {
    let mut desk = Desk::at_title();
    desk.click("Sight lab");
    assert!(desk.shows("COVER") && desk.shows("Hidden by Obstacle"));
    desk.fill("Its height", "5cm");
    assert_eq!(verdict(&desk), Verdict::Blocked);
    desk.click("With a window");
    assert_eq!(verdict(&desk), Verdict::Cover);
    desk.fill("Gap between the bases", "9 3/8");
    assert!(desk.shows("9.38\" apart"));

    desk.fill("Height of the sill", "9");
    assert!(
        desk.shows("does not lie within its wall") && desk.get::<SightTool>().ruling().is_none()
    );
    desk.fill("Height of the sill", "0");
    assert_eq!(verdict(&desk), Verdict::Cover);

    desk.click("Save");
    desk.click("Export a picture");
    let mut files: Vec<_> = desk
        .home()
        .disputes()
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().file_name())
        .collect();
    files.sort();
    assert_eq!(files, ["Dispute.png", "Dispute.ron"]);
}

#[test]
fn a_battle_opened_in_the_lab_waits_unchanged() {
    let mut desk = Desk::in_battle(3, true);
    desk.click("I am Blue");
    let before = desk.game().save().unwrap();
    desk.press(Key::L);
    for player in Player::BOTH {
        desk.click_piece(first_unit(&desk, player));
    }
    let models = desk.get::<SightTool>().ruling().unwrap().models();
    assert!(desk.shows("The other way, "));

    desk.click("Open in the lab");
    assert_eq!(desk.get::<SightTool>().ruling().unwrap().models(), models);
    desk.click("Drop smoke");
    desk.click_table(models[1].at);
    assert!(verdict(&desk) == Verdict::Blocked && desk.shows("smoke"));
    desk.click("Back to the battle");
    assert!(desk.game().save().unwrap() == before);
}

#[test]
fn a_position_in_the_lab_is_measured_to_the_edge_of_the_base() {
    let mut desk = Desk::at_title();
    desk.click("Sight lab");
    desk.click("On a map");
    desk.fill("edge to base", "10");
    assert_eq!(
        desk.get::<SightTool>().ruling().unwrap().models()[1].at.y,
        Length::from_inches(10.5)
    );
}

/// On either side of Black Pines, which are Obscuring.
fn look_through_the_pines(desk: &mut Desk) {
    desk.press(Key::L);
    desk.click_with(Modifiers::SHIFT, pointer(spot(8.5, 15.6, 0)));
    desk.click_table(spot(17, 15.6, 0));
    assert_eq!(verdict(desk), Verdict::Blocked);
    assert!(
        desk.shows("By Outpost's rule")
            && desk.shows("Black Pines is Obscuring")
            && !desk.shows("+1 Defense")
    );
}

#[test]
fn every_sight_tool_goes_by_the_rule_of_its_map() {
    let mut desk = Desk::at_title();
    desk.send(EditorRequest::Open("Aurora Shelf".into()));
    look_through_the_pines(&mut desk);
    desk.send(StartFreeTable {
        map: "Aurora Shelf".into(),
        players: 2,
    });
    look_through_the_pines(&mut desk);
    desk.send(StartBattle {
        spec: BattleSpec {
            map: Some("Aurora Shelf".into()),
            ..BattleSpec::default()
        },
        is_quick: false,
    });
    look_through_the_pines(&mut desk);

    desk.click("Open in the lab");
    assert!(
        verdict(&desk) == Verdict::Blocked
            && desk.shows("Black Pines is Obscuring")
            && !desk.shows("Drop smoke")
    );
    desk.choose("Map", "Glass Mesa");
    assert!(desk.shows("By Timeline's rule") && !desk.shows("Clear from"));
    desk.click("Export a picture");
    assert!(desk.home().disputes().join("Dispute.png").is_file());
}

#[test]
fn the_tape_gives_level_and_height_parts_and_bends() {
    let mut desk = Desk::in_battle(3, true);
    desk.click("I am Blue");
    desk.click("Measure");
    let reading = |desk: &Desk| {
        desk.get::<Tape>()
            .reading(desk.view(), Default::default(), LengthUnit::Inches)
    };
    desk.click_table(spot(3, 11.5, 0));
    desk.click_table(spot(3, 14.5, 4));
    assert_eq!(reading(&desk).unwrap(), "5\" (3\" level, 4\" height)");
    desk.click_table(spot(10, 5, 0));
    desk.click_with(Modifiers::SHIFT, pointer(spot(12, 5, 0)));
    desk.click_table(spot(12, 8.5, 0));
    assert_eq!(reading(&desk).unwrap(), "5.5\" (2\" + 3.5\")");
}

#[test]
fn an_aimed_move_shows_both_what_it_would_see_and_what_would_see_it() {
    let save = Source::read("tests/fixtures/format-1/mid-battle.ron".as_ref()).unwrap();
    let mut desk = Desk::playing(Rulebooks::open(&Library::built_in()).load(&save).unwrap());
    let mover = desk.prompt().subject().unwrap();
    let at = desk.view().piece(mover).unwrap().at.unwrap();
    desk.point(pointer(spot(at.x.as_inches(), at.y.as_inches() - 2.0, 0)));
    assert!(desk.shows("Skitter 1 at Dredger: ") && desk.shows("Dredger at Skitter 1: "));
}
