//! The selection's numbers, and what can be done to it.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, Ui};

use super::{Units, axes, coat, edit_by_form, gesture, shape};
use crate::app::editor::files::EditorRequest;
use crate::app::editor::standing::StandingRoom;
use crate::app::editor::state::{Editor, Mode};
use crate::app::theme::widgets::{self, quiet, strong, toggle};
use crate::app::theme::{GAP, glyph, number};
use crate::content::{MapFile, Marker, Piece, Zone};
use crate::editor::{Edit, Stamp, Thing};
use crate::engine::MapRules;
use crate::geometry::{DVec3, LengthUnit};

const SIDES: [&str; 3] = ["Width", "Depth", "Height"];
const ANYWHERE: std::ops::RangeInclusive<f64> = -100.0..=300.0;

pub fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    room: &mut StandingRoom,
    unit: LengthUnit,
    commands: &mut Commands,
) {
    let selected = editor.document.selected();
    let map = editor.document.map().clone();
    let units = Units {
        stored: map.file.units,
        shown: unit,
    };
    let Some(first) = selected.first() else {
        ui.label(quiet("Nothing is selected."));
        if editor.clipboard.is_some()
            && toggle(ui, format!("{} Paste", glyph::CLIPBOARD), false)
                .on_hover_text("Ctrl+V")
                .clicked()
        {
            editor.paste();
        }
        return;
    };
    actions(ui, editor, &selected, commands);
    if let [Thing::Piece(_)] = selected[..] {
        room.show(ui, unit);
    }
    ui.separator();
    ui.add_enabled_ui(!selected.iter().all(Thing::is_locked), |ui| {
        if selected.len() > 1 {
            return several(ui, editor, &selected, units);
        }
        let (before, selection) = editor.document.before(gesture(ui));
        let mut thing = first.clone();
        let original = selection
            .first()
            .and_then(|&index| before.file.terrain.get(index));
        match &mut thing {
            Thing::Piece(piece) => {
                let map_rules = editor.document.map_rules();
                self::piece(ui, piece, original, map_rules, units, &mut editor.mode)
            }
            Thing::Zone(zone) => self::zone(ui, zone, units),
            Thing::Marker(marker) => self::marker(ui, marker, &map.file, units),
        }
        if thing != *first {
            edit_by_form(ui, editor, Edit::Replace(thing));
        }
    });
}

fn actions(ui: &mut Ui, editor: &mut Editor, selected: &[Thing], commands: &mut Commands) {
    let pieces: Vec<&Piece> = selected.iter().filter_map(Thing::piece).collect();
    let locked = pieces.iter().any(|piece| piece.locked);
    let grouped = pieces.iter().any(|piece| !piece.group.is_empty());
    let one_group = grouped && pieces.iter().all(|piece| piece.group == pieces[0].group);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut button = |shown: bool, icon: &str, word: &str, hint: &str| {
            shown
                && toggle(ui, format!("{icon} {word}"), false)
                    .on_hover_text(hint)
                    .clicked()
        };
        let any = !pieces.is_empty();
        let movable = !selected
            .iter()
            .all(|thing| thing.is_locked() || thing.is_spawn_zone());
        if button(
            movable || any,
            glyph::COPY,
            "Duplicate",
            "Ctrl+D. Ctrl+C and Ctrl+V also work between maps.",
        ) {
            editor.copy();
            editor.paste();
        }
        if button(any, glyph::STAR, "Keep", "Add it to My terrain") {
            let name = if one_group {
                pieces[0]
                    .group
                    .trim_end_matches(|c: char| c.is_ascii_digit())
                    .trim_end()
            } else {
                ""
            };
            let name = Some(name)
                .filter(|name| !["", "Group"].contains(name))
                .unwrap_or(&pieces[0].name);
            commands.write_message(EditorRequest::Keep(Stamp::new(
                name,
                selected.to_vec(),
                editor.document.file().units,
            )));
        }
        if button(
            movable,
            glyph::ARROW_LINE_DOWN,
            "Settle",
            "Let it come to rest on what is under it",
        ) {
            editor.edit(editor.document.settling(DVec3::ZERO, None), None);
        }

        let mut offer = |shown: bool, icon: &str, word: &str, hint: &str, edit: Edit| {
            if button(shown, icon, word, hint) {
                editor.edit(edit, None);
            }
        };
        offer(
            movable && any,
            glyph::ARROW_COUNTER_CLOCKWISE,
            "Turn",
            "By 90°. R turns by 15°.",
            Edit::Turn(90.0),
        );
        offer(
            movable && any,
            glyph::FLIP_HORIZONTAL,
            "Flip",
            "Mirror it east to west",
            Edit::Flip,
        );
        offer(
            pieces.len() > 1 && !one_group,
            glyph::LINK,
            "Group",
            "Ctrl+G",
            Edit::Group,
        );
        offer(
            grouped,
            glyph::LINK_BREAK,
            "Ungroup",
            "Ctrl + click picks one piece of a group.",
            Edit::Ungroup,
        );
        offer(
            any,
            glyph::LOCK,
            if locked { "Unlock" } else { "Lock" },
            "A locked piece cannot be changed by mistake.",
            Edit::Lock(!locked),
        );
        offer(movable, glyph::TRASH, "Delete", "Delete", Edit::Delete);
    });
}

/// Several things move as one, by the middle of their underside.
fn several(ui: &mut Ui, editor: &mut Editor, selected: &[Thing], units: Units) {
    ui.label(strong(format!("{} things", selected.len())));
    let Some(foot) = editor.document.bounds().map(|bounds| bounds.foot) else {
        return;
    };
    let mut at = foot.into();
    let inches = Units {
        stored: LengthUnit::Inches,
        ..units
    };
    let moved = Grid::new("several").show(ui, |ui| position(ui, &mut at, inches));
    if moved.inner {
        let (before, selection) = editor.document.before(gesture(ui));
        let was = selection
            .first()
            .and_then(|&index| Thing::of(&before.file, index))
            .map_or(selected[0].at(), |thing| thing.at());
        let so_far = (selected[0].at() - was) * units.stored.inches();
        edit_by_form(ui, editor, Edit::Move(so_far + DVec3::from(at) - foot));
    }
}

fn position(ui: &mut Ui, (x, y, z): &mut (f64, f64, f64), units: Units) -> bool {
    axes(ui, ["East", "North", "Up"]);
    ui.label("Place").on_hover_text(
        "From the west edge and the south edge to its middle, and the height of its underside",
    );
    let changed = [
        units.field(ui, "From the west edge", x, ANYWHERE),
        units.field(ui, "From the south edge", y, ANYWHERE),
        units.field(ui, "Elevation", z, 0.0..=100.0),
    ];
    ui.end_row();
    changed.contains(&true)
}

/// `original` is the piece before the typing or dragging that is under way.
fn piece(
    ui: &mut Ui,
    piece: &mut Piece,
    original: Option<&Piece>,
    map_rules: &MapRules,
    units: Units,
    mode: &mut Mode,
) {
    widgets::text(ui, "Its name", &mut piece.name, 1);
    types(ui, piece, map_rules);
    Grid::new("piece").min_row_height(14.0).show(ui, |ui| {
        position(ui, &mut piece.at, units);
        axes(ui, SIDES);
        ui.label("Size");
        for (axis, label) in SIDES.into_iter().enumerate() {
            let mut number = piece.shape.size()[axis];
            if units.field(ui, label, &mut number, 0.01..=200.0) {
                // From the original, or the first digit typed would round its outline off.
                let shape = original.map_or(&piece.shape, |original| &original.shape);
                let mut size = shape.size();
                size[axis] = number;
                piece.shape = shape.resized_around_openings(size);
            }
        }
        ui.end_row();
        ui.label("Turn");
        number::decimal(ui, "Its turn", &mut piece.turn, -360.0..=360.0, "°");
        ui.end_row();
    });
    coat::show(ui, piece);
    ui.add_space(GAP / 2.0);
    shape::show(ui, &mut piece.shape, units, mode);
}

/// The terrain types that a piece counts as, if the game has any.
fn types(ui: &mut Ui, piece: &mut Piece, map_rules: &MapRules) {
    if map_rules.types.is_empty() {
        return;
    }
    widgets::caption(ui, "Counts as");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for kind in &map_rules.types {
            let was = piece.is(kind.name);
            let button = toggle(ui, kind.name, was);
            widgets::describe(&button, &format!("Counts as {}", kind.name));
            if button.on_hover_text(kind.effect).clicked() {
                piece.types.retain(|own| {
                    !map_rules.one_type && !own.trim().eq_ignore_ascii_case(kind.name)
                });
                piece.types.extend((!was).then(|| kind.name.to_lowercase()));
            }
        }
    });
    ui.separator();
}

fn zone(ui: &mut Ui, zone: &mut Zone, units: Units) {
    widgets::text(ui, "The zone's name", &mut zone.name, 1);
    Grid::new("zone").show(ui, |ui| {
        axes(ui, ["East", "North"]);
        for (label, (x, y)) in [
            ("One corner", &mut zone.from),
            ("The opposite", &mut zone.to),
        ] {
            ui.label(label);
            units.field(ui, &format!("{label}, from the west edge"), x, ANYWHERE);
            units.field(ui, &format!("{label}, from the south edge"), y, ANYWHERE);
            ui.end_row();
        }
    });
}

fn marker(ui: &mut Ui, marker: &mut Marker, file: &MapFile, units: Units) {
    widgets::caption(ui, &marker.kind);
    Grid::new("marker").show(ui, |ui| position(ui, &mut marker.at, units));
    if let Some(own) = &mut marker.zone {
        ui.horizontal_wrapped(|ui| {
            ui.label("Belongs to");
            let zones = file
                .spawn_zones()
                .iter()
                .map(|zone| (zone.name.clone(), zone.name.clone()));
            if let Some(picked) = widgets::one_of(ui, own, zones) {
                *own = picked;
            }
        });
    }
}
