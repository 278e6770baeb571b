//! The card editor's controls for a card's own picture and miniature.

use bevy::prelude::Commands;
use bevy_egui::egui::{ComboBox, Grid, Label, Slider, TextStyle, Ui, vec2};

use super::files::BuilderRequest;
use crate::app::browser::{Browse, FileKind};
use crate::app::theme::widgets::{self, quiet, small, toggle};
use crate::app::theme::{self, GAP, glyph, number};
use crate::content::Home;
use crate::engine::figure::{CardArt, Finish, OwnMiniature, Paint, Scheme};
use crate::engine::{Player, Tone};
use crate::geometry::Body;
use crate::import::Art;
use crate::miniature::{Casting, palette, scheme};

/// A moulded base may be this share larger or smaller than the card's without remark.
const BASE_SLACK: f64 = 0.15;

/// The buttons that choose the files.
pub fn choose(ui: &mut Ui, art: CardArt, commands: &mut Commands) {
    ui.horizontal(|ui| {
        let label = format!("{} Your own picture…", glyph::IMAGE);
        let button = toggle(ui, label, art.picture.is_some());
        if button.on_hover_text("A PNG or JPEG for the card").clicked() {
            let title = "Choose a picture";
            let browse = Browse::open(title, FileKind::PICTURES, BuilderRequest::Picture);
            commands.write_message(browse);
        }
        if art.picture.is_some() && toggle(ui, "Go without", false).clicked() {
            *art.picture = None;
        }
    });
    let sources = [
        (
            format!("{} Your own miniature…", glyph::CUBE),
            "A mesh file, which is scaled to the card's height",
            "Choose a miniature",
            FileKind::MESHES,
        ),
        (
            format!("{} A standee from a picture…", glyph::PERSON),
            "A photo or a drawing. It is cut out if its background is plain or transparent.",
            "Choose a picture for a standee",
            FileKind::PICTURES,
        ),
    ];
    for (label, hint, title, kind) in sources {
        if toggle(ui, label, false).on_hover_text(hint).clicked() {
            commands.write_message(Browse::open(title, kind, BuilderRequest::Miniature));
        }
    }
}

/// How the miniature is painted, turned and based.
pub fn finish(ui: &mut Ui, miniature: &mut Option<OwnMiniature>, body: Body, home: &Home) {
    let Some(own) = miniature else { return };
    ui.spacing_mut().interact_size.y = widgets::ROW;
    ui.style_mut().drag_value_text_style = TextStyle::Small;
    let heading = ui.horizontal(|ui| {
        widgets::caption(ui, "Its miniature");
        let is_removed = toggle(ui, "Use the figure instead", false).clicked();
        ui.add(Label::new(quiet(&own.file)).truncate());
        is_removed
    });
    match Art(home).casting(&own.file) {
        Ok(casting) => controls(ui, &mut own.finish, &casting, body),
        Err(problem) => caution(ui, format!("{problem}.")),
    }
    if heading.inner {
        *miniature = None;
    }
}

fn controls(ui: &mut Ui, finish: &mut Finish, casting: &Casting, body: Body) {
    let grid = Grid::new("finish").spacing(vec2(GAP, GAP / 2.0));
    grid.show(ui, |ui| {
        ui.label(small("Paint"));
        ui.horizontal(|ui| paint(ui, &mut finish.paint, casting.mesh().is_bare()));
        ui.end_row();

        ui.label(small("Turn"))
            .on_hover_text("Turn it until it faces you. That is then its front.");
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 150.0;
            let mut steps = finish.turn / 5;
            if ui
                .add(Slider::new(&mut steps, -36..=36).show_value(false))
                .changed()
            {
                finish.turn = 5 * steps;
            }
            number::whole(ui, "Turn", &mut finish.turn, -180..=180, "°");
        });
        ui.end_row();

        if body.has_base() {
            ui.label(small("Base"));
            let choices = [(false, "Stand it on one"), (true, "It has its own")];
            let has_own = casting.has_own_base(*finish);
            let chosen = ui.horizontal(|ui| widgets::one_of(ui, &has_own, choices));
            if let Some(has_own) = chosen.inner {
                let is_as_found = has_own == casting.moulded_base().is_some();
                finish.own_base = (!is_as_found).then_some(has_own);
            }
            ui.end_row();
        }
    });

    let moulded = casting.moulded_base();
    if let Some(base) = moulded.filter(|_| casting.has_own_base(*finish)) {
        let own = f64::from(base.length) * body.height.as_inches();
        if (own / body.shape().length().as_inches() - 1.0).abs() > BASE_SLACK {
            let words = format!(
                "At this height its own base is {:.0} mm across. The rules use the card's.",
                own * 25.4
            );
            caution(ui, words);
        }
    }
}

fn paint(ui: &mut Ui, paint: &mut Paint, is_bare: bool) {
    // A mesh with no colours of its own is in its side's until another paint is chosen.
    let shown = match *paint {
        Paint::AsMade if is_bare => Paint::Side,
        other => other,
    };
    let mixed = Paint::Mixed(scheme(shown).unwrap_or(Scheme {
        shade: [0x10, 0x1C, 0x30],
        body: palette::side(Some(Player::One)),
        highlight: [0xFF; 3],
    }));
    let mut choices = Vec::new();
    choices.extend((!is_bare).then_some((Paint::AsMade, "Its own colours")));
    choices.extend(Paint::SCHEMES);
    choices.push((mixed, "Colours of yours"));

    let chosen = choices.iter().find(|(choice, _)| *choice == shown);
    let list = ComboBox::from_id_salt("paint")
        .height(320.0)
        .selected_text(small(chosen.map_or("", |(_, name)| name)))
        .show_ui(ui, |ui| {
            for (choice, name) in &choices {
                if ui.selectable_label(*choice == shown, *name).clicked() {
                    *paint = *choice;
                }
            }
        });
    widgets::describe(&list.response, "Paint");

    if let Paint::Mixed(scheme) = paint {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (colour, name) in [
            (&mut scheme.shade, "The shade in its crevices"),
            (&mut scheme.body, "Its main colour"),
            (&mut scheme.highlight, "The highlight on its edges"),
        ] {
            let button = ui.color_edit_button_srgb(colour).on_hover_text(name);
            widgets::describe(&button, name);
        }
    }
}

fn caution(ui: &mut Ui, words: String) {
    ui.label(small(format!("{} {words}", glyph::WARNING)).color(theme::ink(Tone::Caution)));
}
