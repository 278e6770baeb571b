//! The examples and the links in the documentation.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::terminal::Terminal;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root, &root.join("docs")]
        .map(|folder| folder.read_dir().unwrap())
        .into_iter()
        .flatten();
    let paths = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some("md".as_ref()));
    paths
        .map(|path| {
            (
                path.clone(),
                std::fs::read_to_string(path).unwrap().replace('\r', ""),
            )
        })
        .collect()
}

/// The text up to the first `end`, which must be there.
fn before<'a>(text: &'a str, end: &str) -> &'a str {
    let (start, _) = text.split_once(end).unwrap();
    start
}

fn examples(language: &str) -> Vec<String> {
    let pages = pages();
    let fence = format!("```{language}\n");
    let blocks = pages
        .iter()
        .flat_map(|(_, text)| text.split(&fence).skip(1));
    let blocks: Vec<_> = blocks.map(|rest| before(rest, "```").to_owned()).collect();
    assert!(!blocks.is_empty(), "no page has an example in {language}");
    blocks
}

#[test]
fn every_example_of_a_file_is_read_without_a_warning() {
    let terminal = Terminal::new();
    for example in examples("ron") {
        terminal.write("example.ron", &example);
        assert_eq!(
            terminal.json("check example.ron")["files"][0]["warnings"],
            json!([]),
            "{example}"
        );
    }
    for example in examples("csv") {
        let terminal = Terminal::new();
        terminal.write("example.csv", &example);
        let said = terminal.run("import example.csv --out example.ron");
        assert_eq!((said.code, said.err.as_str()), (Some(0), ""), "{example}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        words.replace(
            |letter: char| !letter.is_alphanumeric() && letter != '-',
            "",
        )
    };
    for (page, text) in pages() {
        let links = text.split("](").skip(1).map(|rest| before(rest, ")"));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            assert!(target.exists(), "{page:?} links to {link}");
            if !heading.is_empty() {
                let text = std::fs::read_to_string(target).unwrap();
                let found = text
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading);
                assert!(found, "{page:?} links to {link}");
            }
        }
    }
}

/// Each battle is played by bots until Blue has a question of the wanted kind in the wanted round.
#[test]
#[ignore = "writes the battles that docs/retake.sh takes pictures of"]
fn write_scenes() {
    use sandtable::content::Library;
    use sandtable::engine::{Awaiting, BattleSpec, Bot, Input, Player};
    use sandtable::geometry::LengthUnit;
    use sandtable::rules::Rulebooks;

    let Some(folder) = std::env::var_os("SANDTABLE_SCENES") else {
        panic!("SANDTABLE_SCENES must name a folder");
    };
    let is_move: fn(&Input) -> bool = |input| matches!(input, Input::Move { .. });
    let is_board: fn(&Input) -> bool = |input| matches!(input, Input::Orders(_));
    let rulebooks = Rulebooks::open(&Library::built_in());
    for (name, map, round, is_wanted) in [
        ("battle", "Cistern Yard", 2, is_move),
        ("nebula", "Sunken Abbey", 2, is_move),
        ("timeline", "Broken Dam", 2, is_move),
        ("fireteam", "Thaw River", 3, is_board),
        ("outpost", "Dry Gulch Claim", 6, is_move),
    ] {
        let spec = BattleSpec {
            map: Some(map.into()),
            seed: 3,
            ..BattleSpec::default()
        };
        let mut game = rulebooks.start(&spec).unwrap();
        while game.round() < round
            || game.awaiting() != Awaiting::Decision(Player::One)
            || !is_wanted(&game.question(LengthUnit::Inches).unwrap().input)
        {
            game.play_for(Bot::Quick).unwrap();
        }
        let path = std::path::Path::new(&folder).join(format!("{name}.ron"));
        std::fs::write(path, game.save().unwrap()).unwrap();
        if name == "battle" {
            sandtable::bot::play_out(game.as_mut()).unwrap();
            let path = std::path::Path::new(&folder).join("finished.ron");
            std::fs::write(path, game.save().unwrap()).unwrap();
        }
    }
}
