//! The orbit camera, in the part of the window that the panels leave.

use std::f32::consts::FRAC_PI_2;

use bevy::camera::Viewport;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};
use bevy_panorbit_camera::{PanOrbitCamera, PanOrbitCameraPlugin, PanOrbitCameraSystemSet};

use crate::app::figures::{UPRIGHT, to_table, to_world};
use crate::app::frame::desktop::PanelPass;
use crate::app::frame::{Awake, FrameSet, Screen};
use crate::app::table::{
    CameraMove, FIELD_OF_VIEW, Lens, PLAYING_PITCH, Shot, ShowOnTable, Steering, TableArea,
    TablePointer, TableView,
};
use crate::app::user::UserSettings;
use crate::content::Pace;
use crate::geometry::{DVec2, DVec3};

const PAIR_PITCH: f32 = 0.5;
const STRAIGHT_DOWN: f32 = FRAC_PI_2 - 0.001;

/// Whether the camera still frames the whole table, or a pair of models. It goes on doing so,
/// whatever the window and the panels do, until the player moves it.
#[derive(Component, Default)]
struct Framing {
    /// The focus and the radius that last did so.
    fitted: Option<(Vec3, f32)>,
    pair: Option<[(DVec3, f64); 2]>,
    /// The focus and the radius that the game last chose. With any others, the player has chosen.
    directed: Option<(Vec3, f32)>,
}

pub fn plugin(app: &mut App) {
    app.add_plugins(PanOrbitCameraPlugin)
        .configure_sets(
            PostUpdate,
            PanOrbitCameraSystemSet.before(EguiPostUpdateSet::EndPass),
        )
        .add_systems(Startup, spawn)
        .add_systems(
            Update,
            (fit_viewport, make_moves, show_requests, steer)
                .chain()
                .in_set(FrameSet::Scene),
        )
        .add_systems(EguiPrimaryContextPass, share_lens.before(PanelPass));
}

fn spawn(mut commands: Commands) {
    let orbit = PanOrbitCamera {
        button_orbit: MouseButton::Right,
        button_pan: MouseButton::Middle,
        pitch_upper_limit: Some(STRAIGHT_DOWN),
        zoom_lower_limit: 0.3,
        zoom_upper_limit: Some(700.0),
        zoom_sensitivity: 0.6,
        trackpad_pinch_to_zoom_enabled: true,
        use_real_time: true,
        ..default()
    };
    let lens = Projection::from(PerspectiveProjection {
        fov: FIELD_OF_VIEW,
        near: 0.1,
        far: 2000.0,
        ..default()
    });
    commands.spawn((
        Camera3d::default(),
        lens,
        Tonemapping::None,
        orbit,
        Framing::default(),
        Transform::from_xyz(60.0, 45.0, 10.0),
    ));
}

fn fit_viewport(
    area: Res<TableArea>,
    screen: Single<&Window, With<PrimaryWindow>>,
    mut camera: Single<&mut Camera, With<PanOrbitCamera>>,
) {
    let rect = area.picture * area.pixels_per_point;
    let whole = screen.physical_size();
    let corner = |at: bevy_egui::egui::Pos2| Vec2::new(at.x, at.y).round().as_uvec2().min(whole);
    let physical_position = corner(rect.min);
    let physical_size = corner(rect.max).saturating_sub(corner(rect.min));
    camera.viewport = (physical_size.min_element() > 0).then(|| Viewport {
        physical_position,
        physical_size,
        ..default()
    });
}

fn steer(
    pointer: Res<TablePointer>,
    steering: Res<Steering>,
    settings: Res<UserSettings>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time<Real>>,
    mut orbit: Single<&mut PanOrbitCamera>,
    mut awake: ResMut<Awake>,
) {
    orbit.enabled = pointer.is_over_table;
    // A touchpad has no middle button.
    let shift = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    (orbit.button_orbit, orbit.button_pan) = if shift {
        (MouseButton::Middle, MouseButton::Right)
    } else {
        (MouseButton::Right, MouseButton::Middle)
    };

    let Steering {
        pan,
        orbit: turn,
        zoom,
    } = *steering;
    let speed = f32::from(settings.camera_speed) / 100.0;
    orbit.pan_sensitivity = speed;
    orbit.zoom_sensitivity = 0.6 * speed;
    orbit.reversed_zoom = settings.invert_zoom;
    orbit.orbit_sensitivity = if settings.invert_orbit { -speed } else { speed };
    let smooth: f32 = if settings.animation == Pace::Instant {
        0.0
    } else {
        1.0
    };
    orbit.orbit_smoothness = 0.1 * smooth;
    orbit.pan_smoothness = 0.05 * smooth;
    orbit.zoom_smoothness = 0.1 * smooth;

    let seconds = time.delta_secs().min(0.1);
    let step =
        Quat::from_rotation_y(orbit.target_yaw) * vec3(pan[0], 0.0, -pan[1]) * orbit.target_radius;
    orbit.target_focus += step * 0.5 * speed * seconds;
    orbit.target_yaw += turn * orbit.orbit_sensitivity * 1.5 * seconds;
    orbit.target_radius *= (-zoom * speed * seconds).exp();

    // The camera may look up at something, but never from under the table.
    let steepest_sine = ((orbit.target_focus.y - 0.05) / orbit.target_radius).clamp(-0.1, 0.999);
    orbit.pitch_lower_limit = Some(-steepest_sine.asin());

    let off = |now: Option<f32>, target: f32| now.is_none_or(|now| (now - target).abs() > 1e-3);
    let easing = off(orbit.yaw, orbit.target_yaw)
        || off(orbit.pitch, orbit.target_pitch)
        || off(orbit.radius, orbit.target_radius);
    if easing || *steering != Steering::default() || orbit.focus.distance(orbit.target_focus) > 1e-3
    {
        awake.stay();
    }
}

fn make_moves(
    mut requests: MessageReader<CameraMove>,
    mut waiting: Local<Vec<CameraMove>>,
    table: Res<TableView>,
    area: Res<TableArea>,
    screen: Res<State<Screen>>,
    camera: Single<(&mut PanOrbitCamera, &mut Framing)>,
) {
    // A move waits until there is a table and a picture of it.
    waiting.extend(requests.read());
    let (mut orbit, mut framing) = camera.into_inner();
    let Some(size) = table.shown().map(|view| view.map.terrain.size()) else {
        return;
    };
    if !orbit.initialized || !area.picture.is_positive() {
        return;
    }
    let mut frames = framing.fitted == Some((orbit.target_focus, orbit.target_radius));
    // The players' zones are at the ends, so they sit to the left and the right. A map card has
    // north up.
    let side_on = if *screen == Screen::Editor {
        0.0
    } else {
        FRAC_PI_2
    };
    let was_directed = framing.directed == Some((orbit.target_focus, orbit.target_radius));
    let has_orders = !waiting.is_empty();
    let mut is_opening = false;
    for order in waiting.drain(..) {
        frames = !matches!(order, CameraMove::Focus(_));
        is_opening = order == CameraMove::Opening;
        let is_of_the_table = matches!(
            order,
            CameraMove::Opening | CameraMove::Overview | CameraMove::Parade | CameraMove::Showcase
        );
        let pair = framing.pair;
        framing.pair = pair.filter(|_| !is_of_the_table);
        let (yaw, pitch) = match order {
            CameraMove::Pair(models) => {
                framing.pair = Some(models);
                // While the models keep their bearing, so does the camera that the player has turned.
                if pair.is_some_and(|pair| (beside(pair) - beside(models)).abs() < 0.01) {
                    continue;
                }
                (beside(models), PAIR_PITCH)
            }
            CameraMove::Opening | CameraMove::Overview => (side_on, PLAYING_PITCH),
            CameraMove::Parade => (0.0, 0.62),
            CameraMove::Showcase => (side_on - 0.5, 0.62),
            CameraMove::Top if orbit.target_pitch > STRAIGHT_DOWN - 0.1 => {
                (orbit.target_yaw, PLAYING_PITCH)
            }
            CameraMove::Top => (
                (orbit.target_yaw / FRAC_PI_2).round() * FRAC_PI_2,
                STRAIGHT_DOWN,
            ),
            CameraMove::Eye { target, .. } if orbit.target_focus == to_world(target) => {
                pair.map_or((side_on, PLAYING_PITCH), |pair| (beside(pair), PAIR_PITCH))
            }
            CameraMove::Eye { eye, target } => {
                let back = to_world(eye - target);
                orbit.target_focus = to_world(target);
                orbit.target_radius = back.length().max(orbit.zoom_lower_limit);
                frames = false;
                (
                    back.x.atan2(back.z),
                    back.y.atan2(back.xz().length()).min(STRAIGHT_DOWN),
                )
            }
            CameraMove::Focus(at) => {
                orbit.target_focus = to_world(at.vec());
                orbit.target_radius = orbit.target_radius.min(22.0);
                continue;
            }
        };
        // The camera turns the shorter way round.
        let turns = ((orbit.target_yaw - yaw) / std::f32::consts::TAU).round();
        orbit.target_yaw = yaw + turns * std::f32::consts::TAU;
        orbit.target_pitch = pitch;
    }
    if frames {
        let aspect = area.picture.aspect_ratio();
        (orbit.target_focus, orbit.target_radius) = match framing.pair {
            Some(pair) => frame_pair(pair, &orbit, aspect),
            None => frame(size, &orbit, aspect),
        };
    }
    framing.fitted = frames.then_some((orbit.target_focus, orbit.target_radius));
    if is_opening || was_directed && frames && !has_orders {
        framing.directed = framing.fitted;
    }
}

fn show_requests(
    mut requests: MessageReader<ShowOnTable>,
    mut waiting: Local<Option<ShowOnTable>>,
    area: Res<TableArea>,
    camera: Single<(&mut PanOrbitCamera, &mut Framing)>,
) {
    if let Some(request) = requests.read().last() {
        *waiting = Some(request.clone());
    }
    let (mut orbit, mut framing) = camera.into_inner();
    let Some(request) = waiting.take_if(|_| orbit.initialized) else {
        return;
    };
    let now = Shot {
        focus: to_table(orbit.target_focus),
        distance: orbit.target_radius.into(),
        yaw: orbit.target_yaw.into(),
        pitch: orbit.target_pitch.into(),
    };
    let is_players = framing.directed != Some((orbit.target_focus, orbit.target_radius));
    if let Some(shot) = now.showing(&request, area.picture, is_players) {
        orbit.target_focus = to_world(shot.focus);
        orbit.target_radius = shot.distance as f32;
        if !is_players {
            framing.directed = Some((orbit.target_focus, orbit.target_radius));
        }
    }
}

/// The focus and the distance from which the whole table just fits.
fn frame(size: DVec2, orbit: &PanOrbitCamera, aspect: f32) -> (Vec3, f32) {
    let turn = Quat::from_rotation_y(orbit.target_yaw) * Quat::from_rotation_x(-orbit.target_pitch);
    // The near edge looms larger, so the focus is a little towards it.
    let towards_viewer = (turn * Vec3::Z).with_y(0.0) * size.min_element() as f32 * 0.1;
    let focus = to_world((size / 2.0).extend(0.0)) + towards_viewer;
    let spread = Vec2::new(aspect * 0.94, 0.86) * (FIELD_OF_VIEW / 2.0).tan();
    // From a corner, the rim is what is nearest to the edge of the picture.
    let rim = 0.8 * f64::from((2.0 * orbit.target_yaw).sin().abs());
    let corners = [DVec2::ZERO, size.with_x(0.0), size.with_y(0.0), size]
        .map(|corner| corner + (corner - size / 2.0).signum() * rim)
        .map(|corner| turn.inverse() * (to_world(corner.extend(0.0)) - focus));
    let distance = corners
        .into_iter()
        .map(|corner| corner.z + (corner.truncate().abs() / spread).max_element())
        .fold(2.0, f32::max);
    (focus, distance)
}

/// The yaw that looks past the first model's right shoulder at the second.
fn beside([(first, _), (second, _)]: [(DVec3, f64); 2]) -> f32 {
    let back = to_world(first - second);
    back.x.atan2(back.z) + 0.85
}

/// The focus and the distance from which two models just fit, with room for their labels.
fn frame_pair(pair: [(DVec3, f64); 2], orbit: &PanOrbitCamera, aspect: f32) -> (Vec3, f32) {
    let turn = Quat::from_rotation_y(orbit.target_yaw) * Quat::from_rotation_x(-orbit.target_pitch);
    let [(first, _), (second, _)] = pair;
    // The nearer model looms larger, so the focus is a little towards it.
    let focus = to_world(first.lerp(second, 0.42));
    let spread = Vec2::new(aspect * 0.9, 0.7) * (FIELD_OF_VIEW / 2.0).tan();
    let needed = |(middle, radius): (DVec3, f64)| {
        let at = turn.inverse() * (to_world(middle) - focus);
        at.z + ((at.truncate().abs() + radius as f32) / spread).max_element()
    };
    (focus, pair.map(needed).into_iter().fold(2.0, f32::max))
}

/// Lets the panels put labels where things are in this very frame.
fn share_lens(
    mut area: ResMut<TableArea>,
    camera: Single<(&Transform, &Projection), With<PanOrbitCamera>>,
) {
    let (transform, projection) = camera.into_inner();
    let clip_from_table = projection.get_clip_from_view()
        * transform.to_matrix().inverse()
        * Mat4::from_quat(UPRIGHT);
    area.lens = Some(Lens(clip_from_table.as_dmat4()));
}
