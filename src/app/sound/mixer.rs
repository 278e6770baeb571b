//! Adds the sounds that are playing and the room tone into one stereo stream.

use std::f32::consts::FRAC_PI_4;

use super::catalogue::PlacedSound;
use super::synthesis::{Bank, Noise, RATE, Samples};

/// The left and the right sample of one moment.
pub type Frame = [f32; 2];

const MOST_VOICES: usize = 128;
/// The limiter lets no sample exceed this.
const CEILING: f32 = 0.95;
/// How far a sound's pitch may stray, as a share, so that no two playings are alike.
const DETUNE: f32 = 0.05;

/// The seconds in which each gain can cross its whole range. A jump would be heard as a click.
const VOLUME_RAMP: f32 = 0.05;
const ROOM_RAMP: f32 = 1.0;
const LIMITER_RELEASE: f32 = 0.5;

/// The levels that hold until they are changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Levels {
    /// What everything is multiplied by, from 0 to 1.
    pub gain: f32,
    pub has_room_tone: bool,
}

struct Voice {
    samples: Samples,
    /// How far it has been played, in its own samples. This is negative while it waits to start.
    position: f64,
    speed: f64,
    gains: Frame,
}

pub struct Mixer {
    bank: Bank,
    voices: Vec<Voice>,
    noise: Noise,
    pub levels: Levels,
    gain: f32,
    room_gain: f32,
    room_position: f64,
    limiter_gain: f32,
}

impl Mixer {
    pub fn new(bank: Bank) -> Self {
        Self {
            bank,
            voices: Vec::new(),
            noise: Noise::new(0),
            levels: Levels::default(),
            gain: 0.0,
            room_gain: 0.0,
            room_position: 0.0,
            limiter_gain: 1.0,
        }
    }

    pub fn play(&mut self, placed: PlacedSound) {
        if self.levels.gain == 0.0 || self.voices.len() >= MOST_VOICES {
            return;
        }
        let takes = self.bank.takes(placed.sound);
        let take = self.noise.between(0.0, takes.len() as f32) as usize;
        let Some(samples) = takes.get(take).or(takes.last()) else {
            return;
        };
        let detune = if placed.sound.is_tuned() { 0.0 } else { DETUNE };
        let speed = f64::from(1.0 + detune * self.noise.sample());
        let (right, left) = ((placed.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
        self.voices.push(Voice {
            samples: samples.clone(),
            position: -f64::from(placed.delay) * f64::from(RATE) * speed,
            speed,
            gains: [left, right].map(|side| side * placed.strength),
        });
    }

    /// Drops the sounds that have not begun. The others ring on.
    pub fn cancel_waiting(&mut self) {
        self.voices.retain(|voice| voice.position >= 0.0);
    }

    /// Drops every sound, as when the device has gone.
    pub fn stop(&mut self) {
        self.voices.clear();
        self.room_gain = 0.0;
    }

    pub fn is_silent(&self) -> bool {
        let is_muted = self.levels.gain == 0.0 && self.gain == 0.0;
        let has_room_tone = self.levels.has_room_tone || self.room_gain > 0.0;
        is_muted || (self.voices.is_empty() && !has_room_tone)
    }

    /// The next frames, for a device that plays `rate` of them in a second.
    pub fn mix(&mut self, count: usize, rate: u32) -> Vec<Frame> {
        let mut frames = vec![[0.0; 2]; count];
        let stride = f64::from(RATE) / f64::from(rate);
        for voice in &mut self.voices {
            voice.add_to(&mut frames, stride);
        }
        self.voices
            .retain(|voice| voice.position < voice.samples.len() as f64);

        let seconds = 1.0 / rate as f32;
        let room_wanted = f32::from(u8::from(self.levels.has_room_tone));
        for frame in &mut frames {
            approach(&mut self.room_gain, room_wanted, seconds / ROOM_RAMP);
            approach(&mut self.gain, self.levels.gain, seconds / VOLUME_RAMP);
            approach(&mut self.limiter_gain, 1.0, seconds / LIMITER_RELEASE);
            let room = self.next_of_room(stride);
            let left = (frame[0] + room[0] * self.room_gain) * self.gain;
            let right = (frame[1] + room[1] * self.room_gain) * self.gain;
            let peak = left.abs().max(right.abs());
            if peak * self.limiter_gain > CEILING {
                self.limiter_gain = CEILING / peak;
            }
            *frame = [left * self.limiter_gain, right * self.limiter_gain];
        }
        frames
    }

    /// The ears hear different parts of the loop, which makes the room seem wide.
    fn next_of_room(&mut self, stride: f64) -> Frame {
        let tone = &self.bank.room_tone;
        self.room_position += stride;
        if self.room_position >= tone.len() as f64 {
            self.room_position -= tone.len() as f64;
        }
        let index = self.room_position as usize;
        let other = index + tone.len() * 3 / 8;
        [tone[index % tone.len()], tone[other % tone.len()]]
    }
}

impl Voice {
    fn add_to(&mut self, frames: &mut [Frame], stride: f64) {
        for frame in frames {
            let index = self.position as usize;
            if self.position >= 0.0
                && let Some(&[this, next]) = self.samples.get(index..index + 2)
            {
                let sample = this + (next - this) * (self.position - index as f64) as f32;
                frame[0] += sample * self.gains[0];
                frame[1] += sample * self.gains[1];
            }
            self.position += self.speed * stride;
        }
    }
}

fn approach(value: &mut f32, wanted: f32, most: f32) {
    *value = wanted.clamp(*value - most, *value + most);
}
