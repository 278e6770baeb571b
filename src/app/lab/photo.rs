//! A dispute from a photo: the dialog in which it is marked, its part of the form, and the photo on
//! the mat.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, TextureHandle, Ui, vec2};

use super::files::LabRequest;
use super::panels::field;
use super::state::Lab;
use crate::app::browser::{Browse, FileKind};
use crate::app::frame::{
    Awake, FrameSet, Panels, RootUi, Screen, UiSet, close_dialog, open_dialog,
};
use crate::app::jobs::Background;
use crate::app::notices::report_failure;
use crate::app::table::{MatPicture, Overlay, OverlayLayer};
use crate::app::theme::photo::MarkedPhoto;
use crate::app::theme::widgets::{self, quiet, small, title, toggle};
use crate::app::theme::{self, glyph, number};
use crate::app::user::UserSettings;
use crate::dispute::{Dispute, Outlined, Setting, Spot, Sureness, Traced};
use crate::engine::{Player, Tone};
use crate::geometry::{DVec2, Length, LengthUnit};
use crate::import::Photo;

/// The dialog. What is marked in it goes straight into the dispute.
#[derive(Component)]
pub struct Marking {
    step: Step,
    texture: Option<TextureHandle>,
}

/// What a click on the photo marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    /// Nothing: the corners are dragged.
    Corners,
    Base(Player),
    /// The next corner of the last obstacle.
    Obstacle,
}

impl Marking {
    pub fn open(commands: &mut Commands) {
        let marking = Self {
            step: Step::Corners,
            texture: None,
        };
        open_dialog(commands, marking);
    }
}

/// What takes too long to work out from the photo in a frame.
#[derive(Resource, Default)]
pub struct FromThePhoto {
    sureness: Background<Dispute, Option<Sureness>>,
    from_above: Background<Traced, Option<Arc<Photo>>>,
}

impl FromThePhoto {
    pub fn sureness(&self) -> Option<Sureness> {
        *self.sureness.answer()?
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FromThePhoto>()
        .add_systems(
            Update,
            (
                work_out.in_set(FrameSet::Tools),
                lay_on_the_mat.in_set(OverlayLayer::Ground),
            )
                .run_if(in_state(Screen::Lab)),
        )
        .add_systems(Panels, show_dialog.in_set(UiSet::Dialog));
}

fn work_out(
    lab: Res<Lab>,
    marking: Query<(), With<Marking>>,
    mut answers: ResMut<FromThePhoto>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    let traced = match (&lab.dispute.setting, lab.situation()) {
        (Setting::Photo(traced), Some(_)) if marking.is_empty() => Some(traced),
        _ => None,
    };
    let judge = lab.situation().map(|situation| situation.judge.clone());
    let dispute = traced.map(|_| lab.dispute.clone());
    answers
        .sureness
        .ask(dispute, move |dispute| dispute.sureness(&judge?));
    answers.from_above.ask(traced.cloned(), |traced| {
        traced.straightened().ok().map(Arc::new)
    });
    report_failure(&mut commands, answers.sureness.check("Testing the clicks"));
    report_failure(
        &mut commands,
        answers.from_above.check("Straightening the photo"),
    );
    if answers.sureness.is_busy() || answers.from_above.is_busy() {
        awake.poll();
    }
}

fn lay_on_the_mat(answers: Res<FromThePhoto>, mut overlay: ResMut<Overlay>) {
    if let Some(Some(photo)) = answers.from_above.answer() {
        overlay.mat_picture = Some(MatPicture {
            photo: photo.clone(),
            opacity: 0.9,
        });
    }
}

pub fn browse(commands: &mut Commands) {
    let request = |path| LabRequest::Photo(Some(path));
    commands.write_message(Browse::open("Choose a photo", FileKind::PICTURES, request));
}

/// The part of the lab's form for a traced dispute.
pub fn form(ui: &mut Ui, traced: &mut Traced, unit: LengthUnit, commands: &mut Commands) {
    ui.horizontal_wrapped(|ui| {
        if toggle(ui, format!("{} Mark it", glyph::CROSSHAIR), false).clicked() {
            Marking::open(commands);
        }
        if toggle(ui, "Another…", false).clicked() {
            browse(commands);
        }
        let paste = toggle(ui, "Paste", false).on_hover_text("A photo from the clipboard");
        if paste.clicked() {
            commands.write_message(LabRequest::Photo(None));
        }
    });
    let labels = ["Shooter's elevation", "Target's elevation"];
    for (label, elevation) in labels.into_iter().zip(&mut traced.elevations) {
        ui.horizontal(|ui| field(ui, label, elevation, 0.0..=60.0, unit));
    }
    for number in 1..=traced.obstacles.len() {
        let name = traced.name_of(number);
        let obstacle = &mut traced.obstacles[number - 1];
        ui.horizontal(|ui| {
            field(
                ui,
                &format!("{name}'s height"),
                &mut obstacle.height,
                0.01..=60.0,
                unit,
            );
            ui.checkbox(&mut obstacle.area, "Area");
        });
    }
}

fn show_dialog(
    mut marking: Single<&mut Marking>,
    ui: Res<RootUi>,
    mut lab: ResMut<Lab>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    let fault = lab.fault.clone();
    let Setting::Photo(traced) = &mut lab.dispute.setting else {
        return close_dialog(&mut commands);
    };
    let window = ui.ctx().viewport_rect().size();
    widgets::modal(
        &ui,
        "photo",
        (window.x - 200.0).clamp(400.0, 1200.0),
        |ui| {
            ui.horizontal(|ui| {
                ui.label(title("Mark the photo"));
                let steps = [
                    (Step::Corners, "1  Corners"),
                    (Step::Base(Player::One), "2  Shooter"),
                    (Step::Base(Player::Two), "3  Target"),
                    (Step::Obstacle, "4  Obstacle"),
                ];
                marking.step = widgets::one_of(ui, &marking.step, steps).unwrap_or(marking.step);
            });
            ui.label(match &fault {
                Some(fault) => {
                    small(format!("{} {fault}", glyph::WARNING)).color(theme::ink(Tone::Bad))
                }
                None => small(marking.step.instructions()),
            });
            let room = vec2(ui.available_width(), window.y - 230.0).max(vec2(100.0, 100.0));
            ui.vertical_centered(|ui| mark(ui, &mut marking, traced, room));
            ui.horizontal(|ui| {
                let is_last = marking.step == Step::Obstacle;
                if widgets::primary(ui, if is_last { "Done" } else { "Next" }).clicked() {
                    match marking.step.next() {
                        Some(next) => marking.step = next,
                        None if number::all_fit(ui.ctx()) => close_dialog(&mut commands),
                        None => {}
                    }
                }
                match marking.step {
                    Step::Corners => rectangle_fields(ui, traced, settings.unit),
                    Step::Base(_) => {}
                    Step::Obstacle => obstacle_fields(ui, traced, settings.unit),
                }
            });
        },
    );
}

impl Step {
    fn next(self) -> Option<Self> {
        match self {
            Self::Corners => Some(Self::Base(Player::One)),
            Self::Base(Player::One) => Some(Self::Base(Player::Two)),
            Self::Base(_) => Some(Self::Obstacle),
            Self::Obstacle => None,
        }
    }

    fn instructions(self) -> &'static str {
        match self {
            Self::Corners => {
                "Drag the four rings onto the corners of the table, a mat or any rectangle that \
                 lies flat, and type its size."
            }
            Self::Base(Player::One) => {
                "Click the middle of the shooter's base. If it stands on something, click the \
                 table straight under it."
            }
            Self::Base(_) => "Click the middle of the target's base.",
            Self::Obstacle => {
                "Click the corners where the obstacle meets the table, and type its height. For a \
                 wall, click the two ends of the face that you see."
            }
        }
    }
}

fn mark(ui: &mut Ui, marking: &mut Marking, traced: &mut Traced, room: egui::Vec2) {
    let photo = MarkedPhoto::show(ui, &traced.picture.photo, &mut marking.texture, room);
    match (photo.clicked_at(), marking.step) {
        (Some(at), Step::Base(player)) => {
            traced.bases[player] = at.into();
            marking.step = marking.step.next().unwrap_or(Step::Obstacle);
        }
        (Some(at), Step::Obstacle) => {
            if traced.obstacles.is_empty() {
                traced.obstacles.push(new_obstacle());
            }
            if let Some(last) = traced.obstacles.last_mut() {
                last.corners.push(at.into());
            }
        }
        (Some(_), Step::Corners) | (None, _) => {}
    }

    let ring = |name: &str, spot: &mut Spot, colour: Color32| {
        let mut share = DVec2::from(*spot);
        photo.ring(ui, name, &mut share, colour);
        *spot = share.into();
    };
    photo.outline(ui, traced.corners.map(DVec2::from), theme::LASER);
    if marking.step == Step::Corners {
        let names = ["Far left", "Far right", "Near right", "Near left"];
        for (name, corner) in names.into_iter().zip(&mut traced.corners) {
            ring(name, corner, theme::LASER);
        }
        return;
    }
    for player in Player::BOTH {
        // A base has no ring while it is being asked for, since the ring would take the click.
        if marking.step == Step::Obstacle
            || marking.step == Step::Base(Player::Two) && player == Player::One
        {
            let name = ["Shooter's base", "Target's base"][player];
            ring(name, &mut traced.bases[player], theme::side(Some(player)));
        }
    }
    for (number, obstacle) in (1..).zip(&mut traced.obstacles) {
        photo.outline(
            ui,
            obstacle.corners.iter().map(|&at| at.into()),
            theme::COVER,
        );
        for (corner, spot) in (1..).zip(&mut obstacle.corners) {
            let mut share = DVec2::from(*spot);
            let name = format!("Corner {corner} of obstacle {number}");
            photo.handle(ui, &name, &mut share, 4.0, theme::COVER);
            *spot = share.into();
        }
    }
}

fn new_obstacle() -> Outlined {
    Outlined {
        corners: Vec::new(),
        height: Length::inches(1),
        thickness: Length::from_inches(0.25),
        area: false,
    }
}

fn rectangle_fields(ui: &mut Ui, traced: &mut Traced, unit: LengthUnit) {
    let [width, depth] = &mut traced.size;
    field(ui, "From left to right", width, 1.0..=190.0, unit);
    field(ui, "From near to far", depth, 1.0..=190.0, unit);
}

fn obstacle_fields(ui: &mut Ui, traced: &mut Traced, unit: LengthUnit) {
    let Some(last) = traced.obstacles.last_mut() else {
        ui.label(quiet("Nothing is outlined yet."));
        return;
    };
    field(ui, "Its height", &mut last.height, 0.01..=60.0, unit);
    if last.corners.len() == 2 {
        field(ui, "Its thickness", &mut last.thickness, 0.01..=60.0, unit);
    }
    let is_whole = last.corners.len() > 1;
    if toggle(ui, "Take back a corner", false).clicked() {
        last.corners.pop();
        traced
            .obstacles
            .retain(|obstacle| !obstacle.corners.is_empty());
    }
    if is_whole && toggle(ui, format!("{} Another obstacle", glyph::PLUS), false).clicked() {
        traced.obstacles.push(new_obstacle());
    }
}
