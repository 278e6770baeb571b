//! Shots, blows and blasts. Each is layered from a crack, a body, a low thump and a tail.

use super::clip::{Clip, glide, steady, struck, swelling};

/// The modes of a metal plate, as multiples of the lowest.
const PLATE: [f32; 7] = [1.0, 1.51, 2.14, 2.76, 3.63, 4.48, 5.9];

/// The report of a gun. A `weight` of 1 is a pistol's, and a heavier one is lower and longer.
fn report(clip: &mut Clip, weight: f32) {
    let pitch = clip.noise.between(0.92, 1.08) / weight.sqrt();
    clip.hiss(steady(4200.0), 0.5, struck(0.0, 0.003, 1.6));
    let body = glide(2200.0 * pitch, 620.0 * pitch, 0.04 * weight);
    clip.hiss(body, 0.7, struck(0.0, 0.018 * weight, 1.8));
    let thump = glide(260.0 * pitch, 88.0 * pitch, 0.03 * weight);
    clip.tone(thump, struck(0.0, 0.022 * weight, 1.2));
    clip.saturate(1.3);
    let tail = glide(1100.0 * pitch, 380.0 * pitch, 0.25);
    clip.hiss(tail, 0.6, swelling(0.01, 0.02, 0.05 * weight, 0.12));
}

pub fn pistol(clip: &mut Clip) {
    report(clip, 1.0);
    clip.knock(2300.0, &PLATE[..4], struck(0.045, 0.006, 0.08));
    clip.reverberate(0.5, 0.35);
}

pub fn rifle(clip: &mut Clip) {
    report(clip, 1.8);
    // The bolt is worked.
    for start in [0.24, 0.33] {
        clip.knock(1700.0, &PLATE[..5], struck(start, 0.009, 0.07));
    }
    clip.reverberate(0.9, 0.45);
}

pub fn cannon(clip: &mut Clip) {
    report(clip, 3.4);
    clip.hiss(
        glide(150.0, 60.0, 0.4),
        0.8,
        swelling(0.0, 0.02, 0.17, 0.35),
    );
    clip.knock(420.0, &PLATE, struck(0.26, 0.03, 0.06));
    clip.reverberate(1.1, 0.45);
}

pub fn beam(clip: &mut Clip) {
    clip.hiss(steady(6000.0), 0.8, struck(0.0, 0.005, 0.8));
    // Two tones that are nearly alike beat against each other.
    for (detune, gain) in [(1.0, 0.7), (1.035, 0.5), (0.5, 0.5)] {
        let pitch = glide(2600.0 * detune, 310.0 * detune, 0.11);
        clip.tone(pitch, struck(0.0, 0.07, gain));
    }
    clip.tone(glide(150.0, 70.0, 0.1), struck(0.0, 0.06, 0.7));
    clip.hiss(glide(5200.0, 1500.0, 0.25), 5.0, struck(0.0, 0.08, 0.3));
    clip.saturate(1.1);
    clip.reverberate(0.7, 0.4);
}

/// A bubble bursts: its pitch rises as it shrinks.
fn bubble(clip: &mut Clip, start: f32, gain: f32) {
    let pitch = clip.noise.between(280.0, 900.0);
    let envelope = swelling(start, 0.002, 0.014, gain);
    clip.tone(glide(pitch, pitch * 2.1, 0.06), envelope);
}

pub fn spit(clip: &mut Clip) {
    clip.tone(glide(330.0, 110.0, 0.05), struck(0.0, 0.03, 1.0));
    let jet = swelling(0.0, 0.012, 0.05, 0.7);
    clip.hiss(glide(900.0, 3200.0, 0.14), 2.5, jet);
    for start in [0.015, 0.05, 0.095] {
        bubble(clip, start, 0.35);
    }
    clip.reverberate(0.4, 0.3);
}

pub fn swing(clip: &mut Clip) {
    let rush = swelling(0.0, 0.09, 0.03, 1.0);
    clip.hiss(glide(350.0, 2100.0, 0.2), 2.2, rush);
}

pub fn clash(clip: &mut Clip) {
    let pitch = clip.noise.between(880.0, 1150.0);
    clip.hiss(steady(4500.0), 0.6, struck(0.0, 0.004, 1.3));
    clip.tone(glide(210.0, 95.0, 0.04), struck(0.0, 0.03, 1.0));
    clip.knock(pitch, &PLATE, struck(0.0, 0.075, 0.45));
    clip.knock(pitch * 1.29, &PLATE, struck(0.002, 0.04, 0.3));
    clip.saturate(0.9);
    clip.reverberate(0.5, 0.3);
}

pub fn hit(clip: &mut Clip) {
    let pitch = clip.noise.between(0.88, 1.12);
    clip.tone(glide(200.0 * pitch, 72.0, 0.045), struck(0.0, 0.045, 1.4));
    clip.hiss(glide(2400.0, 700.0, 0.04), 0.8, struck(0.0, 0.016, 1.3));
    clip.knock(540.0 * pitch, &PLATE, struck(0.0, 0.025, 0.4));
    clip.saturate(1.2);
    clip.patter(8, [0.02, 0.22], 4800.0, 0.2);
    clip.reverberate(0.4, 0.3);
}

pub fn explosion(clip: &mut Clip) {
    clip.hiss(steady(3200.0), 0.5, struck(0.0, 0.008, 1.6));
    clip.hiss(glide(1700.0, 210.0, 0.3), 0.6, struck(0.0, 0.15, 1.7));
    clip.tone(glide(125.0, 41.0, 0.16), struck(0.0, 0.19, 1.6));
    let rumble = swelling(0.03, 0.09, 0.33, 0.9);
    clip.hiss(glide(170.0, 62.0, 0.8), 0.8, rumble);
    clip.saturate(0.9);
    clip.patter(46, [0.22, 1.3], 2300.0, 0.13);
    clip.reverberate(1.3, 0.4);
}

/// A stun mine: a snap, a falling whine, and arcs that crackle fifty times a second.
pub fn discharge(clip: &mut Clip) {
    clip.hiss(steady(5500.0), 0.5, struck(0.0, 0.006, 1.5));
    clip.tone(glide(170.0, 55.0, 0.1), struck(0.0, 0.09, 1.1));
    clip.tone(glide(3400.0, 520.0, 0.4), struck(0.0, 0.14, 0.25));
    for arc in 0..32 {
        let start = arc as f32 * 0.02 + clip.noise.between(0.0, 0.004);
        let gain = clip.noise.between(0.2, 1.3) * (1.0 - arc as f32 / 32.0);
        let centre = steady(clip.noise.between(1800.0, 5200.0));
        clip.hiss(centre, 1.2, struck(start, 0.003, gain));
        clip.ring(200.0, struck(start, 0.006, 0.4 * gain));
    }
    clip.saturate(1.0);
    clip.reverberate(0.7, 0.35);
}

pub fn splat(clip: &mut Clip) {
    clip.tone(glide(240.0, 60.0, 0.06), struck(0.0, 0.06, 1.4));
    clip.hiss(glide(2600.0, 420.0, 0.13), 2.0, struck(0.0, 0.06, 1.0));
    for _ in 0..14 {
        let start = clip.noise.between(0.05, 0.65);
        bubble(clip, start, 0.45 - 0.5 * start);
        let slap = struck(start, 0.012, 0.3 - 0.3 * start);
        clip.hiss(glide(1900.0, 700.0, 0.03), 2.0, slap);
    }
    clip.saturate(0.9);
    clip.reverberate(0.45, 0.3);
}

pub fn smoke_burst(clip: &mut Clip) {
    clip.tone(glide(310.0, 105.0, 0.03), struck(0.0, 0.03, 1.5));
    clip.hiss(steady(1400.0), 0.8, struck(0.0, 0.008, 0.9));
    let jet = swelling(0.02, 0.09, 0.26, 0.36);
    clip.hiss(glide(5200.0, 2100.0, 0.9), 1.0, jet);
    let billow = swelling(0.03, 0.2, 0.24, 0.22);
    clip.hiss(glide(620.0, 260.0, 0.8), 0.7, billow);
    clip.reverberate(0.6, 0.3);
}
