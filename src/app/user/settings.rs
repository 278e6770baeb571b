//! The settings that are in force.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::UserFolder;
use crate::app::frame::{Panels, RequestSet, Requests, RootUi, UiSet};
use crate::app::notices::report_failure;
use crate::app::theme::widgets;
use crate::content::Settings;
use crate::geometry::LengthUnit;

#[derive(Resource, Deref)]
pub struct UserSettings(Settings);

impl UserSettings {
    pub fn new(settings: Settings) -> Self {
        Self(settings)
    }

    /// The share of an animation of so many seconds that this frame covers.
    pub fn animation_step(&self, time: &Time<Real>, seconds: f32) -> f32 {
        // After an idle spell, a frame's time says nothing.
        let frame = time.delta_secs().clamp(0.001, 0.25);
        (frame / (seconds * self.animation.slowness() as f32)).min(1.0)
    }
}

/// Asks for these settings to be used and stored.
#[derive(Message, Clone, Debug)]
pub struct ChangeSettings(pub Settings);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChangeSettings>()
        .add_systems(Requests, change.in_set(RequestSet::Route))
        .add_systems(Panels, scale_interface.in_set(UiSet::Begin));
}

fn change(
    mut changes: MessageReader<ChangeSettings>,
    mut settings: ResMut<UserSettings>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    if let Some(ChangeSettings(changed)) = changes.read().last() {
        *settings = UserSettings(changed.clone());
        report_failure(&mut commands, settings.store(&home));
    }
}

fn scale_interface(ui: Res<RootUi>, settings: Res<UserSettings>, window: Option<Single<&Window>>) {
    // In a real window egui's own size lags behind its zoom, so a zoom that went by it could swing
    // to and fro for ever.
    let size = match window {
        Some(window) => egui::vec2(window.width(), window.height()),
        None => ui.ctx().viewport_rect().size() * ui.ctx().zoom_factor(),
    };
    fit_to_window(ui.ctx(), size, f32::from(settings.interface_scale) / 100.0);
}

/// Panels grow with the window, though more slowly, so a large one gives the table more of itself.
/// `wanted` scales that, as far as everything still fits.
fn fit_to_window(context: &egui::Context, size: egui::Vec2, wanted: f32) {
    let room = (size.x / 1280.0).min(size.y / 720.0);
    let most = (size.x / 1180.0).min(size.y / 600.0);
    let usual = if room < 1.0 {
        room
    } else {
        ((room * 0.5 + 0.5) * 4.0).floor() / 4.0
    };
    context.options_mut(|options| options.zoom_with_keyboard = false);
    // The zoom goes in steps, or rounding would change it in every frame.
    let steps = ((usual * wanted).min(most) * 20.0 + 0.1).floor();
    context.set_zoom_factor((steps / 20.0).max(0.7));
}

/// The switch between inches and centimetres, in the order for a row that runs from right to left.
pub fn unit_switch(ui: &mut Ui, settings: &Settings, commands: &mut Commands) {
    let units = [LengthUnit::Centimeters, LengthUnit::Inches].map(|unit| (unit, unit.symbol()));
    if let Some(unit) = widgets::one_of(ui, &settings.unit, units) {
        commands.write_message(ChangeSettings(
            settings.with(|settings| settings.unit = unit),
        ));
    }
}
