//! The battle on the table follows the host's, and what is played here goes to the host.

use bevy::prelude::*;

use super::company::Company;
use crate::app::battle::game::{Apart, Battle, BattleSet, BeginBattle, Origin, Submit, Tidings};
use crate::app::battle::question::{PromptBar, PromptBarPart};
use crate::app::frame::{Panels, RequestSet, Requests, Screen};
use crate::app::notices::Notice;
use crate::net::{Link, Occupant, Status, Ticket};

/// The number and the history of the battle that is on the table.
#[derive(Resource, Default)]
struct Followed {
    battle: u32,
    history: u32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Followed>()
        .add_systems(Requests, begin.in_set(RequestSet::Handle))
        .add_systems(
            Update,
            (
                follow.in_set(BattleSet::Autoplay),
                (send, tell_of_the_end).in_set(BattleSet::Record),
            ),
        )
        .add_systems(Panels, show_status.in_set(PromptBarPart::Answers));
}

/// A question is not put again while its answer is on its way.
fn ticket(company: &Company, status: &Status) -> Option<Ticket> {
    status
        .ticket
        .filter(|_| !company.is_answering && company.ended.is_none())
}

/// The battle begins here when it has at the host, and again with a rematch.
fn begin(
    If(mut company): If<ResMut<Company>>,
    screen: Res<State<Screen>>,
    mut followed: ResMut<Followed>,
    mut commands: Commands,
) {
    let is_due = |status: &&Status| {
        status.has_begun && (*screen == Screen::Lobby || status.battle != followed.battle)
    };
    let Some(status) = company.status.as_deref().filter(is_due).cloned() else {
        return;
    };
    let Some(position) = company.position.take() else {
        return;
    };
    *followed = Followed {
        battle: status.battle,
        history: status.history,
    };
    let apart = Apart {
        ticket: ticket(&company, &status),
        own: status.own,
        whole: position.whole,
        outbox: Vec::new(),
    };
    commands.write_message(BeginBattle {
        origin: Origin::Apart,
        apart: Some(apart),
        ..BeginBattle::new(position.shown)
    });
}

/// It runs only while the table is at rest, so nothing that is being acted out is cut short.
fn follow(
    If(mut company): If<ResMut<Company>>,
    battle: Res<Battle>,
    mut followed: ResMut<Followed>,
    mut submits: MessageWriter<Submit>,
) {
    let (Some(status), Some(apart)) = (&company.status, &battle.apart) else {
        return;
    };
    let ticket = ticket(&company, status);
    if company.position.is_none() && ticket == apart.ticket && status.own == apart.own {
        return;
    }
    let is_a_jump = std::mem::replace(&mut followed.history, status.history) != status.history;
    submits.write(Submit::Told(Tidings {
        own: status.own.clone(),
        ticket,
        is_a_jump,
        position: company.position.take(),
    }));
}

fn send(mut company: If<ResMut<Company>>, mut battle: ResMut<Battle>) {
    if let Some(apart) = &mut battle.bypass_change_detection().apart {
        for request in apart.outbox.drain(..) {
            company.request(request);
        }
    }
}

/// Tells the host that the result has been seen here, and the player if the session is over.
fn tell_of_the_end(
    company: If<Res<Company>>,
    battle: Res<Battle>,
    mut told: Local<[bool; 2]>,
    mut notices: MessageWriter<Notice>,
) {
    let now = [battle.game().is_over(), company.ended.is_some()];
    let [was_over, had_ended] = std::mem::replace(&mut *told, now);
    if battle.game().is_over() && !was_over {
        company.session.say_farewell();
    }
    if let Some(why) = company.ended.as_ref().filter(|_| !had_ended) {
        notices.write(Notice::failure(why));
    }
}

/// Says whom the battle waits for, while nobody here is asked.
fn show_status(mut bar: ResMut<PromptBar>, company: If<Res<Company>>) {
    let Some(status) = &company.status else {
        return;
    };
    if company.ended.is_some() {
        return bar.set_status(None, "You are no longer at this table.");
    }
    if company.link == Some(Link::Lost) {
        return bar.set_status(None, "The host is out of reach. Your seat is kept…");
    }
    let mut others = status
        .waiting_for
        .iter()
        .filter(|it| !status.own.contains(it));
    let Some(&player) = others.next() else { return };
    let seat = &status.seats[player];
    let words = match seat.occupant {
        Occupant::Bot(_) => "the computer is playing",
        _ if seat.is_open() => "nobody has taken this seat yet",
        _ if !seat.is_present => "away. The seat is kept until they rejoin",
        _ => "deciding…",
    };
    bar.set_status(Some(player), words);
}
