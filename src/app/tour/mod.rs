//! The tours that show a screen's panels on its first use. A tour is a card over a corner of the
//! table. It takes no key and no click outside itself, so work goes on around it.

mod stops;

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, Area, Id, Layout, Ui, vec2};
use stops::{TOURS, Tour};

use crate::app::frame::{
    EditorMode, FrameSet, KeyboardFocus, Panels, RequestSet, Requests, RootUi, Screen, UiSet,
};
use crate::app::help::coaching::{POINTER, append_stressed, panel_rect, progress_dots, spotlight};
use crate::app::help::{OfferedTours, StartTour};
use crate::app::main_menu::MainMenu;
use crate::app::notices::report_failure;
use crate::app::table::TableArea;
use crate::app::theme::widgets::{self, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::UserFolder;
use crate::content::Learned;

const CARD_WIDTH: f32 = 290.0;

/// The room that a card leaves at the foot of the table, for the toolbar.
const TOOLBAR_ROOM: f32 = 44.0;

#[derive(Resource, Default)]
struct Touring {
    /// The tour that is under way, and the index of its stop. It waits while another screen shows.
    place: Option<(&'static Tour, usize)>,
    /// The screens that have been entered since the program started.
    visited: BTreeSet<&'static str>,
}

pub fn plugin(app: &mut App) {
    app.add_message::<StartTour>()
        .init_resource::<Touring>()
        .init_resource::<MainMenu>()
        .add_systems(Startup, offer_tours)
        .add_systems(Requests, start_on_request.in_set(RequestSet::Route))
        .add_systems(
            Update,
            start_on_first_use
                .run_if(state_changed::<Screen>)
                .in_set(FrameSet::Act),
        )
        .add_systems(Panels, show.in_set(UiSet::Floating));
}

fn tour_of(screen: Screen) -> Option<&'static Tour> {
    TOURS.iter().find(|tour| tour.screen == screen)
}

fn offer_tours(menu: Res<MainMenu>, mut commands: Commands) {
    let reachable = TOURS.iter().filter(|tour| menu.contains_key(&tour.slot));
    let offers = reachable.map(|tour| (tour.screen, tour.offer)).collect();
    commands.insert_resource(OfferedTours(offers));
}

fn start_on_request(
    mut requests: MessageReader<StartTour>,
    screen: Res<State<Screen>>,
    menu: Res<MainMenu>,
    mut touring: ResMut<Touring>,
    mut commands: Commands,
) {
    let Some(tour) = requests.read().last().and_then(|start| tour_of(start.0)) else {
        return;
    };
    touring.place = Some((tour, 0));
    if *screen != tour.screen
        && let Some(button) = menu.get(&tour.slot)
    {
        button.click(&mut commands);
    }
}

fn start_on_first_use(
    screen: Res<State<Screen>>,
    home: Res<UserFolder>,
    mut touring: ResMut<Touring>,
    mut commands: Commands,
) {
    let Some(tour) = tour_of(*screen.get()).filter(|tour| touring.visited.insert(tour.key)) else {
        return;
    };
    let learned = Learned::open(&home);
    if learned
        .as_ref()
        .is_ok_and(|learned| learned.tours.contains(tour.key))
    {
        return;
    }
    report_failure(&mut commands, learned.map(drop));
    touring.place = Some((tour, 0));
    // If the folder cannot be written, the only harm is that the tour shows again next time.
    let _ = Learned::update(&home, |learned| {
        learned.tours.insert(tour.key.into());
    });
}

fn show(
    ui: Res<RootUi>,
    screen: Res<State<Screen>>,
    editor: Option<Res<State<EditorMode>>>,
    focus: Res<KeyboardFocus>,
    area: Res<TableArea>,
    mut touring: ResMut<Touring>,
) {
    let Some((tour, index)) = touring.place.filter(|(tour, _)| *screen == tour.screen) else {
        return;
    };
    let is_importing = editor.is_some_and(|mode| *mode == EditorMode::Importing);
    if is_importing || focus.is_covered() {
        return;
    }
    let stop = &tour.stops[index];
    let panel = stop.panel.and_then(|name| panel_rect(ui.ctx(), name));
    spotlight(ui.ctx(), panel.unwrap_or(area.rect));

    let mut room = area.rect.shrink(1.5 * GAP);
    room.max.y -= TOOLBAR_ROOM;
    let frame = widgets::panel_frame()
        .stroke((1.0, POINTER))
        .corner_radius(8)
        .inner_margin(1.5 * GAP);
    let next = Area::new(Id::new("tour"))
        .pivot(stop.side)
        .fixed_pos(stop.side.pos_in_rect(&room))
        .fade_in(false)
        .show(ui.ctx(), |ui| {
            frame.show(ui, |ui| card(ui, tour, index)).inner
        })
        .inner;
    touring.place = next.map(|index| (tour, index));
}

/// Returns the stop to show from now on, or `None` if the tour is over.
fn card(ui: &mut Ui, tour: &Tour, index: usize) -> Option<usize> {
    let stop = &tour.stops[index];
    let is_last = index + 1 == tour.stops.len();
    ui.set_width(CARD_WIDTH);
    ui.label(strong(format!("{} {}", glyph::SIGNPOST, stop.title)).color(POINTER));
    let mut text = LayoutJob::default();
    append_stressed(&mut text, stop.text, theme::TEXT);
    ui.label(text);
    ui.add_space(GAP / 2.0);

    let mut next = Some(index);
    let size = vec2(CARD_WIDTH, widgets::ROW);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let onward = if is_last { "End the tour" } else { "Next" };
        if widgets::primary(ui, onward).clicked() {
            next = (!is_last).then_some(index + 1);
        }
        if index > 0 && widgets::toggle(ui, "Previous", false).clicked() {
            next = Some(index - 1);
        }
        if !is_last && widgets::toggle(ui, "Skip the tour", false).clicked() {
            next = None;
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            progress_dots(ui, index, tour.stops.len());
        });
    });
    next
}
