//! The side of the result that shows how the chances went: the graph, the dice's part in it, and
//! the turning points.

use bevy_egui::egui::{
    Align, Button, Label, Layout, Sense, Spinner, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::graph::{self, percent};
use crate::app::jobs::Job;
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::content::Problem;
use crate::engine::{Fortunes, Game, GameStatus, Swing, Tone};
use crate::geometry::LengthUnit;

const GRAPH_HEIGHT: f32 = 146.0;
const CHANGE_WIDTH: f32 = 228.0;

/// The review of a battle, which is begun only when someone asks to see it.
#[derive(Default)]
pub struct Review {
    job: Option<Job<Result<Fortunes, Problem>>>,
    result: Option<Result<Fortunes, Problem>>,
    turns: Vec<Swing>,
}

impl Review {
    pub fn begin(&mut self, game: &dyn Game, unit: LengthUnit) {
        if self.job.is_none() && self.result.is_none() {
            let game = game.fork();
            self.job = Some(Job::compute(move || game.fortunes(unit)));
        }
    }

    /// Takes the result if it has come. Returns whether the work goes on.
    pub fn poll(&mut self) -> bool {
        if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            let result = job.wait().flatten();
            if let Ok(fortunes) = &result {
                self.turns = fortunes.turning_points();
            }
            self.result = Some(result);
        }
        self.job.is_some()
    }

    /// The count of commands before each turning point, once they are known.
    pub fn turning_points(&self) -> Vec<usize> {
        self.turns.iter().map(|turn| turn.commands.start).collect()
    }
}

/// Returns the count of commands at which the player wants the replay.
pub fn show(ui: &mut Ui, status: &GameStatus, review: &Review) -> Option<usize> {
    ui.spacing_mut().item_spacing.y = GAP / 2.0;
    let fortunes = match &review.result {
        Some(Ok(fortunes)) => fortunes,
        Some(Err(problem)) => {
            let words = format!("There is no graph, because {problem}.");
            ui.colored_label(theme::ink(Tone::Caution), words);
            return None;
        }
        None => {
            ui.horizontal(|ui| {
                ui.add(Spinner::new().color(theme::ACCENT));
                ui.label(quiet("Going over the battle…"));
            });
            return None;
        }
    };
    ui.horizontal(|ui| {
        widgets::caption(ui, "Chance to win");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(quiet(
                "As the computer judges it. Click to watch from there.",
            ));
        });
    });
    let size = vec2(ui.available_width(), GRAPH_HEIGHT);
    let mut chosen = graph::show(ui, size, status, fortunes, &review.turns);
    ui.label(small(part_of_the_dice(status, fortunes)));
    ui.spacing_mut().interact_size.y = widgets::ROW;
    if review.turns.is_empty() {
        ui.label(quiet("No single moment turned this battle."));
    }
    for (number, swing) in (1..).zip(&review.turns) {
        if turning_point(ui, status, number, swing) {
            chosen = Some(swing);
        }
    }
    chosen.map(|swing| swing.commands.start)
}

fn part_of_the_dice(status: &GameStatus, fortunes: &Fortunes) -> String {
    let share = percent(fortunes.share_of_dice());
    let luckiest = fortunes.luckiest();
    let name = status.side_name(luckiest);
    let balance = match fortunes.luck(luckiest) {
        ..0.05 => "came out even".to_owned(),
        0.05..0.2 => format!("favoured {name} a little"),
        0.2..0.5 => format!("favoured {name}"),
        _ => format!("favoured {name} greatly"),
    };
    format!("The dice made {share}% of the ups and downs, and on balance they {balance}.")
}

/// Returns whether the player wants to watch it.
fn turning_point(ui: &mut Ui, status: &GameStatus, number: usize, swing: &Swing) -> bool {
    let row = |ui: &mut Ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
        widgets::paint_number(ui.painter(), rect.center(), number);
        let colour = theme::side(Some(swing.gainer()));
        let change = strong(graph::change(status, swing)).size(theme::SMALL);
        let centred = Layout::left_to_right(Align::Center);
        ui.allocate_ui_with_layout(vec2(CHANGE_WIDTH, widgets::ROW), centred, |ui| {
            ui.set_width(CHANGE_WIDTH);
            ui.add(Label::new(change.color(colour)).truncate());
        });
        let watch = |ui: &mut Ui| {
            let button = Button::new(small(format!("{} Watch", glyph::PLAY)));
            let button = ui.add(button.sense(Sense::CLICK));
            let name = format!("Watch turning point {number}");
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
            ui.with_layout(centred, |ui| {
                ui.add(Label::new(small(&swing.words)).truncate());
            });
            button.clicked()
        };
        ui.with_layout(Layout::right_to_left(Align::Center), watch)
            .inner
    };
    ui.horizontal(row).inner
}
