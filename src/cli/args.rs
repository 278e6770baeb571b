//! Arguments that several commands share.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::content::{Library, Problem};
use crate::engine::{BattleSpec, MapRules, PerPlayer, Player, Seat};
use crate::geometry::{Base, Body, Length, LengthUnit, Point};
use crate::net::{Occupant, Relay, Route};
use crate::rules::Rulebooks;

#[derive(Clone, clap::Args)]
pub struct BattleArgs {
    /// The rule set [default: that of the map and the squads, or nebula]
    #[arg(long)]
    rules: Option<String>,
    /// A map's name or file
    #[arg(long)]
    map: Option<String>,
    /// A squad's name or file for each player. Nebula takes up to four
    #[arg(long, value_name = "A,B")]
    squads: Option<String>,
    /// Who plays each side: random, easy, quick or hard, for `play` also human, and for `host` also remote
    #[arg(long, value_name = "X,Y")]
    bots: Option<String>,
    /// The seed for the dice
    #[arg(long)]
    seed: Option<u64>,
    /// An option of the rule set; `list rules` shows them
    #[arg(long = "option", value_name = "KEY=VALUE", num_args = 1..)]
    options: Vec<String>,
}

/// What `--bots` calls the seat of a person at another PC.
const REMOTE: &str = "remote";

#[derive(clap::Args)]
pub struct RouteArgs {
    /// Use no relay, and only the loopback address unless --bind gives another
    #[arg(long)]
    local: bool,
    /// The one address of this PC to use, with or without a port. 0.0.0.0 means all of them
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    bind: Option<SocketAddr>,
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let without_port = text.parse::<IpAddr>().map(|ip| SocketAddr::new(ip, 0));
    let address = without_port.or_else(|_| text.parse());
    address.map_err(|_| "an address is such as 192.168.1.5 or 192.168.1.5:4000".into())
}

impl RouteArgs {
    /// `relay` applies unless the arguments rule any out.
    pub fn route(&self, relay: Relay) -> Route {
        if self.local {
            Route {
                bind: self.bind.or(Route::loopback().bind),
                relay: Relay::None,
            }
        } else {
            Route {
                bind: self.bind,
                relay,
            }
        }
    }
}

impl BattleArgs {
    /// Who plays each side, if the arguments say.
    pub fn seats(&self) -> Result<Option<PerPlayer<Seat>>, Problem> {
        let read = |bots: &str| {
            let names = names("--bots", bots)?;
            PerPlayer::try_from_fn(names.len(), |it| names[it].parse().map_err(Problem::new))
        };
        self.bots.as_deref().map(read).transpose()
    }

    /// Who plays each side of a hosted battle, if the arguments say.
    pub fn occupants(&self) -> Result<Option<PerPlayer<Occupant>>, Problem> {
        let occupant = |name: &str| match name.parse() {
            _ if name.eq_ignore_ascii_case(REMOTE) => Ok(Occupant::Remote),
            Ok(Seat::Human) => Ok(Occupant::Host),
            Ok(Seat::Bot(bot)) => Ok(Occupant::Bot(bot)),
            Err(cause) => Err(Problem::new(format!(
                "{cause}; a guest's seat is `{REMOTE}`"
            ))),
        };
        let read = |bots: &str| {
            let names = names("--bots", bots)?;
            PerPlayer::try_from_fn(names.len(), |player| occupant(names[player]))
        };
        self.bots.as_deref().map(read).transpose()
    }

    /// To the game, a guest is a person like any other.
    pub fn seat_people_for_remotes(&mut self) {
        if let Some(bots) = &mut self.bots {
            *bots = bots.to_lowercase().replace(REMOTE, Seat::Human.name());
        }
    }

    /// The battle that the arguments describe. `seat` and `seed` apply where they give none. With
    /// neither squads nor bots, it has as many players as its map has places for.
    pub fn spec(
        &self,
        seat: Seat,
        seed: u64,
        rulebooks: &Rulebooks,
    ) -> Result<BattleSpec, Problem> {
        let squads = self.squads.as_deref();
        let squads = squads.map(|list| names("--squads", list)).transpose()?;
        let seats = self.seats()?;
        let count = match (&squads, &seats) {
            (Some(squads), Some(seats)) if squads.len() != seats.len() => {
                return Err(Problem::new(format!(
                    "--squads names {} players, and --bots names {}",
                    squads.len(),
                    seats.len()
                )));
            }
            (Some(squads), _) => squads.len(),
            (None, Some(seats)) => seats.len(),
            // Starting the battle reports a map that cannot be read.
            (None, None) => {
                let map = self.map.as_ref().and_then(|name| rulebooks.map(name).ok());
                map.map_or(2, |map| map.file.players())
            }
        };
        let options = self
            .options
            .iter()
            .map(|option| match option.split_once('=') {
                Some((key, value)) => Ok((key.trim().to_owned(), value.to_owned())),
                None => Err(Problem::new(format!(
                    "write an option as KEY=VALUE, such as turrets=on, not `{option}`"
                ))),
            });
        Ok(BattleSpec {
            rules: self.rules.clone(),
            map: self.map.clone(),
            squads: PerPlayer::from_fn(count, |it| Some(squads.as_ref()?[it].into())),
            players: PerPlayer::from_fn(count, |_| None),
            seats: seats.unwrap_or_else(|| PerPlayer::from_fn(count, |_| seat)),
            options: options.collect::<Result<_, _>>()?,
            seed: self.seed.unwrap_or(seed),
        })
    }

    /// Whether the arguments say anything besides who plays.
    pub fn sets_up(&self) -> bool {
        [&self.rules, &self.map, &self.squads]
            .iter()
            .any(|name| name.is_some())
            || self.seed.is_some()
            || !self.options.is_empty()
    }
}

/// The files that a command reads: the library's, and any among the names that it was given.
pub fn inputs<'a>(library: &Library, names: impl IntoIterator<Item = &'a String>) -> Vec<PathBuf> {
    library
        .files()
        .chain(names.into_iter().map(PathBuf::from))
        .collect()
}

fn names<'a>(flag: &str, text: &'a str) -> Result<PerPlayer<&'a str>, Problem> {
    let names: Vec<&str> = text.split(',').map(str::trim).collect();
    if !(2..=Player::ALL.len()).contains(&names.len()) {
        return Err(Problem::new(format!(
            "{flag} takes two names, or up to four in Nebula, with commas between them, not `{text}`"
        )));
    }
    Ok(PerPlayer::from_fn(names.len(), |it| names[it.index()]))
}

/// `N` lengths with commas between them. `form` shows how, for the message.
pub fn lengths<const N: usize>(
    flag: &str,
    form: &str,
    text: &str,
    unit: LengthUnit,
) -> Result<[Length; N], Problem> {
    let wrong = |cause: String| Problem::new(format!("{flag} takes {form}: {cause}"));
    let lengths = text
        .split(',')
        .map(|part| Length::parse(part, unit))
        .collect::<Result<Vec<_>, _>>()
        .map_err(wrong)?;
    lengths
        .try_into()
        .map_err(|found: Vec<_>| wrong(format!("`{text}` has {} numbers, not {N}", found.len())))
}

pub fn point(flag: &str, text: &str, unit: LengthUnit) -> Result<Point, Problem> {
    lengths(flag, "X,Y,Z, such as 12,4,0", text, unit).map(|[x, y, z]| Point::new(x, y, z))
}

/// A model's size from two optional flags, `{prefix}base` and `{prefix}height`.
pub fn body(
    prefix: &str,
    base: Option<&str>,
    height: Option<&str>,
    unit: LengthUnit,
) -> Result<Body, Problem> {
    let size = |name: &str, text: Option<&str>, usual: Length| {
        let flag = format!("{prefix}{name}");
        let [length] = text.map_or(Ok([usual]), |text| {
            lengths(&flag, "a length, such as 25mm", text, unit)
        })?;
        Body::check_size(length).map_err(|cause| Problem::new(format!("{flag}: {cause}")))
    };
    let base = match base {
        Some(text) => Base::parse(text, unit)
            .and_then(Body::check_base)
            .map_err(|cause| Problem::new(format!("{prefix}base: {cause}")))?,
        None => Body::STANDARD.base,
    };
    Ok(Body {
        base,
        height: size("height", height, Body::STANDARD.height)?,
    })
}

/// Refuses a base that a game cannot measure from.
pub fn check_base(flag: &str, body: Body, rules: &MapRules) -> Result<(), Problem> {
    match body.base.only_round() {
        Err(cause) if !rules.any_base => Err(Problem::new(format!("{flag}: {cause}"))),
        _ => Ok(()),
    }
}

pub fn coordinates(point: Point, unit: LengthUnit) -> Value {
    json!([point.x, point.y, point.z].map(|length| unit.number(length)))
}
