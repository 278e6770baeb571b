//! What a battle sounds like, and the weight of what is acted out.

mod effects;
mod mixing;
mod secrets;
#[cfg(target_os = "linux")]
mod server;

use bevy::app::{App, PluginGroup};
use bevy::prelude::{Last, MessageReader, ResMut, Resource};
use bevy_egui::egui::Key;
use sandtable::app::Features;
use sandtable::app::battle::game::BeginBattle;
use sandtable::app::sound::{PlacedSound, Sound, SoundRequest, Speaker};
use sandtable::app::user::ChangeSettings;
use sandtable::content::{Pace, Settings, Source};
use sandtable::engine::{Command, Game};

use super::desk::Desk;
use crate::nebula::scenario::{
    BLUE, MineKind, ORANGE, Play, barrier, dropping_to, spot, table, to, unit, via,
};

/// Every request for a sound so far.
#[derive(Resource, Default)]
struct Requests(Vec<SoundRequest>);

fn listen(app: &mut App) {
    let note = |mut new: MessageReader<SoundRequest>, mut all: ResMut<Requests>| {
        all.0.extend(new.read());
    };
    app.init_resource::<Requests>().add_systems(Last, note);
}

fn listening_to(game: impl Game + 'static) -> Desk {
    let mut desk = Desk::with_features(Features.build().add(listen));
    desk.send(BeginBattle::new(Box::new(game)));
    desk
}

fn requests_during(desk: &mut Desk, action: impl FnOnce(&mut Desk)) -> Vec<SoundRequest> {
    let earlier = desk.get::<Requests>().0.len();
    action(desk);
    desk.wait();
    desk.get::<Requests>().0[earlier..].to_vec()
}

fn played(requests: &[SoundRequest]) -> Vec<PlacedSound> {
    let played = requests.iter().filter_map(|request| match request {
        SoundRequest::Play(placed) => Some(*placed),
        SoundRequest::CancelWaiting => None,
    });
    played.collect()
}

/// The sounds that an answer leads to. A run of one sound is given once.
fn sounds_of(desk: &mut Desk, command: Command) -> Vec<Sound> {
    let requests = requests_during(desk, |desk| desk.hurry(command));
    let mut sounds: Vec<Sound> = played(&requests).iter().map(|it| it.sound).collect();
    sounds.dedup();
    sounds
}

/// Ann is about to move, perhaps over a mine at (9, 5), and Bob is to move after her.
fn ann_to_move(mine: MineKind) -> Play {
    table()
        .mine(mine, 9, 5)
        .blue(unit("Ann", 5, 5).moves(6))
        .orange(unit("Bob", 20, 20).moves(6))
        .begin()
}

#[test]
fn a_move_is_heard_as_steps_and_then_the_next_token_and_the_next_players_chime() {
    let mut desk = listening_to(ann_to_move(MineKind::Stun).game);
    assert_eq!(
        desk.get::<Requests>().0,
        [SoundRequest::Play(Sound::Chime(BLUE).now())]
    );
    assert_eq!(
        sounds_of(&mut desk, to(2, 9)),
        [Sound::Step, Sound::TokenFlip, Sound::Chime(ORANGE)]
    );
    assert!(!desk.is_awake());
}

#[test]
fn each_kind_of_mine_has_its_own_blast() {
    for (kind, blast) in [
        (MineKind::Explosive, Sound::Explosion),
        (MineKind::Sticky, Sound::Splat),
        (MineKind::Smoke, Sound::SmokeBurst),
        (MineKind::Stun, Sound::Discharge),
    ] {
        let mut desk = listening_to(ann_to_move(kind).game);
        assert_eq!(sounds_of(&mut desk, to(10, 5))[..2], [Sound::Step, blast]);
    }
}

#[test]
fn a_climb_is_heard_as_handholds_and_a_fall_ends_in_a_landing() {
    let roof = || table().terrain(barrier("roof", 7.0..12.0, 4.0));
    let mut desk = listening_to(roof().blue(unit("Ann", 5, 5).moves(9)).begin().game);
    let climb = sounds_of(&mut desk, via([spot(9, 5, 4)]));
    assert_eq!(climb[..3], [Sound::Step, Sound::Handhold, Sound::Step]);

    let mut desk = listening_to(roof().blue(unit("Ann", 9, 5).up(4).moves(9)).begin().game);
    let fall = sounds_of(&mut desk, dropping_to(5, 5));
    assert!(fall.contains(&Sound::Landing) && !fall.contains(&Sound::Handhold));
}

#[test]
fn an_attack_is_heard_as_dice_and_then_shots_or_a_blow() {
    // A card with a gun of eight dice is given a figure with a cannon.
    for (range, blow) in [(12, Sound::Cannon), (0, Sound::Clash)] {
        let play = effects::ann_to_attack(range);
        let attack = play.picking("Bob");
        let mut desk = listening_to(play.game);
        let sounds = sounds_of(&mut desk, attack);
        assert!(matches!(sounds[0], Sound::DieOnFelt | Sound::DieClack));
        assert!(sounds.contains(&blow), "{sounds:?}");
    }
}

#[test]
fn skipping_calls_off_the_steps_and_plays_nothing_of_what_was_skipped() {
    let mut desk = listening_to(ann_to_move(MineKind::Stun).game);
    desk.hurry(to(10, 5));
    let requests = requests_during(&mut desk, |desk| desk.strike(Key::Space, 0.0));
    let chime = SoundRequest::Play(Sound::Chime(ORANGE).now());
    assert_eq!(requests.len(), 2);
    assert!(requests.contains(&SoundRequest::CancelWaiting) && requests.contains(&chime));
}

#[test]
fn with_no_animation_only_the_weightiest_sound_is_played() {
    let mut desk = listening_to(ann_to_move(MineKind::Stun).game);
    let instant = Settings::default().with(|settings| settings.animation = Pace::Instant);
    desk.send(ChangeSettings(instant));
    let requests = requests_during(&mut desk, |desk| desk.hurry(to(10, 5)));
    assert_eq!(requests.len(), 2);
    assert!(requests.contains(&SoundRequest::Play(Sound::Discharge.now())));
}

#[test]
fn placing_a_model_is_heard_and_the_end_is_announced_once() {
    let mut play = table().blue(unit("Ann", 5, 5)).unopened();
    play.open_deployment();
    let mut desk = listening_to(play.game);
    let offered = desk.question().choices[desk.question().suggested].clone();
    assert!(sounds_of(&mut desk, offered.command).contains(&Sound::SetDown));
    assert_eq!(
        sounds_of(&mut desk, Command::Concede(BLUE)),
        [Sound::Victory]
    );
    assert!(requests_during(&mut desk, |desk| desk.click("See the table")).is_empty());
}

#[test]
fn volume_and_mute_are_set_with_the_mouse_and_kept() {
    let mut desk = Desk::in_battle(3, false);
    assert!(desk.try_get::<Speaker>().is_none());
    desk.press(Key::Escape);
    desk.click("Mute the sound");
    assert!(desk.settings().muted && desk.has_button("Turn the sound on"));
    desk.click("Settings");
    assert!(desk.shows("No sound device was found."));
    desk.fill("Volume", "35");

    let mut desk = desk.crash();
    assert_eq!((desk.settings().volume, desk.settings().muted), (35, true));
    desk.click("Settings");
    desk.click("On");
    assert!(!desk.settings().muted);
}

#[test]
fn settings_from_before_there_was_sound_open_with_it_on() {
    let load = |fields| Settings::load(&Source::new("test", format!("Settings({fields})")));
    let old = load("format: 1, camera_speed: 150").unwrap();
    assert!(old.volume > 0 && !old.muted);
    let refusal = load("format: 1, volume: 101").unwrap_err();
    assert!(refusal.to_string().contains("from 0 to 100"));
}
