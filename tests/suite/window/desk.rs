//! A player at the real app. Only the 3D picture is missing, so a test says what is under the
//! pointer.

use std::path::PathBuf;
use std::time::Duration;

use bevy::app::{App, PluginGroup, PluginGroupBuilder, PostUpdate};
use bevy::ecs::schedule::{Schedules, SingleThreadedExecutor};
use bevy::prelude::{Component, Entity, FileDragAndDrop, Message, Mut, Resource, State};
use bevy::time::TimeUpdateStrategy;
use bevy_egui::egui::accesskit::{Action, Role};
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::Node;
use egui_kittest::kittest::{By, NodeT, Queryable};
use parry3d::glamx::DMat4;
use sandtable::app::battle::game::{Battle, BattleLog};
use sandtable::app::battle::input::PlayerInput;
use sandtable::app::battle::playback::Playback;
use sandtable::app::battle::question::Prompt;
use sandtable::app::battle::secrets::{Audience, BattleView, HandOver};
use sandtable::app::browser::Browser;
use sandtable::app::editor::Editor;
use sandtable::app::frame::{Awake, Screen};
use sandtable::app::notices::Notices;
use sandtable::app::table::{Lens, Pointer, TableArea, TablePointer, TableView};
use sandtable::app::user::{LoadedRules, UserFolder, UserSettings};
use sandtable::app::{Features, build_headless};
use sandtable::cli::Opening;
use sandtable::content::{Home, Library, Settings};
use sandtable::engine::{
    BattleSpec, Command, Game, Input, PieceId, Question, Report, SeededRng, View,
};
use sandtable::geometry::{DVec2, DVec3, Point};
use sandtable::rules::Rulebooks;
use tempfile::TempDir;

use super::monitor::Monitor;

/// A field for a number, as a screen reader meets it.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberField {
    pub label: String,
    pub text: String,
    pub value: f64,
    pub least: f64,
    pub most: f64,
}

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
                squads,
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

    pub fn has_button(&self, label: &str) -> bool {
        self.find(label).is_some()
    }

    fn monitor(&self) -> &Monitor {
        self.get()
    }

    fn monitor_mut(&mut self) -> Mut<'_, Monitor> {
        self.app.world_mut().resource_mut()
    }

    fn put_under_pointer(&mut self, pointer: Pointer) {
        self.app.world_mut().resource_mut::<TablePointer>().under = pointer;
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

    /// A resource of the battle that is on the screen.
    #[track_caller]
    fn of_battle<R: Resource>(&self) -> &R {
        assert_eq!(self.screen(), Screen::Battle);
        self.get()
    }

    pub fn game(&self) -> &dyn Game {
        self.of_battle::<Battle>().game()
    }

    pub fn view(&self) -> &View {
        self.of_battle::<BattleView>()
    }

    pub fn log(&self) -> &[Report] {
        self.of_battle::<BattleLog>()
    }

    /// As much of the log as is on show.
    pub fn told(&self) -> &[Report] {
        self.get::<Playback>().told(self.log())
    }

    pub fn is_acting_out(&self) -> bool {
        self.of_battle::<Playback>().is_acting_out()
    }

    pub fn hand_over(&self) -> Option<HandOver> {
        self.of_battle::<Audience>().hand_over()
    }

    pub fn prompt(&self) -> &Prompt {
        self.of_battle()
    }

    pub fn question(&self) -> &Question {
        self.prompt().question().expect("a question")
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
        // In place of the camera: straight down on a table of 25", at 20 points to the inch.
        let mut area = self.app.world_mut().resource_mut::<TableArea>();
        let half = area.picture.size().max(Vec2::splat(1.0)) / 40.0;
        let scale = DVec3::new(1.0 / f64::from(half.x), 1.0 / f64::from(half.y), 0.01);
        let lens =
            DMat4::from_scale(scale) * DMat4::from_translation(DVec3::new(-12.5, -12.5, 0.0));
        area.lens = Some(Lens(lens));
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

    pub fn shows(&self, words: &str) -> bool {
        let root = self.monitor().root();
        root.query_all_by_label_contains(words).next().is_some()
    }

    /// A click that does not wait.
    #[track_caller]
    pub fn tap(&mut self, label: &str) {
        self.labelled(label).click();
        self.clicks += 1;
    }

    /// The widget with this label, less any icon. Of several, the topmost.
    #[track_caller]
    fn labelled<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.find(label)
            .unwrap_or_else(|| panic!("nothing says {label:?}"))
    }

    fn find<'a>(&'a self, label: &'a str) -> Option<Node<'a>> {
        let is_icon = |c: char| ('\u{E000}'..='\u{F8FF}').contains(&c) || c == ' ';
        let named = By::new().predicate(move |node| {
            node.label()
                .is_some_and(|own| own.trim_start_matches(is_icon) == label)
        });
        self.monitor().root().query_all(named).last()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.tap(label);
        self.wait();
    }

    /// Replaces what is in the field that has this description.
    #[track_caller]
    pub fn fill(&mut self, field: &str, text: &str) {
        self.focus(field);
        self.type_over(text);
    }

    #[track_caller]
    pub fn focus(&mut self, field: &str) {
        self.described(field).focus();
        self.wait();
    }

    fn number_nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.monitor()
            .root()
            .children_recursive()
            .filter(|node| node.accesskit_node().role() == Role::SpinButton)
    }

    pub fn number_fields(&self) -> Vec<NumberField> {
        let read = |node: Node| {
            let node = node.accesskit_node();
            NumberField {
                label: node.description().expect("every number has a name"),
                text: node.value().unwrap(),
                value: node.numeric_value().unwrap(),
                least: node.min_numeric_value().unwrap(),
                most: node.max_numeric_value().unwrap(),
            }
        };
        self.number_nodes().map(read).collect()
    }

    /// Goes into a number field, types over it with a frame after each part, and presses Enter. It
    /// does not wait.
    pub fn type_in_number(&mut self, index: usize, parts: &[&str]) {
        self.number_nodes().nth(index).unwrap().focus();
        self.frame(0.0);
        for part in parts {
            self.monitor().event(Event::Text((*part).into()));
            self.frame(0.0);
        }
        self.strike(Key::Enter, 0.0);
        self.frame(0.0);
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

    /// Clicks the button that has this description.
    #[track_caller]
    pub fn press_button(&mut self, description: &str) {
        self.described(description).scroll_to_me();
        self.wait();
        self.described(description).click();
        self.wait();
    }

    /// Picks from the list that has this description.
    #[track_caller]
    pub fn choose(&mut self, list: &str, entry: &str) {
        self.press_button(list);
        self.labelled(entry).scroll_to_me();
        self.wait();
        self.click(entry);
    }

    #[track_caller]
    fn described(&self, description: &str) -> Node<'_> {
        let found = self
            .monitor()
            .root()
            .children_recursive()
            .filter(|node| node.accesskit_node().description().as_deref() == Some(description))
            .last();
        found.unwrap_or_else(|| panic!("there is no field {description:?}"))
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

    /// Where a point of the mat is in the window.
    pub fn on_screen(&self, x: f64, y: f64) -> Pos2 {
        self.get::<TableArea>()
            .project(DVec3::new(x, y, 0.0))
            .unwrap()
    }

    pub fn click_at(&mut self, x: f64, y: f64) {
        self.monitor().hover_at(self.on_screen(x, y));
        self.wait();
        self.click_here(self.on_screen(x, y), Modifiers::NONE);
    }

    pub fn drag_over(&mut self, from: (f64, f64), to: (f64, f64)) {
        let [from, to] = [from, to].map(|(x, y)| self.on_screen(x, y));
        self.drag(from, to);
    }

    pub fn drag_widget(&mut self, label: &str, by: Vec2) {
        let from = self.labelled(label).rect().center();
        self.drag(from, from + by);
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.monitor().hover_at(from);
        self.monitor().drag_at(from);
        for quarter in 1..=4 {
            self.monitor().hover_at(from.lerp(to, quarter as f32 / 4.0));
        }
        self.monitor().drop_at(to);
        self.wait();
    }

    /// Replaces what is in the field that has the keys.
    pub fn type_over(&mut self, text: &str) {
        self.monitor()
            .key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.monitor().event(Event::Text(text.into()));
        self.wait();
        self.press(Key::Enter);
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.monitor_mut().set_size(vec2(width, height));
        for _ in 0..3 {
            self.frame(0.05);
        }
    }

    /// A key, and then only so many seconds.
    pub fn strike(&mut self, key: Key, seconds: f64) {
        self.monitor().key_press(key);
        self.frame(0.0);
        self.frame(seconds);
    }

    /// As a click on that answer's button would, with no wait.
    pub fn hurry(&mut self, command: Command) {
        self.app
            .world_mut()
            .write_message(PlayerInput::Answer(command));
        self.frame(0.05);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.monitor().key_press_modifiers(modifiers, key);
        self.wait();
    }

    pub fn hold(&mut self, key: Key, down: bool) {
        self.monitor().key(Modifiers::NONE, key, down);
        self.wait();
    }

    pub fn point(&mut self, pointer: Pointer) {
        self.put_under_pointer(pointer);
        // A mouse that has not moved since the last answer points at nothing.
        let centre = self.get::<TableArea>().rect.center();
        self.monitor().hover_at(centre + vec2(40.0, 0.0));
        self.frame(0.0);
        self.monitor().hover_at(centre);
        self.wait();
    }

    pub fn click_with(&mut self, modifiers: Modifiers, pointer: Pointer) {
        self.point(pointer);
        self.click_here(self.get::<TableArea>().rect.center(), modifiers);
        self.put_under_pointer(Pointer::default());
    }

    /// A click that leaves the mouse lying over this.
    pub fn click_and_stay(&mut self, clicked: Pointer, afterwards: Pointer) {
        self.click_with(Modifiers::NONE, clicked);
        self.put_under_pointer(afterwards);
        self.wait();
    }

    fn click_here(&mut self, pos: Pos2, modifiers: Modifiers) {
        let button = PointerButton::Primary;
        let click = [true, false].map(|pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
        self.monitor_mut().input.events.extend(
            [Event::ModifiersChanged(modifiers)]
                .into_iter()
                .chain(click),
        );
        self.frame(0.0);
        self.monitor()
            .event(Event::ModifiersChanged(Modifiers::NONE));
        self.clicks += 1;
        self.wait();
    }

    /// Gives the highlighted answer the way a player would: on the table wherever that is possible.
    pub fn answer_with_the_mouse(&mut self) {
        if self.hand_over().is_some() {
            let button = ["I am Blue", "I am Orange", "Play on"]
                .into_iter()
                .find(|button| self.shows(button));
            return self.click(button.unwrap());
        }
        let question = self.question().clone();
        let played = self.game().commands();
        let Some(choice) = question.choices.get(question.suggested) else {
            return self.click("Roll");
        };
        // An action that spends something is never highlighted at first, so the player picks it.
        if let Some(offer) = question.offer_of(question.suggested)
            && question.offer_of(question.highlighted()) != Some(offer)
        {
            self.press_button(&offer.name);
            if self.game().commands() > played {
                return;
            }
        }
        match (
            &question.input,
            &choice.command,
            choice.piece,
            question.offer_of(question.suggested),
        ) {
            (Input::Form(form), ..) => {
                // One token is picked by hand, and the rest are left as offered.
                let row = &form.rows[0];
                let (_, name, _) = &row.options[usize::from(row.suggested)];
                self.click(name);
                self.click("Done");
            }
            (
                Input::Terrain,
                &Command::Choose {
                    piece: None,
                    option,
                },
                ..,
            ) => self.click_terrain(option.into()),
            (Input::Place { .. }, Command::Place { at, .. }, ..) => self.click_table(*at),
            (_, Command::Move(route), ..) => {
                for _ in 0..2 {
                    self.click_table(route.last().unwrap().to);
                }
            }
            (_, _, Some(piece), _) => self.click_piece(piece),
            (.., Some(offer)) if offer.choices.as_ref().is_ok_and(|ways| ways.len() == 1) => {
                self.press_button(&offer.name)
            }
            _ => self.click(&choice.label),
        }
        assert!(
            self.game().commands() > played,
            "the clicks did not answer: {}",
            question.prompt
        );
    }

    /// One click, key, word or drag at random, and a moment for it to take effect. It never works
    /// the file browser.
    pub fn monkey(&mut self, rng: &mut SeededRng) {
        const WORDS: [&str; 7] = ["", "0", "-1", "1e99", "NaN", "../a.b", "名前 <b>"];
        let live = |node: &Node| {
            node.accesskit_node().data().supports_action(Action::Click)
                && !node.accesskit_node().is_disabled()
        };
        let places: Vec<Pos2> = self
            .monitor()
            .root()
            .children_recursive()
            .filter(live)
            .map(|node| node.rect().center())
            .collect();
        let rect = self.get::<TableArea>().rect;
        let pieces = self
            .shown()
            .map(|view| view.pieces.clone())
            .unwrap_or_default();
        let spot =
            |rng: &mut SeededRng| rect.lerp_inside(vec2(rng.share() as f32, rng.share() as f32));
        let at = self.shown().map(|view| {
            view.map
                .terrain
                .surface(view.map.terrain.size() * DVec2::new(rng.share(), rng.share()))
        });
        let piece = rng
            .pick(&pieces)
            .map(|piece| piece.id)
            .filter(|_| rng.share() < 0.4);
        self.put_under_pointer(Pointer {
            at,
            piece,
            ..Pointer::default()
        });
        let modifiers = *rng
            .pick(&[
                Modifiers::NONE,
                Modifiers::NONE,
                Modifiers::SHIFT,
                Modifiers::COMMAND,
            ])
            .unwrap();
        let (from, to) = match rng.share() {
            _ if self.get::<Browser>().is_open() => return self.strike(Key::Escape, 1.0),
            ..0.45 => rng
                .pick(&places)
                .map_or((rect.center(), rect.center()), |&at| (at, at)),
            ..0.6 => <[Pos2; 2]>::into([spot(rng); 2]),
            ..0.66 => (
                *rng.pick(&places)
                    .filter(|_| rng.share() < 0.5)
                    .unwrap_or(&spot(rng)),
                spot(rng),
            ),
            ..0.78 => return self.strike(Key::Enter, 1.0),
            ..0.84 => {
                self.monitor()
                    .event(Event::Text((*rng.pick(&WORDS).unwrap()).into()));
                return self.frame(1.0);
            }
            _ => {
                self.monitor()
                    .key_press_modifiers(modifiers, *rng.pick(Key::ALL).unwrap());
                return self.frame(1.0);
            }
        };
        self.monitor().hover_at(from);
        self.monitor().drag_at(from);
        self.monitor().hover_at(to);
        self.monitor().drop_at(to);
        for _ in 0..2 {
            self.frame(0.5);
        }
    }

    /// Clicks the first of these that is on show, or else presses Esc. It does not wait.
    pub fn try_to_leave(&mut self, labels: &[&str]) {
        match labels
            .iter()
            .find_map(|label| self.find(label))
            .filter(|_| !self.get::<Browser>().is_open())
        {
            Some(button) => button.click(),
            None => self.monitor().key_press(Key::Escape),
        }
        for _ in 0..3 {
            self.frame(1.0);
        }
    }

    pub fn drag_described(&mut self, from: &str, to: &str) {
        let [from, to] = [from, to].map(|label| self.described(label).rect());
        self.drag(
            from.left_top() + vec2(8.0, 8.0),
            to.left_bottom() + vec2(8.0, -2.0),
        );
    }

    pub fn click_table(&mut self, at: Point) {
        self.click_with(Modifiers::NONE, spot(at));
    }

    /// The piece of this number.
    pub fn click_terrain(&mut self, number: usize) {
        let terrain = &self.view().map.terrain;
        self.click_table(terrain.surface(terrain.footprints()[number - 1].heart));
    }

    pub fn click_piece(&mut self, piece: PieceId) {
        self.click_with(
            Modifiers::NONE,
            Pointer {
                piece: Some(piece),
                ..Pointer::default()
            },
        );
    }
}

/// The pointer on a point, with snapping off.
pub fn spot(at: Point) -> Pointer {
    Pointer {
        at: Some(at),
        exact: true,
        ..Pointer::default()
    }
}
