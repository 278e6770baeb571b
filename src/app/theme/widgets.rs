//! The few widgets that every screen is made of.

use bevy_egui::egui::{
    self, Align2, Button, Color32, Frame, Id, Key, Modifiers, Painter, Panel, Pos2, Rect, Response,
    RichText, Sense, Stroke, TextEdit, Ui, Vec2, vec2,
};

use egui_plot::{AxisHints, Plot, uniform_grid_spacer};

use super::{ACCENT, BACKDROP, BODY, GAP, HOVERED, LARGE, PANEL, QUIET, SMALL, VEIL, bold, ink};
use crate::engine::{Note, Player, Term};

/// The height of a row that has both words and buttons, so that they line up.
pub const ROW: f32 = 26.0;

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(BODY))
}

pub fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).size(SMALL)
}

pub fn quiet(text: impl Into<String>) -> RichText {
    small(text).color(QUIET)
}

pub fn title(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(LARGE))
}

/// A message with quotation marks in place of its backticks, which our font draws as accents.
pub fn requoted(message: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    let requote = |sign| {
        if sign == '`' {
            marks.next()
        } else {
            Some(sign)
        }
    };
    message.chars().filter_map(requote).collect()
}

pub fn note(note: &Note) -> RichText {
    small(&note.text).color(ink(note.tone))
}

pub fn row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), ROW),
        egui::Layout::left_to_right(egui::Align::Center),
        contents,
    );
}

/// A plot of bars over whole numbers, which stays as it is under the mouse. `suffix` follows each
/// height.
pub fn plot<'a>(
    id: impl std::hash::Hash + std::fmt::Debug,
    height: f32,
    suffix: &'a str,
) -> Plot<'a> {
    let plot = Plot::new(id)
        .height(height)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    let heights = AxisHints::new_y()
        .label_spacing(12.0..=14.0)
        .formatter(move |mark, _| format!("{}{suffix}", mark.value));
    plot.show_x(false)
        .show_y(false)
        .show_grid([false, true])
        .include_y(0.0)
        .x_grid_spacer(uniform_grid_spacer(|_| [1.0, 5.0, 10.0]))
        .y_grid_spacer(uniform_grid_spacer(|input| {
            let (low, high) = input.bounds;
            [round_step(high - low); 3]
        }))
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(14.0..=16.0)])
        .custom_y_axes(vec![heights])
}

/// The least of 1, 2, 5, 10, 20 and so on that crosses a span in five steps.
fn round_step(span: f64) -> f64 {
    let mut steps =
        (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps.find(|step| 5.0 * step >= span).unwrap_or(span)
}

/// A small heading inside a panel.
pub fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.label(
        RichText::new(text.to_uppercase())
            .font(bold(SMALL))
            .color(QUIET),
    )
}

/// A rule's word, which explains itself under the pointer.
pub fn term(ui: &mut Ui, term: &Term, style: impl FnOnce(String) -> RichText) -> Response {
    ui.label(style(term.word.clone()))
        .on_hover_text(&term.meaning)
}

/// A button that never takes the keyboard's focus, so that Enter always means the highlighted
/// answer.
pub fn answer<'a>(text: impl Into<String>, highlighted: bool) -> Button<'a> {
    let button = if highlighted {
        Button::new(strong(text).color(BACKDROP)).fill(ACCENT)
    } else {
        Button::new(text.into())
    };
    button
        .sense(Sense::CLICK)
        .wrap_mode(egui::TextWrapMode::Extend)
}

pub fn button(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(answer(text, false))
}

pub fn primary(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(answer(text, true))
}

/// A small button that is on or off.
pub fn toggle(ui: &mut Ui, text: impl Into<String>, on: bool) -> Response {
    ui.add(switch(text, on))
}

/// A small button that shows only an icon. Its words are for the pointer and for screen readers.
pub fn icon_button(ui: &mut Ui, icon: &str, words: &str) -> Response {
    let button = toggle(ui, icon, false).on_hover_text(words);
    describe(&button, words);
    button
}

pub fn switch<'a>(text: impl Into<String>, on: bool) -> Button<'a> {
    let button = if on {
        Button::new(small(text).color(ACCENT))
            .fill(HOVERED)
            .stroke(Stroke::new(1.0, ACCENT))
    } else {
        Button::new(small(text))
    };
    button
        .sense(Sense::CLICK)
        .wrap_mode(egui::TextWrapMode::Extend)
}

/// A row of toggles of which one is on. Returns the one that was clicked.
pub fn one_of<T: PartialEq, L: Into<String>>(
    ui: &mut Ui,
    now: &T,
    values: impl IntoIterator<Item = (T, L)>,
) -> Option<T> {
    let mut clicked = None;
    let outer = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    for (value, label) in values {
        if toggle(ui, label, value == *now).clicked() {
            clicked = Some(value);
        }
    }
    ui.spacing_mut().item_spacing.x = outer;
    ui.add_space(outer - 2.0);
    clicked
}

/// A row for choosing how many play, unless only two can. Returns another number that is clicked.
pub fn player_count(ui: &mut Ui, now: usize, most: usize, hint: &str) -> Option<usize> {
    if most <= 2 {
        return None;
    }
    let counts = (2..=most).map(|count| (count, count.to_string()));
    let row = ui.horizontal(|ui| {
        ui.label("Players").on_hover_text(hint);
        one_of(ui, &now, counts)
    });
    row.inner.filter(|&count| count != now)
}

/// Names a field for screen readers.
pub fn describe(field: &Response, label: &str) {
    field
        .ctx
        .accesskit_node_builder(field.id, |node| node.set_description(label));
}

/// A field as wide as the panel, which shows its label while it is empty.
pub fn text(ui: &mut Ui, label: &str, value: &mut String, rows: usize) -> Response {
    let field = if rows > 1 {
        TextEdit::multiline(value).char_limit(4_000)
    } else {
        TextEdit::singleline(value).char_limit(80)
    };
    let response = ui.add(
        field
            .id_salt(label)
            .desired_rows(rows)
            .hint_text(label)
            .desired_width(f32::INFINITY),
    );
    describe(&response, label);
    response
}

/// A panel of this width at the window's side.
pub fn side(panel: Panel, width: f32) -> Panel {
    panel
        .resizable(false)
        .exact_size(width)
        .frame(panel_frame())
}

/// A panel of one row, at the top or the bottom.
pub fn bar(panel: Panel, height: f32) -> Panel {
    side(panel, height).frame(panel_frame().inner_margin(vec2(GAP, 0.0)))
}

pub fn panel_frame() -> Frame {
    Frame::new().fill(PANEL).inner_margin(GAP)
}

/// Something that floats over the table, pinned by one of its corners or edges.
pub fn floating<R>(
    ui: &Ui,
    name: &str,
    pivot: Align2,
    at: Pos2,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let area = egui::Area::new(Id::new(name))
        .pivot(pivot)
        .fixed_pos(at)
        .fade_in(false);
    area.show(ui.ctx(), |ui| {
        Frame::new()
            .fill(VEIL)
            .corner_radius(6)
            .inner_margin(GAP / 2.0)
            .show(ui, contents)
            .inner
    })
    .inner
}

/// A card in the middle of the window that takes all input until it is answered.
pub fn modal<R>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.0, HOVERED))
        .corner_radius(8)
        .inner_margin(3.0 * GAP);
    let area = egui::Modal::default_area(Id::new(name)).fade_in(false);
    let modal = egui::Modal::new(Id::new(name))
        .area(area)
        .frame(frame)
        .backdrop_color(Color32::from_black_alpha(110));
    let sized = |ui: &mut Ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        contents(ui)
    };
    modal.show(ui.ctx(), sized).inner
}

/// A side's mark, with a unit's number or letter in it: round for the first player, square for the
/// second, and for each of the others with its own corners rounded.
pub fn paint_badge(painter: &Painter, centre: Pos2, owner: Option<Player>, mark: Option<&str>) {
    let [nw, ne, se, sw] = match owner {
        None | Some(Player::One) => [8; 4],
        Some(Player::Two) => [2; 4],
        Some(Player::Three) => [1, 1, 8, 8],
        Some(Player::Four) => [8, 1, 8, 1],
        Some(Player::Five) => [8, 8, 1, 1],
        Some(Player::Six) => [1, 8, 1, 8],
    };
    painter.rect_filled(
        Rect::from_center_size(centre, Vec2::splat(15.0)),
        egui::CornerRadius { nw, ne, sw, se },
        super::side(owner),
    );
    if let Some(mark) = mark {
        painter.text(centre, Align2::CENTER_CENTER, mark, bold(SMALL), BACKDROP);
    }
}

/// A numbered disc, which ties a place on a graph or a slider to a line in a list.
pub fn paint_number(painter: &Painter, centre: Pos2, number: usize) {
    painter.circle(centre, 8.0, ACCENT, (1.5, PANEL));
    painter.text(centre, Align2::CENTER_CENTER, number, bold(SMALL), BACKDROP);
}

pub fn badge(ui: &mut Ui, owner: Option<Player>, mark: Option<&str>) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(15.0), Sense::hover());
    paint_badge(ui.painter(), rect.center(), owner, mark);
}

/// A bar of one cell for each Hit Point, dark where it is lost. Cells that would be too thin run
/// together.
pub fn paint_hit_points(
    painter: &Painter,
    bar: Rect,
    owner: Option<Player>,
    damage: u8,
    hit_points: u8,
) {
    let cell = bar.width() / f32::from(hit_points.max(1));
    if cell < 3.5 {
        let left = cell * f32::from(hit_points.saturating_sub(damage));
        painter.rect_filled(bar, 1.0, Color32::from_gray(70));
        painter.rect_filled(bar.with_max_x(bar.left() + left), 1.0, super::side(owner));
        return;
    }
    for point in 0..hit_points {
        let whole = point < hit_points.saturating_sub(damage);
        let size = vec2((cell - 1.5).max(cell / 2.0), bar.height());
        let colour = if whole {
            super::side(owner)
        } else {
            Color32::from_gray(70)
        };
        painter.rect_filled(
            Rect::from_min_size(bar.min + vec2(cell * f32::from(point), 0.0), size),
            1.0,
            colour,
        );
    }
}

/// The positions of the pips on each face of a D6, measured from its middle.
pub const PIPS: [&[(i8, i8)]; 6] = [
    &[(0, 0)],
    &[(-1, 1), (1, -1)],
    &[(-1, 1), (0, 0), (1, -1)],
    &[(-1, -1), (-1, 1), (1, -1), (1, 1)],
    &[(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    &[(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
];

/// A die's face: pips on a D6, and otherwise a number.
pub fn die(ui: &mut Ui, face: u8, sides: u8, lit: bool, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(24.0), sense);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::WidgetType::Button,
            true,
            format!("Die showing {face}"),
        )
    });
    let (fill, pip) = if lit {
        (super::TEXT, BACKDROP)
    } else {
        (HOVERED, QUIET)
    };
    ui.painter().rect_filled(rect, 5.0, fill);
    match PIPS
        .get(usize::from(face).wrapping_sub(1))
        .filter(|_| sides == 6)
    {
        Some(pips) => {
            for &(x, y) in *pips {
                ui.painter().circle_filled(
                    rect.center() + vec2(x.into(), y.into()) * 6.0,
                    2.3,
                    pip,
                );
            }
        }
        None => {
            ui.painter()
                .text(rect.center(), Align2::CENTER_CENTER, face, bold(BODY), pip);
        }
    }
    response
}

/// Tells a screen reader which button Enter would press. Dialogs are laid out before the screen, so
/// the first in a pass counts.
pub fn note_highlight(button: &Response, is_highlighted: bool) {
    if is_highlighted {
        button.ctx.data_mut(|data| {
            data.get_temp_mut_or_default::<Highlighted>(Id::NULL)
                .0
                .get_or_insert(button.id);
        });
    }
}

/// The button that was noted since this was last called.
pub fn take_highlighted(context: &egui::Context) -> Option<Id> {
    context
        .data_mut(|data| data.remove_temp::<Highlighted>(Id::NULL))?
        .0
}

#[derive(Clone, Default)]
struct Highlighted(Option<Id>);

/// Which of a list's entries is highlighted. With `keys`, the arrows and Tab move it.
pub fn highlight(ui: &Ui, list: &str, count: usize, keys: bool) -> usize {
    let taken = |pressed: &[Key]| {
        pressed
            .iter()
            .any(|&key| keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)))
    };
    let step = usize::from(taken(&[Key::ArrowDown, Key::ArrowRight, Key::Tab]))
        + (count.max(1) - 1) * usize::from(taken(&[Key::ArrowUp, Key::ArrowLeft]));
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| {
        let (entry, shown): &mut (usize, u64) =
            data.get_temp_mut_or_default(Id::new(("highlight", list)));
        // A list that has been off the screen begins at its first entry again.
        if *shown + 2 < pass {
            *entry = 0;
        }
        *entry = (*entry + step) % count.max(1);
        *shown = pass;
        *entry
    })
}
