//! The sounds of things on a table, and of the room that it stands in.

use std::f32::consts::TAU;

use super::clip::{BandPass, Clip, Noise, RATE, glide, steady, struck, swelling};

/// The modes of a small solid block, such as a die, as multiples of the lowest.
const BLOCK: [f32; 5] = [1.0, 1.37, 1.83, 2.41, 3.02];
/// The modes of a wooden board.
const BOARD: [f32; 5] = [1.0, 1.72, 2.63, 3.9, 5.4];

fn small_room(clip: &mut Clip) {
    clip.reverberate(0.28, 0.3);
}

/// A plastic base meets the table.
fn tap(clip: &mut Clip, start: f32, gain: f32) {
    let pitch = clip.noise.between(0.9, 1.1);
    clip.knock(185.0 * pitch, &BOARD, struck(start, 0.02, gain));
    clip.knock(1150.0 * pitch, &BLOCK, struck(start, 0.005, 0.45 * gain));
    clip.hiss(steady(1800.0), 0.7, struck(start, 0.004, 0.4 * gain));
}

pub fn die_on_felt(clip: &mut Clip) {
    let pitch = clip.noise.between(0.88, 1.15);
    clip.knock(290.0 * pitch, &BOARD, struck(0.0, 0.014, 1.0));
    clip.knock(2100.0 * pitch, &BLOCK, struck(0.0, 0.004, 0.55));
    clip.hiss(steady(1300.0), 0.6, struck(0.0, 0.005, 0.5));
    // It lands on a corner, and an edge follows.
    let edge = clip.noise.between(0.011, 0.026);
    clip.knock(1900.0 * pitch, &BLOCK, struck(edge, 0.003, 0.3));
    small_room(clip);
}

pub fn die_clack(clip: &mut Clip) {
    for _ in 0..2 {
        let pitch = clip.noise.between(2300.0, 3300.0);
        clip.knock(pitch, &BLOCK, struck(0.0, 0.007, 1.0));
    }
    clip.knock(760.0, &BOARD[..3], struck(0.0, 0.009, 0.5));
    clip.hiss(steady(5200.0), 0.7, struck(0.0, 0.0012, 1.2));
    small_room(clip);
}

pub fn step(clip: &mut Clip) {
    tap(clip, 0.0, 1.0);
    clip.hiss(steady(2600.0), 0.8, swelling(0.004, 0.012, 0.014, 0.07));
    small_room(clip);
}

pub fn set_down(clip: &mut Clip) {
    tap(clip, 0.0, 0.45);
    tap(clip, 0.032, 1.0);
    clip.ring(112.0, struck(0.032, 0.035, 0.6));
    small_room(clip);
}

pub fn handhold(clip: &mut Clip) {
    let pitch = clip.noise.between(0.85, 1.2);
    clip.knock(640.0 * pitch, &BLOCK, struck(0.0, 0.009, 0.8));
    let scrape = glide(1500.0 * pitch, 2700.0 * pitch, 0.08);
    clip.hiss(scrape, 1.6, swelling(0.01, 0.03, 0.022, 0.3));
    clip.patter(5, [0.02, 0.13], 3400.0, 0.35);
    small_room(clip);
}

pub fn flight(clip: &mut Clip) {
    let rush = swelling(0.0, 0.2, 0.14, 1.0);
    clip.hiss(glide(320.0, 950.0, 0.5), 1.8, rush);
    clip.tone(glide(130.0, 190.0, 0.5), swelling(0.0, 0.2, 0.12, 0.3));
}

pub fn landing(clip: &mut Clip) {
    clip.tone(glide(135.0, 58.0, 0.07), struck(0.0, 0.06, 1.3));
    tap(clip, 0.0, 1.0);
    tap(clip, 0.13, 0.25);
    clip.hiss(glide(1100.0, 500.0, 0.2), 0.6, struck(0.0, 0.06, 0.25));
    clip.patter(12, [0.03, 0.32], 2800.0, 0.25);
    clip.saturate(1.0);
    small_room(clip);
}

/// The token is picked up with a flick, and then it is snapped down.
pub fn token_flip(clip: &mut Clip) {
    let flick = swelling(0.0, 0.035, 0.014, 0.25);
    clip.hiss(glide(1800.0, 4600.0, 0.07), 1.2, flick);
    clip.knock(880.0, &BOARD, struck(0.085, 0.008, 1.0));
    clip.knock(240.0, &BOARD[..3], struck(0.085, 0.014, 0.5));
    clip.knock(960.0, &BOARD, struck(0.118, 0.005, 0.3));
    small_room(clip);
}

pub fn building(clip: &mut Clip) {
    clip.hiss(glide(90.0, 190.0, 0.7), 1.2, swelling(0.0, 0.3, 0.15, 0.4));
    for start in [0.05, 0.26, 0.47] {
        clip.knock(330.0, &BOARD, struck(start, 0.022, 1.0));
        clip.knock(1750.0, &BLOCK, struck(start, 0.025, 0.3));
        clip.hiss(steady(2500.0), 0.7, struck(start, 0.003, 0.6));
    }
    clip.patter(16, [0.1, 0.8], 2200.0, 0.18);
    clip.reverberate(0.5, 0.35);
}

/// A model hits the table, and rattles to rest in ever quicker bounces.
pub fn topple(clip: &mut Clip) {
    clip.tone(glide(120.0, 62.0, 0.08), struck(0.0, 0.07, 1.1));
    let (mut start, mut gap, mut gain) = (0.0, 0.11, 1.0);
    for _ in 0..6 {
        tap(clip, start, gain);
        clip.knock(1600.0, &BLOCK, struck(start, 0.009, 0.4 * gain));
        start += gap;
        gap *= 0.66;
        gain *= 0.58;
    }
    clip.patter(10, [0.02, 0.35], 3000.0, 0.2);
    clip.saturate(0.8);
    small_room(clip);
}

/// The air of a quiet room, which breathes a little.
pub fn room_tone() -> Vec<f32> {
    const SECONDS: usize = 9;
    /// The root mean square, which is 50 dB under full scale.
    const LEVEL: f32 = 0.003;
    let length = SECONDS * RATE as usize;
    let mut noise = Noise::new(7);
    let white: Vec<f32> = (0..length).map(|_| noise.sample()).collect();

    let mut filters: [BandPass; 3] = Default::default();
    let mut dulled = 0.0;
    let mut air = |white: f32, breath: f32| {
        let low = filters[0].pass(white, 85.0, 0.8);
        let middle = filters[1].pass(white, 240.0, 0.6);
        let high = filters[2].pass(white, 800.0, 0.5);
        dulled += (low + 0.45 * middle + (0.12 + 0.04 * breath) * high - dulled) * 0.14;
        dulled
    };
    // The filters first hear the loop's end, so that its start follows on from that with no seam.
    for &white in &white[length - RATE as usize / 2..] {
        air(white, 0.0);
    }
    let breath = |index: usize| (TAU * index as f32 / length as f32).sin();
    let samples = white.iter().enumerate();
    let mut samples: Vec<f32> = samples
        .map(|(index, &white)| air(white, breath(index)))
        .collect();

    let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / length as f32;
    for sample in &mut samples {
        *sample *= LEVEL / power.sqrt();
    }
    samples
}
