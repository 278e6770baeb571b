//! The dialog in which a game and a chapter of its lesson are chosen.

mod tiles;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Key, Layout, ScrollArea, Ui, vec2};

use super::Teaching;
use super::opening::OpenChapter;
use crate::app::battle::game::WayOut;
use crate::app::figures::Appearance;
use crate::app::frame::{
    GoTo, Panels, RequestSet, Requests, RootUi, Screen, UiSet, close_dialog, dialog_height,
    open_dialog, pressed,
};
use crate::app::help::OfferedTours;
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::notices::report_failure;
use crate::app::theme::widgets::{self, quiet, title};
use crate::app::theme::{GAP, glyph};
use crate::app::user::{LoadedRules, UserFolder};
use crate::content::{Course, Home, Learned, Problem};
use crate::engine::Rulebook;
use crate::engine::lesson::Lesson;

const WIDTH: f32 = 900.0;
const GAMES_WIDTH: f32 = 330.0;
const LIST_HEIGHT: f32 = 440.0;

#[derive(Message, Clone, Copy, Debug)]
pub(super) struct OpenChooser;

#[derive(Component)]
struct Chooser {
    games: Vec<Taught>,
    /// The index of the game whose chapters are listed.
    picked: usize,
}

/// A game that has a lesson, and how far the user is in it.
struct Taught {
    rules: &'static str,
    title: &'static str,
    summary: &'static str,
    /// The first model that the learner plays with.
    mascot: Option<Appearance>,
    lesson: Lesson,
    course: Course,
}

impl Taught {
    fn of(rulebook: &dyn Rulebook, learned: &Learned) -> Result<Option<Self>, Problem> {
        Ok(rulebook.lesson()?.map(|lesson| Self {
            rules: rulebook.name(),
            title: rulebook.title(),
            summary: rulebook.summary(),
            mascot: mascot(&lesson, rulebook),
            course: learned.course(rulebook.name()),
            lesson,
        }))
    }

    fn is_done(&self, chapter: usize) -> bool {
        let key = &self.lesson.chapters[chapter].key;
        self.course.done.contains(key)
    }

    fn chapters_done(&self) -> usize {
        let chapters = 0..self.lesson.chapters.len();
        chapters.filter(|&chapter| self.is_done(chapter)).count()
    }

    fn start_of(&self, chapter: usize) -> OpenChapter {
        OpenChapter {
            rules: self.rules,
            chapter,
            step: 0,
        }
    }

    /// The step at which the learner stopped, unless they finished that chapter.
    fn bookmark(&self) -> Option<OpenChapter> {
        let stopped = self.course.stopped.as_ref()?;
        let chapter = self.lesson.find(&stopped.chapter)?;
        let last_step = self.lesson.chapters[chapter].steps.len() - 1;
        Some(OpenChapter {
            step: stopped.step.min(last_step),
            ..self.start_of(chapter)
        })
    }

    /// Where to go on from, and the word for doing so.
    fn way_on(&self) -> (&'static str, OpenChapter) {
        if let Some(bookmark) = self.bookmark() {
            return ("Resume", bookmark);
        }
        match (0..self.lesson.chapters.len()).find(|&chapter| !self.is_done(chapter)) {
            Some(0) => ("Begin", self.start_of(0)),
            Some(chapter) => ("Resume", self.start_of(chapter)),
            None => ("Begin again", self.start_of(0)),
        }
    }
}

fn mascot(lesson: &Lesson, rulebook: &dyn Rulebook) -> Option<Appearance> {
    let [force, _] = &lesson.chapters.first()?.forces;
    let pick = force.units.first()?;
    let card = rulebook.roster().find(&force.faction, &pick.card)?;
    Some(Appearance::of_template(&card.model))
}

pub(super) fn plugin(app: &mut App) {
    MenuButton::new(
        glyph::GRADUATION_CAP,
        "Learn to play",
        "Short guided battles for every game",
        OpenChooser,
    )
    .add_to(app, MenuSlot::Lesson);
    app.add_message::<OpenChooser>()
        .add_systems(
            Requests,
            open.run_if(on_message::<OpenChooser>)
                .in_set(RequestSet::Handle),
        )
        .add_systems(Panels, show.in_set(UiSet::Dialog));
}

fn open(
    rules: Res<LoadedRules>,
    home: Res<UserFolder>,
    screen: Res<State<Screen>>,
    teaching: Option<Res<Teaching>>,
    mut commands: Commands,
) {
    let learned = Learned::open(&home).unwrap_or_else(|problem| {
        report_failure(&mut commands, Err(problem));
        Learned::default()
    });
    let mut games = Vec::new();
    for rulebook in rules.all() {
        match Taught::of(rulebook, &learned) {
            Ok(game) => games.extend(game),
            Err(problem) => report_failure(&mut commands, Err(problem)),
        }
    }
    let on_the_table = teaching.filter(|_| *screen == Screen::Battle);
    let wanted = on_the_table
        .map(|teaching| teaching.rules)
        .or(learned.latest.as_deref());
    let picked = games.iter().position(|game| Some(game.rules) == wanted);
    let chooser = Chooser {
        picked: picked.unwrap_or(0),
        games,
    };
    open_dialog(&mut commands, chooser);
}

fn show(
    mut chooser: Single<&mut Chooser>,
    ui: Res<RootUi>,
    home: Res<UserFolder>,
    screen: Res<State<Screen>>,
    way_out: Res<WayOut>,
    tours: Option<Res<OfferedTours>>,
    mut commands: Commands,
) {
    let count = chooser.games.len().max(1);
    let down = usize::from(pressed(&ui, Key::ArrowDown));
    let up = usize::from(pressed(&ui, Key::ArrowUp));
    chooser.picked = (chooser.picked + count + down - up) % count;
    let enter = pressed(&ui, Key::Enter);

    let opened = widgets::modal(&ui, "lessons", WIDTH, |ui| {
        ui.label(title("Learn to play"));
        let mut opened = lists(ui, &mut chooser, &home);
        widgets::row(ui, |ui| {
            if widgets::button(ui, "Close").on_hover_text("Esc").clicked() {
                close_dialog(&mut commands);
            }
            if *screen == Screen::Battle && widgets::button(ui, "Leave the lesson").clicked() {
                commands.write_message(GoTo(way_out.screen));
            }
            if let Some(tours) = &tours {
                tours.show_buttons(ui, *screen.get(), &mut commands);
            }
            if let Some(game) = chooser.games.get(chooser.picked) {
                opened = opened.or(way_on_button(ui, game, enter));
            }
        });
        opened
    });
    if let Some(chapter) = opened {
        close_dialog(&mut commands);
        commands.write_message(chapter);
    }
}

/// The games beside the picked one's chapters. Returns the chapter that was clicked.
fn lists(ui: &mut Ui, chooser: &mut Chooser, home: &Home) -> Option<OpenChapter> {
    let height = dialog_height(ui).min(LIST_HEIGHT);
    let column = Layout::top_down(Align::Min);
    let mut opened = None;
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(GAMES_WIDTH, height), column, |ui| {
            let count = chooser.games.len().max(1) as f32;
            let size = vec2(GAMES_WIDTH, (height + GAP) / count - GAP);
            for (index, game) in chooser.games.iter().enumerate() {
                if tiles::game(ui, size, game, index == chooser.picked, home).clicked() {
                    chooser.picked = index;
                }
            }
        });
        ui.add_space(GAP);
        let Some(game) = chooser.games.get(chooser.picked) else {
            return;
        };
        ui.allocate_ui_with_layout(vec2(ui.available_width(), height), column, |ui| {
            let scroll = ScrollArea::vertical()
                .id_salt(game.rules)
                .auto_shrink(false)
                .min_scrolled_height(height)
                .max_height(height);
            scroll.show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = GAP / 2.0;
                for chapter in 0..game.lesson.chapters.len() {
                    if tiles::chapter(ui, game, chapter).clicked() {
                        opened = Some(game.start_of(chapter));
                    }
                }
            });
        });
    });
    opened
}

fn way_on_button(ui: &mut Ui, game: &Taught, enter: bool) -> Option<OpenChapter> {
    let (word, place) = game.way_on();
    let chapter = &game.lesson.chapters[place.chapter];
    let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let button = widgets::primary(ui, format!("{} {word}", glyph::PLAY)).on_hover_text("Enter");
        ui.label(quiet(&chapter.title));
        button.clicked()
    });
    (row.inner || enter).then_some(place)
}
