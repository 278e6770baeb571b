//! The commands, their JSON and their exit codes.

use serde_json::{Value, json};

use crate::terminal::Terminal;

const BARE: &str =
    r#"Map(format: 1, name: "Bare", units: Centimeters, size: (50.8, 50.8), terrain: [])"#;

fn names(list: &Value) -> Vec<&str> {
    list["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item["name"].as_str().unwrap())
        .collect()
}

#[test]
fn list_shows_our_content_and_the_users() {
    let terminal = Terminal::new();
    terminal.write("home/maps/bare.ron", BARE);
    assert_eq!(
        names(&terminal.json("list rules")),
        ["nebula", "timeline", "fireteam", "outpost"]
    );
    let maps = terminal.json("list maps --rules NEBULA");
    assert!(names(&maps).contains(&"Viaduct") && names(&maps).contains(&"Bare"));
    let text = terminal.run("list maps").out;
    let places = ["NEBULA\n", "\nViaduct", "\nTIMELINE\n"].map(|words| text.find(words).unwrap());
    assert!(places.is_sorted(), "each map is under its rule set: {text}");
    let factions = terminal.json("list factions --rules nebula");
    assert!(
        factions["items"]
            .as_array()
            .unwrap()
            .iter()
            .all(|faction| faction["cards"].as_u64() >= Some(5) && faction["rules"] == "nebula")
    );
}

#[test]
fn a_broken_file_in_the_users_folder_is_named_and_the_rest_loads() {
    let terminal = Terminal::new();
    terminal.write("home/maps/bare.ron", BARE);
    terminal.write("home/maps/broken.ron", "Map(format: 1,\n nmae: \"Broken\")");
    let said = terminal.run("list maps");
    assert!(said.code == Some(0) && said.out.contains("Bare") && said.out.contains("Viaduct"));
    assert!(
        said.err.contains("broken.ron, line 2") && said.err.contains("did you mean `name`?"),
        "{}",
        said.err
    );
}

#[test]
fn bare_lengths_are_in_the_maps_unit_and_others_are_converted() {
    let terminal = Terminal::new();
    terminal.write("bare.ron", BARE);
    let sight =
        terminal.json("sight bare.ron --from 10,10,0 --to 10,10in,0 --from-base 20mm --to-base 4");
    assert_eq!(
        (&sight["unit"], &sight["verdict"]),
        (&json!("cm"), &json!("clear"))
    );
    assert!((sight["distance"].as_f64().unwrap() - (25.4 - 10.0 - 1.0 - 2.0)).abs() < 1e-6);
}

#[test]
fn everywhere_lists_each_spot_where_the_target_could_stand() {
    let terminal = Terminal::new();
    terminal.write("bare.ron", BARE);
    // A base must be wholly on the table, so 10 to 40 cm each way.
    let spots = terminal.json("sight bare.ron --from 5,5,0 --everywhere 10")["spots"].take();
    assert_eq!(
        (spots.as_array().unwrap().len(), &spots[0]),
        (16, &json!([10.0, 10.0, 0.0, 1.0]))
    );
    terminal.refuses(
        "sight bare.ron --from 5,5,0 --everywhere 0.01",
        "limit of 1 million",
    );
    terminal.refuses("sight bare.ron --from 5,5,0 --everywhere 0", "above zero");
}

#[test]
fn sight_writes_a_picture_and_warns_on_standard_error() {
    let terminal = Terminal::new();
    let said = terminal.run("sight viaduct --from 12,2,9 --to 12,30,0 --picture shot.svg");
    assert!(
        said.code == Some(0) && said.err.contains("Shooter is in mid-air"),
        "{}",
        said.err
    );
    assert!(terminal.read("shot.svg").contains("From the side"));
}

#[test]
fn bad_input_exits_with_1_and_names_its_cause() {
    let terminal = Terminal::new();
    for (line, words) in [
        (
            "sight viaduct --from 1,2 --to 3,4,0",
            "X,Y,Z, such as 12,4,0",
        ),
        (
            "sight viaduct --from 1,two,0 --to 3,4,0",
            "`two` is not a length",
        ),
        (
            "sight viaduct --from NaN,2,0 --to 3,4,0",
            "a length must be a number",
        ),
        (
            "sight viaduct --from 1,2,0 --to 3,4,0 --to-base 0",
            "--to-base: a model's size",
        ),
        (
            "sight viaduct --from 1,2,0 --to 3,4,0 --smoke 4",
            "X,Y, such as 12,12",
        ),
        (
            "sight viadukt --from 1,2,0 --to 3,4,0",
            "did you mean `Viaduct`?",
        ),
        (
            "path nowhere.ron --from 1,2,0 --to 3,4,0",
            "nowhere.ron: cannot be read",
        ),
        ("odds --dice 101 --defense 4", "100"),
        ("odds --dice 2 --defense 9", "Defense"),
        (
            "simulate --games 1 --bots quick,clever",
            "The choices are: human, easy, quick",
        ),
        (
            "simulate --games 1 --option turets=on",
            "did you mean `turrets`?",
        ),
        (
            "simulate --games 1 --map cistern-yard --squads wildfire,dock-crew",
            "over the limit of 100",
        ),
        ("list maps --rules chess", "there is no rule set `chess`"),
    ] {
        terminal.refuses(line, words);
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for line in [
        "fly",
        "sight viaduct",
        "odds --dice many --defense 4",
        "simulate --games 0",
    ] {
        assert_eq!(Terminal::new().run(line).code, Some(2), "{line}");
    }
}

#[test]
fn without_a_display_one_sentence_names_the_commands_that_work() {
    // Only X11 can be without one.
    if cfg!(target_os = "linux") || !cfg!(feature = "gui") {
        let said = Terminal::new().run("");
        let sentence = said.err.trim().lines().last().unwrap();
        assert_eq!(said.code, Some(1));
        assert!(
            sentence.starts_with("The window cannot open, because")
                && sentence.contains("sight, path"),
            "{sentence}"
        );
    }
}

#[test]
fn simulated_battles_are_the_same_on_any_number_of_threads_and_replay() {
    let terminal = Terminal::new();
    let [one, two] = [1, 2].map(|threads| {
        terminal.json(&format!(
            "simulate --games 3 --seed 4 --bots quick,random --option rounds=3 --threads {threads} --save-dir {threads}"
        ))
    });
    assert_eq!(one, two);
    assert_eq!(
        [
            &one["wins"][0],
            &one["wins"][1],
            &one["draws"],
            &one["unfinished"]
        ]
        .map(|count| count.as_u64().unwrap())
        .iter()
        .sum::<u64>(),
        3
    );
    for save in ["battle-0001.ron", "battle-0002.ron", "battle-0003.ron"] {
        assert!(terminal.read(&format!("1/{save}")) == terminal.read(&format!("2/{save}")));
        let replay = terminal.json(&format!("replay 1/{save}"));
        assert_eq!(
            (&replay["agrees"], &replay["finished"]),
            (&json!(true), &json!(true))
        );
    }
}

#[test]
fn replay_fails_when_the_stored_position_is_not_where_the_commands_lead() {
    let terminal = Terminal::new();
    let save = std::fs::read_to_string("tests/fixtures/format-1/mid-battle.ron").unwrap();
    terminal.write("edited.ron", save.replacen("round: 2,", "round: 3,", 1));
    terminal.refuses("replay edited.ron", "do not lead to the stored position");
}

#[cfg(unix)]
#[test]
fn a_save_that_is_cut_short_leaves_the_old_one_whole() {
    let terminal = Terminal::new();
    terminal.write("battle-0001.ron", "the old save");
    // No file may grow past a few kilobytes, as on a disk that fills up.
    let script =
        r#"trap '' XFSZ; ulimit -f 8; exec "$0" simulate --games 1 --option rounds=1 --save-dir ."#;
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_sandtable")])
        .current_dir(terminal.path(""))
        .env("SANDTABLE_HOME", "home");
    let said = String::from_utf8(shell.output().unwrap().stderr).unwrap();
    assert!(
        said.contains("battle-0001.ron: could not be written"),
        "{said}"
    );
    assert_eq!(terminal.read("battle-0001.ron"), "the old save");
    assert_eq!(terminal.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn base_flags_take_any_shape_where_the_game_does() {
    let terminal = Terminal::new();
    terminal.write(
        "flat.ron",
        r#"Map(format: 1, name: "Flat", units: Inches, size: (30, 30), terrain: [])"#,
    );
    let distance = |flags: &str| {
        terminal.json(&format!("sight flat.ron --from 5,5,0 --to 12,5,0 {flags}"))["distance"]
            .take()
    };
    assert_eq!(distance("--to-base 3x1in"), 7.0 - 0.5 - 1.5);
    assert_eq!(distance("--to-base 3x1in --to-facing 90"), 7.0 - 0.5 - 0.5);

    terminal.write("camp.ron", r#"Map(format: 1, rules: "fireteam", name: "Camp", units: Inches, size: (30, 30), terrain: [])"#);
    let said = terminal.run("path camp.ron --from 5,5,0 --to 12,5,0 --base 60x35mm");
    assert!(
        said.code == Some(1)
            && said
                .err
                .contains("--base: this game measures only from round bases"),
        "{}",
        said.err
    );
}

#[test]
fn a_word_that_is_no_command_is_a_file_to_open() {
    let terminal = Terminal::new();
    for (line, words) in [
        ("lsit", "did you mean `list`"),
        ("chek map.ron", "did you mean `check`"),
        ("simulat --games 3", "did you mean `simulate`"),
        ("gone.ron", "there is no such file"),
    ] {
        let said = terminal.run(line);
        assert_eq!(said.code, Some(2));
        assert!(said.err.contains(words), "{}", said.err);
    }
    // A command is still a command beside a file of its name, and after a flag.
    terminal.write("list", "");
    assert!(
        terminal
            .run("--json list maps")
            .out
            .contains("Cistern Yard")
    );
    terminal.write("map.ron", "");
    terminal.refuses("map.ron list maps", "not both");
}

#[test]
fn completions_name_the_commands_and_their_flags() {
    let terminal = Terminal::new();
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = terminal.run(&format!("completions {shell}")).out;
        assert!(
            script.contains("simulate") && script.contains("worth"),
            "{shell}"
        );
    }
}
