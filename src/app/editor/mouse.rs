//! The mouse on the editor's table: clicks, drags, the selection box and the handles.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, CursorIcon, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};

use super::InEditor;
use super::dragging::Grip;
use super::panels::gesture;
use super::state::{Editor, Mode};
use crate::app::frame::{EditorMode, Panels, RootUi, Screen, UiSet, reset};
use crate::app::table::{FloorCut, TableArea, TableMouse, add_tags};
use crate::app::theme::{self, glyph};
use crate::app::tools::ToolInHand;
use crate::editor::Thing;
use crate::geometry::DVec3;

/// Where a selection box began.
#[derive(Resource, Default)]
struct SelectionBox {
    from: Option<Pos2>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SelectionBox>()
        .add_systems(OnExit(Screen::Editor), reset::<SelectionBox>)
        .add_systems(
            Panels,
            (use_mouse, add_tags.run_if(is_painting))
                .chain()
                .run_if(in_state(EditorMode::Editing))
                .in_set(InEditor)
                .in_set(UiSet::Mouse),
        );
}

/// Whether hexes are being painted, for which their markers are named.
fn is_painting(editor: Option<Res<Editor>>, in_hand: Res<ToolInHand>) -> bool {
    in_hand.is_empty() && editor.is_some_and(|editor| matches!(editor.mode, Mode::Paint(..)))
}

fn use_mouse(
    ui: Res<RootUi>,
    mut mouse: ResMut<TableMouse>,
    area: Res<TableArea>,
    cut: Res<FloorCut>,
    mut editor: ResMut<Editor>,
    mut selection: ResMut<SelectionBox>,
) {
    editor.hit = None;
    if let Some(response) = mouse.take() {
        follow_mouse(&ui, &response, &area, &cut, &mut editor, &mut selection);
    }
}

fn follow_mouse(
    ui: &Ui,
    response: &Response,
    table: &TableArea,
    cut: &FloorCut,
    editor: &mut Editor,
    selection: &mut SelectionBox,
) {
    let keys = ui.input(|input| input.modifiers);
    let mouse = ui.input(|input| input.pointer.interact_pos());
    let origin = ui.input(|input| input.pointer.press_origin());
    let hit_at =
        |editor: &Editor, at: Option<Pos2>| editor.hit_by(table.ray(at?)?, cut.height(), keys.alt);
    editor.hit = hit_at(editor, mouse.filter(|_| response.hovered()));
    if matches!(editor.mode, Mode::Paint(..)) {
        if response.drag_started_by(PointerButton::Primary) {
            let now = editor.hit;
            editor.hit = hit_at(editor, origin);
            editor.paint(gesture(ui));
            editor.hit = now;
        }
        if response.clicked() || response.dragged_by(PointerButton::Primary) {
            editor.paint(gesture(ui).filter(|_| !response.clicked()));
        }
        return;
    }

    let clicked = response.clicked()
        || response.drag_stopped_by(PointerButton::Primary) && editor.mode != Mode::Select;
    if let Some(hit) = editor.hit
        && clicked
    {
        editor.click(hit, keys.shift, keys.command);
    }
    if editor.mode != Mode::Select {
        return;
    }
    if response.drag_started_by(PointerButton::Primary) {
        let grabbed = !keys.shift && hit_at(editor, origin).is_some_and(|hit| editor.grab(hit));
        selection.from = origin.filter(|_| !grabbed);
    }
    if let Some(from) = selection.from
        && let Some(to) = mouse
    {
        let area = Rect::from_two_pos(from, to);
        ui.painter_at(response.rect).rect(
            area,
            0.0,
            theme::ACCENT.gamma_multiply(0.1),
            Stroke::new(1.0, theme::ACCENT),
            StrokeKind::Inside,
        );
        if !response.dragged() {
            selection.from = None;
            editor.pick(within(editor, table, cut, area), keys.shift);
        }
    }
    handles(ui, editor, table);
    if let Some(ray) = mouse
        .and_then(|at| table.ray(at))
        .filter(|_| ui.ctx().dragged_id().is_some())
    {
        editor.drag_to(ray, keys.alt, gesture(ui));
    }
}

/// The pieces and markers whose middles are in a part of the window, with the rest of their groups.
fn within(editor: &Editor, table: &TableArea, cut: &FloorCut, area: Rect) -> Vec<usize> {
    let file = editor.document.file();
    let inside = |thing: &Thing| {
        let bounds = thing.bounds(file.units);
        cut.shows(bounds.foot.z)
            && table
                .project(bounds.at(DVec3::Z / 2.0))
                .is_some_and(|at| area.contains(at))
    };
    let things = Thing::all(file).enumerate().filter(|(_, thing)| {
        !thing.is_locked() && !matches!(thing, Thing::Zone(_)) && inside(thing)
    });
    things
        .flat_map(|(index, _)| editor.document.with_group(index))
        .collect()
}

/// Something by which the selection can be dragged.
#[derive(Clone, Copy)]
struct Handle {
    grip: Grip,
    /// Its name for screen readers.
    name: &'static str,
    /// Where it is on the selection's bounds, in shares of their size.
    share: DVec3,
    /// The direction in which it stands off from the bounds.
    outwards: DVec3,
}

fn handles_for(selected: &[Thing]) -> Vec<Handle> {
    let sides = [
        (DVec3::X, "Right side"),
        (DVec3::NEG_X, "Left side"),
        (DVec3::Y, "Back side"),
        (DVec3::NEG_Y, "Front side"),
    ];
    let sides = sides.map(|(face, name)| Handle {
        grip: Grip::Face(face),
        name,
        share: face / 2.0,
        outwards: face,
    });
    let top = Handle {
        grip: Grip::Face(DVec3::Z),
        name: "Top side",
        share: DVec3::Z,
        outwards: DVec3::Z,
    };
    let turn = Handle {
        grip: Grip::Turn,
        name: "Turn handle",
        share: DVec3::new(0.5, -0.5, 0.0),
        outwards: DVec3::new(1.0, -1.0, 0.0),
    };
    let lift = Handle {
        grip: Grip::Lift,
        name: "Lift handle",
        share: DVec3::new(-0.5, 0.5, 1.0),
        outwards: DVec3::Z,
    };
    match selected {
        [Thing::Zone(_)] => sides.to_vec(),
        [Thing::Marker(_)] => vec![lift],
        [Thing::Piece(_)] => sides.into_iter().chain([top, turn, lift]).collect(),
        _ => vec![turn, lift],
    }
}

/// The side of the square by which a handle is taken, in egui's points.
const HANDLE: f32 = 18.0;

/// The first place on a line out from the selection, at least `clearance` along it, where a handle
/// is clear of those that have `taken` their places. On a thin wall they would otherwise coincide.
fn free_place(on: Pos2, outwards: Vec2, clearance: f32, taken: &[Pos2]) -> Pos2 {
    let step = if outwards.length() > 0.01 {
        outwards.normalized()
    } else {
        Vec2::UP
    };
    let mut at = on + step * clearance;
    while taken
        .iter()
        .any(|&other| (at - other).abs().max_elem() <= HANDLE)
    {
        at += step;
    }
    at
}

fn handles(ui: &Ui, editor: &mut Editor, table: &TableArea) {
    /// How far outside the selection a handle sits, so that even a crate can be taken by its body.
    const CLEARANCE: f32 = 12.0;
    let selected = editor.document.selected();
    let Some(bounds) = editor.document.bounds() else {
        return;
    };
    if selected.iter().all(Thing::is_locked) {
        return;
    }
    let mut taken = Vec::new();
    for Handle {
        grip,
        name,
        share,
        outwards,
    } in handles_for(&selected)
    {
        let way = bounds.across.rotate(outwards.truncate()).extend(outwards.z);
        // The handle of a side that faces away is on its top edge, not in front of the piece.
        let behind = table
            .ray(table.rect.center())
            .is_some_and(|ray| ray.along.dot(way) > 0.3);
        let point = bounds.at(if behind { share.with_z(1.0) } else { share });
        let (Some(on), Some(off)) = (table.project(point), table.project(point + way)) else {
            continue;
        };
        // Seen end on, a handle has no direction to be pulled in.
        let end_on = table
            .ray(on)
            .is_none_or(|ray| ray.along.dot(way.normalize()).abs() > 0.93);
        let clearance = CLEARANCE * if grip == Grip::Turn { 1.8 } else { 1.0 };
        let at = free_place(on, off - on, clearance, &taken);
        if !editor.is_dragging() && (end_on || !table.rect.contains(at)) {
            continue;
        }
        taken.push(at);
        let handle = ui
            .interact(
                Rect::from_center_size(at, Vec2::splat(HANDLE)),
                ui.id().with(name),
                Sense::DRAG,
            )
            .on_hover_cursor(CursorIcon::Grab);
        handle.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        if let Some(ray) = ui
            .input(|input| input.pointer.press_origin())
            .and_then(|at| table.ray(at))
            .filter(|_| handle.drag_started_by(PointerButton::Primary))
        {
            let held = if way.z > 0.0 {
                ray.height_beside(point.truncate()).map(|z| point.with_z(z))
            } else {
                ray.at_height(point.z)
            };
            editor.take_hold(grip, held.unwrap_or(point));
        }
        let painter = ui.painter_at(table.rect);
        let fill = if handle.hovered() || handle.dragged() {
            theme::POINTS
        } else {
            theme::ACCENT
        };
        painter.line_segment([on, at], Stroke::new(1.0, fill));
        if let Grip::Face(_) = grip {
            painter.rect(
                Rect::from_center_size(at, vec2(9.0, 9.0)),
                1.0,
                fill,
                Stroke::new(1.0, theme::BACKDROP),
                StrokeKind::Outside,
            );
        } else {
            let icon = if grip == Grip::Turn {
                glyph::ARROWS_CLOCKWISE
            } else {
                glyph::ARROWS_VERTICAL
            };
            painter.circle(at, 9.0, fill, Stroke::new(1.0, theme::BACKDROP));
            painter.text(
                at,
                Align2::CENTER_CENTER,
                icon,
                theme::regular(theme::BODY),
                theme::BACKDROP,
            );
        }
    }
}
