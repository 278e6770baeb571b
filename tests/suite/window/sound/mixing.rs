//! The samples that the synthesiser and the mixer make.

use sandtable::app::sound::{Bank, Levels, Mixer, PlacedSound, RATE, Sound};

fn mixer(has_room_tone: bool) -> Mixer {
    let mut mixer = Mixer::new(Bank::synthesise());
    mixer.levels = Levels {
        gain: 1.0,
        has_room_tone,
    };
    mixer
}

fn peak<'a>(samples: impl IntoIterator<Item = &'a f32>) -> f32 {
    let sizes = samples.into_iter().map(|sample| sample.abs());
    sizes.fold(0.0, f32::max)
}

#[test]
fn every_sound_is_audible_unclipped_and_begins_and_ends_in_silence() {
    let bank = Bank::synthesise();
    for sound in Sound::ALL {
        let takes = bank.takes(sound);
        assert!(!takes.is_empty() && takes.windows(2).all(|pair| pair[0] != pair[1]));
        for take in takes {
            assert!(take.iter().all(|sample| sample.is_finite()), "{sound:?}");
            assert!((0.1..0.9).contains(&peak(take.iter())), "{sound:?}");
            assert!(peak([&take[0], &take[take.len() - 1]]) < 1e-4, "{sound:?}");
            let offset = take.iter().sum::<f32>() / take.len() as f32;
            assert!(offset.abs() < 1e-3, "{sound:?}");
        }
    }
}

#[test]
fn the_room_tone_is_quiet_and_loops_with_no_seam() {
    let tone = Bank::synthesise().room_tone;
    assert!((0.002..0.02).contains(&peak(tone.iter())));
    // A seam would be a sharper corner than those within the loop.
    let corner = |three: &[f32]| (three[0] - 2.0 * three[1] + three[2]).abs();
    let sharpest = tone.windows(3).map(corner).fold(0.0, f32::max);
    let across = [&tone[tone.len() - 2..], &tone[..2]].concat();
    assert!(across.windows(3).all(|three| corner(three) <= sharpest));
}

#[test]
fn many_blasts_at_once_do_not_clip() {
    let mut mixer = mixer(true);
    for _ in 0..20 {
        mixer.play(Sound::Explosion.now());
    }
    let loudest = peak(mixer.mix(RATE as usize, RATE).as_flattened());
    assert!((0.8..1.0).contains(&loudest), "{loudest}");
}

#[test]
fn a_sound_keeps_its_delay_and_its_side_at_any_rate_and_can_be_called_off() {
    let mut mixer = mixer(false);
    let late_on_the_left = PlacedSound {
        delay: 0.5,
        pan: -1.0,
        ..Sound::Step.now()
    };
    for rate in [44_100, 96_000] {
        mixer.play(late_on_the_left);
        let frames = mixer.mix(rate as usize, rate);
        let first = frames.iter().position(|frame| frame[0] != 0.0).unwrap();
        assert!((first as f32 / rate as f32 - 0.5).abs() < 0.001);
        assert!(frames.iter().all(|frame| frame[1] == 0.0) && mixer.is_silent());
    }
    mixer.play(late_on_the_left);
    mixer.cancel_waiting();
    assert!(mixer.is_silent());
}
