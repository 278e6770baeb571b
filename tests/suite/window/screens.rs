//! The screens around a battle: the title, set-up, the builder's gallery, the balance lab's figures,
//! the list of saves, the result and the replay's slider.

use bevy_egui::egui::{Key, vec2};
use sandtable::app::balance::{Balance, TryInBalanceLab};
use sandtable::app::battle::replay::{Replay, WatchReplay};
use sandtable::app::browser::Browser;
use sandtable::app::frame::{GoTo, Screen};
use sandtable::app::gallery::map_picture;
use sandtable::content::{Look, Map, MapFile, Piece};
use sandtable::engine::{Bot, Command, Player, Seat};
use sandtable::geometry::Shape;

use super::desk::Desk;

const AGAINST_QUICK: [Seat; 2] = [Seat::Human, Seat::Bot(Bot::Quick)];

fn click_all(desk: &mut Desk, labels: &[&str]) {
    for label in labels {
        desk.click(label);
    }
}

fn map_on_table(desk: &Desk) -> Option<&str> {
    desk.shown().map(|view| view.map.file.name.as_str())
}

#[test]
fn each_games_tile_on_the_title_sets_up_that_game() {
    let mut desk = Desk::at_title();
    for game in ["Timeline", "Fireteam", "Outpost", "Nebula"] {
        desk.click(&format!("Play {game}"));
        assert!(desk.shows(&format!("New {game} battle")));
        desk.press(Key::Escape);
    }
}

#[test]
fn the_title_shows_the_unfinished_battle_and_enter_continues_it() {
    let desk = Desk::in_battle(3, true);
    let before = desk.game().save().unwrap();
    let mut desk = desk.crash();
    assert_eq!(map_on_table(&desk), Some("Cistern Yard"));
    assert!(desk.shows("Nebula on Cistern Yard, round 1"));
    assert_eq!(
        desk.description("Continue"),
        "Dock Crew against Furnace Clutch"
    );
    desk.press(Key::Enter);
    assert!(desk.game().save().unwrap() == before);
}

#[test]
fn every_button_of_the_title_is_within_the_window() {
    let mut desk = Desk::in_battle(3, true).crash();
    for (width, height) in [(1280.0, 720.0), (1920.0, 1080.0)] {
        desk.resize(width, height);
        for label in ["Continue", "Balance lab", "Quit", "Play Outpost"] {
            let corner = desk.place_of(label).max;
            assert!(corner.x <= width && corner.y <= height, "{label}");
        }
    }
}

#[test]
fn the_title_and_each_games_set_up_cut_no_words_off() {
    let mut desk = Desk::at_title();
    assert_eq!(desk.cut_off_words(), [""; 0]);
    for game in ["Timeline", "Fireteam", "Outpost", "Nebula"] {
        desk.click(&format!("Play {game}"));
        assert_eq!(desk.cut_off_words(), [""; 0], "{game}");
        desk.press(Key::Escape);
    }
}

#[test]
fn a_maps_picture_shows_its_mat_and_its_terrain() {
    let picture = |terrain| {
        let file = MapFile {
            mat: Some((0, 0, 200)),
            ..MapFile::new("Plain", (24.0, 24.0), terrain)
        };
        let picture = map_picture(&Map::new(file).unwrap());
        picture
            .get_pixel(picture.width() / 2, picture.height() / 2)
            .0
    };
    let [red, _, blue, _] = picture(Vec::new());
    assert!(red == 0 && blue > 100);
    let shape = Shape::Box {
        size: (8.0, 8.0, 1.0),
    };
    let block = Piece::new("Block".into(), shape, (12.0, 12.0, 0.0), Look::Brick);
    let [red, _, blue, _] = picture(vec![block]);
    assert!(red > blue);
}

#[test]
fn new_battle_offers_the_last_opponent_map_and_squad_after_a_restart() {
    let mut desk = Desk::at_title();
    click_all(&mut desk, &["New battle", "Quick bot", "Sunken Abbey"]);
    desk.choose("Squad 1", "Snare Line");
    desk.click("Start the battle");

    let mut desk = desk.crash();
    click_all(&mut desk, &["New battle", "Start the battle"]);
    assert_eq!(desk.game().seats(), AGAINST_QUICK);
    assert_eq!(desk.view().map.file.name, "Sunken Abbey");
    assert_eq!(
        desk.view().status.squads[sandtable::engine::Player::One],
        "Snare Line"
    );

    let mut desk = desk.crash();
    click_all(&mut desk, &["Play Timeline", "Start the battle"]);
    assert_eq!(desk.game().seats(), AGAINST_QUICK);
    let mut desk = desk.crash();
    desk.click("New battle");
    assert!(desk.shows("New Timeline battle"));
}

#[test]
fn a_last_battle_that_is_damaged_or_out_of_date_gives_way_to_the_usual_one() {
    let gone = r#"(seats: (Human, Bot(Quick)), games: {"nebula": (map: Some("Atlantis"))})"#;
    for (text, seats) in [(gone, AGAINST_QUICK), ("(seats: (Hu", [Seat::Human; 2])] {
        let mut desk = Desk::at_title();
        std::fs::write(desk.home().last_battle(), text).unwrap();
        click_all(&mut desk, &["New battle", "Start the battle"]);
        assert_eq!(desk.game().seats(), seats);
    }
}

#[test]
fn the_editors_map_is_played_against_a_bot() {
    let mut desk = Desk::at_title();
    click_all(&mut desk, &["Map editor", "Play it", "Back"]);
    assert_eq!(desk.screen(), Screen::Editor);
    click_all(&mut desk, &["Play it", "Quick bot", "Start the battle"]);
    assert_eq!(desk.game().seats(), AGAINST_QUICK);
    assert_eq!(desk.view().map.file.name, "Untitled map");
}

#[test]
fn an_unsaved_squad_is_played_from_the_builder_which_waits() {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    desk.press_button("Add Skitter");
    click_all(&mut desk, &["Play this squad", "Start the battle"]);
    let own = desk.view().pieces.iter();
    let own = own.filter(|piece| piece.owner == Some(Player::One));
    assert_eq!(
        own.map(|piece| &piece.name).collect::<Vec<_>>(),
        ["Skitter"]
    );
    click_all(&mut desk, &["Menu", "Back to the squad"]);
    assert!(desk.shows("1 × Skitter"));
}

#[test]
fn the_gallery_sorts_cards_under_their_factions_headings() {
    let mut desk = Desk::at_title();
    desk.click("Squads and cards");
    assert!(desk.shows("CINDER BROOD") && desk.shows("HIGHWIRE GUILD"));
    let is_before = |desk: &Desk, first: &str, second: &str| {
        let [first, second] = [first, second].map(|card| desk.place_of(card).min);
        (first.y, first.x) < (second.y, second.x)
    };
    // Their costs are 6, 12 and 31 points.
    let [emberling, moth, queen] = ["Emberling", "Ash Moth", "Forge Queen"];
    for (order, [first, second, third]) in [
        ("Cheapest first", [emberling, moth, queen]),
        ("Dearest first", [queen, moth, emberling]),
        ("By name", [moth, emberling, queen]),
    ] {
        desk.choose("Order of the cards", order);
        assert!(is_before(&desk, first, second), "{order}");
        assert!(is_before(&desk, second, third), "{order}");
    }
    desk.choose("Faction", "Mire Wardens");
    assert!(desk.shows("MIRE WARDENS") && !desk.shows("CINDER BROOD"));
}

#[test]
fn a_card_with_no_limit_on_its_uses_says_so() {
    let mut desk = Desk::at_title();
    click_all(&mut desk, &["Squads and cards", "New card"]);
    let mut fields = desk.number_fields().into_iter();
    let uses = fields.find(|field| field.label == "Most uses per battle");
    assert_eq!(uses.unwrap().text, "no limit");
}

#[test]
fn the_balance_lab_opens_from_the_title_for_any_game() {
    let mut desk = Desk::at_title();
    click_all(&mut desk, &["Balance lab", "Timeline"]);
    assert!(desk.shown().unwrap().grid.is_some());
    desk.click("Title screen");
    assert_eq!(desk.screen(), Screen::Title);
}

#[test]
fn the_balance_lab_leads_with_your_squad_and_counts_its_battles() {
    let mut desk = Desk::at_title();
    // It shares its name with a ready squad, and comes last in the alphabet.
    let squads = desk.rulebooks().main().roster().squads();
    let squad = squads.iter().find(|squad| squad.name == "Snare Line");
    desk.send(TryInBalanceLab::Squad(squad.unwrap().clone()));
    desk.choose("Map", "Cistern Yard");
    desk.fill("Battles", "2");
    desk.click("Run");

    let own = "Snare Line (trial squad)";
    let tally = desk.get::<Balance>().tally.clone();
    let decided = 2 - tally.draws;
    assert!(desk.shows(&format!("{own} wins ")));
    assert!(desk.shows(&format!("% of {decided} battle")));
    assert_eq!(
        desk.text_of(&format!("Battles of {own}")),
        decided.to_string()
    );
    let top = desk.place_of_field(&format!("Battles of {own}")).top();
    for rival in tally.squads.keys().filter(|name| *name != own) {
        assert!(desk.place_of_field(&format!("Battles of {rival}")).top() > top);
    }

    desk.click("Cards");
    // So low a window has room for only a few rows.
    desk.resize(1280.0, 340.0);
    let last = tally.cards.keys().max_by(|a, b| {
        let [a, b] = [a, b].map(|card| desk.place_of_words(card).top());
        a.total_cmp(&b)
    });
    let last = last.unwrap();
    let [heading, row] = ["Fielded", last].map(|words| desk.place_of_words(words));
    desk.scroll_to_words(last);
    assert!(desk.place_of_words(last).top() < row.top());
    assert_eq!(desk.place_of_words("Fielded"), heading);
}

#[test]
fn the_file_browser_opens_in_its_last_folder_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("Posse.csv");
    std::fs::write(&sheet, "Name;Pts;Init;Def;HP\nMule;7;1;3;4\n").unwrap();
    std::fs::write(folder.path().join("Neighbours.csv"), "").unwrap();
    let import = ["Squads and cards", "Import a spreadsheet"];
    let mut desk = Desk::at_title();
    click_all(&mut desk, &import);
    assert!(!desk.shows("Neighbours.csv"));
    desk.press(Key::Slash);
    desk.type_over(&sheet.display().to_string());
    assert!(!desk.get::<Browser>().is_open());

    let mut desk = desk.crash();
    click_all(&mut desk, &import);
    // The browser reads a folder on a thread of its own.
    let mut tries = 0..200;
    while !desk.shows("Neighbours.csv") {
        tries.next().expect("the browser is in another folder");
        std::thread::sleep(std::time::Duration::from_millis(20));
        desk.frame(0.0);
    }
}

#[test]
fn enter_alone_never_leaves_the_result() {
    let mut desk = Desk::in_battle(3, true);
    desk.hurry(Command::Concede(Player::One));
    desk.wait();
    for _ in 0..3 {
        desk.press(Key::Enter);
        assert!(desk.shows("Orange wins") && desk.has_button("Rematch"));
    }
}

#[test]
fn the_replays_slider_goes_to_the_start_of_a_round() {
    let mut desk = Desk::at_title();
    let save = "tests/fixtures/released/format-1/nebula-finished.ron";
    desk.send(WatchReplay::Save(save.into()));
    desk.click("Go to round 2");
    assert_eq!(desk.game().round(), 2);
    desk.press(Key::ArrowLeft);
    assert_eq!(desk.game().round(), 1);
    desk.click_within("Step of the replay", vec2(0.001, 0.5));
    assert_eq!(desk.get::<Replay>().step(), 0);
}

/// At the list of saves, which has an autosave on Cistern Yard and a Timeline battle.
fn with_two_saves() -> Desk {
    let mut desk = Desk::in_battle(3, true).crash();
    let copy = desk.home().saves().join("Hexes.ron");
    std::fs::copy("tests/fixtures/format-1/timeline.ron", copy).unwrap();
    desk.send(GoTo(Screen::Load));
    desk
}

#[test]
fn load_names_each_saves_game_and_shows_its_own_map() {
    let mut desk = with_two_saves();
    assert_eq!(
        desk.description("autosave"),
        "Nebula on Cistern Yard, round 1. Saved just now"
    );
    assert!(desk.description("Hexes").starts_with("Timeline on "));
    desk.click("autosave");
    assert_eq!(map_on_table(&desk), Some("Cistern Yard"));
    desk.click("Hexes");
    assert!(desk.shown().unwrap().grid.is_some());
    desk.press(Key::Enter);
    assert_eq!(desk.game().rules(), "timeline");
}

#[test]
fn a_save_is_deleted_only_on_a_yes_and_can_be_put_back() {
    let mut desk = with_two_saves();
    let path = desk.home().saves().join("Hexes.ron");
    let before = std::fs::read(&path).unwrap();
    click_all(&mut desk, &["Hexes", "Delete…"]);
    desk.press(Key::Enter);
    assert!(path.exists() && desk.screen() == Screen::Load);

    click_all(&mut desk, &["Delete…", "Delete it"]);
    assert!(!path.exists() && !desk.has_button("Hexes"));
    assert!(desk.home().saves().join("deleted/Hexes.ron").exists());
    desk.click("Put it back");
    assert!(desk.has_button("Hexes") && std::fs::read(&path).unwrap() == before);

    click_all(&mut desk, &["autosave", "Delete…", "Delete it", "Back"]);
    assert!(!desk.has_button("Continue"));
    assert!(desk.home().saves().join("deleted/autosave.ron").exists());
}

#[test]
fn a_damaged_save_is_listed_with_its_fault_and_an_empty_table() {
    let mut desk = Desk::at_title();
    std::fs::create_dir_all(desk.home().saves()).unwrap();
    std::fs::write(desk.home().saves().join("Torn.ron"), "Save(format").unwrap();
    desk.click("Load");
    assert!(desk.description("Torn").contains("cannot be read") && desk.shows("Torn.ron"));
    assert_eq!(map_on_table(&desk), None);
    desk.press(Key::Enter);
    assert_eq!(desk.screen(), Screen::Load);
}
