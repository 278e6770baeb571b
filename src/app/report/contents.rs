//! What a report holds, and the file that it makes.

use std::io::{Cursor, Write};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::ProgramLog;
use crate::app::battle::game::Battle;
use crate::app::user::{LoadedRules, UserFolder, UserSettings};
use crate::content::{Problem, Source, decode, read_bytes};
use crate::engine::Game;

/// A heading, and the lines under it.
#[derive(Clone)]
pub struct Section {
    pub heading: &'static str,
    pub lines: Vec<String>,
}

#[derive(Clone)]
pub struct Report {
    /// All about the program and the PC.
    about: Vec<Section>,
    battle_log: Option<Section>,
    /// The battle as a save. A guest has none.
    save: Option<String>,
    pub includes_battle: bool,
}

impl Report {
    pub fn has_battle(&self) -> bool {
        self.battle_log.is_some() || self.save.is_some()
    }

    pub fn sections(&self) -> impl Iterator<Item = &Section> {
        let battle_log = self.battle_log.as_ref().filter(|_| self.includes_battle);
        self.about.iter().chain(battle_log)
    }

    pub fn save(&self) -> Option<&str> {
        self.save.as_deref().filter(|_| self.includes_battle)
    }

    pub fn to_zip(&self) -> zip::result::ZipResult<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("report.txt", SimpleFileOptions::default())?;
        for Section { heading, lines } in self.sections() {
            writeln!(archive, "# {heading}\n{}\n", lines.join("\n"))?;
        }
        if let Some(save) = self.save() {
            archive.start_file("battle.ron", SimpleFileOptions::default())?;
            archive.write_all(save.as_bytes())?;
        }
        Ok(archive.finish()?.into_inner())
    }
}

/// Everything that a report is made from.
#[derive(SystemParam)]
pub struct Evidence<'w, 's> {
    adapter: Option<Res<'w, RenderAdapterInfo>>,
    windows: Query<'w, 's, &'static Window>,
    log: Res<'w, ProgramLog>,
    battle: Option<Res<'w, Battle>>,
    home: Res<'w, UserFolder>,
    rules: Res<'w, LoadedRules>,
    settings: Res<'w, UserSettings>,
}

impl Evidence<'_, '_> {
    pub fn report(&self) -> Report {
        let mut warnings = self.log.lines();
        let (save, battle_log) = match &self.battle {
            Some(battle) => (
                battle.whole().map(|game| game.save()),
                Some(Ok(self.battle_log(battle.game()))),
            ),
            None => self.autosaved(),
        };
        let save = or_warn(save, "The battle", &mut warnings);
        let battle_log = or_warn(battle_log, "The battle's log", &mut warnings);

        let mut about = vec![
            section("Program", self.program()),
            section("Graphics", self.graphics()),
            section("Warnings", warnings),
        ];
        if let Ok(crash) = read_bytes(&self.home.crash_report(), 1) {
            let lines = decode(&crash).lines().map(String::from).collect();
            about.push(section("The last crash", lines));
        }
        Report {
            about,
            battle_log: battle_log.map(|lines| section("The battle's log", lines)),
            save,
            includes_battle: true,
        }
    }

    /// The autosave and its log. After a crash, that is the battle that matters. Its text is taken as
    /// it is, because the problem may be that it does not open.
    fn autosaved(&self) -> (Part<String>, Part<Vec<String>>) {
        let path = self.home.autosave();
        if !path.exists() {
            return (None, None);
        }
        match Source::read(&path) {
            Ok(source) => {
                let read_log = || Ok(self.battle_log(self.rules.load(&source)?.as_ref()));
                let log = Problem::catch(read_log).flatten();
                (Some(Ok(source.text)), Some(log))
            }
            Err(problem) => (Some(Err(problem)), None),
        }
    }

    fn program(&self) -> Vec<String> {
        use std::env::consts::{ARCH, OS};
        let version = env!("CARGO_PKG_VERSION");
        vec![format!("Sandtable {version}, on {OS} {ARCH}")]
    }

    fn graphics(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(adapter) = &self.adapter {
            let (name, kind) = (&adapter.name, adapter.device_type);
            lines.push(format!("{name} ({kind:?}), through {:?}", adapter.backend));
            lines.push(format!(
                "Driver: {} {}",
                adapter.driver, adapter.driver_info
            ));
        }
        for window in &self.windows {
            let (pixels, scale) = (window.physical_size(), window.scale_factor());
            let UVec2 { x, y } = pixels;
            lines.push(format!("Window: {x} × {y} pixels, at a scale of {scale}"));
        }
        lines.push(format!("Quality: {:?}", self.settings.quality));
        lines
    }

    fn battle_log(&self, game: &dyn Game) -> Vec<String> {
        let reports = game.reports(0, self.settings.unit).into_iter();
        let texts = reports.map(|report| report.text);
        texts.filter(|text| !text.is_empty()).collect()
    }
}

/// A part of a report, if there is one and it could be made.
type Part<T> = Option<Result<T, Problem>>;

fn or_warn<T>(part: Part<T>, name: &str, warnings: &mut Vec<String>) -> Option<T> {
    let warn = |problem: &Problem| warnings.push(format!("{name} is left out: {problem}"));
    part?.inspect_err(warn).ok()
}

/// A section in which the user's home folder, which is often their name, is written as `~`.
fn section(heading: &'static str, mut lines: Vec<String>) -> Section {
    if let Some(home) = std::env::home_dir().filter(|home| home.parent().is_some()) {
        for line in &mut lines {
            *line = line.replace(&*home.to_string_lossy(), "~");
        }
    }
    if lines.is_empty() {
        lines.push("None.".into());
    }
    Section { heading, lines }
}
