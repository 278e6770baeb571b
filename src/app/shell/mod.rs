//! Everything that the window knows, and the intents that change it.
//!
//! Panels only read this and leave [`Intent`]s; [`Shell::update`] acts on them.

mod draft;
mod intent;
pub mod overlay;
mod playback;
mod saves;
mod session;
mod table_state;

use bevy_egui::egui;
pub use draft::{Draft, Proposal};
pub use intent::{Act, CameraMove, Dialog, Intent, Page};
pub use overlay::Overlay;
pub use playback::Flash;
pub use saves::{SaveListing, list_saves, save_path};
pub use session::{HandOver, Session};
pub use table_state::{Lens, Pointer, TableState};

use super::screens::{self, LoadScreen, NewBattle};
use super::theme;
use super::tools::Tools;
use crate::cli::Launch;
use crate::content::{Home, Kind, Problem, Settings, Source, write_whole};
use crate::engine::{BattleSpec, Game, Tone, View, Viewer};
use crate::rules::Rulebooks;

/// How long a notice stays, in seconds. One about a failure stays until it is clicked.
const NOTICE_TIME: f64 = 3.0;

pub enum Screen {
    Title,
    NewBattle(Box<NewBattle>),
    Load(Box<LoadScreen>),
    Battle(Box<Session>),
}

/// A line at the top of the window.
pub struct Notice {
    pub text: String,
    pub tone: Tone,
    until: Option<f64>,
}

pub struct Shell {
    pub home: Home,
    pub books: Rulebooks,
    pub settings: Settings,
    pub screen: Screen,
    pub dialog: Option<Dialog>,
    pub notices: Vec<Notice>,
    pub table: TableState,
    pub tools: Tools,
    pub overlay: Overlay,
    /// What the autosave holds, if that is an unfinished battle.
    pub unfinished: Option<String>,
    /// What stands on the table behind the menus.
    backdrop: Option<View>,
    pub(super) intents: Vec<Intent>,
    pub(super) now: f64,
    quit: bool,
}

impl Shell {
    pub fn new(home: Home, launch: Launch) -> Self {
        let settings = Settings::open(&home);
        let mut shell = Self {
            home,
            books: launch.books,
            settings: settings.clone().unwrap_or_default(),
            screen: Screen::Title,
            dialog: None,
            notices: Vec::new(),
            table: TableState::default(),
            tools: Tools::default(),
            overlay: Overlay::default(),
            unfinished: None,
            backdrop: None,
            intents: Vec::new(),
            now: 0.0,
            quit: false,
        };
        shell.report(settings.map(drop));
        match launch.game {
            Some(game) => shell.begin(game, false),
            None => shell.go(Page::Title),
        }
        shell
    }

    pub fn session(&self) -> Option<&Session> {
        if let Screen::Battle(session) = &self.screen { Some(session) } else { None }
    }

    /// What is on the table now. While a move is being acted out, that is still the view from before it.
    pub fn view(&self) -> Option<&View> {
        self.session().map(Session::staged).or(self.backdrop.as_ref())
    }

    pub fn intend(&mut self, intent: Intent) {
        self.intents.push(intent);
    }

    pub fn wants_to_quit(&self) -> bool {
        self.quit
    }

    /// Whether something will change without any input.
    pub fn is_busy(&self) -> bool {
        !self.intents.is_empty()
            || self.notices.iter().any(|notice| notice.until.is_some())
            || self.session().is_some_and(|session| session.is_busy(self.now))
    }

    /// Draws every panel, and collects what the player asks for.
    pub fn ui(&mut self, ui: &mut egui::Ui) {
        if theme::ready(ui.ctx()) {
            screens::show(ui, self);
        }
    }

    /// Acts on the intents, and brings everything up to the time `now`, in seconds.
    pub fn update(&mut self, now: f64) {
        self.now = now;
        self.notices.retain(|notice| notice.until.is_none_or(|until| until > now));
        for intent in std::mem::take(&mut self.intents) {
            self.act_on(intent);
        }
        if let Screen::Battle(session) = &mut self.screen {
            session.update(&self.settings, &self.table, self.tools.active.is_none(), now);
            if let Some(text) = session.take_autosave() {
                let written = text.and_then(|text| write_whole(&self.home.autosave(), &text));
                self.report(written);
            }
        }
        let mut overlay = std::mem::take(&mut self.overlay);
        overlay.redraw(self);
        self.overlay = overlay;
    }

    fn act_on(&mut self, intent: Intent) {
        match intent {
            Intent::Go(page) => self.go(page),
            Intent::Open(dialog) => self.dialog = Some(dialog),
            Intent::Close => self.dialog = None,
            Intent::Dismiss(text) => self.notices.retain(|notice| notice.text != text),
            Intent::Quit => self.quit = true,
            Intent::Set(settings) => {
                self.settings = settings;
                self.report(self.settings.store(&self.home));
            }
            Intent::Preview(spec) => self.set_backdrop(&spec, false),
            Intent::QuickBattle => self.start(&self.quick_spec(), true),
            Intent::Start(spec) => self.start(&spec, false),
            Intent::Rematch { swap } => {
                if let Some(session) = self.session() {
                    self.begin(session.game().rematch(rand::random() /*SWAP*/), session.quick);
                }
            }
            Intent::Load(path) => match Source::read(&path).and_then(|source| self.books.load(&source)) {
                Ok(game) if path == self.home.autosave() => self.sit_down(game, false, true),
                Ok(game) => self.begin(game, false),
                Err(problem) => self.report(Err(problem)),
            },
            Intent::Save(name) => self.save_as(&name),
            Intent::Camera(movement) => self.table.camera.push(movement),
            Intent::Floors(step) => self.table.cut = self.view().and_then(|view| self.table.next_cut(&view.map.terrain, step)),
            Intent::Tool(act) => {
                let view = if let Screen::Battle(session) = &self.screen { Some(&session.view) } else { None };
                self.tools.act(act, view);
            }
            Intent::Battle(act) => self.act_in_battle(act),
        }
    }

    fn act_in_battle(&mut self, act: Act) {
        let Screen::Battle(session) = &mut self.screen else { return };
        self.dialog = None;
        match session.act(act, &self.settings, self.now) {
            Ok(dialog) => self.dialog = dialog,
            Err(reason) => self.notify(reason, Tone::Caution, Some(NOTICE_TIME)),
        }
    }

    fn go(&mut self, page: Page) {
        (self.dialog, self.tools, self.table.cut) = (None, Tools::default(), None);
        self.screen = match page {
            Page::Title => {
                self.unfinished = saves::unfinished(&self.home, &self.books).ok().flatten();
                self.set_backdrop(&BattleSpec::default(), true);
                Screen::Title
            }
            Page::NewBattle => Screen::NewBattle(Box::new(NewBattle::new(self.books.main()))),
            Page::Load => Screen::Load(Box::new(LoadScreen::new(&self.home))),
        };
    }

    /// The default squads, on any map that suits them.
    fn quick_spec(&self) -> BattleSpec {
        let maps = self.books.main().list(Kind::Map, Some(&BattleSpec::default()));
        let map = maps.get(rand::random_range(0..maps.len().max(1))).map(|map| map.name.clone());
        BattleSpec { map, ..BattleSpec::default() }
    }

    fn set_backdrop(&mut self, spec: &BattleSpec, deployed: bool) {
        let Ok(mut game) = self.books.main().start(spec) else { return };
        if !deployed || game.deploy().is_ok() {
            self.backdrop = Some(game.view(Viewer::Both, self.settings.unit));
            self.table.camera.push(CameraMove::Showcase);
        }
    }

    fn start(&mut self, spec: &BattleSpec, quick: bool) {
        match self.books.main().start(&BattleSpec { seed: rand::random(), ..spec.clone() }) {
            Ok(game) => self.begin(game, quick),
            Err(problem) => self.report(Err(problem)),
        }
    }

    /// Begins another battle, once an unfinished one is safely out of the autosave's way.
    fn begin(&mut self, mut game: Box<dyn Game>, quick: bool) {
        if quick && let Err(refusal) = game.deploy() {
            return self.notify(refusal.explain(self.settings.unit), Tone::Bad, None);
        }
        let shelved = saves::shelve_autosave(&self.home, &self.books);
        self.sit_down(game, quick, shelved.is_ok());
        match shelved {
            Ok(Some(name)) => self.notify(format!("The unfinished battle is kept as “{name}”."), Tone::Plain, Some(NOTICE_TIME)),
            Ok(None) => {}
            Err(problem) => self.notify(format!("{problem}. This battle will not be autosaved."), Tone::Bad, None),
        }
    }

    fn sit_down(&mut self, game: Box<dyn Game>, quick: bool, autosave: bool) {
        (self.dialog, self.tools, self.table.cut) = (None, Tools::default(), None);
        self.screen = Screen::Battle(Box::new(Session::new(game, quick, autosave, &self.settings, self.now)));
        self.table.camera.push(CameraMove::Overview);
    }

    fn save_as(&mut self, name: &str) {
        let Some(session) = self.session() else { return };
        let path = save_path(&self.home, name);
        match session.game().save().and_then(|text| write_whole(&path, &text)) {
            Ok(()) => {
                self.dialog = None;
                self.notify(format!("Saved as {}", path.display()), Tone::Good, Some(NOTICE_TIME));
            }
            Err(problem) => self.report(Err(problem)),
        }
    }

    fn report(&mut self, result: Result<(), Problem>) {
        if let Err(problem) = result {
            self.notify(problem.to_string(), Tone::Bad, None);
        }
    }

    fn notify(&mut self, text: String, tone: Tone, seconds: Option<f64>) {
        self.notices.retain(|notice| notice.text != text);
        self.notices.push(Notice { text, tone, until: seconds.map(|seconds| self.now + seconds) });
    }
}
