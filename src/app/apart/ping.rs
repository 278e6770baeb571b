//! Pings: rings that spread from a spot, for everyone to look at.

use bevy::prelude::*;

use super::company::{Company, Signalled};
use crate::app::battle::game::{BattleSet, OnNewBattle, in_battle};
use crate::app::frame::{Awake, Panels, UiSet, reset};
use crate::app::sound::{Sound, SoundRequest};
use crate::app::table::{Overlay, OverlayLayer, TableMouse, TablePointer};
use crate::app::theme;
use crate::engine::Player;
use crate::geometry::{Body, Point};
use crate::net::Signal;

const SECONDS: f64 = 3.0;
const RINGS: u8 = 3;
/// How far a ring spreads, in inches.
const WIDEST: f64 = 2.0;
const MOST_AT_ONCE: usize = 16;

#[derive(Resource, Default)]
pub struct Pings {
    /// Whether the next click on the table is a ping.
    pub is_armed: bool,
    shown: Vec<Ping>,
}

struct Ping {
    at: Point,
    by: Option<Player>,
    words: String,
    since: f64,
}

impl Pings {
    fn add(&mut self, ping: Ping) {
        if self.shown.len() == MOST_AT_ONCE {
            self.shown.remove(0);
        }
        self.shown.push(ping);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pings>()
        .add_message::<SoundRequest>()
        .add_systems(OnNewBattle, reset::<Pings>)
        .add_systems(
            Update,
            (
                hear.in_set(BattleSet::Show),
                draw.run_if(in_battle).in_set(OverlayLayer::Measures),
            ),
        )
        .add_systems(
            Panels,
            use_mouse
                .run_if(in_battle)
                .after(UiSet::Floating)
                .before(UiSet::ToolMouse),
        );
}

fn use_mouse(
    company: If<Res<Company>>,
    pointer: Res<TablePointer>,
    time: Res<Time<Real>>,
    mut mouse: ResMut<TableMouse>,
    mut pings: ResMut<Pings>,
) {
    if !pings.is_armed || !mouse.take().is_some_and(|table| table.clicked()) {
        return;
    }
    pings.is_armed = false;
    if let Some(at) = pointer.under.on_piece.or(pointer.under.at) {
        company.session.signal(Signal::Ping(at));
        pings.add(Ping {
            at,
            by: company
                .status
                .as_ref()
                .and_then(|it| it.own.first().copied()),
            words: "Look here".into(),
            since: time.elapsed_secs_f64(),
        });
    }
}

fn hear(
    mut signals: MessageReader<Signalled>,
    time: Res<Time<Real>>,
    mut pings: ResMut<Pings>,
    mut sounds: MessageWriter<SoundRequest>,
) {
    for Signalled(speaker, signal) in signals.read() {
        if let &Signal::Ping(at) = signal {
            sounds.write(SoundRequest::Play(Sound::Boon.now()));
            pings.add(Ping {
                at,
                by: speaker.seat,
                words: format!("{}: look here", speaker.name),
                since: time.elapsed_secs_f64(),
            });
        }
    }
}

fn draw(
    mut pings: ResMut<Pings>,
    time: Res<Time<Real>>,
    mut overlay: ResMut<Overlay>,
    mut awake: ResMut<Awake>,
) {
    let now = time.elapsed_secs_f64();
    pings.shown.retain(|ping| now - ping.since < SECONDS);
    for ping in &pings.shown {
        let colour = theme::side(ping.by);
        for ring in 0..RINGS {
            let spread = (now - ping.since + f64::from(ring) / f64::from(RINGS)).fract();
            overlay.halo(Body::POINT.at(ping.at), 0.1 + WIDEST * spread, colour);
        }
        overlay.dots.push((ping.at.vec(), colour));
        overlay.label(ping.at.vec(), &ping.words, colour);
        awake.stay();
    }
}
