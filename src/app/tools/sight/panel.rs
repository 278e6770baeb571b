//! The sight tool's panel: the verdict both ways, the shooter's view, the cross-section and the
//! map.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Panel, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::hexes::HexLook;
use super::tool::SightTool;
use super::{FixedSight, OpenDispute, Overrule, Overruling, SightInBattle, SwapSight, diagram};
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::{CameraMove, Pointer, TablePointer, TableView};
use crate::app::theme::widgets::{self, quiet, small, strong, title};
use crate::app::theme::{self, GAP, glyph};
use crate::app::tools::{Tool, ToolInHand, has_tools};
use crate::app::user::UserSettings;
use crate::dispute::{EyeView, Ruling};
use crate::engine::{Tone, counted};
use crate::geometry::sight::{Direction, Verdict};
use crate::geometry::{DVec2, DVec3, LengthUnit};

pub const SIGHT_PANEL_WIDTH: f32 = 320.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, show.run_if(has_tools).in_set(UiSet::RightInstead));
}

fn show(mut root: ResMut<RootUi>, in_hand: Res<ToolInHand>, mut panel: SightPanel) {
    if in_hand.is(Tool::Sight) {
        widgets::side(Panel::right("sight"), SIGHT_PANEL_WIDTH)
            .show(&mut root, |ui| panel.show(ui));
    }
}

/// The contents of the panel, which the sight lab also shows.
#[derive(SystemParam)]
pub struct SightPanel<'w, 's> {
    tool: ResMut<'w, SightTool>,
    table: Res<'w, TableView>,
    pointer: Res<'w, TablePointer>,
    settings: Res<'w, UserSettings>,
    battle: Option<Res<'w, SightInBattle>>,
    fixed: Option<Res<'w, FixedSight>>,
    commands: Commands<'w, 's>,
}

impl SightPanel<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| self.contents(ui));
    }

    fn contents(&mut self, ui: &mut Ui) {
        let tool = &mut *self.tool;
        let commands = &mut self.commands;
        let battle = self.battle.as_deref();
        let unit = self.table.unit(&self.settings);
        if let Some(look) = &tool.by_hex {
            return by_hex(ui, look, commands);
        }
        if let Some(ruling) = tool.ruling() {
            let effects = battle.and_then(|battle| battle.effects.clone());
            verdict(
                ui,
                ruling,
                &effects.unwrap_or_else(|| ruling.effects()),
                unit,
            );
            step(ui, tool, ruling, unit);
            ui.add_space(GAP / 4.0);
            let laser = pictures(ui, tool, ruling, self.pointer.under, unit);
            buttons(ui, ruling, battle.is_some(), commands);
            if battle.is_some_and(|battle| battle.may_overrule) {
                overrule(ui, tool, ruling, commands);
            }
            tool.laser = laser;
        } else {
            widgets::caption(ui, "Line of sight");
            ui.label(match tool.picked[0] {
                _ if self.fixed.is_some() => "Both models must be on the board.",
                None => "Click the model that is looking, or a spot where one might stand.",
                Some(_) => "Point at its target, or at a spot where one might stand.",
            });
        }
        let goes_by_hexes = self
            .table
            .shown()
            .is_some_and(|view| view.sight.goes_by_hexes());
        if tool.picked[0].is_some() && !goes_by_hexes {
            survey(ui, tool);
        }
    }
}

fn by_hex(ui: &mut Ui, look: &HexLook, commands: &mut Commands) {
    let Some((to, sight)) = &look.to else {
        widgets::caption(ui, "Line of sight");
        ui.label(format!(
            "The hexes that are hidden from {} are dark. Point at any hex to see why.",
            look.from
        ));
        return;
    };
    ui.horizontal(|ui| {
        ui.label(
            title(sight.verdict.word().to_uppercase()).color(theme::ink(sight.verdict.into())),
        );
        ui.label(small(format!(
            "{} to {to}, {}",
            look.from,
            counted(look.from.distance(*to), "hex", "hexes")
        )));
    });
    if let Some(game) = look.view.sight.game() {
        ui.label(quiet(format!("By {game}'s rule")));
    }
    for reason in &sight.reasons {
        ui.label(small(reason));
    }
    ui.separator();
    for (hex, note) in &sight.hexes {
        ui.label(small(format!("{hex} {}", note.text)).color(theme::ink(note.tone)));
    }
    let swap = widgets::toggle(ui, format!("{} Swap", glyph::ARROWS_LEFT_RIGHT), false);
    if swap.on_hover_text("Look the other way").clicked() {
        commands.write_message(SwapSight);
    }
}

fn verdict(ui: &mut Ui, ruling: &Ruling, effects: &[String; 2], unit: LengthUnit) {
    let ink = |way| theme::ink(ruling.verdict(way).into());
    ui.horizontal_wrapped(|ui| {
        ui.label(title(ruling.verdict(0).word().to_uppercase()).color(ink(0)));
        ui.label(small(ruling.apart(unit)));
    });
    ui.label(strong(ruling.share(0)));
    ui.label(small(format!("{}: {}", ruling.authority(), effects[0])));
    for reason in &ruling.grounds[0].reasons {
        ui.label(small(reason));
    }
    let blockers = ruling.blockers(0);
    if !blockers.is_empty() {
        ui.label(small(format!("Hidden by {}", blockers.join(", "))).color(theme::ACCENT));
    }
    let margin_colour = if ruling.close_call.is_some() {
        theme::COVER
    } else {
        theme::QUIET
    };
    ui.label(small(ruling.margin(unit)).color(margin_colour));
    for warning in &ruling.warnings {
        ui.label(small(format!("{} {warning}", glyph::WARNING)).color(theme::ink(Tone::Bad)));
    }
    ui.separator();
    ui.label(
        small(format!(
            "The other way is {}: {}",
            ruling.verdict(1).word(),
            ruling.share(1)
        ))
        .color(ink(1)),
    );
    ui.label(quiet(&effects[1]));
}

fn step(ui: &mut Ui, tool: &SightTool, ruling: &Ruling, unit: LengthUnit) {
    let Some(step) = tool.step() else {
        return;
    };
    let Some(stride) = tool.stride else {
        return;
    };
    let sight_settings = ruling.situation.sight_settings;
    let words = match step {
        _ if ruling.verdict(0) == Verdict::Clear => return,
        None if !ruling.warnings.is_empty() => return,
        Some(step) => {
            format!(
                "A step of {} makes it {}",
                unit.show(step.track.cost),
                sight_settings.verdict(step.visible).word()
            )
        }
        None => format!(
            "No move of up to {} gives a better verdict",
            unit.show(stride.distance)
        ),
    };
    ui.label(small(format!("{} {words}", glyph::FOOTPRINTS)));
}

/// Shows the shooter's view and the cross-section. Returns where the mouse aims the laser.
fn pictures(
    ui: &mut Ui,
    tool: &SightTool,
    ruling: &Ruling,
    pointer: Pointer,
    unit: LengthUnit,
) -> Option<DVec3> {
    let size = |rect: Rect| DVec2::new(rect.width().into(), rect.height().into());
    let (rect, inset) = ui.allocate_exact_size(vec2(ui.available_width(), 176.0), Sense::hover());
    inset.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Shooter's view"));
    let view = EyeView::new(ruling, size(rect));
    let (below, _) = ui.allocate_exact_size(vec2(ui.available_width(), 168.0), Sense::hover());
    let diagrams = diagram::Diagrams::of(ui.ctx(), ruling, [rect, below].map(size), unit);
    diagram::paint(ui.painter(), rect, &diagrams.eye_view);
    diagram::paint(ui.painter(), below, &diagrams.section);
    let painter = ui.painter_at(rect);
    let corner = rect.left_top() + vec2(4.0, 3.0);
    let caption = painter.layout_no_wrap(
        "From the eye: green is seen. Point to aim the laser.".into(),
        theme::regular(theme::SMALL),
        theme::QUIET,
    );
    painter.rect_filled(
        Rect::from_min_size(corner, caption.size()).expand2(vec2(4.0, 3.0)),
        0.0,
        theme::VEIL,
    );
    painter.galley(corner, caption, theme::QUIET);

    let aimed = inset.hover_pos().map(|at| {
        let pixel = at - rect.min;
        view.direction(DVec2::new(pixel.x.into(), pixel.y.into()))
    });
    let beam = tool
        .beam(pointer)
        .and_then(|(end, ..)| view.pixel(end - ruling.studies[0].eye));
    if let Some(pixel) = beam {
        painter.circle(
            diagram::place(rect, pixel),
            3.5,
            theme::LASER,
            (1.0, theme::TEXT),
        );
    }
    aimed
}

fn buttons(ui: &mut Ui, ruling: &Ruling, is_in_battle: bool, commands: &mut Commands) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut button = |icon: &str, word: &str, hint: &str| {
            widgets::toggle(ui, format!("{icon} {word}"), false)
                .on_hover_text(hint)
                .clicked()
        };
        if button(
            glyph::EYE,
            "Eye",
            "Put the camera at the shooter's eye, or back (V)",
        ) {
            commands.write_message(CameraMove::eye(ruling));
        }
        if button(
            glyph::ARROWS_LEFT_RIGHT,
            "Swap",
            "Look from the target instead",
        ) {
            commands.write_message(SwapSight);
        }
        let hint = "Try other positions. The battle waits, unchanged.";
        if is_in_battle && button(glyph::FLASK, "Open in the lab", hint) {
            commands.write_message(OpenDispute(Box::new(ruling.situation.clone().into())));
        }
    });
}

/// Lets the referee overrule the verdict between two pieces of a battle.
fn overrule(ui: &mut Ui, tool: &SightTool, ruling: &Ruling, commands: &mut Commands) {
    let [Some(from), Some(to)] = tool.picked.map(|anchor| anchor?.piece()) else {
        return;
    };
    let measured = ruling.measured();
    let ruled = ruling.situation.overruled[0];
    if let Some(verdict) = ruled {
        ui.label(
            small(format!(
                "{} Ruled {}, while both stand here. It measures {}.",
                glyph::GAVEL,
                verdict.word(),
                measured.word()
            ))
            .color(theme::ACCENT),
        );
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        ui.label(quiet("Rule it "));
        let verdicts = [Verdict::Clear, Verdict::Cover, Verdict::Blocked]
            .map(|verdict| (verdict, verdict.word()));
        let picked = widgets::one_of(ui, &ruled.unwrap_or(measured), verdicts);
        let mut overruling =
            picked.map(|verdict| Overruling::Decision((verdict != measured).then_some(verdict)));
        let rival = ruling.close_call.unwrap_or(if measured == Verdict::Cover {
            Verdict::Clear
        } else {
            Verdict::Cover
        });
        let hint = format!(
            "Between {} and {}: a die each, and the higher has it their way.",
            measured.word(),
            rival.word()
        );
        if widgets::toggle(ui, format!("{} Roll off", glyph::DICE_FIVE), false)
            .on_hover_text(hint)
            .clicked()
        {
            overruling = Some(Overruling::RollOff([measured, rival]));
        }
        if let Some(by) = overruling {
            commands.write_message(Overrule { from, to, by });
        }
    });
}

fn survey(ui: &mut Ui, tool: &mut SightTool) {
    ui.horizontal(|ui| {
        let maps = [
            (None, "No map"),
            (Some(Direction::Sees), "Where it sees"),
            (Some(Direction::SeenFrom), "Who sees it"),
        ];
        if let Some(direction) = widgets::one_of(ui, &tool.direction, maps) {
            tool.direction = direction;
        }
    });
    if tool.direction.is_some() {
        ui.horizontal(|ui| {
            ui.label(small("Green: clear").color(theme::ink(Tone::Good)));
            ui.label(small("Yellow dots: cover").color(theme::ink(Tone::Caution)));
            ui.label(quiet("Dark: blocked"));
        });
    }
}
