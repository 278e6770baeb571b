//! The sight tool's panel: the verdict both ways, the shooter's view, the cross-section and the
//! map.

use bevy_egui::egui::{Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::{Out, diagram};
use crate::app::shell::{Act, CameraMove, Intent, Screen, Shell};
use crate::app::theme::widgets::{self, quiet, small, strong, title};
use crate::app::theme::{self, GAP, glyph};
use crate::app::tools::{HexLook, SightTool, ToolAct};
use crate::dispute::{EyeView, Ruling, section};
use crate::engine::{Command, RefereeAction, Tone, counted};
use crate::geometry::sight::{Direction, Verdict};
use crate::geometry::{DVec2, LengthUnit};

pub const WIDTH: f32 = 320.0;

pub fn show(ui: &mut Ui, shell: &Shell, out: &mut Out) {
    let tool = &shell.tools.sight;
    let unit = shell.unit();
    ui.spacing_mut().item_spacing.y = 3.0;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if let Some(look) = &tool.by_hex {
            return by_hex(ui, look, out);
        }
        match tool.ruling() {
            Some(ruling) => {
                verdict(ui, ruling, &shell.effects_of_sight(ruling), unit);
                step(ui, tool, ruling, unit);
                ui.add_space(GAP / 4.0);
                pictures(ui, shell, ruling, out);
                buttons(ui, shell, ruling, out);
                overrule(ui, shell, ruling, out);
            }
            None if matches!(shell.screen, Screen::Lab(_)) => {
                widgets::caption(ui, "Line of sight");
                ui.label("Both models must be on the board.");
            }
            None => {
                widgets::caption(ui, "Line of sight");
                ui.label(match tool.picked[0] {
                    None => "Click the model that is looking, or a spot where one might stand.",
                    Some(_) => "Point at its target, or at a spot where one might stand.",
                });
            }
        }
        if tool.picked[0].is_some() && !shell.view().is_some_and(|view| view.sight.goes_by_hexes())
        {
            survey(ui, tool, out);
        }
    });
}

fn by_hex(ui: &mut Ui, look: &HexLook, out: &mut Out) {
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
    out.when(
        swap.on_hover_text("Look the other way").clicked(),
        Intent::Tool(ToolAct::Swap),
    );
}

fn verdict(ui: &mut Ui, ruling: &Ruling, effects: &[String; 2], unit: LengthUnit) {
    let ink = |way| theme::ink(ruling.verdict(way).into());
    ui.horizontal(|ui| {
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

fn pictures(ui: &mut Ui, shell: &Shell, ruling: &Ruling, out: &mut Out) {
    let size = |rect: Rect| DVec2::new(rect.width().into(), rect.height().into());
    let (rect, inset) = ui.allocate_exact_size(vec2(ui.available_width(), 176.0), Sense::hover());
    inset.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Shooter's view"));
    let view = EyeView::new(ruling, size(rect));
    diagram::paint(ui.painter(), rect, &view.diagram(ruling));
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
    out.when(
        aimed != shell.tools.sight.laser,
        Intent::Tool(ToolAct::Laser(aimed)),
    );
    let beam = shell
        .tools
        .sight
        .beam(shell.table.pointer)
        .and_then(|(end, ..)| view.pixel(end - ruling.studies[0].eye));
    if let Some(pixel) = beam {
        painter.circle(
            diagram::place(rect, pixel),
            3.5,
            theme::LASER,
            (1.0, theme::TEXT),
        );
    }

    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 168.0), Sense::hover());
    diagram::paint(
        ui.painter(),
        rect,
        &section(ruling, size(rect), shell.unit()),
    );
}

fn buttons(ui: &mut Ui, shell: &Shell, ruling: &Ruling, out: &mut Out) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut button = |icon: &str, word: &str, hint: &str, intent: Intent| {
            out.when(
                widgets::toggle(ui, format!("{icon} {word}"), false)
                    .on_hover_text(hint)
                    .clicked(),
                intent,
            );
        };
        button(
            glyph::EYE,
            "Eye",
            "Put the camera at the shooter's eye, or back (V)",
            Intent::Camera(CameraMove::eye(ruling)),
        );
        button(
            glyph::ARROWS_LEFT_RIGHT,
            "Swap",
            "Look from the target instead",
            Intent::Tool(ToolAct::Swap),
        );
        if shell.session().is_some() {
            let dispute = Box::new(ruling.situation.clone().into());
            button(
                glyph::FLASK,
                "Open in the lab",
                "Try other positions. The battle waits, unchanged.",
                Intent::OpenLab(Some(dispute)),
            );
        }
    });
}

/// Lets the referee overrule the verdict between two pieces of a battle.
fn overrule(ui: &mut Ui, shell: &Shell, ruling: &Ruling, out: &mut Out) {
    let Some(session) = shell.session() else {
        return;
    };
    let [Some(from), Some(to)] = shell.tools.sight.picked.map(|anchor| anchor?.piece()) else {
        return;
    };
    if session.view.status.outcome.is_some() || !session.game().referee_options(None).judges_sight {
        return;
    }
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
        let mut action = picked.map(|verdict| RefereeAction::Sight {
            from,
            to,
            verdict: (verdict != measured).then_some(verdict),
            rolled: None,
        });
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
            action = Some(RefereeAction::sight_by_roll(
                from,
                to,
                [measured, rival],
                session.game().roll_off(),
            ));
        }
        if let Some(action) = action {
            out.act(true, Act::Play(Command::Referee(action)));
        }
    });
}

fn survey(ui: &mut Ui, tool: &SightTool, out: &mut Out) {
    ui.horizontal(|ui| {
        let maps = [
            (None, "No map"),
            (Some(Direction::Sees), "Where it sees"),
            (Some(Direction::SeenFrom), "Who sees it"),
        ];
        if let Some(direction) = widgets::one_of(ui, &tool.direction, maps) {
            out.intents.push(Intent::Tool(ToolAct::Survey(direction)));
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
