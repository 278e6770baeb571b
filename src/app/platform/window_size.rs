//! The window's size: it follows the settings, is remembered when it is dragged, and always fits its
//! screen. Sizes are in points, which are pixels divided by the desktop's scale.

use bevy::prelude::*;
use bevy::window::{
    Monitor, MonitorSelection, OnMonitor, PrimaryWindow, WindowMode, WindowResized,
};

use crate::app::frame::FrameSet;
use crate::app::user::{ChangeSettings, UserSettings};
use crate::content::Settings;

/// How long a size must last before it is remembered, in seconds.
const RESIZED: f64 = 1.0;

/// How much of a screen to leave for the title bar and the desktop's own bars.
const BARS: Vec2 = Vec2::new(16.0, 96.0);

/// A window that is too large one way is maximised only if it takes this share of the other.
const NEARLY: f32 = 0.9;

/// How a window goes on a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub size: Vec2,
    /// The least that the window can be dragged down to.
    pub smallest: Vec2,
    /// Whether it is maximised, because only the desktop knows how much room its bars leave.
    pub fills_the_screen: bool,
}

impl Fit {
    pub fn new(wanted: Vec2, screen: Vec2) -> Self {
        let room = (screen - BARS).max(screen / 2.0);
        let fills_the_screen = wanted.cmpgt(room).any() && wanted.cmpge(room * NEARLY).all();
        Self {
            size: wanted.min(if fills_the_screen { screen } else { room }),
            smallest: points(Settings::SMALLEST_WINDOW).min(room),
            fills_the_screen,
        }
    }
}

fn points(size: [u16; 2]) -> Vec2 {
    size.map(f32::from).into()
}

pub fn window_mode(full_screen: bool) -> WindowMode {
    if full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    }
}

/// What the window was last fitted to.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
struct Fitted {
    size: [u16; 2],
    full_screen: bool,
    screen: Option<Vec2>,
}

/// The size that the window has, and since when, in seconds.
#[derive(Default)]
struct SeenSize {
    size: Vec2,
    since: f64,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Fitted>().add_systems(
        Update,
        (fit, tell_the_cameras, remember)
            .chain()
            .in_set(FrameSet::Scene),
    );
}

fn fit(
    settings: Res<UserSettings>,
    window: Single<(&mut Window, Option<&OnMonitor>), With<PrimaryWindow>>,
    monitors: Query<&Monitor>,
    mut fitted: ResMut<Fitted>,
) {
    let (mut window, on_monitor) = window.into_inner();
    let monitor = on_monitor.and_then(|&OnMonitor(monitor)| monitors.get(monitor).ok());
    let pixels = monitor.map(Monitor::physical_size);
    let wanted = Fitted {
        size: settings.window,
        full_screen: settings.full_screen,
        screen: pixels
            .filter(|pixels| pixels.min_element() > 0)
            .map(|pixels| pixels.as_vec2() / window.scale_factor()),
    };
    if !fitted.set_if_neq(wanted) {
        return;
    }
    window.mode = window_mode(wanted.full_screen);
    let fit = Fit::new(points(wanted.size), wanted.screen.unwrap_or(Vec2::MAX));
    window.resize_constraints.min_width = fit.smallest.x;
    window.resize_constraints.min_height = fit.smallest.y;
    if !wanted.full_screen {
        window.set_maximized(fit.fills_the_screen);
        window.resolution.set(fit.size.x, fit.size.y);
    }
}

/// A camera measures the window only when it is told to, or when its own viewport changes. Two
/// cameras that disagree end the program, so a size that we set is announced as the desktop's are.
fn tell_the_cameras(
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut told: Local<UVec2>,
    mut resizes: MessageWriter<WindowResized>,
) {
    let (entity, window) = *window;
    if *told != window.physical_size() {
        *told = window.physical_size();
        resizes.write(WindowResized {
            window: entity,
            width: window.width(),
            height: window.height(),
        });
    }
}

fn remember(
    settings: Res<UserSettings>,
    window: Single<&Window, With<PrimaryWindow>>,
    time: Res<Time<Real>>,
    mut seen: Local<SeenSize>,
    mut fitted: ResMut<Fitted>,
    mut changes: MessageWriter<ChangeSettings>,
) {
    let now = time.elapsed_secs_f64();
    if seen.size != window.size() || fitted.is_changed() {
        *seen = SeenSize {
            size: window.size(),
            since: now,
        };
    }
    let size = seen.size.round().to_array().map(|side| side as u16);
    if now - seen.since < RESIZED || settings.full_screen || size == settings.window {
        return;
    }
    // A minimised window's size is not valid, and so is not kept.
    let resized = settings.with(|settings| settings.window = size);
    if resized.validate().is_ok() {
        // The window has this size already, so there is nothing to fit.
        fitted.size = size;
        changes.write(ChangeSettings(resized));
    }
}
