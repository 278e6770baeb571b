//! The real program at a command line, with a user's folder of its own and no display.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Terminal {
    folder: TempDir,
}

pub struct Said {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Terminal {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// In the folder that commands run in. The user's folder is `home` there.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn program(&self) -> Command {
        let mut program = Command::new(env!("CARGO_BIN_EXE_sandtable"));
        program
            .current_dir(self.folder.path())
            .env("SANDTABLE_HOME", "home")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        program
    }

    /// Arguments are parted by spaces.
    pub fn run(&self, line: &str) -> Said {
        let output = self
            .program()
            .args(line.split_whitespace())
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{line}: {err}");
        Said {
            code: output.status.code(),
            out,
            err,
        }
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let said = self.run(&format!("{line} --json"));
        assert_eq!(said.code, Some(0), "{line}: {}{}", said.out, said.err);
        serde_json::from_str(&said.out).unwrap()
    }

    /// Bad input: exit 1, and a message with these words.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &str) {
        let said = self.run(line);
        assert_eq!(said.code, Some(1), "{line}: {}{}", said.out, said.err);
        assert!(
            said.err.contains(words) || said.out.contains(words),
            "{line}: {}{}",
            said.out,
            said.err
        );
    }
}
