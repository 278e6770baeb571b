//! The card editor, the squad builder, the referee's panel and the free table, through their
//! panels.

use bevy_egui::egui::Key;
use sandtable::app::browser::Browser;
use sandtable::app::builder::{Builder, BuilderRequest};
use sandtable::app::quitting::AskToQuit;
use sandtable::engine::Player;
use sandtable::geometry::Point;

use super::desk::Desk;

#[test]
fn a_card_is_entered_joins_a_squad_and_uses_its_ability_in_a_battle() {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.click("New card");
    desk.fill("Name", "Storm Crow");
    desk.fill("Faction", "Omens");
    desk.fill("Points", "45");
    // Enough to last the first round, whatever the dice.
    desk.fill("Hit Points", "60");
    desk.click("Add an ability");
    desk.fill("Ability's name", "Thunderclap");
    desk.click("Add an effect");
    desk.choose("To whom", "Each enemy within");
    desk.fill("Within", "60");
    desk.choose("What", "is stunned");
    assert!(
        desk.shows("Each enemy within 60\""),
        "the finished card shows its rules text"
    );
    desk.click("Save");

    desk.press_button("Add Storm Crow");
    desk.press_button("Add Storm Crow");
    assert!(desk.shows("90 of 100 points"));
    desk.press_button("Add Storm Crow");
    assert!(desk.shows("over the limit of 100"));
    desk.press_button("Fewer Storm Crow");
    desk.fill("The squad's name", "Murder");
    desk.click("Save");

    let mut desk = desk.crash();
    desk.click("New battle");
    desk.choose("Squad 1", "Murder");
    desk.click("Start the battle");
    let used = |desk: &Desk| {
        desk.log()
            .iter()
            .any(|report| report.text.contains("Thunderclap"))
    };
    while !used(&desk) {
        assert!(desk.view().status.round < 2, "the ability was not used");
        desk.press(Key::Enter);
    }
    let enemies = desk
        .view()
        .pieces
        .iter()
        .filter(|piece| piece.owner == Some(Player::Two));
    let enemies: Vec<_> = enemies.filter(|piece| !piece.destroyed()).collect();
    assert!(!enemies.is_empty());
    assert!(
        enemies
            .into_iter()
            .all(|enemy| enemy.effects.iter().any(|effect| effect.word == "Stunned"))
    );
}

#[test]
fn a_dropped_spreadsheet_joins_the_library() {
    let mut desk = Desk::at_title();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Posse.csv");
    std::fs::write(&file, "Name;Pts;Init;Def;HP\nMule;7;1;3;4\n").unwrap();
    desk.drop_files(vec![file]);
    assert_eq!(
        desk.crash()
            .rulebooks()
            .main()
            .roster()
            .find("Posse", "Mule")
            .unwrap()
            .points,
        7
    );
}

#[test]
fn a_workbook_can_be_dropped_and_its_faction_exported_as_one() {
    let mut desk = Desk::at_title();
    desk.drop_files(vec!["tests/fixtures/spreadsheets/club.xlsx".into()]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("again.xlsx");
    let faction = Some("club".into());
    let export = BuilderRequest::Export {
        path: path.clone(),
        faction,
        paper: Default::default(),
    };
    desk.send(export);
    let rulebooks = desk.rulebooks();
    let (_, again) = rulebooks.read_spreadsheet(&path, rulebooks.main()).unwrap();
    assert_eq!(
        [&again.cards[0]["name"], &again.cards[1]["name"]],
        ["Späher", "Medic"]
    );
}

#[test]
fn another_rule_sets_spreadsheet_goes_to_it_and_drops_no_work() {
    let mut desk = Desk::at_title();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sheet.csv");
    let sheet = desk
        .rulebooks()
        .named(Some("outpost"))
        .unwrap()
        .roster()
        .write_spreadsheet("Thornseed Brood");
    std::fs::write(
        &file,
        sheet
            .unwrap()
            .to_csv()
            .unwrap()
            .replace("Thornseed Brood", "Weeds"),
    )
    .unwrap();
    let open = |desk: &Desk| {
        desk.try_get::<Builder>()
            .map(|builder| (builder.squad.rules.clone(), builder.faction.clone()))
    };
    desk.click("Squads and cards");
    desk.press_button("Add Skitter");
    assert_eq!(
        desk.drop_files(vec![file.clone()]),
        ["15 cards are imported into Outpost."]
    );
    assert!(desk.shows("1 × Skitter"));
    assert_eq!(open(&desk), Some(("nebula".into(), None)));

    desk.press_button("Fewer Skitter");
    desk.drop_files(vec![file]);
    assert_eq!(open(&desk), Some(("outpost".into(), Some("Weeds".into()))));
}

#[test]
fn the_free_table_takes_a_model_wounds_and_dice() {
    let mut desk = Desk::at_title();
    desk.click("Free table");
    desk.click("Viaduct");
    desk.choose("Put something down", "Model");
    desk.click_table(Point::inches(3.0, 3.0, 0.0));
    desk.click_piece(desk.view().pieces[0].id);
    desk.press_button("More Hit Points");
    desk.press_button("More Damage");
    desk.choose("Which dice", "D20");
    desk.click("Roll loose dice");

    let mut desk = desk.crash();
    desk.click("Continue");
    let piece = &desk.view().pieces[0];
    assert_eq!(
        (piece.at, piece.damage, piece.hit_points),
        (Some(Point::inches(3.0, 3.0, 0.0)), 1, 2)
    );
    assert!(desk.shows("1D20 rolls"));
}

#[test]
fn a_renamed_card_stays_in_its_squads_and_nothing_is_dropped_unasked() {
    let mut desk = Desk::at_title();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Posse.csv");
    for points in [77, 7] {
        std::fs::write(
            &file,
            format!("Name;Pts;Init;Def;HP\nMuel;{points};1;3;4\n"),
        )
        .unwrap();
        desk.drop_files(vec![file.clone()]);
    }
    assert!(desk.shows("1 of your cards") && desk.shows("Posse.ron.bak"));
    assert!(
        std::fs::read_to_string(desk.home().units().join("Posse.ron.bak"))
            .unwrap()
            .contains("points: 77")
    );
    desk.press_button("Add Muel");
    desk.fill("The squad's name", "Train");
    desk.send(AskToQuit);
    assert!(!desk.has_quit);
    desk.click("Go back to it");
    desk.click("Save");

    desk.press_button("Against Muel");
    desk.click("Edit");
    desk.fill("Name", "Mule");
    desk.click("Save");
    assert!(desk.shows("1 × Mule") && !desk.shows("(unsaved)"));
    assert_eq!(desk.crash().rulebooks().problems().count(), 0);
}

#[test]
fn esc_closes_the_file_browser_over_a_card_with_no_name() {
    let mut desk = Desk::at_title();
    for label in ["Squads and cards", "New card"] {
        desk.click(label);
    }
    desk.click("Your own picture…");
    assert!(desk.get::<Browser>().is_open());
    // The first takes the keys from the name.
    for _ in 0..2 {
        desk.press(Key::Escape);
    }
    assert!(!desk.get::<Browser>().is_open() && desk.shows("Save and next"));
}
