//! The window's colours.

use bevy_egui::egui::{self, Color32};
use sandtable::app::theme::*;
use sandtable::engine::{Icon, Player, Tone};

/// The contrast ratio, as WCAG 2 defines it.
fn contrast(a: Color32, b: Color32) -> f32 {
    let [a, b] = [a, b]
        .map(egui::Rgba::from)
        .map(|rgb| 0.2126 * rgb.r() + 0.7152 * rgb.g() + 0.0722 * rgb.b() + 0.05);
    a.max(b) / a.min(b)
}

#[test]
fn every_text_colour_meets_wcag_aa_on_every_background() {
    assert!((contrast(Color32::from_gray(0x76), Color32::WHITE) - 4.54).abs() < 0.01);
    let inks = [Tone::Good, Tone::Caution, Tone::Bad]
        .map(ink)
        .into_iter()
        .chain([TEXT, QUIET, ACCENT, COVER]);
    let sides = Player::ALL.map(Some).map(side);
    for text in inks.chain(sides) {
        for ground in [BACKDROP, PANEL, RAISED, HOVERED] {
            assert!(
                contrast(text, ground) >= 4.5,
                "{text:?} on {ground:?} is {}",
                contrast(text, ground)
            );
        }
    }
    for fill in [ACCENT, POINTS]
        .into_iter()
        .chain(sides)
        .chain([Icon::Blast, Icon::Stun].map(hazard))
    {
        assert!(contrast(BACKDROP, fill) >= 4.5, "{fill:?}");
    }
}
