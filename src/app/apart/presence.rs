//! The others' pointers, tapes and ghosts, and showing them ours.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::company::{Company, Signalled};
use crate::app::battle::game::{BattleSet, OnNewBattle, in_battle};
use crate::app::battle::question::Prompt;
use crate::app::battle::secrets::Audience;
use crate::app::frame::{Awake, FrameSet, reset};
use crate::app::table::{Ghost, Overlay, OverlayLayer, TablePointer, TableView};
use crate::app::theme::{self, glyph};
use crate::app::tools::measuring::Tape;
use crate::app::tools::{Tool, ToolInHand};
use crate::app::user::UserSettings;
use crate::engine::{Input, View};
use crate::geometry::{Body, Point};
use crate::net::{GhostMark, Link, Presence, Signal, Speaker, limits};

/// The least time between two that are sent, in seconds.
const INTERVAL: f64 = 1.0 / 15.0;

/// What each of the others is doing, by their number.
#[derive(Resource, Default, Deref)]
pub struct Others(BTreeMap<u64, (Speaker, Presence)>);

#[derive(Resource, Default)]
struct Sent {
    presence: Presence,
    at: f64,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Others>()
        .init_resource::<Sent>()
        .add_systems(OnNewBattle, reset::<Others>)
        .add_systems(
            Update,
            (
                hear.in_set(BattleSet::Show),
                (
                    // Our own ghosts are in the overlay by then, and the others' are not.
                    send.after(OverlayLayer::Highlights)
                        .before(OverlayLayer::Measures)
                        .in_set(FrameSet::Overlay),
                    draw.in_set(OverlayLayer::Measures),
                )
                    .run_if(in_battle),
            ),
        );
}

fn hear(
    company: If<Res<Company>>,
    mut signals: MessageReader<Signalled>,
    mut others: ResMut<Others>,
) {
    for Signalled(speaker, signal) in signals.read() {
        let Signal::Presence(presence) = signal else {
            continue;
        };
        others.0.remove(&speaker.number);
        if *presence != Presence::default() && others.len() < limits::GUESTS {
            others
                .0
                .insert(speaker.number, (speaker.clone(), presence.clone()));
        }
    }
    if company.link == Some(Link::Lost) {
        others.0.clear();
    }
}

fn send(
    company: If<Res<Company>>,
    prompt: Res<Prompt>,
    audience: Res<Audience>,
    table: Res<TableView>,
    pointer: Res<TablePointer>,
    overlay: Res<Overlay>,
    tape: Option<Res<Tape>>,
    in_hand: Res<ToolInHand>,
    settings: Res<UserSettings>,
    time: Res<Time<Real>>,
    mut sent: ResMut<Sent>,
    mut awake: ResMut<Awake>,
) {
    // Where a player points while making a secret choice would give it away.
    let is_secret = prompt.input().is_some_and(Input::is_secret) || audience.hand_over().is_some();
    let mut presence = Presence::default();
    if let Some(view) = table.shown().filter(|_| !is_secret) {
        let pointer = pointer.live();
        presence.pointer = pointer.on_piece.or(pointer.at);
        if let Some(tape) = tape.filter(|_| in_hand.is(Tool::Tape)) {
            let legs = tape.legs(view, pointer).into_iter();
            presence.tape = legs
                .map(|ends| <[_; 2]>::from(ends).map(Point::near))
                .collect();
            presence.reading = tape
                .reading(view, pointer, table.unit(&settings))
                .unwrap_or_default();
        }
        // A ghost that only shows the game's suggestion is nothing that the player does.
        if prompt.tried().is_some() || prompt.input() == Some(&Input::Referee) {
            presence.ghosts = overlay.ghosts.iter().map(mark).collect();
        }
        presence.track = track(&prompt, view).unwrap_or_default();
    }
    if presence == sent.presence {
        return;
    }
    let now = time.elapsed_secs_f64();
    if now - sent.at < INTERVAL {
        return awake.stay();
    }
    company.session.signal(Signal::Presence(presence.clone()));
    *sent = Sent { presence, at: now };
}

fn mark(ghost: &Ghost) -> GhostMark {
    GhostMark {
        piece: ghost.like,
        at: ghost.model.at,
        facing: ghost.model.facing,
    }
}

fn track(prompt: &Prompt, view: &View) -> Option<Vec<Point>> {
    let tried = prompt.tried()?;
    let (piece, _) = tried.preview.ghost_in(view)?;
    let legs = tried.command.route()?.iter().map(|leg| leg.to);
    Some(piece.at.into_iter().chain(legs).collect())
}

fn draw(others: Res<Others>, table: Res<TableView>, mut overlay: ResMut<Overlay>) {
    let Some(view) = table.shown() else { return };
    for (speaker, presence) in others.values() {
        let colour = theme::side(speaker.seat);
        for ends in &presence.tape {
            let ends = ends.map(Point::vec);
            overlay.stroke(ends, colour, false);
            overlay.dots.extend(ends.map(|end| (end, colour)));
        }
        if let Some([from, to]) = presence.tape.last() {
            overlay.label(from.vec().midpoint(to.vec()), &presence.reading, colour);
        }
        if presence.track.len() > 1 {
            let points: Vec<_> = presence.track.iter().map(|point| point.vec()).collect();
            overlay.stroke(points, colour, true);
        }
        for ghost in &presence.ghosts {
            let Some(piece) = ghost.piece.and_then(|id| view.piece(id)) else {
                overlay.halo(Body::STANDARD.at(ghost.at), 0.0, colour);
                continue;
            };
            let model = piece.model_at(ghost.at).turned_to(ghost.facing);
            overlay.halo(model, 0.0, colour);
            overlay.ghosts.push(Ghost {
                like: Some(piece.id),
                figure: piece.figure,
                owner: piece.owner,
                model,
                planted: false,
            });
        }
        if let Some(at) = presence.pointer {
            overlay.dots.push((at.vec(), colour));
            overlay.halo(Body::POINT.at(at), 0.25, colour);
            overlay.label(
                at.vec(),
                format!("{} {}", glyph::CURSOR, speaker.name),
                colour,
            );
        }
    }
}
