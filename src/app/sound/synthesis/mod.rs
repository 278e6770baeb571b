//! Makes every sound from sines and noise, so that the program holds no recordings.

mod clip;
mod music;
mod tabletop;
mod weapons;

pub use clip::{Noise, RATE};

use std::collections::HashMap;
use std::sync::Arc;

use super::catalogue::Sound;
use clip::Clip;

pub type Samples = Arc<[f32]>;

/// Every sound, ready to play.
pub struct Bank {
    /// A sound that is heard in quick succession has several takes, so that it never repeats.
    takes: HashMap<Sound, Vec<Samples>>,
    /// A loop, whose last sample leads on to its first.
    pub room_tone: Samples,
}

impl Bank {
    pub fn synthesise() -> Self {
        let takes_of = |sound| (0..take_count(sound)).map(move |take| make(sound, take).into());
        let takes = Sound::ALL.map(|sound| (sound, takes_of(sound).collect()));
        Self {
            takes: takes.into(),
            room_tone: tabletop::room_tone().into(),
        }
    }

    pub fn takes(&self, sound: Sound) -> &[Samples] {
        self.takes.get(&sound).map_or(&[], Vec::as_slice)
    }
}

fn take_count(sound: Sound) -> u32 {
    match sound {
        Sound::DieOnFelt | Sound::DieClack => 6,
        Sound::Step | Sound::Handhold => 4,
        Sound::Pistol | Sound::Hit | Sound::Clash => 3,
        _ => 1,
    }
}

fn make(sound: Sound, take: u32) -> Vec<f32> {
    let mut made = Clip::new(take);
    let clip = &mut made;
    match sound {
        Sound::DieOnFelt => tabletop::die_on_felt(clip),
        Sound::DieClack => tabletop::die_clack(clip),
        Sound::Step => tabletop::step(clip),
        Sound::SetDown => tabletop::set_down(clip),
        Sound::Handhold => tabletop::handhold(clip),
        Sound::Flight => tabletop::flight(clip),
        Sound::Landing => tabletop::landing(clip),
        Sound::TokenFlip => tabletop::token_flip(clip),
        Sound::Building => tabletop::building(clip),
        Sound::Topple => tabletop::topple(clip),
        Sound::Pistol => weapons::pistol(clip),
        Sound::Rifle => weapons::rifle(clip),
        Sound::Cannon => weapons::cannon(clip),
        Sound::Beam => weapons::beam(clip),
        Sound::Spit => weapons::spit(clip),
        Sound::Swing => weapons::swing(clip),
        Sound::Clash => weapons::clash(clip),
        Sound::Hit => weapons::hit(clip),
        Sound::Explosion => weapons::explosion(clip),
        Sound::Discharge => weapons::discharge(clip),
        Sound::Splat => weapons::splat(clip),
        Sound::SmokeBurst => weapons::smoke_burst(clip),
        Sound::Boon => music::boon(clip),
        Sound::Setback => music::setback(clip),
        Sound::Chime(player) => music::chime(clip, player),
        Sound::Victory => music::victory(clip),
        Sound::Defeat => music::defeat(clip),
        Sound::Draw => music::draw(clip),
    }
    made.finish(peak(sound))
}

/// The balance of the mix: what is heard all the time is quiet, and a blast is the loudest.
fn peak(sound: Sound) -> f32 {
    match sound {
        Sound::Boon | Sound::Setback | Sound::Flight => 0.12,
        Sound::Handhold | Sound::Swing | Sound::Chime(_) => 0.18,
        Sound::Step | Sound::TokenFlip => 0.24,
        Sound::SetDown | Sound::DieOnFelt | Sound::DieClack | Sound::SmokeBurst => 0.34,
        Sound::Victory | Sound::Defeat | Sound::Draw | Sound::Building => 0.38,
        Sound::Beam | Sound::Spit | Sound::Discharge | Sound::Clash | Sound::Pistol => 0.44,
        Sound::Hit | Sound::Landing | Sound::Topple | Sound::Splat | Sound::Rifle => 0.54,
        Sound::Cannon => 0.66,
        Sound::Explosion => 0.8,
    }
}
