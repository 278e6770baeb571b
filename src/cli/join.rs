//! `sandtable join`: takes a seat at a battle that another PC hosts, or watches it.

use super::apart::{self, Manner};
use super::args::RouteArgs;
use crate::content::{Home, Problem};
use crate::engine::Player;
use crate::net::{self, Invitation, Joining, Route, Wish};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// The invitation that the host sent you
    invitation: String,
    #[command(flatten)]
    route: RouteArgs,
    /// Your name at the table
    #[arg(long)]
    name: Option<String>,
    /// The seat to take, from 1 [default: the first open one, or else you watch]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6))]
    seat: Option<u8>,
    /// Take no seat
    #[arg(long, conflicts_with_all = ["seat", "squad"])]
    watch: bool,
    /// A squad of your own, by its name or its file [default: the one that the host chose]
    #[arg(long)]
    squad: Option<String>,
}

/// A battle to join, and the squad to bring to it.
pub struct Joined {
    pub joining: Joining,
    pub squad: Option<String>,
}

pub fn run(args: &Args) -> Result<Joined, Problem> {
    let invitation: Invitation = args.invitation.parse()?;
    let wish = match args.seat {
        Some(number) => Wish::Seat(Player::ALL[usize::from(number) - 1]),
        None if args.watch => Wish::Watch,
        None => Wish::AnySeat,
    };
    let joining = Joining {
        route: args.route.route(Route::to_host(&invitation).relay),
        invitation,
        name: args.name.clone().unwrap_or_default(),
        wish,
        home: Home::find(),
        // The same position then always comes with the same options.
        seed: 0,
    };
    Ok(Joined {
        joining,
        squad: args.squad.clone(),
    })
}

pub fn converse(args: &Args, rulebooks: &Rulebooks) -> Result<(), Problem> {
    let Joined { joining, squad } = run(args)?;
    eprintln!("{}", joining.route.in_words());
    let manner = Manner::Guest { squad, rulebooks };
    apart::converse(|wake| net::join(joining, wake), manner)
}
