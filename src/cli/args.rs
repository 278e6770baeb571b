//! Arguments that several commands share.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::content::{Library, Problem};
use crate::engine::{BattleSpec, MapRules, PerPlayer, Player, Seat};
use crate::geometry::{Base, Body, Length, LengthUnit, Point};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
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
    /// Who plays each side: random, quick or hard, and for `play` also human
    #[arg(long, value_name = "X,Y")]
    bots: Option<String>,
    /// The seed for the dice
    #[arg(long)]
    seed: Option<u64>,
    /// An option of the rule set; `list rules` shows them
    #[arg(long = "option", value_name = "KEY=VALUE", num_args = 1..)]
    options: Vec<String>,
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
