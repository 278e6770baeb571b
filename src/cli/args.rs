//! Arguments that several commands share.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::content::{Library, Problem};
use crate::engine::{BattleSpec, MapRules, Seat};
use crate::geometry::{Base, Body, Length, LengthUnit, Point};

#[derive(clap::Args)]
pub struct BattleArgs {
    /// The rule set [default: that of the map and the squads, or nebula]
    #[arg(long)]
    rules: Option<String>,
    /// A map's name or file
    #[arg(long)]
    map: Option<String>,
    /// Two squads' names or files
    #[arg(long, value_name = "A,B")]
    squads: Option<String>,
    /// Who plays each side: random, quick or hard, and for `play` also human
    #[arg(long, value_name = "X,Y")]
    pub bots: Option<String>,
    /// The seed for the dice
    #[arg(long)]
    seed: Option<u64>,
    /// An option of the rule set; `list rules` shows them
    #[arg(long = "option", value_name = "KEY=VALUE", num_args = 1..)]
    options: Vec<String>,
}

impl BattleArgs {
    /// The battle that the arguments describe. `seat` and `seed` apply where they give none.
    pub fn spec(&self, seat: Seat, seed: u64) -> Result<BattleSpec, Problem> {
        let squads = self
            .squads
            .as_deref()
            .map(|squads| pair("--squads", squads))
            .transpose()?;
        let seat_names = match &self.bots {
            Some(bots) => pair("--bots", bots)?,
            None => [seat.name(); 2],
        };
        let [one, two] = seat_names.map(str::parse);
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
            squads: squads.map_or([None, None], |squads| {
                squads.map(|squad| Some(squad.into()))
            }),
            players: [None, None],
            seats: [one.map_err(Problem::new)?, two.map_err(Problem::new)?],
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

fn pair<'a>(flag: &str, text: &'a str) -> Result<[&'a str; 2], Problem> {
    let names: Vec<&str> = text.split(',').map(str::trim).collect();
    names.try_into().map_err(|_| {
        Problem::new(format!(
            "{flag} takes two names with a comma between them, not `{text}`"
        ))
    })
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
