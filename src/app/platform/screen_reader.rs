//! Lets a screen reader press the window's buttons. bevy_egui already shows it the panels.

use std::time::Duration;

use bevy::a11y::{AccessibilityRequested, AccessibilitySystems, ActionRequest};
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCreated};
use bevy::winit::accessibility::WinitActionRequestHandlers;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::{EguiInput, egui};

use crate::app::frame::Awake;

/// How often to look whether a screen reader has asked for something.
const WATCH: Duration = Duration::from_millis(200);

/// Exists once a screen reader has asked what is in the window.
#[derive(Resource)]
pub struct ReaderIsListening;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (
            wake_for_the_reader.run_if(on_message::<WindowCreated>),
            notice_the_reader.run_if(not(resource_exists::<ReaderIsListening>)),
            pass_on_actions.after(AccessibilitySystems::Update),
        ),
    );
}

/// Bevy notes a reader's requests without waking the window, where they would wait for the next key.
fn wake_for_the_reader(
    window: Single<Entity, With<PrimaryWindow>>,
    requested: Res<AccessibilityRequested>,
    handlers: Res<WinitActionRequestHandlers>,
    event_loop: Res<EventLoopProxyWrapper>,
) {
    let Some(actions) = handlers.get(&*window).cloned() else {
        return;
    };
    let requested = requested.clone();
    let event_loop = (**event_loop).clone();
    std::thread::spawn(move || {
        let mut was_listening = false;
        loop {
            std::thread::sleep(WATCH);
            let is_listening = requested.get();
            let has_acted = actions.lock().is_ok_and(|actions| !actions.is_empty());
            let has_news = has_acted || is_listening != was_listening;
            was_listening = is_listening;
            if has_news && event_loop.send_event(WinitUserEvent::WakeUp).is_err() {
                return;
            }
        }
    });
}

fn notice_the_reader(
    requested: Res<AccessibilityRequested>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    if requested.get() {
        commands.insert_resource(ReaderIsListening);
        awake.stay();
    }
}

fn pass_on_actions(
    mut requests: MessageReader<ActionRequest>,
    mut input: Single<&mut EguiInput>,
    mut awake: ResMut<Awake>,
) {
    for ActionRequest(request) in requests.read() {
        let event = egui::Event::AccessKitActionRequest(request.clone());
        input.events.push(event);
        awake.stay();
    }
}
