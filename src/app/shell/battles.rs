//! Starting, watching and saving battles.

use std::path::Path;

use super::{CameraMove, NOTICE_TIME, Screen, Session, Shell, save_path, saves};
use crate::content::{Kind, Source, recover, store};
use crate::engine::{BattleSpec, Game, Tone, Viewer};

impl Shell {
    /// The default squads, on any map that suits them.
    pub(super) fn quick_spec(&self) -> BattleSpec {
        let maps = self
            .rulebooks
            .main()
            .list(Kind::Map, Some(&BattleSpec::default()));
        let map = maps
            .get(rand::random_range(0..maps.len().max(1)))
            .map(|map| map.name.clone());
        BattleSpec {
            map,
            ..BattleSpec::default()
        }
    }

    pub(super) fn set_backdrop(&mut self, spec: &BattleSpec, deployed: bool) {
        let Ok(mut game) = self.rulebooks.start(spec) else {
            return;
        };
        if !deployed || game.deploy().is_ok() {
            self.backdrop = Some(game.view(Viewer::Both, self.settings.unit));
            self.table.camera.push(CameraMove::Showcase);
        }
    }

    pub(super) fn start(&mut self, spec: &BattleSpec, quick: bool) {
        let spec = BattleSpec {
            seed: rand::random(),
            ..spec.clone()
        };
        match self.rulebooks.start(&spec) {
            Ok(game) => self.begin(game, quick),
            Err(problem) => self.report(Err(problem)),
        }
    }

    /// Begins another battle, once an unfinished one is safely out of the autosave's way.
    pub(super) fn begin(&mut self, mut game: Box<dyn Game>, quick: bool) {
        if quick && let Err(refusal) = game.deploy() {
            return self.notify(refusal.explain(self.settings.unit), Tone::Bad, None);
        }
        self.finish_autosave();
        let shelved = saves::shelve_autosave(&self.home, &self.rulebooks);
        let session = Session::new(game, quick, shelved.is_ok(), &self.settings, self.now);
        self.sit_down(session);

        match shelved {
            Ok(Some(name)) => self.notify(
                format!("The unfinished battle is kept as “{name}”."),
                Tone::Plain,
                Some(NOTICE_TIME),
            ),
            Ok(None) => {}
            Err(problem) => {
                self.autosave.give_up();
                self.notify(
                    format!("{problem}. This battle will not be autosaved."),
                    Tone::Bad,
                    None,
                );
            }
        }
    }

    /// Waits for the autosave to be written. Call it before that file is read or set aside.
    pub(super) fn finish_autosave(&mut self) {
        let written = self.autosave.finish();
        self.report(written);
    }

    /// Looks at what Continue would go on with. A damaged autosave gives way to the one before it.
    pub(super) fn find_unfinished(&mut self) {
        self.finish_autosave();
        let (game, problem) = recover(&self.home.autosave(), |source| self.rulebooks.load(source));
        self.unfinished = game
            .filter(|game| !game.is_over())
            .map(|game| saves::describe(game.as_ref()));
        if let Some(problem) = problem {
            self.report(Err(problem));
        }
    }

    pub(super) fn sit_down(&mut self, session: Session) {
        self.show(Screen::Battle(Box::new(session)));
        self.table.camera.push(CameraMove::Overview);
    }

    pub(super) fn save_as(&mut self, name: &str) {
        let Some(session) = self.session() else {
            return;
        };
        let path = save_path(&self.home, name);
        match session.game().save().and_then(|text| store(&path, text)) {
            Ok(backup) => {
                self.dialog = None;
                self.saved_as(&path, backup);
            }
            Err(problem) => self.report(Err(problem)),
        }
    }

    /// Starts a replay of a save, or else of the battle on the table. A replay is never autosaved,
    /// so the autosave stays as it is.
    pub(super) fn watch(&mut self, path: Option<&Path>) {
        self.finish_autosave();
        let loaded = match (path, self.session()) {
            (Some(path), _) => Source::read(path).and_then(|source| self.rulebooks.load(&source)),
            (None, Some(session)) => Ok(session.game().fork()),
            (None, None) => return,
        };
        let game = match loaded {
            Ok(game) => game,
            Err(problem) => return self.report(Err(problem)),
        };
        match Session::watching(game, &self.settings, self.now) {
            Ok(session) => self.sit_down(session),
            Err(error) => self.notify(
                format!("There is no replay: {error}."),
                Tone::Caution,
                Some(2.0 * NOTICE_TIME),
            ),
        }
    }

    /// Begins a new battle from where the replay stands.
    pub(super) fn play_on(&mut self) {
        let Some(replay) = self.session().and_then(|session| session.replay.as_ref()) else {
            return;
        };
        match replay.branch(rand::random()) {
            Ok(game) => self.begin(game, false),
            Err(error) => self.notify(
                format!("The battle cannot be played on from here: {error}."),
                Tone::Bad,
                None,
            ),
        }
    }

    pub(super) fn report_failed_replay(&mut self) {
        if let Screen::Battle(session) = &mut self.screen
            && let Some(error) = session
                .replay
                .as_mut()
                .and_then(|replay| replay.failure.take())
        {
            self.notify(format!("The replay stops here: {error}."), Tone::Bad, None);
        }
    }
}
