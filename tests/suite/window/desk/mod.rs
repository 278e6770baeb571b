//! A player at the real app. Only the 3D picture is missing, so a test says what is under the
//! pointer. This file starts the app, reads its world and lets time pass.

mod battle;
mod camera;
mod keys;
mod monitor;
mod monkey;
mod mouse;
mod places;
mod widgets;

pub use mouse::spot;
pub use widgets::NumberField;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::app::{App, PluginGroup, PluginGroupBuilder, PostUpdate};
use bevy::ecs::schedule::{Schedules, SingleThreadedExecutor};
use bevy::prelude::{Component, Entity, FileDragAndDrop, Message, Mut, Resource, State};
use bevy::time::TimeUpdateStrategy;
use bevy_egui::egui::vec2;
use monitor::Monitor;
use sandtable::app::editor::Editor;
use sandtable::app::frame::{Awake, Screen};
use sandtable::app::notices::Notices;
use sandtable::app::platform::ReaderIsListening;
use sandtable::app::table::TableView;
use sandtable::app::user::{LoadedRules, UserFolder, UserSettings};
use sandtable::app::{Features, build_headless};
use sandtable::cli::Opening;
use sandtable::content::{Home, Library, Settings};
use sandtable::engine::{BattleSpec, Game, View};
use sandtable::rules::Rulebooks;
use tempfile::TempDir;

use crate::apart::peer::PATIENCE;

pub struct Desk {
    app: App,
    folder: TempDir,
    /// Whether the app has asked to end.
    pub has_quit: bool,
    pub clicks: usize,
}

impl Desk {
    fn open(folder: TempDir, opening: impl FnOnce(&Rulebooks) -> Opening) -> Self {
        let home = Home::at(folder.path());
        let rulebooks = Rulebooks::open(&Library::open(&home));
        let opening = opening(&rulebooks);
        Self::start(Features.build(), folder, rulebooks, opening)
    }

    fn start(
        features: PluginGroupBuilder,
        folder: TempDir,
        rulebooks: Rulebooks,
        opening: Opening,
    ) -> Self {
        let home = Home::at(folder.path());
        let mut app = build_headless(features, home, rulebooks, opening);
        app.insert_resource(Monitor::new())
            .add_systems(PostUpdate, Monitor::run_pass);
        // The tests already run side by side, and a panic is clearer on the test's own thread.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        app.finish();
        app.cleanup();
        let mut desk = Self {
            app,
            folder,
            has_quit: false,
            clicks: 0,
        };
        desk.wait();
        desk
    }

    pub fn at_title() -> Self {
        Self::open(tempfile::tempdir().unwrap(), |_| Opening::Title)
    }

    /// Six against six on Cistern Yard, deployed or not.
    pub fn in_battle(seed: u64, deployed: bool) -> Self {
        Self::open(tempfile::tempdir().unwrap(), |rulebooks| {
            let squads = ["Dock Crew", "Furnace Clutch"].map(|squad| Some(squad.into()));
            let spec = BattleSpec {
                map: Some("Cistern Yard".into()),
                squads: squads.into(),
                seed,
                ..BattleSpec::default()
            };
            let mut game = rulebooks.main().start(&spec).unwrap();
            if deployed {
                game.deploy().unwrap();
            }
            Opening::Battle(game)
        })
    }

    /// At the title screen of a program that has these games in place of ours.
    pub fn with_games(rulebooks: Rulebooks) -> Self {
        Self::start(
            Features.build(),
            tempfile::tempdir().unwrap(),
            rulebooks,
            Opening::Title,
        )
    }

    /// At the title screen of a program that has only these features.
    pub fn with_features(features: PluginGroupBuilder) -> Self {
        let rulebooks = Rulebooks::open(&Library::built_in());
        Self::start(
            features,
            tempfile::tempdir().unwrap(),
            rulebooks,
            Opening::Title,
        )
    }

    pub fn playing(game: Box<dyn Game>) -> Self {
        Self::open(tempfile::tempdir().unwrap(), |_| Opening::Battle(game))
    }

    /// The program ends, and is started by a double click on a file.
    pub fn open_with(self, file: PathBuf) -> Self {
        drop(self.app);
        Self::open(self.folder, |_| Opening::File(file))
    }

    pub fn start_screen_reader(&mut self) {
        self.app.insert_resource(ReaderIsListening);
        self.wait();
    }

    /// The letters of the painted text that has these words, from left to right on the screen.
    pub fn painted_letters(&self, words: &str) -> String {
        let mut texts = self.monitor().texts.iter();
        let galley = texts.find(|galley| galley.text().contains(words)).unwrap();
        let mut glyphs = galley.rows[0].glyphs.clone();
        glyphs.retain(|glyph| glyph.advance_width > 0.0);
        glyphs.sort_by(|a, b| a.pos.x.total_cmp(&b.pos.x));
        glyphs.iter().map(|glyph| glyph.chr).collect()
    }

    pub fn has_font_for(&self, letter: char) -> bool {
        self.monitor().context.fonts(|fonts| {
            let mut fonts = fonts.definitions().font_data.values();
            fonts.any(|font| sandtable::print::has_letter(&font.font, font.index, letter))
        })
    }

    /// The program ends without warning, and is started again.
    pub fn crash(self) -> Self {
        drop(self.app);
        Self::open(self.folder, |_| Opening::Title)
    }

    #[track_caller]
    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn try_get<R: Resource>(&self) -> Option<&R> {
        self.app.world().get_resource()
    }

    /// Every component of this type in the world.
    pub fn all<C: Component>(&self) -> Vec<&C> {
        let world = self.app.world();
        match world.try_query::<&C>() {
            Some(mut query) => query.iter(world).collect(),
            None => Vec::new(),
        }
    }

    /// The entities that have a component of this type.
    pub fn entities<C: Component>(&self) -> Vec<Entity> {
        let world = self.app.world();
        let mut query = world.try_query::<(Entity, &C)>().unwrap();
        query.iter(world).map(|(entity, _)| entity).collect()
    }

    pub fn copied_picture(&self) -> Option<[usize; 2]> {
        self.monitor().copied_picture
    }

    /// The texts of the last pass that a panel's edge or an ellipsis cut short.
    pub fn cut_off_words(&self) -> &[String] {
        &self.monitor().cut_off_words
    }

    fn monitor(&self) -> &Monitor {
        self.get()
    }

    fn monitor_mut(&mut self) -> Mut<'_, Monitor> {
        self.app.world_mut().resource_mut()
    }

    pub fn screen(&self) -> Screen {
        *self.get::<State<Screen>>().get()
    }

    pub fn home(&self) -> &Home {
        self.get::<UserFolder>()
    }

    pub fn rulebooks(&self) -> &Rulebooks {
        self.get::<LoadedRules>()
    }

    pub fn settings(&self) -> &Settings {
        self.get::<UserSettings>()
    }

    pub fn notices(&self) -> Vec<String> {
        self.get::<Notices>().texts().map(String::from).collect()
    }

    /// What is on the table, which may lag behind the game.
    pub fn shown(&self) -> Option<&View> {
        self.get::<TableView>().shown()
    }

    /// Lets so many seconds pass. Each event that is waiting then has a frame, and one more frame
    /// acts on the last of them.
    pub fn frame(&mut self, seconds: f64) {
        let mut elapsed = Duration::from_secs_f64(seconds);
        for event in self.monitor().take_events() {
            self.monitor_mut().input.events.push(event);
            self.update(std::mem::take(&mut elapsed));
        }
        let has_events = !self.monitor().input.events.is_empty();
        self.update(elapsed);
        if has_events {
            self.update(Duration::ZERO);
        }
    }

    fn update(&mut self, elapsed: Duration) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(elapsed));
        camera::aim(self.app.world_mut());
        self.app.update();
        self.has_quit |= self.app.should_exit().is_some();
    }

    /// Whether the app would draw another frame without any input.
    pub fn is_awake(&self) -> bool {
        let awake = self.get::<Awake>();
        awake.is_busy() || awake.is_waiting()
    }

    /// Draws frames until nothing more happens by itself.
    pub fn wait(&mut self) {
        self.frame(0.0);
        let mut quiet_frames = 0;
        while quiet_frames < 2 || self.is_awake() {
            if self.is_awake() {
                quiet_frames = 0;
                std::thread::yield_now();
                self.frame(1.0);
            } else {
                quiet_frames += 1;
                self.frame(0.0);
            }
        }
    }

    /// Draws frames until something holds that another thread brings about.
    #[track_caller]
    pub fn wait_until(&mut self, mut holds: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !holds(self) {
            assert!(began.elapsed() < PATIENCE, "it never came about");
            std::thread::sleep(Duration::from_millis(5));
            self.wait();
        }
        self.wait();
    }

    pub fn select_in_editor(&mut self, thing: usize) {
        self.app
            .world_mut()
            .resource_mut::<Editor>()
            .document
            .select([thing]);
        self.wait();
    }

    /// Whether the app or egui wants another frame, however much later. The real window then
    /// draws one at once.
    pub fn asks_for_a_frame(&self) -> bool {
        self.monitor().context.has_requested_repaint() || self.is_awake()
    }

    /// Writes a message, as another feature would, and waits.
    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
        self.wait();
    }

    /// Drops files on the window. Returns the notices that this gave, which may have faded by the
    /// end of the wait.
    pub fn drop_files(&mut self, paths: Vec<PathBuf>) -> Vec<String> {
        for path_buf in paths {
            let window = Entity::PLACEHOLDER;
            self.app
                .world_mut()
                .write_message(FileDragAndDrop::DroppedFile { window, path_buf });
        }
        self.frame(0.0);
        let notices = self.notices();
        self.wait();
        notices
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.monitor_mut().set_size(vec2(width, height));
        for _ in 0..3 {
            self.frame(0.05);
        }
    }
}
