//! The sight tool's panel: the verdict both ways, the shooter's view, the cross-section and the
//! map.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Frame, Panel, ScrollArea, Ui, vec2};

use super::hexes::HexLook;
use super::tool::SightTool;
use super::{
    ChooseSightRule, FixedSight, OpenDispute, Overrule, Overruling, SightInBattle, SwapSight,
    pictures,
};
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::{CameraMove, TablePointer, TableView};
use crate::app::theme::widgets::{self, quiet, small, strong, title};
use crate::app::theme::{self, GAP, glyph};
use crate::app::tools::{Tool, ToolInHand, has_tools, pick_rule};
use crate::app::user::{LoadedRules, UserSettings};
use crate::dispute::{Margin, Ruling};
use crate::engine::{Tone, counted};
use crate::geometry::LengthUnit;
use crate::geometry::sight::{Direction, Verdict};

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
    rules: Res<'w, LoadedRules>,
    battle: Option<Res<'w, SightInBattle>>,
    fixed: Option<Res<'w, FixedSight>>,
    commands: Commands<'w, 's>,
}

impl SightPanel<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        // The buttons stay in reach however long the words above them are.
        Panel::bottom("sight controls")
            .resizable(false)
            .frame(Frame::new().inner_margin(vec2(0.0, GAP / 2.0)))
            .show(ui, |ui| self.controls(ui));
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| self.contents(ui));
    }

    fn controls(&mut self, ui: &mut Ui) {
        let tool = &mut *self.tool;
        let battle = self.battle.as_deref();
        if let Some(ruling) = tool.ruling() {
            buttons(ui, ruling, battle.is_some(), &mut self.commands);
            if battle.is_some_and(|battle| battle.may_overrule) {
                overrule(ui, tool, ruling, &mut self.commands);
            }
        }
        let view = self.table.shown();
        let goes_by_hexes = view.is_some_and(|view| view.sight.goes_by_hexes());
        if tool.picked[0].is_some() && !goes_by_hexes {
            survey(ui, tool);
        }
    }

    fn contents(&mut self, ui: &mut Ui) {
        let tool = &mut *self.tool;
        let commands = &mut self.commands;
        let battle = self.battle.as_deref();
        let unit = self.table.unit(&self.settings);
        if battle.is_some_and(|battle| battle.may_choose_the_rule) {
            let view = self.table.latest();
            let mut rule = view.and_then(|view| view.sight.rule()).cloned();
            widgets::caption(ui, "Sight rule");
            if pick_rule(ui, &mut rule, &self.rules.sight_rules) {
                commands.write_message(ChooseSightRule(rule));
            }
            ui.separator();
        }
        if let Some(look) = &tool.by_hex {
            return by_hex(ui, look, commands);
        }
        if let Some(ruling) = tool.ruling() {
            let effects = battle.and_then(|battle| battle.effects.clone());
            let effects = effects.unwrap_or_else(|| ruling.effects());
            verdict(ui, ruling, &effects, unit);
            ui.add_space(GAP / 4.0);
            let laser = pictures::show(ui, tool, ruling, self.pointer.under);
            evidence(ui, tool, ruling, unit);
            step(ui, tool, ruling, unit);
            tool.laser = laser;
        } else {
            widgets::caption(ui, "Line of sight");
            ui.label(match tool.picked[0] {
                _ if self.fixed.is_some() => "Both models must be on the board.",
                None => "Click the model that is looking, or a spot where one might stand.",
                Some(_) => "Point at its target, or at a spot where one might stand.",
            });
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
    ui.label(strong(ruling.sentence(0)));
    ui.label(match effects[0].as_str() {
        "" => quiet(ruling.authority()),
        effect => small(format!("{}: {effect}", ruling.authority())),
    });
    let blockers = ruling.blockers(0);
    if !blockers.is_empty() && ruling.situation.judge.rule().is_none() {
        ui.label(small(format!("Hidden by {}", blockers.join(", "))).color(theme::ACCENT));
    }
    for warning in &ruling.warnings {
        ui.label(small(format!("{} {warning}", glyph::WARNING)).color(theme::ink(Tone::Bad)));
    }
    let mut back = format!("The other way, {}", ruling.sentence(1));
    if !effects[1].is_empty() {
        back += &format!(" {}.", effects[1]);
    }
    ui.label(small(back).color(ink(1)));
}

/// The line that proves the verdict, and how near the verdict is to changing.
fn evidence(ui: &mut Ui, tool: &SightTool, ruling: &Ruling, unit: LengthUnit) {
    if let Some(words) = ruling.evidence(unit) {
        ui.label(small(words))
            .on_hover_text("Left and right are as the shooter looks at the target.");
    }
    if let Some(margin) = tool.margin() {
        let colour = match margin.and_then(Margin::close_call) {
            Some(_) => theme::COVER,
            None => theme::QUIET,
        };
        ui.label(small(ruling.margin_in_words(margin, unit)).color(colour));
    }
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
            "No move of up to {} by the shooter gives a better verdict",
            unit.show(stride.distance)
        ),
    };
    ui.label(small(format!("{} {words}", glyph::FOOTPRINTS)));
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
        let close_call = tool.margin().flatten().and_then(Margin::close_call);
        let rival = close_call.unwrap_or(if measured == Verdict::Cover {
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
