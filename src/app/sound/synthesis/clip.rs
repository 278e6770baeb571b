//! A sound in the making, to which ringing modes, gliding tones and filtered noise are added.

use std::f32::consts::{PI, TAU};

/// The samples in a second of every clip.
pub const RATE: u32 = 48_000;
const RATE_HZ: f32 = RATE as f32;

/// A layer is dropped after so many of its decay times, when it has fallen by 70 dB.
const DECAYS_HEARD: f32 = 8.0;

/// A fast source of noise, which gives the same numbers for the same seed.
pub struct Noise(u32);

impl Noise {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_add(1).wrapping_mul(0x9E37_79B1) | 1)
    }

    /// A number from -1 to 1.
    pub fn sample(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (0.5 + 0.5 * self.sample())
    }
}

/// How loud a layer is over time: it starts, swells, and dies away. Times are in seconds.
#[derive(Clone, Copy)]
pub struct Envelope {
    start: f32,
    attack: f32,
    /// The time in which it falls to about a third.
    decay: f32,
    gain: f32,
}

/// An envelope that starts as sharply as it can without a click.
pub fn struck(start: f32, decay: f32, gain: f32) -> Envelope {
    swelling(start, 0.0004, decay, gain)
}

pub fn swelling(start: f32, attack: f32, decay: f32, gain: f32) -> Envelope {
    Envelope {
        start,
        attack,
        decay,
        gain,
    }
}

/// A frequency that slides from one value towards another, most of the way in `seconds`.
#[derive(Clone, Copy)]
pub struct Glide {
    hertz: f32,
    target: f32,
    /// The share of the remaining way that it goes in one sample.
    rate: f32,
}

pub fn glide(hertz: f32, target: f32, seconds: f32) -> Glide {
    Glide {
        hertz,
        target,
        rate: 2.0 / (seconds * RATE_HZ),
    }
}

pub fn steady(hertz: f32) -> Glide {
    glide(hertz, hertz, 1.0)
}

impl Glide {
    fn advance(&mut self) -> f32 {
        self.hertz += (self.target - self.hertz) * self.rate;
        self.hertz
    }
}

/// A two-pole band-pass filter that stays stable while its centre moves.
#[derive(Default)]
pub struct BandPass {
    band: f32,
    low: f32,
}

impl BandPass {
    /// White noise comes out about equally loud whatever the centre and the sharpness.
    pub fn pass(&mut self, input: f32, hertz: f32, sharpness: f32) -> f32 {
        let angle = PI * hertz / RATE_HZ;
        let tangent = angle + angle * angle * angle / 3.0;
        let feedback = 1.0 + tangent * (tangent + 1.0 / sharpness);
        let band = (self.band + tangent * (input - self.low)) / feedback;
        self.low += 2.0 * tangent * band;
        self.band = 2.0 * band - self.band;
        band / (tangent * sharpness).sqrt()
    }
}

pub struct Clip {
    samples: Vec<f32>,
    pub noise: Noise,
}

fn samples_in(seconds: f32) -> usize {
    (seconds * RATE_HZ) as usize
}

impl Clip {
    pub fn new(seed: u32) -> Self {
        Self {
            samples: Vec::new(),
            noise: Noise::new(seed),
        }
    }

    fn layer(&mut self, envelope: Envelope, mut source: impl FnMut(&mut Noise) -> f32) {
        let start = samples_in(envelope.start);
        let attack = samples_in(envelope.attack);
        let end = start + attack + samples_in(envelope.decay * DECAYS_HEARD);
        self.samples.resize(end.max(self.samples.len()), 0.0);
        let fall = (-1.0 / (envelope.decay * RATE_HZ)).exp();
        let mut level = envelope.gain;
        for (index, sample) in self.samples[start..end].iter_mut().enumerate() {
            let swell = if index < attack {
                let share = index as f32 / attack as f32;
                share * share * (3.0 - 2.0 * share)
            } else {
                level *= fall;
                1.0
            };
            *sample += source(&mut self.noise) * level * swell;
        }
    }

    /// One mode of something that has been struck: a sine of a fixed pitch.
    pub fn ring(&mut self, hertz: f32, envelope: Envelope) {
        let (turn_sine, turn_cosine) = (TAU * hertz / RATE_HZ).sin_cos();
        let (mut sine, mut cosine) = (0.0, 1.0);
        self.layer(envelope, |_| {
            (sine, cosine) = (
                sine * turn_cosine + cosine * turn_sine,
                cosine * turn_cosine - sine * turn_sine,
            );
            sine
        });
    }

    /// A struck body with modes at these multiples of a pitch. The higher ones are weaker and die
    /// sooner, and each strike excites them a little differently.
    pub fn knock(&mut self, hertz: f32, modes: &[f32], envelope: Envelope) {
        for &multiple in modes {
            let detuned = hertz * multiple * self.noise.between(0.96, 1.04);
            let mode = Envelope {
                decay: envelope.decay / multiple.sqrt(),
                gain: envelope.gain * self.noise.between(0.6, 1.0) / multiple.sqrt(),
                ..envelope
            };
            self.ring(detuned, mode);
        }
    }

    pub fn tone(&mut self, mut pitch: Glide, envelope: Envelope) {
        let mut phase = 0.0_f32;
        self.layer(envelope, |_| {
            phase = (phase + pitch.advance() / RATE_HZ).fract();
            (TAU * phase).sin()
        });
    }

    /// Noise round a centre. A sharpness of 0.5 is a broad rush, and 8 is nearly a whistle.
    pub fn hiss(&mut self, mut centre: Glide, sharpness: f32, envelope: Envelope) {
        let mut filters = [BandPass::default(), BandPass::default()];
        self.layer(envelope, |noise| {
            let hertz = centre.advance();
            let once = filters[0].pass(noise.sample(), hertz, sharpness);
            // The second, broad filter keeps a rumble free of hiss.
            filters[1].pass(once, hertz, 0.5) * (TAU * hertz / RATE_HZ).sqrt()
        });
    }

    /// So many grains of grit, which fall between two times and grow fainter.
    pub fn patter(&mut self, count: usize, [from, to]: [f32; 2], hertz: f32, gain: f32) {
        for _ in 0..count {
            let share = self.noise.between(0.0, 1.0).powi(2);
            let centre = steady(hertz * self.noise.between(0.5, 1.6));
            let decay = self.noise.between(0.002, 0.007);
            let gain = gain * (1.0 - 0.8 * share) * self.noise.between(0.3, 1.0);
            self.hiss(centre, 3.0, struck(from + (to - from) * share, decay, gain));
        }
    }

    /// Rounds off the peaks, which adds the overtones that let a small speaker suggest a low boom.
    pub fn saturate(&mut self, drive: f32) {
        for sample in &mut self.samples {
            let driven = *sample * drive;
            *sample = driven / (1.0 + driven * driven).sqrt();
        }
    }

    /// Adds the echoes of a room, which die away in so many seconds.
    pub fn reverberate(&mut self, seconds: f32, wet: f32) {
        const ECHOES: [usize; 6] = [1117, 1361, 1601, 1867, 2111, 2399];
        const DIFFUSERS: [usize; 3] = [557, 241, 89];
        /// The share of an echo's treble that the walls give back.
        const BRIGHTNESS: f32 = 0.55;
        let length = self.samples.len() + samples_in(seconds);
        self.samples.resize(length, 0.0);

        let mut echoes = vec![0.0; length];
        for delay in ECHOES {
            let feedback = 0.001_f32.powf(delay as f32 / (seconds * RATE_HZ));
            let mut line = vec![0.0; delay];
            let mut dulled = 0.0;
            for (dry, echoes) in self.samples.chunks(delay).zip(echoes.chunks_mut(delay)) {
                for ((dry, echo), held) in dry.iter().zip(echoes).zip(&mut line) {
                    dulled += (*held - dulled) * BRIGHTNESS;
                    *echo += dulled;
                    *held = dry + dulled * feedback;
                }
            }
        }
        for delay in DIFFUSERS {
            let mut line = vec![0.0; delay];
            for echoes in echoes.chunks_mut(delay) {
                for (echo, held) in echoes.iter_mut().zip(&mut line) {
                    let passed = *held - 0.6 * *echo;
                    *held = *echo + 0.6 * passed;
                    *echo = passed;
                }
            }
        }
        for (sample, echo) in self.samples.iter_mut().zip(echoes) {
            *sample += echo * wet / ECHOES.len() as f32;
        }
    }

    /// The samples, with no offset and no inaudible tail, scaled to this peak and ending at zero.
    pub fn finish(mut self, peak: f32) -> Vec<f32> {
        const LOWEST_HERTZ: f32 = 25.0;
        const INAUDIBLE: f32 = 0.001;
        let mut offset = 0.0;
        for sample in &mut self.samples {
            offset += (*sample - offset) * TAU * LOWEST_HERTZ / RATE_HZ;
            *sample -= offset;
        }
        let loudest = self.samples.iter().map(|sample| sample.abs());
        let loudest = loudest.fold(f32::EPSILON, f32::max);
        let is_heard = |sample: &f32| sample.abs() > loudest * INAUDIBLE;
        let length = self.samples.iter().rposition(is_heard).unwrap_or(0) + 1;
        self.samples.truncate(length);
        self.samples.shrink_to_fit();

        let fade = length as f32 / 8.0;
        for (left, sample) in self.samples.iter_mut().rev().enumerate() {
            *sample *= peak / loudest * (left as f32 / fade).min(1.0);
        }
        self.samples
    }
}
