//! The session with the other PCs, and all that it has said so far.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use super::chat::Chat;
use crate::app::battle::game::Battle;
use crate::app::frame::{Awake, FrameSet, RequestSet, Requests, Screen};
use crate::app::notices::Notice;
use crate::engine::Tone;
use crate::net::{
    self, Hosting, Joining, Link, News, Position, Request, Route, Session, Signal, Speaker, Status,
    Wake,
};

/// Lets the app reach other PCs. Only the real window has it, so no test can leave this one.
#[derive(Resource)]
pub struct WholeNetwork;

/// A ping or a presence from someone else.
#[derive(Message, Clone, Debug)]
pub struct Signalled(pub Speaker, pub Signal);

/// Exists from Host or Join until the table is left.
#[derive(Resource)]
pub struct Company {
    pub(super) session: Session,
    pub is_host: bool,
    /// Says what is contacted.
    pub route: String,
    pub invitation: Option<String>,
    /// `None` until the host has first been called.
    pub link: Option<Link>,
    /// The share of the map and the art that has come, while some is still on its way.
    pub progress: Option<f32>,
    pub status: Option<Box<Status>>,
    /// The latest position, until the lobby or the table has taken it.
    pub(super) position: Option<Position>,
    /// Whether an answer has been sent that the host has not yet dealt with.
    pub(super) is_answering: bool,
    /// Why the session is over.
    pub ended: Option<String>,
    pub(super) chat: Chat,
}

impl Company {
    fn new(session: Session, is_host: bool, route: String) -> Self {
        Self {
            session,
            is_host,
            route,
            invitation: None,
            link: None,
            progress: None,
            status: None,
            position: None,
            is_answering: false,
            ended: None,
            chat: Chat::default(),
        }
    }

    pub(super) fn request(&mut self, request: Request) {
        self.is_answering |= matches!(request, Request::Answer { .. });
        self.session.request(request);
    }

    /// Leaves the table. Returns the last position, if the table has not had it yet.
    pub(super) fn close(&mut self) -> Option<Position> {
        self.session.close();
        while let Some(news) = self.session.news() {
            if let News::Update(_, Some(position)) = news {
                self.position = Some(position);
            }
        }
        self.position.take()
    }

    fn follow(&mut self, news: News, commands: &mut Commands) {
        let notice = match news {
            News::Opened(invitation) => return self.invitation = Some(invitation.to_string()),
            News::Link(link) => return self.link = Some(link),
            News::Progress(share) => return self.progress = Some(share),
            News::Update(status, position) => {
                self.is_answering &= !self.session.is_settled(&status);
                self.progress = None;
                self.position = position.or(self.position.take());
                return self.status = Some(status);
            }
            News::Signal(speaker, Signal::Chat(text)) => return self.chat.hear(speaker, text),
            News::Signal(speaker, signal) => {
                commands.write_message(Signalled(speaker, signal));
                return;
            }
            News::AllHaveSeenTheEnd => return,
            News::Ended(problem) => return self.ended = Some(sentence(&problem.to_string())),
            News::Refused(why) => Notice::passing(Tone::Caution, sentence(&why)).for_longer(),
            News::Warning(warning) => Notice::plain(warning).for_longer(),
            News::BotFailed(problem) => Notice::failure(problem),
        };
        commands.write_message(notice);
    }
}

/// A phrase with a capital and a full stop.
pub(super) fn sentence(phrase: &str) -> String {
    let mut letters = phrase.trim_end_matches('.').chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}

/// The only way in which the app hosts or joins.
#[derive(SystemParam)]
pub(super) struct Network<'w> {
    permit: Option<Res<'w, WholeNetwork>>,
    event_loop: Option<Res<'w, EventLoopProxyWrapper>>,
}

impl Network<'_> {
    /// The route that will be used in place of this one.
    pub fn allowed(&self, route: Route) -> Route {
        if self.permit.is_some() {
            route
        } else {
            Route::loopback()
        }
    }

    pub fn host(&self, mut hosting: Hosting) -> Company {
        hosting.route = self.allowed(hosting.route);
        let route = hosting.route.in_words();
        Company::new(net::host(hosting, self.wake()), true, route)
    }

    pub fn join(&self, mut joining: Joining) -> Company {
        joining.route = self.allowed(joining.route);
        let route = joining.route.in_words();
        Company::new(net::join(joining, self.wake()), false, route)
    }

    /// News wakes an idle window, so it need not draw while it waits.
    fn wake(&self) -> Wake {
        let proxy = self.event_loop.as_ref().map(|it| (***it).clone());
        Arc::new(move || {
            if let Some(proxy) = &proxy {
                // The window may be closing.
                proxy.send_event(WinitUserEvent::WakeUp).ok();
            }
        })
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Signalled>()
        .add_systems(Requests, read_news.in_set(RequestSet::Route))
        .add_systems(Update, leave.before(FrameSet::Act));
}

fn read_news(mut company: If<ResMut<Company>>, mut awake: ResMut<Awake>, mut commands: Commands) {
    while let Some(news) = company.session.news() {
        company.follow(news, &mut commands);
        awake.stay();
    }
}

/// The table is left with its lobby or its battle.
fn leave(
    _: If<Res<Company>>,
    screen: Res<State<Screen>>,
    battle: Option<Res<Battle>>,
    mut commands: Commands,
) {
    let is_at_the_table = match screen.get() {
        Screen::Lobby => true,
        Screen::Battle | Screen::Lab => battle.is_some_and(|battle| battle.apart.is_some()),
        _ => false,
    };
    if !is_at_the_table {
        commands.remove_resource::<Company>();
    }
}
