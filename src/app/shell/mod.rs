//! Everything that the window knows, and the intents that change it.
//!
//! Panels only read this and leave [`Intent`]s; [`Shell::update`] acts on them.

mod autosave;
mod balance;
mod battles;
mod board;
mod builder;
mod draft;
mod drops;
pub mod editor;
mod highlights;
mod intent;
mod lab;
mod lab_visits;
mod library;
mod motion;
pub mod overlay;
mod playback;
mod quitting;
mod saves;
mod session;
mod table_state;

use std::collections::BTreeSet;
use std::sync::Arc;

use autosave::Autosave;
pub use balance::{Balance, BalanceAct};
use bevy_egui::egui;
pub use board::{Board, BoardAct};
pub use builder::{Builder, BuilderAct};
pub use draft::{Draft, Proposal};
pub use editor::{Editor, EditorAct};
pub use intent::{Act, CameraMove, Dialog, Intent, Page, SettingsPage, Topic};
pub use lab::{Dropping, Lab, LabAct, SetAside};
pub use motion::{Flash, Gesture};
pub use overlay::Overlay;
pub use playback::PlaybackStep;
pub use quitting::UnsavedWork;
pub use saves::{SaveListing, list_saves, save_path};
pub use session::{HandOver, LessonProgress, Replay, Session};
pub use table_state::{Lens, Pointer, Ray, Steering, TableState};

use super::screens::{self, Browser, EditorScreen, LoadScreen, NewBattle};
use super::theme;
use super::tools::{Anchor, Tool, ToolAct, Tools};
use crate::cli::Opening;
use crate::content::{Home, Problem, Settings, Source};
use crate::dispute::Dispute;
use crate::engine::{BattleSpec, Command, Input, Tone, View, Viewer};
use crate::geometry::LengthUnit;
use crate::import::Photo;
use crate::rules::Rulebooks;

/// How long a notice stays, in seconds. One about a failure stays until it is clicked.
const NOTICE_TIME: f64 = 3.0;

pub enum Screen {
    Title,
    NewBattle(Box<NewBattle>),
    Load(Box<LoadScreen>),
    Battle(Box<Session>),
    Lab(Box<Lab>),
    Editor(Box<EditorScreen>),
    Builder,
    Balance(Box<Balance>),
}

/// A line at the top of the window.
pub struct Notice {
    pub text: String,
    pub tone: Tone,
    until: Option<f64>,
}

pub struct Shell {
    pub home: Home,
    pub rulebooks: Rulebooks,
    /// A sentence on each name that several things in the library share.
    pub clashes: BTreeSet<String>,
    pub settings: Settings,
    pub screen: Screen,
    pub dialog: Option<Dialog>,
    pub notices: Vec<Notice>,
    pub table: TableState,
    pub tools: Tools,
    pub overlay: Overlay,
    /// What the autosave holds, if that is an unfinished battle.
    pub unfinished: Option<String>,
    autosave: Autosave,
    /// The map editor. It is kept while other screens show, so that unsaved work survives.
    pub editor: Option<Box<Editor>>,
    /// The squad builder. It is kept while other screens show, so that unsaved work survives.
    pub builder: Option<Box<Builder>>,
    pub browser: Browser,
    /// Whether the battle was started from the editor.
    trying_a_map: bool,
    /// What stands on the table behind the menus.
    backdrop: Option<View>,
    /// What the sight lab was left with.
    last_dispute: Dispute,
    /// The dispute as it was last opened or saved.
    kept_dispute: Dispute,
    pub(super) intents: Vec<Intent>,
    pub(super) now: f64,
    quit: bool,
}

impl Shell {
    pub fn new(home: Home, rulebooks: Rulebooks, opening: Opening) -> Self {
        let settings = Settings::open(&home);
        let mut shell = Self {
            autosave: Autosave::new(home.autosave()),
            home,
            clashes: rulebooks.clashes(),
            rulebooks,
            settings: settings.clone().unwrap_or_default(),
            screen: Screen::Title,
            dialog: None,
            notices: Vec::new(),
            table: TableState::default(),
            tools: Tools::default(),
            overlay: Overlay::default(),
            unfinished: None,
            editor: None,
            builder: None,
            browser: Browser::default(),
            trying_a_map: false,
            backdrop: None,
            last_dispute: Dispute::default(),
            kept_dispute: Dispute::default(),
            intents: Vec::new(),
            now: 0.0,
            quit: false,
        };
        shell.report(settings.map(drop));
        match opening {
            Opening::Title => shell.go(Page::Title),
            Opening::Battle(game) => shell.begin(game, false),
            Opening::Lab(dispute) => shell.open_lab(*dispute),
            Opening::Editor(map) => shell.open_editor(map),
        }
        shell
    }

    pub fn session(&self) -> Option<&Session> {
        if let Screen::Battle(session) = &self.screen {
            Some(session)
        } else {
            None
        }
    }

    /// What is on the table now. While a move is being acted out, that is still the view from
    /// before it.
    pub fn view(&self) -> Option<&View> {
        match &self.screen {
            Screen::Battle(session) => Some(session.staged()),
            Screen::Lab(lab) => lab.view.as_ref(),
            Screen::Builder => self.builder.as_ref()?.view(),
            Screen::Balance(balance) => balance.view.as_ref(),
            Screen::Editor(_) => self.editor.as_deref().map(Editor::view),
            _ => self.backdrop.as_ref(),
        }
    }

    /// What the tools measure in.
    pub fn unit(&self) -> LengthUnit {
        self.view()
            .and_then(|view| view.unit)
            .unwrap_or(self.settings.unit)
    }

    /// The picture that lies on the table, and its opacity.
    pub fn tracing(&self) -> Option<(&Arc<Photo>, f32)> {
        self.editor
            .as_ref()
            .filter(|_| matches!(self.screen, Screen::Editor(_)))?
            .tracing()
    }

    /// Where a battle is left for, and the words for going there.
    pub fn way_out(&self) -> (&'static str, Page) {
        if self.trying_a_map {
            ("Back to the editor", Page::Editor)
        } else {
            ("Title screen", Page::Title)
        }
    }

    pub fn intend(&mut self, intent: Intent) {
        self.intents.push(intent);
    }

    /// Keeps the size that the window has been dragged to. A minimised window's is not kept.
    pub fn remember_window(&mut self, size: [u16; 2]) {
        let resized = self.settings.with(|settings| settings.window = size);
        if resized.validate().is_ok() {
            self.intend(Intent::Set(resized));
        }
    }

    pub fn wants_to_quit(&self) -> bool {
        self.quit
            && !self.autosave.is_busy()
            && !self.editor.as_deref().is_some_and(Editor::is_writing)
    }

    /// Whether the next frame will differ without any input.
    pub fn is_busy(&self) -> bool {
        !self.intents.is_empty()
            || self
                .session()
                .is_some_and(|session| session.is_busy(self.now))
    }

    /// Whether a later frame will differ without input: a job is running, or a notice will expire.
    pub fn is_waiting(&self) -> bool {
        self.tools.is_busy()
            || self.autosave.is_busy()
            || self.session().is_some_and(Session::is_thinking)
            || matches!(&self.screen, Screen::Balance(balance) if balance.is_running())
            || self.editor.as_deref().is_some_and(Editor::is_busy)
            || self.notices.iter().any(|notice| notice.until.is_some())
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
        self.notices
            .retain(|notice| notice.until.is_none_or(|until| until > now));
        for intent in std::mem::take(&mut self.intents) {
            self.act_on(intent);
        }
        if let Some(editor) = &mut self.editor {
            let kept = editor.update(&self.home);
            self.report(kept);
        }
        self.update_screen(now);
        self.report_failed_replay();
        let worked = self.tools.check();
        self.report(worked);

        let changed = match &mut self.screen {
            Screen::Battle(session) => session.take_autosave(),
            _ => None,
        };
        let written = self.autosave.update(changed);
        self.report(written);

        let mut overlay = std::mem::take(&mut self.overlay);
        overlay.redraw(self);
        self.overlay = overlay;
    }

    fn update_screen(&mut self, now: f64) {
        let pointer = self.table.live_pointer();
        match &mut self.screen {
            Screen::Battle(session) => {
                let aiming = self.tools.active.is_none();
                let sighting = self.tools.active == Some(Tool::Sight);
                let decided = session.update(&self.settings, &self.table, aiming, now);
                self.tools.update(&session.view, pointer, sighting);
                let unseen = session.take_news().filter(|&at| !self.table.frames(at));
                self.table.camera.extend(unseen.map(CameraMove::Follow));
                self.report(decided);
            }
            Screen::Lab(lab) => {
                lab.update(&self.rulebooks, pointer, self.table.held);
                self.tools
                    .sight
                    .pick(Lab::PIECES.map(|piece| Some(Anchor::Piece(piece))));
                if let Some(view) = &lab.view {
                    // A ruling on the last table that could be built would answer another question.
                    self.tools.update(view, pointer, lab.fault.is_none());
                }
            }
            Screen::Builder => {
                if let Some(builder) = &mut self.builder {
                    builder.update(&self.rulebooks);
                }
            }
            Screen::Balance(balance) => balance.update(&self.rulebooks),
            Screen::Editor(_) => {
                let sighting = self.tools.active == Some(Tool::Sight);
                if let Some(editor) = &self.editor {
                    self.tools.update(editor.view(), pointer, sighting);
                }
            }
            _ => {}
        }
    }

    fn act_on(&mut self, intent: Intent) {
        match intent {
            Intent::Go(page) => {
                self.notices.retain(|notice| notice.until.is_some());
                self.go(page);
            }
            Intent::Open(dialog) => self.dialog = Some(dialog),
            Intent::Close => self.dialog = None,
            Intent::Dismiss(text) => self.notices.retain(|notice| notice.text != text),
            Intent::Quit => self.ask_to_quit(),
            Intent::QuitAnyway => self.quit = true,
            Intent::Set(settings) => {
                self.settings = settings;
                self.report(self.settings.store(&self.home));
            }
            Intent::Preview(spec) => self.set_backdrop(&spec, false),
            Intent::QuickBattle => self.start(&self.quick_spec(), true),
            Intent::Learn => match self.rulebooks.main().lesson() {
                Ok((game, lesson)) => {
                    self.sit_down(Session::teaching(game, lesson, &self.settings, self.now))
                }
                Err(problem) => self.report(Err(problem)),
            },
            Intent::Start(spec) => self.start(&spec, false),
            Intent::Rematch { swap } => {
                if let Some(session) = self.session() {
                    let game = session.game();
                    let seed = rand::random();
                    let rematch = if swap {
                        game.rematch_swapped(seed)
                    } else {
                        game.rematch(seed)
                    };
                    self.begin(rematch, session.quick);
                }
            }
            Intent::Load(path) => {
                match Source::read(&path).and_then(|source| self.rulebooks.load(&source)) {
                    Ok(game) if path == self.home.autosave() => {
                        self.sit_down(Session::new(game, false, true, &self.settings, self.now))
                    }
                    Ok(game) => self.begin(game, false),
                    Err(problem) => self.report(Err(problem)),
                }
            }
            Intent::Watch(path) => self.watch(path.as_deref()),
            Intent::PlayOn => self.play_on(),
            Intent::Balance(act) => {
                let done = self.act_in_balance(act);
                self.report(done);
            }
            Intent::Save(name) => self.save_as(&name),
            Intent::Camera(movement) => self.table.camera.push(movement),
            Intent::Floors(step) => {
                self.table.cut = self
                    .view()
                    .and_then(|view| self.table.next_cut(&view.map.terrain, step))
            }
            Intent::Tool(act) => self.use_tool(act),
            Intent::OpenLab(Some(dispute)) => self.open_lab(*dispute),
            Intent::OpenLab(None) => self.return_to_lab(),
            Intent::Lab(act) => self.act_in_lab(act),
            Intent::Editor(act) => {
                let done = self.act_in_editor(act);
                self.report(done);
            }
            Intent::Builder(act) => {
                let done = self.act_in_builder(act);
                self.report(done);
            }
            Intent::Browse(errand) => self.browser.open(errand),
            Intent::Tell(text) => self.notify(text, Tone::Plain, Some(NOTICE_TIME)),
            Intent::FreeTable(map) => match self.rulebooks.free_table(&map, rand::random()) {
                Ok(game) => self.begin(game, false),
                Err(problem) => self.report(Err(problem)),
            },
            Intent::Drop(paths) => {
                let opened = self.open_dropped(paths);
                self.report(opened);
            }
            Intent::Battle(act) => self.act_in_battle(act),
        }
    }

    /// Whether the referee's hand has the pointer: because it was taken up, or because the game
    /// asks for it.
    pub fn refereeing(&self) -> bool {
        let asked = || {
            self.session()
                .and_then(Session::asked)
                .is_some_and(|question| question.input == Input::Referee)
        };
        self.tools
            .active
            .map_or_else(asked, |tool| tool == Tool::Referee)
    }

    fn act_in_battle(&mut self, act: Act) {
        match act {
            Act::ClickPiece(piece) if self.refereeing() => {
                self.tools.referee.piece = Some(piece);
                return;
            }
            Act::Cancel if self.refereeing() && self.tools.referee.take_back() => return,
            _ => {}
        }
        let Screen::Battle(session) = &mut self.screen else {
            return;
        };
        // While a tool is in hand, a click on a unit's row is a click on its model.
        if let Act::ClickPiece(piece) = &act
            && self.tools.active.is_some()
        {
            let pointer = Pointer {
                piece: Some(*piece),
                ..Pointer::default()
            };
            return self.use_tool(ToolAct::Click {
                pointer,
                shift: false,
            });
        }
        // Playing on puts the tool down, so that what is played can be seen.
        if matches!(
            act,
            Act::Accept | Act::Play(_) | Act::Offer(_) | Act::Respond(_)
        ) && !matches!(act, Act::Play(Command::Referee(_)))
        {
            self.tools.active = None;
        }
        self.dialog = None;
        match session.act(act, &self.settings, self.now) {
            Ok(dialog) => self.dialog = dialog,
            Err(reason) => self.notify(reason, Tone::Caution, Some(NOTICE_TIME)),
        }
    }

    fn use_tool(&mut self, act: ToolAct) {
        match (&mut self.screen, act) {
            (Screen::Lab(lab), ToolAct::Swap) => lab.dispute.swap(),
            (Screen::Battle(session), _) => {
                let subject = session
                    .question
                    .as_ref()
                    .and_then(|question| question.subject);
                self.tools.act(act, session.selected.or(subject));
            }
            _ => self.tools.act(act, None),
        }
    }

    /// Changes screens, and resets the dialog, the tools and the cut. Returns the old screen.
    fn show(&mut self, screen: Screen) -> Screen {
        self.dialog = None;
        self.tools = Tools::default();
        self.table.cut = None;
        std::mem::replace(&mut self.screen, screen)
    }

    fn go(&mut self, page: Page) {
        self.trying_a_map = false;
        let screen = match page {
            Page::Editor => return self.open_editor(None),
            Page::Builder => return self.open_builder(),
            Page::Title => {
                self.find_unfinished();
                self.set_backdrop(&BattleSpec::default(), true);
                Screen::Title
            }
            Page::NewBattle => Screen::NewBattle(Box::new(NewBattle::new(self.rulebooks.main()))),
            Page::Load => {
                self.finish_autosave();
                if let Some(session) = self.session() {
                    self.backdrop = Some(session.game().view(Viewer::Both, self.settings.unit));
                }
                Screen::Load(Box::new(LoadScreen::new(&self.home)))
            }
        };
        self.show(screen);
    }

    /// Tells of a success, and takes away the notices of earlier failures.
    fn succeed(&mut self, text: String, seconds: f64) {
        self.notices.retain(|notice| notice.tone != Tone::Bad);
        self.notify(text, Tone::Good, Some(seconds));
    }

    fn report(&mut self, result: Result<(), Problem>) {
        if let Err(problem) = result {
            self.notify(problem.to_string(), Tone::Bad, None);
        }
    }

    fn notify(&mut self, text: String, tone: Tone, seconds: Option<f64>) {
        self.notices.retain(|notice| notice.text != text);
        self.notices.push(Notice {
            text,
            tone,
            until: seconds.map(|seconds| self.now + seconds),
        });
    }
}
