//! The menu of the title screen.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, CornerRadius, Key, Label, Panel, Rect, Response, RichText, ScrollArea, Ui, Vec2, vec2,
};

use super::Unfinished;
use super::file_problems::problem_buttons;
use crate::app::frame::{KeyboardFocus, Panels, RootUi, Screen, UiSet, pressed};
use crate::app::gallery::tile::{self, Lettering};
use crate::app::gallery::{BattleOutline, Pictures};
use crate::app::load::LoadBattle;
use crate::app::main_menu::{MainMenu, MenuButton, MenuGroup, MenuSlot};
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::{LoadedRules, UserFolder};

const WIDTH: f32 = 384.0;
const PLAY_HEIGHT: f32 = 36.0;
const TOOL_HEIGHT: f32 = 56.0;
/// The least height of the four rows of ways to play and the two rows of tools.
const TILES_HEIGHT: f32 = 4.0 * PLAY_HEIGHT + 2.0 * TOOL_HEIGHT;
/// The height of the last row, the hint and the gaps between all the rows.
const FOOT_HEIGHT: f32 = 132.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        show.run_if(in_state(Screen::Title)).in_set(UiSet::Left),
    );
}

/// The buttons of one pass, as the keyboard and the hint follow them.
struct Walk {
    /// The place of the highlighted button.
    lit: usize,
    /// The place of the next button to be shown.
    next: usize,
    is_entered: bool,
    /// The hint of the button under the pointer, or else of the highlighted one.
    pointed_hint: Option<String>,
    lit_hint: String,
}

impl Walk {
    fn is_lit(&self) -> bool {
        self.next == self.lit
    }

    fn follow(&mut self, entry: &MenuButton, button: &Response, commands: &mut Commands) {
        widgets::note_highlight(button, self.is_lit());
        if button.clicked() || self.is_lit() && self.is_entered {
            entry.click(commands);
        }
        if button.hovered() {
            self.pointed_hint = Some(entry.hint.clone());
        }
        if self.is_lit() {
            self.lit_hint.clone_from(&entry.hint);
        }
        self.next += 1;
    }
}

fn show(
    mut root: ResMut<RootUi>,
    menu: Res<MainMenu>,
    unfinished: Option<Res<Unfinished>>,
    home: Res<UserFolder>,
    rules: Res<LoadedRules>,
    focus: Res<KeyboardFocus>,
    mut pictures: Pictures,
    mut commands: Commands,
) {
    let unfinished = unfinished.filter(|_| menu.contains_key(&MenuSlot::Load));
    let count = menu.len() + usize::from(unfinished.is_some());
    let mut walk = Walk {
        lit: widgets::highlight(&root, "title", count, focus.is_free()),
        next: 0,
        is_entered: focus.is_free() && pressed(&root, Key::Enter),
        pointed_hint: None,
        lit_hint: String::new(),
    };
    let contents = |ui: &mut Ui| {
        wordmark(ui);
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        if let Some(battle) = &unfinished {
            let load = LoadBattle(home.autosave());
            let entry = MenuButton::new(glyph::PLAY, "Continue", &battle.in_words(), load);
            let button = resume(ui, &entry, battle, walk.is_lit(), &mut pictures);
            walk.follow(&entry, &button, &mut commands);
        }
        let problems = [
            rules.problems().next().is_some(),
            !rules.shared_names().is_empty(),
        ];
        let notes = problems.into_iter().filter(|&is_there| is_there).count();
        // The tiles grow to fill the panel.
        let room = ui.available_height() - FOOT_HEIGHT - notes as f32 * (widgets::ROW + GAP);
        let stretch = (room / TILES_HEIGHT).clamp(1.0, 1.8);
        for group in MenuGroup::ALL {
            let entries = menu.iter().filter(|(slot, _)| slot.group() == group);
            let entries: Vec<&MenuButton> = entries.map(|(_, entry)| entry).collect();
            buttons(ui, group, &entries, stretch, &mut walk, &mut commands);
        }
        let hint = walk.pointed_hint.as_ref().unwrap_or(&walk.lit_hint);
        // The ways to play have their hints on their tiles.
        let is_of_a_tool = |(slot, entry): (&MenuSlot, &MenuButton)| {
            *slot >= MenuSlot::Load && entry.hint == *hint
        };
        let is_shown = menu.iter().any(is_of_a_tool);
        ui.add_visible(is_shown, Label::new(quiet(hint)));
        problem_buttons(ui, &rules, &mut commands);
    };
    widgets::side(Panel::left("title"), WIDTH)
        .frame(widgets::panel_frame().inner_margin(vec2(2.0 * GAP, 2.0 * GAP)))
        .show(&mut root, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, contents);
        });
}

fn wordmark(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let name = RichText::new("SANDTABLE")
        .font(theme::bold(2.0 * theme::LARGE))
        .extra_letter_spacing(6.0);
    ui.label(name.color(theme::ACCENT));
    ui.label(quiet(
        "A table that knows the rules, and shows its working.",
    ));
    ui.add_space(2.0 * GAP);
}

/// The tile of the unfinished battle: its map, and who is left on each side.
fn resume(
    ui: &mut Ui,
    entry: &MenuButton,
    battle: &BattleOutline,
    is_lit: bool,
    pictures: &mut Pictures,
) -> Response {
    const MAP: f32 = 104.0;
    const SQUADS: f32 = 68.0;
    let size = vec2(ui.available_width(), MAP + SQUADS);
    let button = tile::button(ui, size, entry.label, is_lit);
    widgets::describe(&button, &battle.squads.join(" against "));
    let (map, squads) = button.rect.split_top_bottom_at_y(button.rect.top() + MAP);
    let corners = CornerRadius {
        nw: tile::CORNER,
        ne: tile::CORNER,
        ..CornerRadius::ZERO
    };
    pictures.map(ui, &battle.map, map, corners);
    tile::shade_foot(ui, map, 44.0);
    let corner = map.left_bottom() + vec2(1.5 * GAP, -47.0);
    let width = map.width() - 3.0 * GAP;
    let heading = format!("{} {}", entry.icon, entry.label);
    let heading =
        Lettering::new(theme::bold(18.0), theme::ACCENT).paint(ui, corner, &heading, width);
    Lettering::detail().paint(ui, heading.left_bottom(), &entry.hint, width);
    battle.paint_squads(ui, squads.shrink2(vec2(GAP, 0.75 * GAP)), pictures);
    tile::frame(ui, &button, is_lit);
    button
}

fn buttons(
    ui: &mut Ui,
    group: MenuGroup,
    entries: &[&MenuButton],
    stretch: f32,
    walk: &mut Walk,
    commands: &mut Commands,
) {
    let (across, height) = match group {
        MenuGroup::Play => (1, (PLAY_HEIGHT * stretch).floor()),
        MenuGroup::Apart => (2, (PLAY_HEIGHT * stretch).floor()),
        MenuGroup::Workshop => (3, (TOOL_HEIGHT * stretch).floor()),
        MenuGroup::Program => (3, 30.0),
    };
    if matches!(group, MenuGroup::Workshop | MenuGroup::Program) {
        ui.add_space(GAP);
    }
    let width = ((ui.available_width() + GAP) / across as f32 - GAP).floor();
    for row in entries.chunks(across) {
        ui.horizontal(|ui| {
            for entry in row {
                let is_lit = walk.is_lit();
                let button = tile::button(ui, vec2(width, height), entry.label, is_lit);
                match group {
                    MenuGroup::Play | MenuGroup::Apart => {
                        paint_play(ui, button.rect, entry, is_lit)
                    }
                    MenuGroup::Workshop => paint_tool(ui, button.rect, entry),
                    MenuGroup::Program => paint_label(ui, button.rect, entry),
                }
                tile::frame(ui, &button, is_lit);
                walk.follow(entry, &button, commands);
            }
        });
    }
}

/// A way to play, with its icon at the left and, if there is room, its hint under its name.
fn paint_play(ui: &Ui, rect: Rect, entry: &MenuButton, is_lit: bool) {
    let [icon, name, hint] = if is_lit {
        ui.painter().rect_filled(rect, tile::CORNER, theme::ACCENT);
        [theme::BACKDROP; 3]
    } else {
        [theme::ACCENT, theme::TEXT, theme::QUIET]
    };
    let middle = rect.left_center() + Vec2::X * 3.5 * GAP;
    let font = theme::regular(26.0);
    ui.painter()
        .text(middle, Align2::CENTER_CENTER, entry.icon, font, icon);
    let start = rect.left_center() + Vec2::X * 7.0 * GAP;
    let width = rect.right() - start.x - GAP;
    let has_hint = rect.height() >= 7.0 * GAP;
    let lift = if has_hint { 1.25 * GAP } else { 0.0 };
    Lettering::new(theme::bold(18.0), name)
        .aligned(Align2::LEFT_CENTER)
        .paint(ui, start - Vec2::Y * lift, entry.label, width);
    if has_hint {
        let lettering = Lettering::new(theme::regular(theme::SMALL), hint);
        lettering.paint(ui, start + Vec2::Y * 3.0, &entry.hint, width);
    }
}

fn paint_tool(ui: &Ui, rect: Rect, entry: &MenuButton) {
    let size = (rect.height() * 0.36).clamp(26.0, 36.0).round();
    let middle = rect.center() - Vec2::Y * 1.25 * GAP;
    let font = theme::regular(size);
    ui.painter().text(
        middle,
        Align2::CENTER_CENTER,
        entry.icon,
        font,
        theme::ACCENT,
    );
    paint_label(ui, rect.translate(Vec2::Y * (size / 2.0 + 5.0)), entry);
}

fn paint_label(ui: &Ui, rect: Rect, entry: &MenuButton) {
    Lettering::new(theme::regular(theme::SMALL), theme::TEXT)
        .aligned(Align2::CENTER_CENTER)
        .paint(ui, rect.center(), entry.label, rect.width());
}
