//! What only a real window needs: bevy_egui, the clock, and the choice between drawing another
//! frame and going idle.

use std::time::{Duration, Instant};

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraOutputMode;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::render::render_resource::BlendState;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{
    EguiGlobalSettings, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

use super::awake::Awake;
use super::panels::draw_panels;

/// How often to look whether another thread has finished.
const POLL: Duration = Duration::from_millis(100);

/// Stands in for a wait without an end, which Bevy does not have.
const ALL_BUT_NEVER: Duration = Duration::from_secs(24 * 60 * 60);

/// Enough frames for a click to become a message, a change, a mesh and a picture.
const SETTLING: u32 = 5;

/// How many more frames to draw before the window may go idle.
#[derive(Resource)]
struct Pacing {
    frames: u32,
    /// Whether the last frame was waiting for a job.
    was_waiting: bool,
}

/// The step of bevy_egui's own schedule in which the panels are laid out.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PanelPass;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .insert_resource(WinitSettings::desktop_app())
        // The first frames wait for Bevy's own shaders to load.
        .insert_resource(Pacing {
            frames: 4 * SETTLING,
            was_waiting: false,
        })
        // Without this order, a changed font atlas can reach the renderer a frame after the text
        // that needs it, which flickers.
        .configure_sets(
            PostUpdate,
            EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
        )
        // Nothing runs at a fixed rate, and a slow frame would catch up on many empty steps.
        .insert_resource(Time::<Fixed>::from_duration(ALL_BUT_NEVER))
        // Its systems run one after the other, and each change of thread waits for a free core.
        .edit_schedule(EguiPrimaryContextPass, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        })
        .add_systems(Startup, spawn_panel_camera)
        .add_systems(First, read_the_clock.before(TimeSystems))
        .add_systems(
            PreUpdate,
            (drop_unchanged_modifiers, keep_brief_modifiers)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(EguiPrimaryContextPass, run_panels.in_set(PanelPass))
        .add_systems(Last, ask_for_next_frame);
}

fn spawn_panel_camera(mut commands: Commands, mut settings: ResMut<EguiGlobalSettings>) {
    settings.auto_create_primary_context = false;
    let output_mode = CameraOutputMode::Write {
        blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        clear_color: ClearColorConfig::None,
    };
    let camera = Camera {
        order: 10,
        output_mode,
        clear_color: ClearColorConfig::Custom(Color::NONE),
        ..default()
    };
    commands.spawn((
        PrimaryEguiContext,
        Camera2d,
        camera,
        RenderLayers::none(),
        Msaa::Off,
        Tonemapping::None,
    ));
}

/// Left to itself, Bevy takes the time at which the last frame was drawn. The frame that wakes the
/// window would then be as old as its sleep was long, and a click that began in it would count as a
/// long press.
fn read_the_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

/// bevy_egui reports the modifier keys every frame, which would keep egui repainting for ever.
fn drop_unchanged_modifiers(mut inputs: Query<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
            _ => true,
        });
    }
}

/// bevy_egui gives each key the modifiers as of the frame's end. In a slow frame, Ctrl may be up
/// again by then.
fn keep_brief_modifiers(mut inputs: Query<&mut EguiInput>, keys: Res<ButtonInput<KeyCode>>) {
    use KeyCode::{ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    let command = if cfg!(target_os = "macos") {
        [SuperLeft, SuperRight]
    } else {
        [ControlLeft, ControlRight]
    };
    for mut input in &mut inputs {
        for event in &mut input.events {
            if let egui::Event::Key {
                modifiers,
                pressed: true,
                ..
            } = event
            {
                modifiers.command |= keys.any_just_released(command);
                modifiers.shift |= keys.any_just_released([ShiftLeft, ShiftRight]);
            }
        }
    }
}

fn run_panels(world: &mut World) -> Result {
    let mut contexts =
        world.query_filtered::<&mut bevy_egui::EguiContext, With<PrimaryEguiContext>>();
    let context = contexts.single_mut(world)?.get_mut().clone();
    draw_panels(world, &context);
    Ok(())
}

fn ask_for_next_frame(
    awake: Res<Awake>,
    mut pacing: ResMut<Pacing>,
    mut events: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut winit: ResMut<WinitSettings>,
) {
    // Drawing flat out would only take the processor from the work that is being waited for.
    let timeout = if awake.is_waiting() {
        POLL
    } else {
        ALL_BUT_NEVER
    };
    let mode = UpdateMode::reactive_low_power(timeout);
    winit.focused_mode = mode;
    winit.unfocused_mode = mode;

    let has_stopped_waiting = pacing.was_waiting && !awake.is_waiting();
    pacing.was_waiting = awake.is_waiting();
    let stirred = events
        .read()
        .filter(|event| !matches!(event, WindowEvent::RequestRedraw(_)))
        .count()
        > 0;
    if stirred || awake.is_busy() || has_stopped_waiting {
        pacing.frames = pacing.frames.max(SETTLING);
    }
    if pacing.frames > 0 {
        pacing.frames -= 1;
        redraw.write(RequestRedraw);
    }
}
