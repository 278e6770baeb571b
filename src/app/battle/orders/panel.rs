//! The command board: a line for each unit, in the order in which they will act.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, CursorIcon, Frame, Label, Layout, Margin, Panel, Popup, Rect, Response, RichText,
    ScrollArea, Sense, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::CurrentBoard;
use super::board::{BoardEdit, OrderBoard};
use crate::app::battle::game::in_battle;
use crate::app::battle::input::Controls;
use crate::app::battle::layout::{LeftPanel, SQUADS_WIDTH};
use crate::app::battle::question::{Prompt, PromptBar, PromptBarPart, accept_button};
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::ListedPiece;
use crate::app::theme::widgets::{self, quiet, small};
use crate::app::theme::{self, glyph};
use crate::engine::{Names, Note, Slot, Target, Team, Tone, View};

/// The width of one order on a line, with its target.
const ORDER_WIDTH: f32 = 79.0;
const TARGET_WIDTH: f32 = 26.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            show_button.in_set(PromptBarPart::Answers),
            show_board.run_if(in_battle).in_set(UiSet::LeftInstead),
        ),
    );
}

fn show_button(mut bar: ResMut<PromptBar>, current: Res<CurrentBoard>, mut controls: Controls) {
    if current.is_some()
        && let Some(ui) = bar.take_answers()
    {
        accept_button(ui, "Seal the board", &mut controls);
    }
}

fn show_board(
    mut root: ResMut<RootUi>,
    mut left: ResMut<LeftPanel>,
    current: Res<CurrentBoard>,
    prompt: Res<Prompt>,
    view: Res<BattleView>,
    mut listed: ResMut<ListedPiece>,
    mut commands: Commands,
) {
    let Some(board) = Option::as_ref(&current).filter(|_| prompt.asked().is_some()) else {
        return;
    };
    left.is_taken = true;
    widgets::side(Panel::left("board"), SQUADS_WIDTH).show(&mut root, |ui| {
        lines(ui, &view, board, &mut listed, &mut commands)
    });
}

/// A line of the board, as it was laid out in this frame.
struct Row {
    rect: Rect,
    /// Whether a drag that began on this line is going on.
    is_dragged: bool,
}

fn lines(
    ui: &mut Ui,
    view: &View,
    board: &OrderBoard,
    listed: &mut ListedPiece,
    commands: &mut Commands,
) {
    ui.spacing_mut().item_spacing = Vec2::splat(2.0);
    ui.spacing_mut().interact_size.y = 16.0;
    widgets::caption(ui, "Command board");
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.y = 2.0;
        let suggest = widgets::toggle(ui, "Suggested", false)
            .on_hover_text("Start again from the quick bot's board");
        if suggest.clicked() {
            commands.write_message(BoardEdit::Replace(board.form.suggested.clone()));
        }
        if let Some(lines) = &board.form.previous
            && widgets::toggle(ui, "Last turn's", false).clicked()
        {
            commands.write_message(BoardEdit::Replace(lines.clone()));
        }
    });
    ui.label(quiet(match board.aiming {
        Some(_) => "Now click the target of that order on the table.",
        None => "Click a line, then its goal. Drag the lines into order.",
    }));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let rows: Vec<Row> = (0..board.lines.len())
            .map(|index| line(ui, view, board, index, listed, commands))
            .collect();
        if let Some(pointer) = ui.ctx().pointer_interact_pos()
            && rows.iter().any(|row| row.is_dragged)
        {
            let above = (0..)
                .zip(&rows)
                .filter(|(index, row)| *index != board.line && row.rect.center().y < pointer.y)
                .count();
            if above != board.line {
                commands.write_message(BoardEdit::Shift(above));
            }
        }
    });
}

fn line(
    ui: &mut Ui,
    view: &View,
    board: &OrderBoard,
    index: usize,
    listed: &mut ListedPiece,
    commands: &mut Commands,
) -> Row {
    let team = board.team(view, index);
    let in_hand = index == board.line;
    let notes = notes_of(board, index, team);
    let is_amiss = notes.iter().any(|note| note.tone == Tone::Bad);
    let outline = if in_hand {
        theme::ACCENT
    } else if is_amiss {
        theme::ink(Tone::Bad)
    } else {
        theme::BACKDROP
    };
    let frame = Frame::new()
        .fill(theme::BACKDROP)
        .stroke((1.0, outline))
        .corner_radius(4)
        .inner_margin(Margin {
            top: 0,
            bottom: 1,
            ..Margin::same(3)
        });
    let contents = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.horizontal(|ui| heading(ui, team, is_amiss));
        if team.is_some() {
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding = vec2(1.0, 0.0);
                for order in 0..board.lines[index].orders.len() {
                    slots(ui, view, board, index, order, commands);
                }
            });
        }
        // So that a whole platoon fits, only the line in hand is written out.
        if in_hand {
            show_notes(ui, &notes);
        }
    };
    let builder = UiBuilder::new()
        .id_salt(index)
        .sense(Sense::CLICK | Sense::DRAG);
    let row = ui
        .scope_builder(builder, |ui| frame.show(ui, contents))
        .response
        .on_hover_cursor(CursorIcon::Grab);
    if !in_hand && !notes.is_empty() {
        row.clone().on_hover_ui(|ui| show_notes(ui, &notes));
    }
    row.widget_info(|| {
        WidgetInfo::labeled(
            WidgetType::Button,
            true,
            team.map_or("Blank", |team| &team.name),
        )
    });
    widgets::describe(&row, &format!("Line {}", index + 1));
    if row.clicked() || row.drag_started() {
        commands.write_message(BoardEdit::Take(index, None));
    }
    if let Some(&leader) = team.and_then(|team| team.members.first())
        && row.contains_pointer()
    {
        listed.point_at(leader);
    }
    if in_hand && ui.input(|input| !input.keys_down.is_empty()) {
        row.scroll_to_me(None);
    }
    Row {
        rect: row.rect,
        is_dragged: row.dragged() && !row.drag_started(),
    }
}

/// The state of a line's team, what is wrong with its orders, and what they would do.
fn notes_of(board: &OrderBoard, index: usize, team: Option<&Team>) -> Vec<Note> {
    let mut notes = Vec::new();
    for effect in team.iter().flat_map(|team| &team.effects) {
        notes.push(Note::new(Tone::Caution, &effect.word));
    }
    if let Some((line, _, why)) = &board.fault
        && *line == index
    {
        notes.push(Note::new(Tone::Bad, why));
    }
    if let Some(preview) = board.foreseen(index) {
        notes.extend(preview.notes.iter().cloned());
    }
    notes
}

fn show_notes(ui: &mut Ui, notes: &[Note]) {
    for note in notes {
        ui.label(widgets::note(note));
    }
}

/// The sign at the head of a line: a warning, the team's state, or else the grip to drag it by.
fn sign(team: Option<&Team>, is_amiss: bool) -> RichText {
    let mut effects = team.iter().flat_map(|team| &team.effects);
    if is_amiss {
        small(glyph::WARNING).color(theme::ink(Tone::Bad))
    } else if let Some(sign) = effects.find_map(|effect| effect.sign) {
        small(theme::sign(sign)).color(theme::sign_colour(sign))
    } else {
        quiet(glyph::DOTS_SIX_VERTICAL)
    }
}

/// Shows whose line it is. A line with no team is a blank.
fn heading(ui: &mut Ui, team: Option<&Team>, is_amiss: bool) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.label(sign(team, is_amiss));
    let Some(team) = team else {
        ui.label(quiet("Blank: no unit acts"));
        return;
    };
    widgets::badge(ui, Some(team.owner), Some(&team.letter.to_string()));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if let Some(counter) = &team.counter {
            widgets::term(ui, counter, quiet);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(small(&team.name)).truncate())
        });
    });
}

/// Shows the buttons for one order and its target.
fn slots(
    ui: &mut Ui,
    view: &View,
    board: &OrderBoard,
    line: usize,
    order: usize,
    commands: &mut Commands,
) {
    let unit = board.lines[line].unit;
    let given = board.lines[line].orders[order];
    let Some(own) = board.form.kinds.get(usize::from(given.kind)) else {
        return;
    };
    let slot = |ui: &mut Ui, slot: Slot, words: String, width: f32, lit: bool| -> Response {
        let mut button = widgets::switch(words, lit).min_size(vec2(width, 18.0));
        if let Some((faulty_line, faulty_slot, _)) = &board.fault
            && *faulty_line == line
            && *faulty_slot == slot
        {
            button = button.stroke((1.5, theme::BLOCKED));
        }
        let button = ui.add(button);
        widgets::describe(&button, &format!("Line {}, {}", line + 1, slot.name()));
        button
    };
    let width = match own.names {
        Names::Nothing => ORDER_WIDTH,
        _ => ORDER_WIDTH - TARGET_WIDTH - ui.spacing().item_spacing.x,
    };
    let button = slot(ui, Slot::Order(order), own.name.into(), width, false);
    Popup::menu(&button).show(|ui| {
        let open: Vec<_> = (0..)
            .zip(&board.form.kinds)
            .filter(|(kind, _)| board.partners(unit, *kind).is_some())
            .collect();
        for class in open.chunk_by(|(_, a), (_, b)| a.class == b.class) {
            let (_, first) = class[0];
            widgets::caption(ui, first.class);
            for &(kind, offered) in class {
                let label = format!("{} {}", theme::icon(offered.icon), offered.name);
                let entry = ui.selectable_label(kind == given.kind, label);
                if entry.on_hover_text(&offered.text).clicked() {
                    commands.write_message(BoardEdit::Kind { line, order, kind });
                }
            }
        }
    });
    button.on_hover_text(&own.text);
    let words = match given.target {
        Some(Target::Terrain(number)) => format!("#{number}"),
        Some(Target::Unit(letter)) => letter.to_string(),
        None => "?".into(),
    };
    let aiming = board.line == line && board.aiming == Some(order);
    match own.names {
        Names::Nothing => {}
        Names::Terrain => {
            let name = if let Some(Target::Terrain(number)) = given.target {
                view.map.terrain.name(usize::from(number).wrapping_sub(1))
            } else {
                "None yet"
            };
            let button = slot(ui, Slot::Target(order), words, TARGET_WIDTH, aiming);
            let button = button.on_hover_text(format!(
                "{name}. Click here, and then a piece on the table."
            ));
            if button.clicked() {
                commands.write_message(BoardEdit::Take(line, Some(order)));
            }
        }
        Names::Unit => {
            let button = slot(ui, Slot::Target(order), words, TARGET_WIDTH, aiming);
            Popup::menu(&button).show(|ui| {
                for &letter in board.partners(unit, given.kind).unwrap_or_default() {
                    let clicked = ui.button(letter.to_string()).clicked();
                    let target = Target::Unit(letter);
                    if clicked {
                        commands.write_message(BoardEdit::Target {
                            line,
                            order,
                            target,
                        });
                    }
                }
            });
        }
    }
}
