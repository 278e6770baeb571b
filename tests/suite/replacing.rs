//! No command loses a file that it replaces, or writes over one that it reads.

use std::fs;
use std::io::ErrorKind;

use sandtable::content::{MOST_BACKUPS, delete_keeping, store, store_through};

use crate::storage::files;
use crate::terminal::Terminal;

const SHEET: &str = "Name,Points,Initiative,Defense,HP\nMule,7,1,3,4\n";
const BOX: &str =
    "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 1 1 2\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 4 3 2 1\n";
const SQUAD: &str =
    r#"Squad(format: 1, name: "Mine", faction: "Cinder Brood", units: [(card: "Skitter")])"#;
const SHORT_BATTLE: &str = "simulate --games 1 --squads mine.ron,mine.ron --option rounds=1";

#[test]
fn every_command_that_writes_keeps_the_old_file_and_says_where() {
    let terminal = Terminal::new();
    terminal.write("posse.csv", SHEET);
    terminal.write("tower.obj", BOX);
    terminal.write("mine.ron", SQUAD);
    let commands = [
        ("export cinder-brood --out cards.csv".into(), "cards.csv"),
        ("export dock-crew --out cards.svg".into(), "cards.svg"),
        ("export viaduct --out card.pdf".into(), "card.pdf"),
        ("import posse.csv --out posse.ron".into(), "posse.ron"),
        ("import tower.obj --out tower.ron".into(), "tower.ron"),
        (
            "sight viaduct --from 2,2,0 --to 22,2,0 --picture view.svg".into(),
            "view.svg",
        ),
        (format!("{SHORT_BATTLE} --csv figures.csv"), "figures.csv"),
        (
            format!("{SHORT_BATTLE} --save-dir saves"),
            "saves/battle-0001.ron",
        ),
    ];
    for (command, file) in commands {
        let file = &file.replace('/', std::path::MAIN_SEPARATOR_STR);
        terminal.write(file, "my original");
        let said = terminal.run(&command);
        assert!(
            said.code == Some(0) && said.err.contains(&format!("{file}.bak")),
            "{command}: {}",
            said.err
        );

        terminal.write(file, "my edit");
        assert_eq!(
            terminal.json(&command)["backups"][0],
            format!("{file}.2.bak"),
            "{command}"
        );
        assert_eq!(terminal.read(&format!("{file}.bak")), "my original");
        assert_eq!(terminal.read(&format!("{file}.2.bak")), "my edit");
    }
}

#[test]
fn writing_the_same_again_succeeds_and_keeps_no_copy() {
    let terminal = Terminal::new();
    for _ in 0..2 {
        assert!(
            terminal
                .json("export cinder-brood --out out/cards.csv")
                .get("backups")
                .is_none()
        );
    }
    assert_eq!(files(&terminal.path("out")), ["cards.csv"]);
}

#[test]
fn an_input_is_never_written_over() {
    let terminal = Terminal::new();
    terminal.write("mine.ron", SQUAD);
    terminal.write("home/units/other.ron", SQUAD);
    terminal.write("saves/battle-0001.ron", SQUAD);
    terminal.refuses(&format!("{SHORT_BATTLE} --csv ./mine.ron"), "also an input");
    terminal.refuses(
        &format!("{SHORT_BATTLE} --csv home/units/other.ron"),
        "also an input",
    );
    let from_the_folder = SHORT_BATTLE.replace("mine.ron", "saves/battle-0001.ron");
    terminal.refuses(
        &format!("{from_the_folder} --save-dir saves"),
        "also an input",
    );
    for file in ["mine.ron", "home/units/other.ron", "saves/battle-0001.ron"] {
        assert_eq!(terminal.read(file), SQUAD);
    }
}

#[test]
fn the_first_backup_and_the_latest_fifty_are_kept_where_they_were_put() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cards.csv");
    fs::write(
        folder.path().join("cards.csv.20260101.bak"),
        "the user's own",
    )
    .unwrap();
    let backups: Vec<_> = (0..=60)
        .filter_map(|version| store(&path, version.to_string()).unwrap())
        .collect();
    assert_eq!((backups.len(), MOST_BACKUPS), (60, 50));
    for (version, backup) in backups.iter().enumerate() {
        let expected = (version == 0 || version >= 10).then(|| version.to_string());
        assert_eq!(fs::read_to_string(&backup.path).ok(), expected);
    }
    assert_eq!(files(folder.path()).len(), 1 + 51 + 1);
}

#[test]
fn deleting_a_file_leaves_its_earlier_backup_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("squad.ron");
    store(&path, "first").unwrap();
    let first = store(&path, "second").unwrap().unwrap();
    let second = delete_keeping(&path).unwrap();
    assert!(!path.exists());
    assert_eq!(
        [first, second].map(|backup| fs::read_to_string(backup.path).unwrap()),
        ["first", "second"]
    );
}

#[test]
fn a_failed_write_names_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cards.csv");
    // Windows refuses the last step with "access denied" while a spreadsheet has the file open.
    let denied_at = |failing: usize| {
        let mut steps = 0..;
        let mut gate = || {
            if steps.next() == Some(failing) {
                Err(ErrorKind::PermissionDenied.into())
            } else {
                Ok(())
            }
        };
        store_through(&path, b"new", &mut gate)
            .unwrap_err()
            .to_string()
    };
    fs::write(&path, "old").unwrap();
    assert!(denied_at(0).contains("its folder is read-only"));
    assert!(denied_at(7).contains("open in another program"));
    assert_eq!(files(folder.path()), ["cards.csv"]);

    let under_a_file = store(&path.join("deep/map.ron"), "new")
        .unwrap_err()
        .to_string();
    assert!(
        under_a_file.ends_with("cards.csv is a file, where a folder is needed"),
        "{under_a_file}"
    );
    assert!(
        store(folder.path(), "new")
            .unwrap_err()
            .to_string()
            .ends_with("it is a folder")
    );
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::{Terminal, store};

    #[test]
    fn a_link_stays_a_link_and_the_file_and_its_backup_keep_their_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [real, link] = ["real.csv", "link.csv"].map(|name| folder.path().join(name));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        symlink("real.csv", &link).unwrap();

        let backup = store(&link, "new").unwrap().unwrap();
        assert!(link.is_symlink());
        for (path, contents) in [(&real, "new"), (&backup.path, "old")] {
            assert_eq!(fs::read_to_string(path).unwrap(), contents);
            assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        }
    }

    #[test]
    fn a_link_to_nothing_is_followed_and_a_circle_of_links_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let [real, link, circle] = ["real", "link", "circle"].map(|name| folder.path().join(name));
        symlink("real", &link).unwrap();
        symlink("circle", &circle).unwrap();
        store(&link, "new").unwrap();
        assert!(link.is_symlink() && fs::read_to_string(real).unwrap() == "new");
        assert!(
            store(&circle, "new")
                .unwrap_err()
                .to_string()
                .contains("in a circle")
        );
    }

    #[test]
    fn a_read_only_file_is_left_alone() {
        let terminal = Terminal::new();
        terminal.write("cards.csv", "mine");
        fs::set_permissions(terminal.path("cards.csv"), Permissions::from_mode(0o444)).unwrap();
        terminal.refuses(
            "export cinder-brood --out cards.csv",
            "the file is marked read-only",
        );
        assert_eq!(terminal.read("cards.csv"), "mine");
    }

    #[test]
    fn an_input_is_known_through_a_link() {
        let terminal = Terminal::new();
        terminal.write("posse.csv", super::SHEET);
        symlink("posse.csv", terminal.path("posse.ron")).unwrap();
        terminal.refuses("import posse.csv --out posse.ron", "also an input");
    }
}

#[test]
fn the_next_run_removes_what_a_kill_left_half_written_but_not_a_write_in_progress() {
    let terminal = Terminal::new();
    terminal.write("out/.sandtable-killed.part", "half");
    terminal.write("out/.sandtable-active.part", "half");
    let active = fs::File::open(terminal.path("out/.sandtable-active.part")).unwrap();
    active.lock().unwrap();
    terminal.json("export cinder-brood --out out/cards.csv");
    assert_eq!(
        files(&terminal.path("out")),
        [".sandtable-active.part", "cards.csv"]
    );
}
