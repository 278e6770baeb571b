//! Nothing is lost: not to a failed write, a kill, a panic, a damaged file or a second window.

use std::fs::{read_to_string, write};
use std::io::{BufRead, BufReader, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};

use sandtable::content::{
    Home, Kind, Library, Source, previous_version, recover, report_panics, store, store_latest,
    store_through,
};
use sandtable::engine::{Bot, SeededRng};
use sandtable::rules::Rulebooks;

const SAVE: &str = include_str!("../fixtures/format-1/mid-battle.ron");

pub fn files(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// This program again, to run one of the ignored tests below in a user's folder.
fn child(test: &str, folder: &Path) -> Command {
    let mut child = Command::new(std::env::current_exe().unwrap());
    child
        .args([
            "--ignored",
            "--exact",
            "--nocapture",
            &format!("storage::{test}"),
        ])
        .env("SANDTABLE_TEST_HOME", folder);
    child
}

fn own_home() -> Option<Home> {
    std::env::var_os("SANDTABLE_TEST_HOME").map(Home::at)
}

#[test]
fn a_write_that_fails_at_any_step_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.ron");
    store(&path, "older").unwrap();
    store(&path, "old").unwrap();
    let failures = (0..).take_while(|&failing| {
        let mut steps = 0..;
        let mut gate = || {
            if steps.next() == Some(failing) {
                Err(ErrorKind::StorageFull.into())
            } else {
                Ok(())
            }
        };
        let Err(problem) = store_through(&path, b"new", &mut gate) else {
            return false;
        };
        assert!(
            problem
                .to_string()
                .ends_with("could not be written: the disk is full. The old file is unchanged")
        );
        assert_eq!(read_to_string(&path).unwrap(), "old");
        assert_eq!(files(folder.path()), ["save.ron", "save.ron.bak"]);
        true
    });
    // Four steps for each of two files: the backup, and the new one.
    assert_eq!(failures.count(), 8);
    let versions = ["save.ron", "save.ron.2.bak", "save.ron.bak"]
        .map(|name| read_to_string(folder.path().join(name)));
    assert_eq!(versions.map(Result::unwrap), ["new", "old", "older"]);
}

#[test]
fn saving_the_same_again_keeps_the_previous_version_and_comments_outlast_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.map.ron");
    write(&path, "Map() // mine").unwrap();
    for text in [r#"Map(name: "a//b")"#, "Map(2)", "Map(2)"] {
        store_latest(&path, text).unwrap();
    }
    assert_eq!(
        files(folder.path()),
        ["my.map with comments.bak", "my.map.ron", "my.map.ron.bak"]
    );
    assert_eq!(
        read_to_string(folder.path().join("my.map with comments.bak")).unwrap(),
        "Map() // mine"
    );
    assert_eq!(
        read_to_string(previous_version(&path)).unwrap(),
        r#"Map(name: "a//b")"#
    );
}

#[test]
fn a_damaged_save_gives_way_to_the_one_before_and_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let rulebooks = Rulebooks::open(&Library::default());
    let path = folder.path().join("autosave.ron");
    for text in [SAVE, &SAVE[..5_000]] {
        store_latest(&path, text).unwrap();
    }
    let (game, problem) = recover(&path, |source| rulebooks.load(source));
    assert!(
        game.unwrap().round() == 2
            && problem
                .unwrap()
                .to_string()
                .ends_with("The version before it is used")
    );
    assert_eq!(read_to_string(&path).unwrap(), SAVE);
    assert_eq!(
        read_to_string(folder.path().join("autosave.damaged.ron")).unwrap(),
        SAVE[..5_000]
    );
}

#[test]
fn each_running_copy_has_its_own_autosave_and_a_lone_one_takes_the_latest() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| Home::at(folder.path()).claimed());
    assert!(
        first.autosave().ends_with("saves/autosave.ron")
            && second.autosave().ends_with("saves/autosave 2.ron")
    );
    assert_ne!(first.unsaved(), second.unsaved());

    let other = tempfile::tempdir().unwrap();
    store(&other.path().join("saves/autosave 3.ron"), SAVE).unwrap();
    assert!(
        Home::at(other.path())
            .claimed()
            .autosave()
            .ends_with("autosave 3.ron")
    );
}

#[test]
#[ignore = "another test runs it, and kills it"]
fn saves_until_it_is_killed() {
    let Some(home) = own_home() else { return };
    let mut game = Rulebooks::open(&Library::default())
        .load(&Source::new("save", SAVE))
        .unwrap();
    let before = game.save().unwrap();
    game.play_for(Bot::Quick).unwrap();
    let texts = [before, game.save().unwrap()];
    println!("saving");
    for text in texts.iter().cycle().take(100_000) {
        store_latest(&home.autosave(), text).unwrap();
    }
}

/// `SANDTABLE_KILLS` says how many.
#[test]
fn a_kill_during_saving_leaves_a_whole_save() {
    let folder = tempfile::tempdir().unwrap();
    let rulebooks = Rulebooks::open(&Library::default());
    let path = Home::at(folder.path()).autosave();
    let mut rng = SeededRng::for_bot(1, 0);
    for spaces in 0..2 {
        store_latest(&path, &format!("{SAVE}{}", " ".repeat(spaces))).unwrap();
    }
    for _ in 0..std::env::var("SANDTABLE_KILLS").map_or(12, |count| count.parse().unwrap()) {
        let mut saver = child("saves_until_it_is_killed", folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        assert!(
            BufReader::new(saver.stdout.as_mut().unwrap())
                .lines()
                .any(|line| line.unwrap().ends_with("saving"))
        );
        std::thread::sleep(std::time::Duration::from_secs_f64(0.03 * rng.share()));
        saver.kill().unwrap();
        assert!(!saver.wait().unwrap().success());
        for version in [&path, &previous_version(&path)] {
            assert!(
                rulebooks
                    .load(&Source::read(version).unwrap())
                    .unwrap()
                    .replays()
            );
        }
        // Each run removes what the kill before it left, before it leaves anything of its own.
        assert!(files(path.parent().unwrap()).len() <= 3);
    }
}

#[test]
#[ignore = "another test runs it, to see it panic"]
fn panics() {
    let Some(home) = own_home() else { return };
    report_panics(home);
    panic!("on purpose");
}

#[test]
fn a_panic_leaves_a_report_that_names_the_save() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    store(&home.autosave(), SAVE).unwrap();
    let said = String::from_utf8(child("panics", folder.path()).output().unwrap().stderr).unwrap();
    let report = read_to_string(home.crash_report()).unwrap();
    assert!(
        report.contains("on purpose") && report.contains(home.autosave().to_str().unwrap()),
        "{report}"
    );
    assert!(said.contains("crash.txt"), "{said}");
}

#[test]
fn every_kind_of_file_has_a_fixture_that_opens_and_a_newer_one_is_refused() {
    let library = Library::of_folder("tests/fixtures/format-1".as_ref());
    let content = |source: &&Source| {
        matches!(
            source.kind().unwrap(),
            Kind::Map | Kind::Faction | Kind::Squad | Kind::Turret
        )
    };
    let rulebooks = Rulebooks::open(&Library {
        sources: library.sources.iter().filter(content).cloned().collect(),
        ..library.clone()
    });
    for source in &library.sources {
        assert_eq!(rulebooks.check(source).errors, [], "{}", source.file);
        let newer = Source::new(
            "newer.ron",
            source
                .text
                .replacen("format: 1", "format: 99, novelty: true", 1),
        );
        assert!(
            rulebooks.check(&newer).errors[0]
                .to_string()
                .contains("made by a newer Sandtable"),
            "{}",
            source.file
        );
    }
    let has = |kind, rules: &str| {
        library
            .sources
            .iter()
            .any(|source| source.kind() == Ok(kind) && source.rules() == rules)
    };
    assert!(Kind::ALL.into_iter().all(|kind| has(kind, "nebula")) && has(Kind::Save, "free"));
    for rulebook in rulebooks.all() {
        assert!(
            [Kind::Map, Kind::Faction, Kind::Squad, Kind::Save]
                .into_iter()
                .all(|kind| has(kind, rulebook.name())),
            "{}",
            rulebook.name()
        );
    }
}
