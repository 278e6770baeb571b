//! Sound through a real server, which each test starts for itself with a null sink on a private
//! socket. These tests need Debian's package `pulseaudio`, and `.ci/run` runs them.

use std::f32::consts::TAU;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use bevy::app::{App, PluginGroup};
use bevy_egui::egui::Key;
use sandtable::app::Features;
use sandtable::app::battle::game::BeginBattle;
use sandtable::app::sound::{RATE, Sound, SoundRequest, Speaker};
use sandtable::app::user::ChangeSettings;
use sandtable::content::Settings;

use super::ann_to_move;
use crate::nebula::scenario::{BLUE, MineKind, ORANGE, to};
use crate::window::desk::Desk;

const SOCKET: &str = "socket";
const RECORDING: &str = "recording";

/// A program that the test has started, and that ends when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A program that knows of no folder but this one, and of no desktop.
fn confined(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap())
        .env("HOME", folder)
        .env("XDG_RUNTIME_DIR", folder)
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:")
        .stderr(Stdio::null());
    command
}

#[track_caller]
fn until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let since = Instant::now();
    while !has_happened() {
        assert!(since.elapsed().as_secs() < 60, "{what} did not happen");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A sound server, and a recorder of all that its sink plays.
struct Server<'a> {
    folder: &'a Path,
    _recorder: Running,
    _server: Running,
}

impl<'a> Server<'a> {
    fn start(folder: &'a Path) -> Self {
        let socket = folder.join(SOCKET);
        fs::remove_file(&socket).ok();
        let socket_name = socket.display();
        let server = confined("pulseaudio", folder)
            .args(["-n", "--daemonize=no", "--use-pid-file=no", "--disable-shm"])
            .args(["--exit-idle-time=-1", "--realtime=no", "--high-priority=no"])
            .arg(format!(
                "--load=module-null-sink sink_name=null format=float32le rate={RATE}"
            ))
            .arg(format!(
                "--load=module-native-protocol-unix socket={socket_name} auth-anonymous=1"
            ))
            .spawn();
        let server = Running(server.expect("the program pulseaudio is installed"));
        until("starting the server", || socket.exists());

        let recorder = confined("parec", folder)
            .arg(format!("--server=unix:{socket_name}"))
            .args([
                "--device=null.monitor",
                "--format=float32le",
                "--channels=1",
            ])
            .args(["--latency-msec=20", &format!("--rate={RATE}")])
            .stdout(File::create(folder.join(RECORDING)).unwrap())
            .spawn();
        let server = Self {
            folder,
            _recorder: Running(recorder.expect("the program parec is installed")),
            _server: server,
        };
        until("recording", || !server.recording().is_empty());
        server
    }

    fn recording(&self) -> Vec<f32> {
        let bytes = fs::read(self.folder.join(RECORDING)).unwrap();
        let (samples, _) = bytes.as_chunks();
        samples.iter().copied().map(f32::from_le_bytes).collect()
    }

    /// What is played from now until a second after an action.
    fn record(&self, action: impl FnOnce()) -> Vec<f32> {
        let start = self.recording().len();
        action();
        let end = self.recording().len() + RATE as usize;
        until("a second of sound", || self.recording().len() >= end);
        self.recording().split_off(start)
    }

    /// Waits for a second whose peak is in a range.
    #[track_caller]
    fn await_peak(&self, what: &str, range: std::ops::RangeInclusive<f32>) {
        until(what, || range.contains(&peak(&self.record(|| {}))));
    }

    fn await_room_tone(&self) {
        self.await_peak("room tone alone", 0.001..=0.02);
    }

    fn await_silence(&self) {
        self.await_peak("silence", 0.0..=0.0);
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().map(|it| it.abs()).fold(0.0, f32::max)
}

/// How strongly a pitch is present.
fn strength_at(hertz: f32, samples: &[f32]) -> f32 {
    let (mut along, mut across) = (0.0, 0.0);
    for (index, sample) in samples.iter().enumerate() {
        let (sine, cosine) = (TAU * hertz * index as f32 / RATE as f32).sin_cos();
        along += sample * cosine;
        across += sample * sine;
    }
    f32::hypot(along, across)
}

fn desk_playing_through(folder: &Path) -> Desk {
    let socket = folder.join(SOCKET);
    Desk::with_features(Features.build().add(move |app: &mut App| {
        app.insert_resource(Speaker::through(socket.clone()));
    }))
}

fn begin_battle(desk: &mut Desk) {
    let game = ann_to_move(MineKind::Explosive).game;
    desk.send(BeginBattle::new(Box::new(game)));
}

#[test]
#[ignore = "needs the program pulseaudio"]
fn a_battle_is_heard_over_room_tone_until_it_is_muted() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let mut desk = desk_playing_through(folder.path());
    until("connecting", || desk.get::<Speaker>().has_device());
    server.await_silence();

    begin_battle(&mut desk);
    server.await_room_tone();
    assert!(!desk.is_awake());
    let blast = server.record(|| {
        desk.hurry(to(10, 5));
        desk.frame(1.0);
    });
    assert!((0.2..1.0).contains(&peak(&blast)), "{}", peak(&blast));

    desk.wait();
    desk.send(ChangeSettings(
        Settings::default().with(|settings| settings.muted = true),
    ));
    server.await_silence();
    let muted = server.record(|| desk.send(SoundRequest::Play(Sound::Explosion.now())));
    assert_eq!(peak(&muted), 0.0);
}

#[test]
#[ignore = "needs the program pulseaudio"]
fn each_side_has_its_own_chime_and_the_volume_scales_it() {
    const HIGH_A: f32 = 880.0;
    const MIDDLE_A: f32 = 440.0;
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let mut desk = desk_playing_through(folder.path());
    until("connecting", || desk.get::<Speaker>().has_device());
    let mut chime = |player, volume| {
        let settings = Settings::default().with(|settings| settings.volume = volume);
        desk.send(ChangeSettings(settings));
        server.await_silence();
        let mut heard = Vec::new();
        // The first sound may be asked for while the sounds are still being made.
        until("a chime", || {
            heard = server.record(|| desk.send(SoundRequest::Play(Sound::Chime(player).now())));
            peak(&heard) > 0.0
        });
        heard
    };
    let orange = chime(ORANGE, 100);
    let blue = chime(BLUE, 100);
    assert!(strength_at(HIGH_A, &blue) > 3.0 * strength_at(MIDDLE_A, &blue));
    assert!(strength_at(MIDDLE_A, &orange) > 3.0 * strength_at(HIGH_A, &orange));
    // Half the volume is a quarter of the amplitude.
    let share = peak(&chime(BLUE, 50)) / peak(&blue);
    assert!((0.22..0.28).contains(&share), "{share}");
}

#[test]
#[ignore = "needs the program pulseaudio"]
fn a_battle_goes_on_while_the_server_is_away_and_is_heard_again_when_it_is_back() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    let mut desk = desk_playing_through(folder.path());
    begin_battle(&mut desk);
    server.await_room_tone();

    drop(server);
    until("missing the server", || !desk.get::<Speaker>().has_device());
    desk.hurry(to(2, 9));
    desk.wait();
    assert_eq!(desk.question().player, Some(ORANGE));

    let server = Server::start(folder.path());
    server.await_room_tone();
    desk.press(Key::Escape);
    desk.click("Settings");
    assert!(desk.shows("Volume") && !desk.shows("No sound device"));
}

#[test]
fn with_no_server_a_battle_is_played_in_silence_and_settings_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = desk_playing_through(folder.path());
    begin_battle(&mut desk);
    desk.hurry(to(2, 9));
    desk.wait();
    assert_eq!(desk.question().player, Some(ORANGE));
    assert!(desk.notices().is_empty());
    desk.press(Key::Escape);
    desk.click("Settings");
    assert!(desk.shows("No sound device was found."));
}
