//! Colours, type and spacing, in one place.

pub mod base_field;
pub mod number;
pub mod photo;
pub mod widgets;

use bevy_egui::egui::{
    self, Color32, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, vec2,
};
pub use egui_phosphor::regular as glyph;

use crate::content::Look;
use crate::dispute::Ink;
use crate::engine::{Icon, Player, Sign, ThreatWay, Tone};
use crate::miniature::palette;

pub const BACKDROP: Color32 = Color32::from_rgb(0x12, 0x13, 0x16);
pub const PANEL: Color32 = Color32::from_rgb(0x1B, 0x1D, 0x22);
pub const RAISED: Color32 = Color32::from_rgb(0x29, 0x2C, 0x34);
pub const HOVERED: Color32 = Color32::from_rgb(0x3A, 0x3F, 0x4A);
/// The fill behind text that lies over the table.
pub const VEIL: Color32 = Color32::from_rgba_premultiplied(0x12, 0x13, 0x16, 0xFA);
pub const TEXT: Color32 = Color32::from_rgb(0xEC, 0xE9, 0xE2);
pub const QUIET: Color32 = Color32::from_rgb(0xAA, 0xAE, 0xB7);
pub const ACCENT: Color32 = rgb(palette::ACCENT);
pub const REACH: Color32 = Color32::from_rgb(0x8F, 0xE9, 0xF5);
/// The tint of the area in reach, which is deep enough to show on snow.
pub const REACH_TINT: Color32 = Color32::from_rgba_premultiplied(0x08, 0x1E, 0x24, 0x28);
pub const FELT: Color32 = Color32::from_rgb(0x17, 0x33, 0x2A);
pub const LASER: Color32 = inked(Ink::LASER);
/// The part of a target that is seen. The rest is `BLOCKED`.
pub const SEEN: Color32 = inked(Ink::SEEN);
pub const POINTS: Color32 = rgb(palette::POINTS);

pub const CLEAR: Color32 = Color32::from_rgb(0x00, 0x9E, 0x73);
pub const COVER: Color32 = Color32::from_rgb(0xF0, 0xE4, 0x42);
pub const BLOCKED: Color32 = Color32::from_rgb(0xD5, 0x5E, 0x00);

/// The unit of all spacing.
pub const GAP: f32 = 8.0;
pub const SMALL: f32 = 12.0;
pub const BODY: f32 = 14.0;
pub const LARGE: f32 = 22.0;

pub fn side(player: Option<Player>) -> Color32 {
    rgb(palette::side(player))
}

/// The colour of a tone, for lines and fills.
pub fn tone(tone: Tone) -> Color32 {
    match tone {
        Tone::Plain => TEXT,
        Tone::Good => CLEAR,
        Tone::Caution => COVER,
        Tone::Bad => BLOCKED,
    }
}

/// The colour of a tone, lightened enough to read as text on a panel.
pub fn ink(which: Tone) -> Color32 {
    tone(which).lerp_to_gamma(Color32::WHITE, 0.4)
}

pub fn icon(icon: Icon) -> &'static str {
    match icon {
        Icon::Move => glyph::FOOTPRINTS,
        Icon::Attack => glyph::SWORD,
        Icon::Aim => glyph::CROSSHAIR,
        Icon::Guard => glyph::SHIELD,
        Icon::Heal => glyph::FIRST_AID,
        Icon::Push => glyph::HAND_PALM,
        Icon::Blast => glyph::FIRE,
        Icon::Smoke => glyph::CLOUD,
        Icon::Stun => glyph::LIGHTNING,
        Icon::Sticky => glyph::DROP,
        Icon::Dash => glyph::FAST_FORWARD,
        Icon::Energy => glyph::BATTERY_CHARGING,
        Icon::Rescue => glyph::LIFEBUOY,
        Icon::Power => glyph::STAR_FOUR,
        Icon::Card => glyph::CARDS,
        Icon::Hold => glyph::PAUSE,
        Icon::Watch => glyph::EYE,
        Icon::Join => glyph::USERS_THREE,
        Icon::Ride => glyph::TRUCK,
        Icon::Jump => glyph::SPARKLE,
        Icon::Flag => glyph::FLAG,
        Icon::Build => glyph::HAMMER,
        Icon::Train => glyph::HOURGLASS,
        Icon::Harvest => glyph::SHOVEL,
        Icon::Cargo => glyph::PACKAGE,
        Icon::Unknown => glyph::QUESTION,
    }
}

pub fn sign(sign: Sign) -> &'static str {
    match sign {
        Sign::Broken => glyph::PERSON_SIMPLE_RUN,
        Sign::Stunned => glyph::LIGHTNING,
        Sign::Pinned => glyph::PUSH_PIN,
        Sign::Stuck => glyph::DROP,
        Sign::Poisoned => glyph::BIOHAZARD,
        Sign::Leading => glyph::CROWN_SIMPLE,
        Sign::Carrying => glyph::PACKAGE,
        Sign::Weakened => glyph::CARET_DOUBLE_DOWN,
        Sign::Engaged => glyph::SWORD,
        Sign::Watching => glyph::EYE,
        Sign::Shielded => glyph::SHIELD,
        Sign::Boosted => glyph::CARET_DOUBLE_UP,
        Sign::Charged => glyph::BATTERY_CHARGING,
        Sign::Harvesting => glyph::SHOVEL,
    }
}

/// A state that a mine can cause has that mine's colour.
pub fn sign_colour(sign: Sign) -> Color32 {
    match sign {
        Sign::Stunned => hazard(Icon::Stun),
        Sign::Stuck => hazard(Icon::Sticky),
        Sign::Leading | Sign::Carrying => POINTS,
        _ => ink(sign.tone()),
    }
}

pub fn threat(way: ThreatWay) -> &'static str {
    match way {
        ThreatWay::Dealt => glyph::CROSSHAIR,
        ThreatWay::Suffered => glyph::WARNING,
    }
}

/// The colour of a mine and of its blast, or of something to pick up.
pub fn hazard(icon: Icon) -> Color32 {
    rgb(palette::hazard(icon))
}

const fn inked(Ink([red, green, blue, _]): Ink) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The colour of terrain.
pub fn look(look: Look) -> Color32 {
    let [red, green, blue] = look.colour();
    Color32::from_rgb(red, green, blue)
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// Whether the theme is in force. The first call installs it, and its fonts arrive a frame later.
pub fn ready(context: &egui::Context) -> bool {
    if context.fonts(|fonts| fonts.families().contains(&bold(BODY).family)) {
        return true;
    }
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(style);
    // Nothing here means a long press, and a slow hand or a slow frame must not lose a click.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.request_repaint();
    false
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    let icons = egui_phosphor::Variant::Regular.font_bytes();
    for (name, bytes) in [
        ("regular", notosans::REGULAR_TTF),
        ("bold", notosans::BOLD_TTF),
        ("icons", icons),
    ] {
        fonts
            .font_data
            .insert(name.into(), FontData::from_static(bytes).into());
    }
    for (family, name) in [
        (FontFamily::Proportional, "regular"),
        (bold(BODY).family, "bold"),
    ] {
        fonts.families.insert(
            family,
            [name.into(), "icons".into()]
                .into_iter()
                .chain(fallbacks.clone())
                .collect(),
        );
    }
    fonts
}

fn style(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, regular(SMALL)),
        (TextStyle::Body, regular(BODY)),
        (TextStyle::Button, regular(BODY)),
        (TextStyle::Monospace, regular(BODY)),
        (TextStyle::Heading, bold(LARGE)),
    ]
    .into();
    style.spacing.item_spacing = vec2(GAP, GAP / 2.0);
    style.spacing.button_padding = vec2(GAP, GAP / 2.0);
    style.spacing.tooltip_width = 300.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;
    style.animation_time = 0.0;

    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = BACKDROP;
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    // bevy_egui takes a request to repaint later for one to repaint now, so a blinking cursor never
    // lets the window rest.
    visuals.text_cursor.blink = false;
    visuals.weak_text_color = Some(QUIET);
    visuals.selection.bg_fill = HOVERED;
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, HOVERED),
        (&mut widgets.open, HOVERED),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = TEXT;
        widget.corner_radius = 4.into();
        widget.expansion = 0.0;
    }
}
