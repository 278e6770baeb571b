//! `sandtable host`: opens a battle to players at other PCs.

use std::time::Duration;

use super::apart::{self, Manner};
use super::args::RouteArgs;
use super::play;
use crate::content::{Home, Problem};
use crate::engine::{BattleSpec, Game, PerPlayer, Seat};
use crate::net::{self, Hosting, Occupant, Relay, Route};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub play: play::Args,
    #[command(flatten)]
    route: RouteArgs,
    /// Your group's own relay, in place of the public ones
    #[arg(long, value_name = "URL", conflicts_with = "local")]
    relay: Option<String>,
}

/// A battle that is to be hosted, and the network to host it on.
pub struct Hosted {
    pub game: Box<dyn Game>,
    /// How it was set up, unless it is a save.
    pub spec: Option<BattleSpec>,
    /// Who plays each seat, if the arguments say.
    pub seats: Option<PerPlayer<Occupant>>,
    pub route: Route,
}

impl Hosted {
    /// Seats that nobody has named are as they were when the save was last hosted, or else as usual.
    pub fn hosting(self, name: String, home: Home, bot_pause: Duration) -> Hosting {
        let game = self.game.as_ref();
        let resumed = || net::resumed_seats(&home, game).filter(|_| self.spec.is_none());
        let seats = self.seats.or_else(resumed);
        Hosting {
            seats: seats.unwrap_or_else(|| Occupant::usual(&game.seats())),
            game: self.game,
            spec: self.spec,
            route: self.route,
            name,
            home,
            bot_pause,
        }
    }
}

pub fn run(args: &Args, rulebooks: &Rulebooks) -> Result<Hosted, Problem> {
    let seats = args.play.battle.occupants()?;
    let mut play = args.play.clone();
    play.battle.seat_people_for_remotes();
    let (game, spec) = if play.save.is_some() {
        (play::run(&play, rulebooks)?, None)
    } else {
        let spec = play.battle.spec(Seat::Human, rand::random(), rulebooks)?;
        let rulebook = rulebooks.for_battle(&spec)?;
        (rulebook.start(&spec)?, Some(rulebook.complete(&spec)?))
    };
    let relay = args.relay.clone().map_or(Relay::Public, Relay::Own);
    Ok(Hosted {
        game,
        spec,
        seats,
        route: args.route.route(relay),
    })
}

pub fn converse(args: &Args, rulebooks: &Rulebooks) -> Result<(), Problem> {
    let hosted = run(args, rulebooks)?;
    eprintln!("{}", hosted.route.in_words());
    let home = Home::find().claimed();
    let hosting = hosted.hosting(String::new(), home.clone(), Duration::ZERO);
    apart::converse(|wake| net::host(hosting, wake), Manner::Host(&home))
}
