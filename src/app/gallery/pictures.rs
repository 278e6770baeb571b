//! Pictures of maps and models, made when they first come into view and never so many at once that
//! a screen waits for them.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{
    self, Color32, ColorImage, CornerRadius, Rect, TextureHandle, TextureOptions, Ui, pos2,
};
use image::RgbaImage;

use super::map_picture;
use crate::app::figures::{Appearance, portrait};
use crate::app::frame::{Awake, OnLeavingAnyScreen, Panels, RootUi, UiSet};
use crate::app::jobs::Job;
use crate::app::table::has_renderer;
use crate::app::theme;
use crate::app::user::UserFolder;
use crate::content::Map;

/// The time in one frame after which further new portraits wait for the next.
const PORTRAIT_TIME: Duration = Duration::from_millis(12);
/// How many maps are painted at once.
const MOST_JOBS: usize = 2;
/// How many pictures of maps are kept.
const MOST_MAPS: usize = 64;

#[derive(Resource, Default)]
struct PictureStore {
    /// Whether there is a renderer to show pictures.
    is_on: bool,
    /// The maps that have been painted, oldest first. One that failed has no texture.
    maps: Vec<(Arc<Map>, Option<TextureHandle>)>,
    painting: Vec<(Arc<Map>, Job<RgbaImage>)>,
    /// The maps that were in view in this pass and had no picture.
    wanted: Vec<Arc<Map>>,
    /// The portraits that this screen has shown, with their sides in points.
    portraits: HashSet<(Appearance, u32)>,
    portrait_time: Duration,
    /// Whether a portrait had to wait in this pass.
    is_behind: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<PictureStore>()
        .add_systems(Startup, switch_on.run_if(has_renderer))
        .add_systems(OnLeavingAnyScreen, forget_portraits)
        .add_systems(Panels, keep_up.in_set(UiSet::End));
}

fn switch_on(mut store: ResMut<PictureStore>) {
    store.is_on = true;
}

fn forget_portraits(mut store: ResMut<PictureStore>) {
    store.portraits.clear();
}

/// Takes in the maps that are finished, and starts on those that are wanted.
fn keep_up(ui: Res<RootUi>, mut store: ResMut<PictureStore>, mut awake: ResMut<Awake>) {
    let store = &mut *store;
    store.portrait_time = Duration::ZERO;
    if std::mem::take(&mut store.is_behind) {
        awake.stay();
    }
    for (map, job) in store.painting.extract_if(.., |(_, job)| job.is_finished()) {
        let texture = job.wait().ok().map(|picture| {
            let size = [picture.width(), picture.height()].map(|pixels| pixels as usize);
            let image = ColorImage::from_rgba_unmultiplied(size, &picture);
            ui.ctx().load_texture("map", image, TextureOptions::LINEAR)
        });
        store.maps.push((map, texture));
        awake.stay();
    }
    let surplus = store.maps.len().saturating_sub(MOST_MAPS);
    store.maps.drain(..surplus);

    for map in store.wanted.drain(..) {
        let is_painted = store.maps.iter().any(|(own, _)| Arc::ptr_eq(own, &map));
        let is_begun = store.painting.iter().any(|(own, _)| Arc::ptr_eq(own, &map));
        if !is_painted && !is_begun && store.painting.len() < MOST_JOBS {
            let subject = map.clone();
            let job = Job::compute(move || map_picture(&subject));
            store.painting.push((map, job));
        }
    }
    if !store.painting.is_empty() {
        awake.poll();
    }
}

/// Paints pictures into a panel. One that is not ready leaves its place plain for a few frames.
#[derive(SystemParam)]
pub struct Pictures<'w> {
    store: ResMut<'w, PictureStore>,
    home: Res<'w, UserFolder>,
}

impl Pictures<'_> {
    /// Fills a rectangle with a view of a map, cropped to fit.
    pub fn map(&mut self, ui: &Ui, map: &Arc<Map>, rect: Rect, corners: impl Into<CornerRadius>) {
        if !self.store.is_on || !ui.is_rect_visible(rect) {
            return;
        }
        let corners = corners.into();
        let known = self
            .store
            .maps
            .iter()
            .find(|(own, _)| Arc::ptr_eq(own, map));
        let is_new = known.is_none();
        if let Some((_, Some(texture))) = known {
            let shown = rect.size() / texture.size_vec2();
            let part = Rect::from_center_size(pos2(0.5, 0.5), shown / shown.max_elem());
            egui::Image::new(texture)
                .uv(part)
                .corner_radius(corners)
                .paint_at(ui, rect);
            return;
        }
        ui.painter().rect_filled(rect, corners, theme::BACKDROP);
        if is_new {
            self.store.wanted.push(map.clone());
        }
    }

    /// Paints a model's portrait in a square. `tint` is white for the model as it is.
    pub fn portrait(&mut self, ui: &Ui, appearance: &Appearance, square: Rect, tint: Color32) {
        if !self.store.is_on || !ui.is_rect_visible(square) {
            return;
        }
        let side = square.height().round();
        let key = (appearance.clone(), side as u32);
        let is_new = !self.store.portraits.contains(&key);
        if is_new && self.store.portrait_time > PORTRAIT_TIME {
            self.store.is_behind = true;
            return;
        }
        let start = Instant::now();
        portrait(ui, appearance.clone(), side, &self.home)
            .tint(tint)
            .paint_at(ui, square);
        if is_new {
            self.store.portrait_time += start.elapsed();
            self.store.portraits.insert(key);
        }
    }
}
