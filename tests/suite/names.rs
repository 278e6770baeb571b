//! Things that share a name all stay reachable, and whichever stands in for another says so.

use sandtable::content::{Kind, Library};
use sandtable::rules::Rulebooks;
use serde_json::Value;

use crate::terminal::Terminal;

/// It costs more than any squad may.
const OWN_RIVETER: &str = r#"Faction(format: 1, name: "Tidewater Salvage", cards: [(
    name: "Riveter", points: 200, base: 1, height: 1.25, initiative: 4, defense: 4, hit_points: 2,
    tokens: [(name: "Move", does: [(effect: Move(6))])],
    abilities: [(name: "Whistle", when: EndPhase, text: "Everyone goes home.")],
)])"#;
const SHORT: &str = "--games 2 --option rounds=1 any-squad=on";

fn names(list: &Value) -> Vec<&str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item["name"].as_str().unwrap())
        .collect()
}

/// With a wall of this name right across its middle.
fn walled_map(name: &str, wall: &str) -> String {
    let wall = format!(r#"(name: "{wall}", shape: Box(size: (25, 1, 5)), at: (12.5, 12.5, 0))"#);
    format!(r#"Map(format: 1, name: "{name}", units: Inches, size: (25, 25), terrain: [{wall}])"#)
}

fn squad(name: &str, faction: &str, card: &str) -> String {
    format!(r#"Squad(format: 1, name: "{name}", faction: "{faction}", units: [(card: "{card}")])"#)
}

/// Arguments may have spaces in them. Returns the JSON and the warnings.
fn ask(terminal: &Terminal, arguments: &[&str]) -> (Value, String) {
    let output = terminal
        .program()
        .args(arguments)
        .arg("--json")
        .output()
        .unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{warnings}");
    (serde_json::from_slice(&output.stdout).unwrap(), warnings)
}

fn sight_across(terminal: &Terminal, map: &str) -> (Value, String) {
    ask(
        terminal,
        &["sight", map, "--from", "2,2,0", "--to", "2,23,0"],
    )
}

#[test]
fn our_own_content_shares_no_name() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    assert!(rulebooks.clashes().is_empty());
    let kinds = [Kind::Map, Kind::Squad, Kind::Faction];
    for listing in rulebooks
        .all()
        .flat_map(|rulebook| kinds.map(|kind| rulebook.list(kind, None)))
        .flatten()
    {
        assert!(
            rulebooks.notes_on_name(&kinds, &listing.name).is_empty(),
            "{}",
            listing.name
        );
    }
}

#[test]
fn three_maps_of_one_name_are_all_listed_and_can_each_be_chosen() {
    let terminal = Terminal::new();
    let (ours, _) = sight_across(&terminal, "Viaduct");
    terminal.write("home/maps/a copy.ron", walled_map("Viaduct", "copied wall"));
    terminal.write("home/maps/mine.ron", walled_map("Viaduct", "my wall"));

    let maps = terminal.json("list maps");
    for label in ["Viaduct", "Viaduct (built-in)", "Viaduct (a copy)"] {
        assert!(names(&maps["items"]).contains(&label), "{label}");
    }
    let (mine, warnings) = sight_across(&terminal, "viaduct");
    assert_eq!(mine["blockers"][0], "my wall");
    assert!(
        warnings.contains("mine.ron") && warnings.contains("Viaduct (built-in)"),
        "{warnings}"
    );
    let (copy, _) = sight_across(&terminal, "Viaduct (a copy)");
    assert_eq!(copy["blockers"][0], "copied wall");
    let (built_in, _) = sight_across(&terminal, "Viaduct (built-in)");
    assert_eq!(built_in, ours);
    let (_, warnings) = sight_across(&terminal, "Cistern Yard");
    assert!(!warnings.contains("Viaduct"));
}

#[test]
fn a_name_in_two_rule_sets_is_reported_and_ours_can_still_be_chosen() {
    let terminal = Terminal::new();
    terminal.write("home/maps/mine.ron", walled_map("Caravan Wells", "my wall"));
    let (_, warnings) = sight_across(&terminal, "Caravan Wells");
    assert!(
        warnings.contains("not the Fireteam map “Caravan Wells (built-in)”"),
        "{warnings}"
    );
    ask(&terminal, &["export", "Caravan Wells", "--out", "mine.svg"]);
    ask(
        &terminal,
        &["export", "Caravan Wells (built-in)", "--out", "ours.svg"],
    );
    assert!(
        terminal.read("mine.svg").contains("my wall")
            && !terminal.read("ours.svg").contains("my wall")
    );
}

#[test]
fn an_imported_mesh_does_not_take_the_name_of_a_map() {
    let terminal = Terminal::new();
    let ours = sight_across(&terminal, "Viaduct");
    terminal.write(
        "viaduct.obj",
        "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n",
    );
    for _ in 0..2 {
        let said = terminal.run("import viaduct.obj --out home/maps/viaduct.ron");
        assert!(
            said.err.contains("named “viaduct (imported)”"),
            "{}",
            said.err
        );
    }
    assert_eq!(sight_across(&terminal, "Viaduct"), ours);
    assert!(names(&terminal.json("list maps")["items"]).contains(&"viaduct (imported)"));
}

#[test]
fn a_card_named_like_ours_goes_into_the_users_squads_and_leaves_the_ready_ones_alone() {
    let terminal = Terminal::new();
    let field = "simulate --field dock-crew --map viaduct --games 2 --option rounds=1";
    let before = terminal.json(field);
    terminal.write("home/units/mine.ron", OWN_RIVETER);
    terminal.write(
        "home/units/dear.ron",
        squad("Dear", "Tidewater Salvage", "Riveter"),
    );
    terminal.write(
        "home/units/cheap.ron",
        squad("Cheap", "Tidewater Salvage", "Riveter (built-in)"),
    );
    assert_eq!(terminal.json(field), before);

    let listed = terminal.run("list squads").out;
    let summary = |name: &str| listed.lines().find(|line| line.starts_with(name)).unwrap();
    assert!(
        summary("Dear").ends_with(" 200 points") && summary("Cheap").ends_with(" 12 points"),
        "{listed}"
    );

    let both = format!("simulate --squads dear,cheap {SHORT}");
    assert!(
        terminal
            .run(&both)
            .err
            .contains("“Riveter” means the Tidewater Salvage card in home")
    );
    assert_eq!(
        names(&terminal.json(&both)["cards"]),
        ["Riveter (built-in)", "Riveter (mine)"]
    );

    std::fs::remove_file(terminal.path("home/units/mine.ron")).unwrap();
    assert_eq!(names(&terminal.json(&both)["cards"]), ["Riveter"]);
}

#[test]
fn two_squads_of_one_name_are_counted_apart_and_one_squad_twice_is_not() {
    let terminal = Terminal::new();
    terminal.write("a.ron", squad("Mine", "Tidewater Salvage", "Riveter"));
    terminal.write("b.ron", squad("Mine", "Cinder Brood", "Skitter"));
    terminal.write("c.ron", squad("Dock Crew", "Cinder Brood", "Skitter"));
    let squads =
        |pair: &str| terminal.json(&format!("simulate --squads {pair} {SHORT}"))["squads"].clone();
    assert_eq!(names(&squads("a.ron,b.ron")), ["Mine (a)", "Mine (b)"]);
    assert_eq!(names(&squads("a.ron,./a.ron")), ["Mine"]);
    assert_eq!(
        names(&squads("c.ron,dock-crew")),
        ["Dock Crew (built-in)", "Dock Crew (c)"]
    );
}

#[test]
fn ours_does_not_stand_in_for_a_squad_of_the_users_that_cannot_be_played() {
    let terminal = Terminal::new();
    terminal.write(
        "home/units/mine.ron",
        squad("Wildfire", "Cinder Brood", "Dodo"),
    );
    terminal.refuses(
        "simulate --games 1 --squads wildfire,wildfire",
        "wildfire cannot be played",
    );
}

#[test]
fn simulate_says_which_abilities_in_words_it_ignores() {
    let terminal = Terminal::new();
    terminal.write("home/units/mine.ron", OWN_RIVETER);
    terminal.write("a.ron", squad("Mine", "Tidewater Salvage", "Riveter"));
    let battle = format!("simulate --squads a.ron,a.ron {SHORT}");
    let sentence =
        "The figures leave out what Riveter has only in words, which bots cannot play: Whistle";
    assert!(terminal.run(&battle).err.contains(sentence));
    assert_eq!(
        terminal.json(&battle)["ignored"],
        Value::from(vec![sentence])
    );
}
