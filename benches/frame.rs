//! What the window costs, against a bare scene in the same run. It needs a display.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use sandtable::app::battle::game::Battle;
use sandtable::app::frame::desktop::PanelPass;
use sandtable::app::frame::{Awake, FrameSet, RequestSet, Requests};
use sandtable::app::quitting::AskToQuit;
use sandtable::app::setup::StartBattle;
use sandtable::app::table::CameraMove;
use sandtable::app::user::{ChangeSettings, UserSettings};
use sandtable::cli::Opening;
use sandtable::content::{Home, Library, Pace};
use sandtable::engine::{Awaiting, BattleSpec, Bot, Input, Seat};
use sandtable::geometry::LengthUnit;
use sandtable::rules::Rulebooks;

const WARM_UP: usize = 40;
/// The two scenes take turns, for so many frames each. The first few of a turn do not count.
const TURN: usize = 16;
const SETTLING: usize = 6;
const TURNS: usize = 10;
const IDLE: Duration = Duration::from_secs(10);

/// The times of one frame that counts.
struct Sample {
    bare: bool,
    whole: Duration,
    /// The processor time of all threads, in seconds. Other programs disturb it less than the clock.
    worked: f64,
    /// The time that our own stages took.
    ours: Duration,
    /// How much of that was spent waiting for a core, which a software renderer keeps busy.
    waited: Duration,
}

/// When a stage of ours began, and how long its thread had waited for a core by then.
struct StageStart {
    at: Instant,
    waited: Duration,
}

#[derive(Resource, Default)]
struct Bench {
    frames: usize,
    began: Option<Instant>,
    /// The processor time that had been used when this frame began.
    worked: f64,
    stage: Option<StageStart>,
    /// How long our stages have taken in this frame.
    ours: Duration,
    waited: Duration,
    /// Whether the battle is being hurried on between two frames.
    is_hurrying: bool,
    samples: Vec<Sample>,
    /// Shared with the thread that watches the window while it is left alone.
    drawn: Arc<AtomicUsize>,
    idled: Arc<AtomicBool>,
    /// The memory in use after each battle, in megabytes. `None` until the battles begin.
    memory: Option<Vec<u64>>,
}

impl Bench {
    fn turn(&self) -> Option<usize> {
        self.frames
            .checked_sub(WARM_UP)
            .map(|frames| frames / TURN)
            .filter(|&turn| turn < TURNS)
    }

    fn is_bare(&self) -> bool {
        self.turn().is_some_and(|turn| turn % 2 == 0)
    }
}

#[derive(Component)]
struct Plain;

fn fullest() -> BattleSpec {
    let squads = ["Wildfire", "Grand Aerial"].map(|squad| Some(squad.into()));
    BattleSpec {
        map: Some("Viaduct".into()),
        squads: squads.into(),
        options: [("turrets".into(), "on".into())].into(),
        ..default()
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let rulebooks = Rulebooks::open(&Library::built_in());
    let mut game = rulebooks.main().start(&fullest()).unwrap();
    while !matches!(
        (
            game.awaiting(),
            game.question(LengthUnit::Inches).unwrap().input
        ),
        (Awaiting::Decision(_), Input::Move { .. })
    ) {
        game.play_for(Bot::Quick).unwrap();
    }

    let home = Home::at(folder.path());
    let mut app = sandtable::app::build(home, rulebooks, Opening::Battle(game)).unwrap();
    let full = || IntoSystem::into_system(|bench: Res<Bench>| !bench.is_bare());
    let drawn = || IntoSystem::into_system(|bench: Res<Bench>| !bench.is_hurrying);
    app.init_resource::<Bench>()
        .configure_sets(
            Update,
            (
                FrameSet::Pick,
                FrameSet::Act,
                FrameSet::Tools,
                FrameSet::Sync,
                FrameSet::Mark,
                FrameSet::Overlay,
                FrameSet::Scene,
            )
                .run_if(full()),
        )
        .configure_sets(
            Update,
            (FrameSet::Pick, FrameSet::Overlay, FrameSet::Scene).run_if(drawn()),
        )
        .configure_sets(bevy_egui::EguiPrimaryContextPass, PanelPass.run_if(full()))
        .add_systems(
            Requests,
            (
                start_stage.before(RequestSet::Route),
                end_stage.after(RequestSet::Go),
            ),
        )
        .add_systems(
            Update,
            (
                start_stage.before(FrameSet::Pick),
                end_stage.after(FrameSet::Scene),
            ),
        )
        .add_systems(
            bevy_egui::EguiPrimaryContextPass,
            (start_stage.before(PanelPass), end_stage.after(PanelPass)),
        )
        .add_systems(Startup, plain_table)
        .add_systems(
            PreUpdate,
            (time_frames, stand_back, show_scene, idle, battles, hurry).chain(),
        )
        .run();
}

fn start_stage(mut bench: ResMut<Bench>) {
    let waited = time_waited();
    bench.stage = Some(StageStart {
        at: Instant::now(),
        waited,
    });
}

fn end_stage(mut bench: ResMut<Bench>) {
    let start = bench.stage.take().unwrap();
    bench.ours += start.at.elapsed();
    bench.waited += time_waited() - start.waited;
}

fn plain_table(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mesh = meshes.add(Plane3d::default().mesh().size(25.0, 35.0));
    let material = materials.add(Color::WHITE);
    commands.spawn((
        Plain,
        Mesh3d(mesh),
        MeshMaterial3d(material),
        Transform::from_xyz(12.5, 0.0, -17.5),
    ));
}

fn time_frames(mut bench: ResMut<Bench>, mut awake: ResMut<Awake>) {
    let whole = bench
        .began
        .replace(Instant::now())
        .map(|began| began.elapsed());
    let worked_before = std::mem::replace(&mut bench.worked, processor_seconds());
    let worked = bench.worked - worked_before;
    let ours = std::mem::take(&mut bench.ours);
    let waited = std::mem::take(&mut bench.waited);
    if bench.turn().is_some() && (bench.frames - WARM_UP) % TURN >= SETTLING {
        let bare = bench.is_bare();
        let whole = whole.unwrap_or_default();
        bench.samples.push(Sample {
            bare,
            whole,
            worked,
            ours,
            waited,
        });
    }
    bench.frames = bench.drawn.fetch_add(1, Relaxed) + 1;
    if bench.frames < WARM_UP + TURN * TURNS {
        awake.stay();
    }
}

/// Both scenes are seen whole. From close up, the bare sheet would fill the picture, and flatter us.
fn stand_back(bench: Res<Bench>, mut moves: MessageWriter<CameraMove>) {
    if bench.frames == WARM_UP / 4 {
        moves.write(CameraMove::Overview);
    }
}

/// The bare scene is one plain sheet as large as the table, with no panels.
fn show_scene(
    bench: Res<Bench>,
    mut meshes: Query<(&mut Visibility, Has<Plain>), With<Mesh3d>>,
    mut panels: Single<&mut Camera, With<Camera2d>>,
) {
    if bench.frames <= WARM_UP + TURN * TURNS {
        panels.is_active = !bench.is_bare();
        for (mut visibility, plain) in &mut meshes {
            visibility.set_if_neq(if plain == bench.is_bare() {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
        }
    }
}

fn idle(mut bench: ResMut<Bench>, wake: Res<bevy::winit::EventLoopProxyWrapper>) {
    if bench.frames == WARM_UP + TURN * TURNS + 3 {
        let median = |bare: bool, of: fn(&Sample) -> Duration| {
            let mut times: Vec<Duration> = bench
                .samples
                .iter()
                .filter(|sample| sample.bare == bare)
                .map(of)
                .collect();
            times.sort();
            times[times.len() / 2]
        };
        let [full, bare] = [false, true].map(|bare| median(bare, |sample| sample.whole));
        println!(
            "a frame: {:.2} times the bare scene's: {full:.1?} against {bare:.1?}  [2]",
            full.div_duration_f64(bare)
        );
        let [full, bare] = [false, true].map(|bare| {
            let samples = bench.samples.iter().filter(|sample| sample.bare == bare);
            let worked: f64 = samples.clone().map(|sample| sample.worked).sum();
            Duration::from_secs_f64(worked / samples.count() as f64)
        });
        println!(
            "in processor time: {:.2} times: {full:.1?} against {bare:.1?}",
            full.div_duration_f64(bare)
        );
        println!(
            "our own systems in it: {:.2?}, or {:.2?} without their waits for a core  [2ms]",
            median(false, |sample| sample.ours),
            median(false, |sample| sample.ours.saturating_sub(sample.waited))
        );
        let wake = wake.clone();
        let drawn = bench.drawn.clone();
        let idled = bench.idled.clone();
        std::thread::spawn(move || {
            // The last frames are still on their way.
            std::thread::sleep(IDLE / 2);
            let frames_before = drawn.load(Relaxed);
            let seconds_before = processor_seconds();
            std::thread::sleep(IDLE);
            let frames = drawn.load(Relaxed) - frames_before;
            let share = (processor_seconds() - seconds_before) / IDLE.as_secs_f64();
            println!(
                "left alone for {IDLE:?}: {frames} frames, {:.1}% of a core  [none, 2%]",
                share * 100.0
            );
            idled.store(true, Relaxed);
            wake.send_event(bevy::winit::WinitUserEvent::WakeUp)
        });
    }
    if bench.idled.swap(false, Relaxed) {
        bench.memory = Some(Vec::new());
    }
}

fn battles(
    mut bench: ResMut<Bench>,
    battle: Option<Res<Battle>>,
    settings: Res<UserSettings>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    let Some(memory) = &mut bench.memory else {
        return;
    };
    awake.stay();
    if settings.animation != Pace::Instant {
        commands.write_message(ChangeSettings(
            settings.with(|settings| settings.animation = Pace::Instant),
        ));
    }
    let game = battle.as_ref().map(|battle| battle.game());
    let over = game.is_some_and(|game| game.is_over());
    let people = game.is_none_or(|game| game.seats().first() == Some(&Seat::Human));
    if over {
        memory.push(megabytes());
    }
    if let [first, .., last] = memory[..]
        && memory.len() == 10
    {
        println!(
            "memory: {first} MB after one battle, {last} MB after ten  [600 MB, within a tenth]"
        );
        commands.write_message(AskToQuit);
    } else if over || people {
        let spec = BattleSpec {
            seats: [Seat::Bot(Bot::Quick); 2].into(),
            ..fullest()
        };
        commands.write_message(StartBattle {
            spec,
            is_quick: false,
        });
    }
}

/// Lets the bots make several decisions to a frame, or a software renderer would take an hour.
/// Nothing is drawn meanwhile, since Bevy frees meshes and lines only once in a frame.
fn hurry(world: &mut World) {
    if world.resource::<Bench>().memory.is_none() {
        return;
    }
    world.resource_mut::<Bench>().is_hurrying = true;
    for _ in 0..20 {
        world.run_schedule(Update);
        std::thread::sleep(Duration::from_millis(1));
    }
    world.resource_mut::<Bench>().is_hurrying = false;
}

/// How long this thread has waited for a core so far, from Linux's `/proc`. It is 0 on other
/// systems.
fn time_waited() -> Duration {
    let stat = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let nanoseconds = stat.split(' ').nth(1).and_then(|field| field.parse().ok());
    Duration::from_nanos(nanoseconds.unwrap_or(0))
}

/// The processor time used so far, from Linux's `/proc`. It is 0 on other systems.
fn processor_seconds() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap_or_default();
    stat.split(' ')
        .skip(13)
        .take(2)
        .filter_map(|ticks| ticks.parse::<f64>().ok())
        .sum::<f64>()
        / 100.0
}

fn megabytes() -> u64 {
    let pages = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    pages
        .split(' ')
        .nth(1)
        .and_then(|pages| pages.parse::<u64>().ok())
        .unwrap_or(0)
        / 256
}
