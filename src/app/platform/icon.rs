//! The icon on the title bar and the task bar. Wayland and macOS take theirs from the package.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use resvg::tiny_skia::{self, Pixmap};
use resvg::usvg::{Options, Tree};
use winit::window::Icon;

const SIDE: u32 = 128;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, give_icon);
}

fn give_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    for WindowCreated { window } in created.read() {
        WINIT_WINDOWS.with_borrow(|windows| {
            if let Some(window) = windows.get_window(*window) {
                window.set_window_icon(icon());
            }
        });
    }
}

fn icon() -> Option<Icon> {
    let svg = include_str!("../../../packaging/sandtable.svg");
    let tree = Tree::from_str(svg, &Options::default()).ok()?;
    let mut pixels = Pixmap::new(SIDE, SIDE)?;
    let scale = SIDE as f32 / tree.size().width();
    let transform = tiny_skia::Transform::from_scale(scale, scale);
    resvg::render(&tree, transform, &mut pixels.as_mut());
    Icon::from_rgba(pixels.take_demultiplied(), SIDE, SIDE).ok()
}
