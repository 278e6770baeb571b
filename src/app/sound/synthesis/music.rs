//! Chimes and short phrases, all in D so that any two of them agree.

use super::clip::{Clip, swelling};
use crate::engine::Player;

/// The pitch of a note, in hertz, so many semitones above the D over middle C.
fn pitch(semitones: i8) -> f32 {
    293.66 * 2.0_f32.powf(f32::from(semitones) / 12.0)
}

/// An instrument, as its partials: each has a multiple of the pitch, a decay and a gain.
type Instrument = [(f32, f32, f32); 4];

/// The second partial is slightly off the first, which makes the bell shimmer.
const BELL: Instrument = [
    (1.0, 0.3, 1.0),
    (1.004, 0.24, 0.3),
    (2.0, 0.16, 0.25),
    (5.4, 0.035, 0.12),
];
const WOODEN_BAR: Instrument = [
    (1.0, 0.2, 1.0),
    (2.0, 0.08, 0.12),
    (3.98, 0.05, 0.4),
    (9.9, 0.012, 0.12),
];

/// Plays notes, each given by its start in seconds and its semitones.
fn play(clip: &mut Clip, instrument: Instrument, notes: &[(f32, i8)]) {
    for &(start, note) in notes {
        for (multiple, decay, gain) in instrument {
            clip.ring(pitch(note) * multiple, swelling(start, 0.003, decay, gain));
        }
    }
}

/// A soft, horn-like chord that swells under a phrase.
fn chord(clip: &mut Clip, start: f32, notes: &[i8]) {
    for &note in notes {
        for harmonic in [1.0, 2.0, 3.0, 4.0] {
            let envelope = swelling(start, 0.1 + 0.03 * harmonic, 0.42, 0.4 / harmonic);
            clip.ring(pitch(note) * harmonic, envelope);
        }
    }
}

/// The sides differ in instrument, direction and length, so that any two can be told apart.
pub fn chime(clip: &mut Clip, player: Player) {
    match player {
        Player::One => play(clip, BELL, &[(0.0, 12), (0.12, 19)]),
        Player::Two => play(clip, WOODEN_BAR, &[(0.0, 7), (0.13, 0)]),
        Player::Three | Player::Five => play(clip, WOODEN_BAR, &[(0.0, 0), (0.1, 4), (0.2, 9)]),
        Player::Four | Player::Six => play(clip, BELL, &[(0.0, 21), (0.1, 16), (0.2, 12)]),
    }
    clip.reverberate(0.9, 0.3);
}

pub fn boon(clip: &mut Clip) {
    play(clip, WOODEN_BAR, &[(0.0, 16), (0.045, 21), (0.09, 24)]);
}

pub fn setback(clip: &mut Clip) {
    play(clip, WOODEN_BAR, &[(0.0, -2), (0.07, -7)]);
}

pub fn victory(clip: &mut Clip) {
    let rising = [(0.0, 7), (0.15, 12), (0.3, 16), (0.45, 19), (0.75, 16)];
    play(clip, BELL, &rising);
    play(clip, BELL, &[(0.9, 19), (1.2, 24), (1.2, 16)]);
    chord(clip, 0.0, &[-12, -5]);
    chord(clip, 1.15, &[-12, -5, 0, 4]);
    clip.reverberate(1.5, 0.4);
}

pub fn defeat(clip: &mut Clip) {
    play(clip, BELL, &[(0.0, 7), (0.34, 3), (0.68, 2), (1.15, 0)]);
    chord(clip, 1.1, &[-12, -5, 3]);
    clip.reverberate(1.5, 0.4);
}

pub fn draw(clip: &mut Clip) {
    play(clip, BELL, &[(0.0, 7), (0.26, 12), (0.6, 14)]);
    chord(clip, 0.55, &[-12, -5, 2]);
    clip.reverberate(1.5, 0.4);
}
