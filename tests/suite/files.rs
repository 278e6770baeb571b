//! Files: old ones open, broken ones are explained, and nothing is half written.

use sandtable::content::{
    Home, Kind, Library, Map, Settings, Shortcut, Source, safe_file_name, write_whole,
};
use sandtable::engine::{Awaiting, BattleSpec, Viewer};
use sandtable::geometry::LengthUnit;
use sandtable::rules::Rulebooks;

const MAP: &str = r#"Map(
    format: 1,
    name: "Crossing",
    units: Inches,
    size: (25, 25),
    terrain: [
        (name: "wall", shape: Box(size: (6, 0.5, 2)), at: (12, 12, 0), turn: 30),
        (name: "tänk", shape: Cylinder(diameter: 3, height: 4), at: (20, 8, 0)),
    ],
)"#;

fn rulebooks() -> Rulebooks {
    Rulebooks::open(&Library::built_in())
}

fn fixture(name: &str) -> Source {
    Source::read(format!("tests/fixtures/format-1/{name}.ron").as_ref()).unwrap()
}

#[test]
fn a_mid_battle_save_of_format_1_opens_whole_and_plays_to_its_end() {
    let mut game = rulebooks().load(&fixture("mid-battle")).unwrap();
    let view = game.view(Viewer::Everyone, LengthUnit::Inches);
    assert_eq!(
        (view.map.file.name.as_str(), view.status.round),
        ("Cistern Yard", 2)
    );
    assert_eq!(*view.status.squads, ["Dock Crew", "Furnace Clutch"]);
    assert!(
        view.pieces.iter().any(|piece| piece.damage > 0)
            && view.pieces.iter().any(|piece| piece.token.is_some())
    );
    assert!(game.replays() && matches!(game.awaiting(), Awaiting::Decision(_)));
    sandtable::bot::play_out(game.as_mut()).unwrap();
    assert!(game.is_over());
}

#[test]
fn the_other_files_of_format_1_open_whole() {
    let settings = Settings::load(&fixture("settings")).unwrap();
    assert_eq!(
        (
            settings.unit,
            settings.window,
            settings.key(Shortcut::Sight)
        ),
        (LengthUnit::Centimeters, [1600, 900], "M")
    );
    let library = Library {
        sources: ["map", "faction", "squad"].map(fixture).into(),
        ..Library::default()
    };
    let rulebooks = Rulebooks::open(&library);
    assert_eq!(
        (
            rulebooks.problems().count(),
            rulebooks.main().roster().entries().len()
        ),
        (0, 8)
    );
    let mut game = rulebooks.main().start(&BattleSpec::default()).unwrap();
    sandtable::bot::play_out(game.as_mut()).unwrap();
    assert_eq!(
        (game.summary().map.as_str(), game.summary().parts.len()),
        ("Sunken Abbey", 12)
    );
}

#[test]
fn every_file_that_we_ship_is_free_of_errors_and_warnings() {
    let rulebooks = rulebooks();
    for source in Library::built_in().sources {
        let findings = rulebooks.check(&source);
        assert!(
            findings.errors.is_empty() && findings.warnings.is_empty(),
            "{findings:?}"
        );
    }
}

#[test]
fn a_broken_map_is_explained_with_file_line_and_cause() {
    for (good, bad, line, cause) in [
        ("turn: 30", "trun: 30", 7, "did you mean `turn`?"),
        ("Cylinder", "Cilinder", 8, "did you mean `Cylinder`?"),
        (
            "diameter: 3",
            "diameter: -3",
            8,
            "a size must be above zero",
        ),
        (
            "diameter: 3",
            "diameter: NaN",
            8,
            "a size must be above zero",
        ),
        (
            "(20, 8, 0)",
            "(20, inf, 0)",
            8,
            "a position must be a number",
        ),
        ("(25, 25)", "(25, 201)", 5, "limit of 200\""),
        ("format: 1", "format: 99", 2, "made by a newer Sandtable"),
        (
            "    units: Inches,\n",
            "",
            9,
            "the field `units` is missing",
        ),
    ] {
        let problem = Map::load(&Source::new("my.ron", MAP.replace(good, bad)))
            .unwrap_err()
            .to_string();
        assert!(
            problem.starts_with(&format!("my.ron, line {line}: ")) && problem.contains(cause),
            "{problem}"
        );
    }
}

#[test]
fn a_broken_card_is_explained_with_its_line() {
    let faction = Library::built_in()
        .sources
        .into_iter()
        .find(|source| source.kind() == Ok(Kind::Faction) && source.rules() == "nebula")
        .unwrap();
    let line = faction
        .text
        .lines()
        .position(|line| line.contains("defense: "))
        .unwrap()
        + 1;
    let broken = Source::new(
        "cards.ron",
        faction.text.replacen("defense: ", "defense: 1", 1),
    );
    let problem = rulebooks().check(&broken).errors.remove(0);
    assert!(
        problem.line() == Some(line) && problem.to_string().contains("Defense must be 2 to 6"),
        "{problem}"
    );
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_an_error() {
    let rulebooks = rulebooks();
    for source in Library::built_in()
        .sources
        .into_iter()
        .chain([fixture("mid-battle")])
    {
        let text = source.text.trim_end();
        for end in (0..40).map(|part| text.floor_char_boundary(text.len() * part / 40)) {
            assert!(
                !rulebooks
                    .check(&Source::new("cut.ron", &text[..end]))
                    .errors
                    .is_empty(),
                "{} at {end}",
                source.file
            );
        }
    }
}

/// Whatever number is changed, the save is either refused or can be shown and played on.
#[test]
fn a_damaged_save_never_panics() {
    let rulebooks = rulebooks();
    let text = fixture("mid-battle").text;
    let from = text.find("pieces:").unwrap();
    let digits: Vec<usize> = text[from..]
        .match_indices(|c: char| c.is_ascii_digit())
        .map(|(offset, _)| from + offset)
        .collect();
    let mut refused = 0;
    for &at in digits.iter().step_by(digits.len() / 150) {
        let Ok(mut game) = rulebooks.load(&Source::new(
            "save",
            format!("{}99{}", &text[..at], &text[at + 1..]),
        )) else {
            refused += 1;
            continue;
        };
        assert!(
            !game.reports(0, LengthUnit::Inches).is_empty()
                && game.question(LengthUnit::Inches).is_some()
        );
        assert!(
            !game
                .view(Viewer::Everyone, LengthUnit::Inches)
                .pieces
                .is_empty()
        );
        game.undo();
    }
    assert!(refused > 0);
}

#[test]
fn deep_nesting_is_refused() {
    let problem = Map::load(&Source::new(
        "deep.ron",
        format!("Map(format: 1, terrain: {}", "[(".repeat(100_000)),
    ))
    .unwrap_err();
    assert_eq!(problem.line(), Some(1));
}

#[test]
fn text_opens_as_any_editor_saves_it() {
    let windows = MAP.replace('\n', "\r\n");
    let utf16 = [0xFEFF]
        .into_iter()
        .chain(windows.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    let latin = MAP.chars().map(|c| c as u8).collect();
    for bytes in [format!("\u{FEFF}{windows}").into_bytes(), utf16, latin] {
        assert_eq!(
            Map::load(&Source::decode("map".into(), &bytes)),
            Map::load(&Source::new("map", MAP))
        );
    }
}

#[test]
fn a_map_opens_with_any_line_ends_and_with_the_spaces_of_a_web_page() {
    let commented = MAP
        .replace("Inches,", "Inches, // or Centimeters")
        .replace("Crossing", "The Crossing");
    let clean = Map::load(&Source::new("map", &commented)).unwrap();
    for text in [
        commented.replace('\n', "\r"),
        commented.replace(' ', "\u{A0}"),
    ] {
        assert_eq!(Map::load(&Source::new("map", &text)).unwrap(), clean);
        assert_eq!(
            Map::load(&Source::new("map", text.replace("turn", "trun")))
                .unwrap_err()
                .line(),
            Some(7)
        );
    }
    let own_name = "Hill\u{A0}60";
    assert_eq!(
        Map::load(&Source::new("map", MAP.replace("Crossing", own_name)))
            .unwrap()
            .file
            .name,
        own_name
    );
}

#[test]
fn a_character_that_only_looks_plain_is_named() {
    for (good, bad, cause) in [
        (
            "\"Crossing\"",
            "“Crossing”",
            "line 3: the character `“` (U+201C)",
        ),
        (
            "turn: 30",
            "turn: −30",
            "line 7: the character `−` (U+2212)",
        ),
        (
            "units",
            "\u{200B}units",
            "line 4: the character `\u{200B}` (U+200B)",
        ),
    ] {
        let problem = Map::load(&Source::new("map", MAP.replace(good, bad)))
            .unwrap_err()
            .to_string();
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn nothing_that_ron_allows_hides_a_files_kind_format_rules_or_lines() {
    for (start, name) in [
        ("", r##"r#"6" Mesa"#"##),
        ("", r#"r"C:\""#),
        ("", r#""\", rules: \"outpost\", (""#),
        (
            "/* Squad( /* nested */ \" rules: \"outpost\" */",
            r#""Mesa" /* ( /* [ */ " */"#,
        ),
        ("#![enable(implicit_some /* ] */)]", r#""Mesa""#),
    ] {
        let text = |rest: &str| {
            format!(
                "{start} Map(name: {name},\nrules: r\"fireteam\", units: Inches, terrain: [],\n{rest})"
            )
        };
        let source = Source::new("map", text("format: 1,\nsize: (25, 999)"));
        assert_eq!(
            (source.kind(), source.rules().as_str()),
            (Ok(Kind::Map), "fireteam"),
            "{name}"
        );
        assert_eq!(Map::load(&source).unwrap_err().line(), Some(4), "{name}");
        let newer = Map::load(&Source::new("map", text("r#format: 0x63, novelty: '\"'")))
            .unwrap_err()
            .to_string();
        assert!(
            newer.contains("line 3: made by a newer Sandtable (format 99"),
            "{newer}"
        );
    }
    let source = Source::new("map", "Map(marks: ['\"', '(', '\\''],\nrules: \"outpost\")");
    assert_eq!(source.is_for("nebula").unwrap_err().line(), Some(2));
}

#[test]
fn a_write_that_fails_leaves_the_old_contents_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("save.ron/kept");
    write_whole(&kept, "old").unwrap();
    let problem = write_whole(&folder.path().join("save.ron"), "new").unwrap_err();
    assert!(
        problem
            .to_string()
            .contains("save.ron: could not be written"),
        "{problem}"
    );
    assert_eq!(std::fs::read_to_string(kept).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn damaged_settings_are_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    write_whole(&home.settings(), "Settings(unit: Furlongs)").unwrap();
    assert!(
        Settings::open(&home)
            .unwrap_err()
            .to_string()
            .contains("kept as")
    );
    assert_eq!(Settings::open(&home), Ok(Settings::default()));
    assert_eq!(
        std::fs::read_to_string(folder.path().join("settings.damaged.ron")).unwrap(),
        "Settings(unit: Furlongs)"
    );
}

#[test]
fn a_name_means_one_file_in_one_folder() {
    for (name, file) in [
        ("../../etc/passwd", "-..-etc-passwd"),
        ("con", "_con"),
        ("a<b>: \"é\"?", "a-b-- -é--"),
    ] {
        assert_eq!(safe_file_name(name), file);
    }
}

/// In a gigabyte of memory and twenty seconds of the processor.
#[cfg(target_os = "linux")]
#[test]
fn each_limit_is_named_by_a_refusal_that_costs_little() {
    let terminal = crate::terminal::Terminal::new();
    let sparse = |name: &str, megabytes: u64| {
        std::fs::File::create(terminal.path(name))
            .unwrap()
            .set_len(megabytes << 20)
            .unwrap()
    };
    sparse("huge.ron", 65);
    sparse("huge.stl", 513);
    let piece = r#"(name: "a", shape: Box(size: (1, 1, 1)), at: (1, 1, 0)),"#;
    terminal.write(
        "many.ron",
        MAP.replace("terrain: [", &format!("terrain: [{}", piece.repeat(10_000))),
    );
    terminal.write("wide.ron", MAP.replace("(25, 25)", "(25, 201)"));
    terminal.write("map.ron", MAP);
    terminal.write(
        "horde.ron",
        r#"Squad(format: 1, name: "A", faction: "Cinder Brood", units: [(card: "Skitter", count: 4000000000)])"#,
    );
    for (line, limit) in [
        ("check huge.ron", "64 MB"),
        ("import huge.stl --out out.ron", "512 MB"),
        ("check many.ron", "10,000"),
        ("check wide.ron", "200"),
        ("check horde.ron", "200 models"),
        ("odds --dice 101 --defense 4", "100"),
        ("sight map.ron --from 1,1,0 --everywhere 0.001", "1 million"),
    ] {
        let script = format!("ulimit -d 1000000; ulimit -t 20; exec \"$0\" {line} 2>&1");
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_sandtable")])
            .current_dir(terminal.path(""))
            .env("SANDTABLE_HOME", "home");
        let output = shell.output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && said.contains(limit),
            "{line}: {said}"
        );
    }
}
