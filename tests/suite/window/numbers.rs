//! A number that the player typed changes only when they change it, on every screen of every game.

use bevy_egui::egui::Key;
use sandtable::app::editor::{Editor, EditorRequest};
use sandtable::app::frame::{GoTo, Screen};
use sandtable::app::free_table::StartFreeTable;
use sandtable::app::load::LoadBattle;
use sandtable::app::user::ChangeSettings;
use sandtable::content::Settings;
use sandtable::engine::BattleSpec;
use sandtable::geometry::{Length, LengthUnit, Opening, Shape};

use super::desk::{Desk, NumberField};
use crate::import::models::{binary_stl, ruin};

fn games() -> Vec<(&'static str, &'static str)> {
    Desk::at_title()
        .rulebooks()
        .all()
        .map(|rulebook| (rulebook.name(), rulebook.title()))
        .collect()
}

fn set_unit(desk: &mut Desk, unit: LengthUnit) {
    desk.send(ChangeSettings(
        desk.settings().with(|settings| settings.unit = unit),
    ));
}

fn shown(desk: &Desk, label: &str) -> String {
    let field = desk
        .number_fields()
        .into_iter()
        .rfind(|field| field.label == label);
    field
        .unwrap_or_else(|| panic!("there is no field {label:?}"))
        .text
}

/// Tries every number on the screen. `linked` names fields that are one quantity in several forms.
#[track_caller]
fn numbers_hold(desk: &mut Desk, linked: &[&str]) {
    let first = desk.number_fields();
    assert!(!first.is_empty(), "there is no number to try");
    for unit in [LengthUnit::Centimeters, LengthUnit::Inches] {
        set_unit(desk, unit);
        for index in 0..first.len() {
            desk.type_in_number(index, &[]);
        }
    }
    assert_eq!(
        desk.number_fields(),
        first,
        "only visiting the fields, in either unit, changed one"
    );

    for index in 0..first.len() {
        let before = desk.number_fields();
        let NumberField {
            label,
            value,
            least,
            most,
            ..
        } = before[index].clone();

        // The first key may make a number that fits, and that must not be left behind either.
        desk.type_in_number(index, &["2", "2345678"]);
        let mut expected = before.clone();
        expected[index].text = "22345678".into();
        assert_eq!(
            desk.number_fields(),
            expected,
            "after too large a number in {label}"
        );
        assert!(
            desk.shows(&format!("{label} cannot be “22345678”")),
            "{label} does not say why"
        );

        let typed = if value + 1.0 <= most {
            value.floor() + 1.0
        } else {
            (value.ceil() - 1.0).max(least)
        };
        desk.type_in_number(index, &[&typed.to_string()]);
        let after = desk.number_fields();
        if desk.shows(&format!("{label} cannot be")) {
            assert_eq!(
                after[index].text,
                typed.to_string(),
                "{label} was refused and not kept"
            );
            desk.type_in_number(index, &[&value.to_string()]);
        } else {
            assert!(
                (after[index].value - typed).abs() < 1e-4,
                "{label} is {}, not {typed}",
                after[index].value
            );
        }
        for (other, (was, is)) in before.iter().zip(&after).enumerate() {
            let is_linked =
                linked.contains(&label.as_str()) && linked.contains(&was.label.as_str());
            assert!(
                other == index || is_linked || was == is,
                "typing in {label} changed {was:?} to {is:?}"
            );
        }
    }
}

#[test]
fn in_new_battle_and_the_builder() {
    let mut desk = Desk::at_title();
    for (_, title) in games() {
        desk.send(GoTo(Screen::Setup));
        desk.click(title);
        if !desk.number_fields().is_empty() {
            numbers_hold(&mut desk, &[]);
        }
        desk.send(GoTo(Screen::Builder));
        desk.choose("Rule set", title);
        numbers_hold(&mut desk, &[]);
    }
}

#[test]
fn in_each_card_editor() {
    for (_, title) in games() {
        let mut desk = Desk::at_title();
        desk.send(GoTo(Screen::Builder));
        desk.choose("Rule set", title);
        desk.click("New card");
        desk.fill("Name", "Tester");
        if desk
            .number_fields()
            .iter()
            .any(|field| field.label == "Height")
        {
            desk.fill("Height", "33.333mm");
        }
        numbers_hold(&mut desk, &[]);
    }
}

#[test]
fn in_each_map_editor() {
    for (name, _) in games() {
        let mut desk = Desk::at_title();
        let spec = BattleSpec {
            rules: Some(name.into()),
            ..BattleSpec::default()
        };
        let map = desk
            .rulebooks()
            .for_battle(&spec)
            .unwrap()
            .complete(&spec)
            .unwrap()
            .map
            .unwrap();
        desk.send(EditorRequest::Open(map));
        desk.click("The map");
        if let Some(piece) = desk
            .get::<Editor>()
            .document
            .file()
            .terrain
            .first()
            .cloned()
        {
            desk.select_in_editor(0);
            let is_round = matches!(piece.shape, Shape::Cylinder { .. });
            numbers_hold(&mut desk, if is_round { &["Width", "Depth"] } else { &[] });
        } else {
            numbers_hold(&mut desk, &[]);
        }
    }
}

#[test]
fn in_each_referees_panel_and_on_the_free_table() {
    for (name, _) in games() {
        let fixture = format!(
            "tests/fixtures/format-1/{}.ron",
            if name == "nebula" { "mid-battle" } else { name }
        );
        let mut desk = Desk::at_title();
        desk.send(LoadBattle(fixture.into()));
        while desk.hand_over().is_some() {
            desk.answer_with_the_mouse();
        }
        desk.click("Referee");
        numbers_hold(&mut desk, &[]);
    }
    let mut desk = Desk::at_title();
    desk.send(StartFreeTable {
        map: "Viaduct".into(),
        players: 2,
    });
    desk.choose("Put something down", "Model");
    desk.fill("Base", "25mm");
    numbers_hold(&mut desk, &[]);
}

#[test]
fn in_the_sight_lab() {
    let mut desk = Desk::at_title();
    desk.click("Sight lab");
    desk.fill("Its height", "55mm");
    desk.fill("Base", "25mm");
    desk.click("With a window");
    numbers_hold(&mut desk, &[]);

    let mut desk = Desk::at_title();
    desk.click("Sight lab");
    desk.click("On a map");
    desk.click("Drop a block");
    desk.click_table(crate::scenery::spot(3, 3, 0));
    numbers_hold(&mut desk, &[]);
}

#[test]
fn in_the_balance_lab_the_import_and_the_settings() {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.click("Balance lab");
    numbers_hold(&mut desk, &[]);

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ruin.stl");
    std::fs::write(&file, binary_stl("", &ruin(1, 0.0))).unwrap();
    desk.drop_files(vec![file]);
    desk.fill("Scale", "87.25");
    desk.click("mm");
    assert_eq!(shown(&desk, "Scale"), "87.25%");
    numbers_hold(&mut desk, &["Scale", "Width", "Depth", "Height"]);

    // A speed between two steps of its slider, as a settings file may hold.
    let mut desk = Desk::at_title();
    desk.send(ChangeSettings(
        Settings::default().with(|settings| settings.camera_speed = 110),
    ));
    desk.click("Settings");
    assert_eq!(desk.settings().camera_speed, 110);
    numbers_hold(&mut desk, &[]);
}

#[test]
fn a_number_that_does_not_fit_is_kept_and_stops_the_form() {
    let mut desk = Desk::at_title();
    desk.click("New battle");
    for (text, reason) in [
        ("2.5", "it takes a whole number"),
        ("lots", "it takes a whole number"),
        ("0", "it must be"),
    ] {
        desk.fill("Points limit", text);
        assert_eq!(shown(&desk, "Points limit"), text);
        assert!(desk.shows(&format!("Points limit cannot be “{text}”: {reason}")));
        desk.press(Key::Enter);
        assert_eq!(desk.screen(), Screen::Setup);
    }
    desk.fill("Points limit", "137");
    desk.click("All Out War");
    assert_eq!(shown(&desk, "Points limit"), "137");
    assert!(!desk.shows("cannot be"));
}

#[test]
fn the_lab_keeps_what_is_switched_off() {
    let mut desk = Desk::at_title();
    desk.click("Sight lab");
    desk.fill("Its height", "2 1/16");
    desk.click("With a window");
    desk.fill("Height of the sill", "0.4");
    let typed = desk.number_fields();
    assert_eq!(shown(&desk, "Its height"), "2.0625\"");
    for [off, on] in [
        ["A wall", "With a window"],
        ["Nothing", "With a window"],
        ["On a map", "Type it in"],
    ] {
        desk.click(off);
        desk.click(on);
        desk.press(Key::Enter);
        assert_eq!(desk.number_fields(), typed, "after {off}");
    }
    desk.fill("Blocked up to", "99");
    assert_eq!(
        [shown(&desk, "Clear from"), shown(&desk, "Blocked up to")],
        ["99%", "99%"]
    );
    assert!(
        desk.shows("must be below the share that counts as clear")
            && desk.shows("There is no verdict")
    );
}

#[test]
fn a_card_keeps_its_numbers_when_a_choice_beside_them_changes() {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.click("New card");
    let usual = shown(&desk, "Height");
    desk.fill("Base", "40");
    let followed = shown(&desk, "Height");
    assert_ne!(
        followed, usual,
        "a height that was never typed suits the base"
    );
    desk.fill("Height", "1");
    desk.fill("Height", &followed);
    desk.fill("Base", "25");
    assert_eq!(shown(&desk, "Height"), followed);

    desk.click("Add an ability");
    desk.click("Add an effect");
    desk.choose("To whom", "One ally within");
    desk.fill("Within", "9");
    desk.choose("To whom", "Each enemy within");
    desk.choose("What", "heals");
    desk.fill("How much", "4");
    desk.choose("What", "takes damage");
    assert_eq!(
        [shown(&desk, "Within"), shown(&desk, "How much")],
        ["9\"", "4"]
    );
}

#[test]
fn a_wall_that_is_resized_by_typing_keeps_its_window_or_says_why_not() {
    let mut desk = Desk::at_title();
    desk.click("Map editor");
    desk.click("Wall with windows");
    desk.click_at(10.0, 10.0);
    let wall = |desk: &Desk| {
        desk.get::<Editor>().document.file().terrain[0]
            .shape
            .clone()
    };
    let openings = |shape: Shape| -> Vec<Opening> {
        let Shape::Wall { openings, .. } = shape else {
            panic!("{shape:?} is no wall")
        };
        openings
    };
    let before = openings(wall(&desk));
    desk.fill("Height", "100mm");
    assert_eq!(openings(wall(&desk)), before);
    assert!((wall(&desk).size().z - Length::centimetres(10).as_inches()).abs() < 1e-5);

    let tall = wall(&desk);
    desk.fill("Height", "0.5");
    assert_eq!((wall(&desk), shown(&desk, "Height")), (tall, "0.5".into()));
    assert!(desk.shows("Height cannot be “0.5”") && desk.shows("does not lie within its wall"));
}

#[test]
fn a_field_that_has_the_keys_asks_for_no_more_frames() {
    let mut desk = Desk::at_title();
    desk.click("Sight lab");
    desk.focus("Its height");
    assert!(!desk.asks_for_a_frame());
}
