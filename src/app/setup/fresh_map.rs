//! A map that is generated for the battle that is being set up.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Pos2, Ui, UiBuilder, Vec2, vec2};

use super::form::{MapTile, Offered, SetupForm};
use crate::app::frame::Awake;
use crate::app::jobs::Job;
use crate::app::notices::report_failure;
use crate::app::theme::{glyph, widgets};
use crate::app::user::UserFolder;
use crate::content::{Home, Map, Problem, write_whole};
use crate::editor::map_text;
use crate::engine::{Listing, Rulebook};
use crate::generator::{Layout, Request, generate};

pub(super) const BUTTON: Vec2 = vec2(136.0, 30.0);

#[derive(Default)]
pub(super) struct FreshMap {
    job: Option<Job<Result<Layout, Problem>>>,
    /// The latest map, and the file that holds it until the next.
    made: Option<(Arc<Map>, String)>,
}

impl FreshMap {
    pub fn tile(&self) -> Option<Offered<MapTile>> {
        let (map, key) = self.made.clone()?;
        let listing = Listing {
            name: map.file.name.clone(),
            summary: "Generated for this battle".into(),
            notes: map.file.notes.clone(),
            ..Listing::default()
        };
        let item = MapTile { listing, map };
        Some(Offered { key, item })
    }

    /// Whether a battle names this map.
    pub fn is(&self, key: &str) -> bool {
        self.made.as_ref().is_some_and(|(_, own)| own == key)
    }

    fn keep(&mut self, layout: Layout, home: &Home) -> Result<String, Problem> {
        let path = home.editor().join("fresh.ron");
        write_whole(&path, map_text(&layout.map.file)?)?;
        let key = path.display().to_string();
        self.made = Some((layout.map, key.clone()));
        Ok(key)
    }
}

/// Shows the button with its top right at `corner`, for a game whose tables can be generated.
pub(super) fn button(ui: &mut Ui, corner: Pos2, form: &mut SetupForm, rulebook: &dyn Rulebook) {
    let rules = rulebook.map_rules();
    if rules.furnishing.is_none() || form.brought.as_ref().is_some_and(|own| own.is_map()) {
        return;
    }
    let is_working = form.fresh.job.is_some();
    let words = if is_working {
        "Laying it out…"
    } else {
        "A fresh map"
    };
    let button = widgets::answer(format!("{} {words}", glyph::SHUFFLE), false);
    let place = UiBuilder::new().max_rect(Align2::RIGHT_TOP.anchor_size(corner, BUTTON));
    let ui = &mut ui.new_child(place);
    let button = ui.add_enabled(!is_working, button.min_size(BUTTON));
    if !button
        .on_hover_text("A fair table that nobody has played on")
        .clicked()
    {
        return;
    }

    let mut request = Request::usual(&rules);
    request.seed = rand::random_range(1..10_000);
    // The chosen map's table is known to suit the battle's options.
    let mut maps = form.maps.iter();
    if let Some(chosen) = maps.find(|own| Some(&own.key) == form.spec.map.as_ref()) {
        let size = chosen.item.map.terrain.size();
        let mut tables = rules.tables.iter().map(|&(_, sides)| sides.into());
        let same = tables.find(|&table| size.distance(table) < 0.1);
        request.size = same.unwrap_or(request.size);
    }
    request.seat(form.spec.player_count(), &rules);
    form.fresh.job = Some(Job::compute(move || generate(&request, &rules)));
}

/// Chooses the map when it is ready.
pub(super) fn take(
    mut form: ResMut<SetupForm>,
    home: Res<UserFolder>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    if form.fresh.job.is_some() {
        awake.poll();
    }
    let Some(job) = form.fresh.job.take_if(|job| job.is_finished()) else {
        return;
    };
    let layout = job.wait().flatten();
    let kept = layout.and_then(|layout| form.fresh.keep(layout, &home));
    report_failure(&mut commands, kept.map(|key| form.choose_anew(key)));
}
