//! Each screen, and the dialogs and notices that can lie over any of them.

mod balance;
mod battle;
mod browser;
mod builder;
mod dialogs;
mod editor;
mod hand_over;
mod help;
mod keys;
mod lab;
mod load;
mod manual;
mod new_battle;
mod settings;
mod title;
mod victory;

use bevy_egui::egui::{self, Align2, Frame, Key, Label, Modifiers, Popup, Rect, Sense, Ui, vec2};
pub use browser::{Browser, Errand};
pub use editor::EditorScreen;
pub use load::LoadScreen;
pub use new_battle::NewBattle;

use super::panels::{Out, marks};
use super::shell::{Intent, Screen, Shell, Steering};
use super::theme::{self, GAP, number};
use crate::engine::Tone;

pub fn show(ui: &mut Ui, shell: &mut Shell) {
    fit_to_window(ui.ctx(), f32::from(shell.settings.interface_scale) / 100.0);
    let mut out = Out::default();
    // Esc has already taken the focus from a field that had it, and must do nothing more.
    let typing = std::mem::take(&mut shell.table.typing);
    // An open list has the keys, and Esc closes it and nothing else.
    let listing = Popup::is_any_open(ui.ctx());
    if listing && pressed(ui, Key::Escape) {
        Popup::close_all(ui.ctx());
    }
    // A dialog comes next, so that Enter and Esc are its own.
    if let Some(mut dialog) = shell.dialog.take() {
        dialogs::show(ui, &mut dialog, shell, &mut out);
        shell.dialog = Some(dialog);
    }
    let browsing = shell.browser.show(ui, &mut out);
    shell.table.has_keys =
        shell.dialog.is_none() && !browsing && !listing && !ui.ctx().text_edit_focused() && !typing;
    shell.table.steering = if shell.table.has_keys {
        keys::steering(ui, shell)
    } else {
        Steering::default()
    };
    match &mut shell.screen {
        Screen::Title => title::show(ui, shell, &mut out),
        Screen::NewBattle(form) => form.show(ui, &shell.rulebooks, shell.table.has_keys, &mut out),
        Screen::Load(list) => list.show(ui, shell.table.has_keys, &mut out),
        Screen::Battle(_) => battle::show(ui, shell, &mut out),
        Screen::Lab(_) => lab::show(ui, shell, &mut out),
        Screen::Balance(lab) => balance::show(ui, lab, shell.table.has_keys, &mut out),
        Screen::Builder => builder::show(ui, shell, &mut out),
        Screen::Editor(_) => editor::show(ui, shell, &mut out),
    }

    // The table is whatever the screen's panels have left.
    let rect = ui.available_rect_before_wrap();
    let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
    let table = &mut shell.table;
    table.rect = rect;
    table.pixels_per_point = ui.pixels_per_point();
    table.hovered = response.contains_pointer();
    table.picture = out
        .sides
        .map_or(rect, |sides| Rect::from_x_y_ranges(sides, rect.y_range()));
    table.follow_mouse(ui.ctx().pointer_latest_pos());
    table.held = response.is_pointer_button_down_on() || response.drag_stopped();
    match shell.screen {
        Screen::Battle(_) => battle::over_table(ui, &response, shell, &mut out),
        Screen::Lab(_) => lab::over_table(ui, &response, shell, &mut out),
        Screen::Editor(_) => editor::over_table(ui, &response, shell, &mut out),
        _ => marks::overlay(&ui.painter_at(rect), &shell.table, &shell.overlay),
    }
    notices(ui, shell, &mut out);
    shell.table.typing = ui.ctx().text_edit_focused();
    shell.table.listed = out.listed;
    shell.table.choice = out.choice;
    shell.intents.extend(out.intents);
}

/// Panels grow with the window, though more slowly, so a large one gives the table more of itself.
/// `wanted` scales that, as far as everything still fits.
fn fit_to_window(context: &egui::Context, wanted: f32) {
    let size = context.viewport_rect().size() * context.zoom_factor();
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

/// Whether a key was pressed, which then reaches no widget. Holding it down does not press it
/// again.
fn pressed(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| {
        let is_fresh = input.events.iter().any(|event| match event {
            egui::Event::Key {
                key: this,
                pressed: true,
                repeat: false,
                ..
            } => *this == key,
            _ => false,
        });
        // A repeat is consumed too, so that no widget sees it.
        let consumed = input.consume_key(Modifiers::NONE, key);
        is_fresh && consumed
    })
}

/// Each number that does not fit its field, and then the notices. A click takes either away.
fn notices(ui: &Ui, shell: &Shell, out: &mut Out) {
    let mut at = shell.table.rect.center_top() + vec2(0.0, 6.0 * GAP);
    let misfits = number::misfits(ui.ctx());
    for (place, misfit) in misfits
        .iter()
        .filter(|misfit| !misfit.is_unfinished)
        .enumerate()
    {
        let id = egui::Id::new(("misfit", place));
        if notice(ui, id, &mut at, &format!("{}.", misfit.words), Tone::Bad) {
            misfit.withdraw(ui.ctx());
        }
    }
    for (place, shown) in shell.notices.iter().enumerate() {
        let clicked = notice(
            ui,
            egui::Id::new(("notice", place)),
            &mut at,
            &shown.text,
            shown.tone,
        );
        out.when(clicked, Intent::Dismiss(shown.text.clone()));
    }
}

/// Shows a notice, moves `at` on to where the next goes, and returns whether it was clicked.
fn notice(ui: &Ui, id: egui::Id, at: &mut egui::Pos2, words: &str, tone: Tone) -> bool {
    let area = egui::Area::new(id)
        .order(egui::Order::Tooltip)
        .pivot(Align2::CENTER_TOP);
    let shown = area.fixed_pos(*at).fade_in(false).show(ui.ctx(), |ui| {
        ui.set_max_width(560.0);
        let ink = theme::ink(tone);
        let frame = Frame::new()
            .fill(theme::PANEL)
            .stroke((1.0, ink))
            .corner_radius(6)
            .inner_margin(GAP);
        let text = egui::RichText::new(format!("{words}   {}", theme::glyph::X)).color(ink);
        frame
            .show(ui, |ui| {
                ui.add(Label::new(text).wrap().sense(Sense::CLICK))
                    .clicked()
            })
            .inner
    });
    at.y += shown.response.rect.height() + GAP / 2.0;
    shown.inner
}
