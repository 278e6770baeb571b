//! The order of a frame's systems, and the choice between drawing another frame and going idle.

use std::time::{Duration, Instant};

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraOutputMode;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::render_resource::BlendState;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::{RequestRedraw, WindowCloseRequested, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

use super::shell::{Intent, Shell};

/// How often to look whether another thread has finished.
const POLL: Duration = Duration::from_millis(100);

/// Everything that the window shows. Only [`Stage::Submit`] changes the game inside it.
#[derive(Resource, Deref, DerefMut)]
pub struct Window(pub Shell);

impl Window {
    /// The share of an animation of so many seconds that a frame covers.
    pub fn step(&self, frame: f32, seconds: f32) -> f32 {
        // After an idle spell, a frame's time says nothing.
        (frame.clamp(0.001, 0.25) / (seconds * self.settings.animation.slowness() as f32)).min(1.0)
    }
}

/// The systems of `Update`, in order. The panels run after all of them, and leave their intents
/// for the next frame's `Submit`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Finds what is under the pointer.
    Input,
    /// Acts on intents, and lets time pass for dice, bots and animations.
    Submit,
    /// Makes the entities match the view, so undo and loading need no code of their own.
    Sync,
    /// Draws the overlay.
    Draw,
    /// Draws the panels, in egui's own schedule.
    Panels,
}

/// How many more frames to draw before the window may go idle.
#[derive(Resource)]
pub struct Awake {
    frames: u32,
}

impl Awake {
    /// Enough frames for a click to become an intent, a change, a mesh and a picture.
    const SETTLING: u32 = 5;

    pub fn stay(&mut self) {
        self.frames = self.frames.max(Self::SETTLING);
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .insert_resource(WinitSettings::desktop_app())
        // The first frames wait for Bevy's own shaders to load.
        .insert_resource(Awake {
            frames: 4 * Awake::SETTLING,
        })
        .configure_sets(
            Update,
            (Stage::Input, Stage::Submit, Stage::Sync, Stage::Draw).chain(),
        )
        // Without this order, a changed font atlas can reach the renderer a frame after the text
        // that needs it, which flickers.
        .configure_sets(
            PostUpdate,
            EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
        )
        .add_systems(Startup, spawn_panel_camera)
        .add_systems(First, read_the_clock.before(TimeSystems))
        .add_systems(
            PreUpdate,
            (drop_unchanged_modifiers, keep_brief_modifiers)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Update, submit.in_set(Stage::Submit))
        .add_systems(EguiPrimaryContextPass, draw_panels.in_set(Stage::Panels))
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

fn submit(
    mut window: ResMut<Window>,
    time: Res<Time<Real>>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut exit: MessageWriter<AppExit>,
) {
    let mut dropped = Vec::new();
    for event in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
            dropped.push(path_buf.clone());
        }
    }
    if !dropped.is_empty() {
        window.intend(Intent::Drop(dropped));
    }
    if close_requests.read().count() > 0 {
        window.intend(Intent::Quit);
    }
    window.update(time.elapsed_secs_f64());
    if window.wants_to_quit() {
        exit.write(AppExit::Success);
    }
}

pub fn draw_panels(mut contexts: EguiContexts, mut window: ResMut<Window>) -> Result {
    let context = contexts.ctx_mut()?;
    let builder = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "window".into(), builder);
    window.ui(&mut ui);
    Ok(())
}

fn ask_for_next_frame(
    window: Res<Window>,
    mut awake: ResMut<Awake>,
    mut events: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut pace: ResMut<WinitSettings>,
    mut waited: Local<bool>,
) {
    // Drawing flat out would only take the processor from the work that is being waited for.
    let was_waiting = std::mem::replace(&mut *waited, window.is_waiting());
    let timeout = if *waited {
        POLL
    } else {
        Duration::from_secs(60)
    };
    let mode = UpdateMode::reactive_low_power(timeout);
    pace.focused_mode = mode;
    pace.unfocused_mode = mode;

    let stirred = events
        .read()
        .filter(|event| !matches!(event, WindowEvent::RequestRedraw(_)))
        .count()
        > 0;
    if stirred || window.is_busy() || was_waiting && !*waited {
        awake.stay();
    }
    if awake.frames > 0 {
        awake.frames -= 1;
        redraw.write(RequestRedraw);
    }
}
