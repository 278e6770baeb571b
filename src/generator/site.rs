//! The empty table that is being laid out, and the places on it that the game gives a meaning.

use std::f64::consts::PI;
use std::ops::Range;

use super::home::Home;
use super::request::{Pairing, Request, Supply};
use crate::content::{MapFile, Problem};
use crate::editor::{Thing, seat};
use crate::engine::{Furnishing, MapRules, SeededRng, Theme};
use crate::geometry::{DVec2, Length, LengthUnit, tidy};

/// The longest side of a table that can be laid out in a few seconds.
pub const LONGEST_SIDE: f64 = 72.0;
/// The shortest side of a table on which three or four can start apart.
const SMALLEST_FOR_A_CROWD: f64 = 24.0;

pub struct Site<'a> {
    pub request: &'a Request,
    pub rules: &'a MapRules,
    pub furnishing: &'static Furnishing,
    pub theme: &'static Theme,
    /// The map with its name and its zones, and nothing on it.
    pub blank: MapFile,
    pub size: DVec2,
    pub homes: Vec<Home>,
}

impl<'a> Site<'a> {
    pub fn new(
        request: &'a Request,
        rules: &'a MapRules,
        rng: &mut SeededRng,
    ) -> Result<Self, Problem> {
        let no_terrain = || Problem::new("this game has no terrain to lay a table out with");
        let furnishing = rules.furnishing.ok_or_else(no_terrain)?;
        check_players(request, rules)?;
        check_size(request, furnishing)?;
        let themes: Vec<&Theme> = furnishing
            .themes
            .iter()
            .filter(|theme| request.scenery.is_none_or(|own| own == theme.scenery))
            .collect();
        let theme = *rng.pick(&themes).ok_or_else(no_terrain)?;

        let name = match request.supply {
            Supply::Ours => theme.name,
            Supply::Owned(_) | Supply::Exactly(_) => "Layout",
        };
        let mut blank = MapFile {
            name: format!("{name} {}", request.seed),
            notes: notes(request),
            scenery: theme.scenery,
            symmetry: request.pairing.symmetry(),
            markers: Vec::new(),
            ..in_unit((rules.blank)(request.size.into()), request.unit)
        };
        let size = DVec2::from(blank.size) * request.unit.inches();
        let homes = if request.players == 2 {
            Home::ends(size, furnishing.home_depth)
        } else {
            blank = seat(&blank, request.players, rules);
            Home::zones(&blank)
        };
        Ok(Self {
            request,
            rules,
            furnishing,
            theme,
            size,
            homes,
            blank,
        })
    }

    pub fn centre(&self) -> DVec2 {
        self.size / 2.0
    }

    /// Whether more than two play. They start around the table, and not at its ends.
    pub fn is_for_a_crowd(&self) -> bool {
        self.homes.len() > 2
    }

    /// How much of each end of the table stays clear, if the game wants so much kept for a home.
    pub fn end(&self, depth: f64) -> f64 {
        if self.is_for_a_crowd() { 0.0 } else { depth }
    }

    /// The homes that are not at the table's ends, and so are kept clear one by one.
    pub fn scattered_homes(&self) -> &[Home] {
        if self.is_for_a_crowd() {
            &self.homes
        } else {
            &[]
        }
    }

    pub fn is_symmetrical(&self) -> bool {
        self.request.pairing != Pairing::None
    }

    /// The other side's match for a place. Objectives and markers come in pairs even on a table
    /// with no symmetry, and then by a half turn.
    pub fn image(&self, at: DVec2) -> DVec2 {
        match self.request.pairing {
            Pairing::Mirror => at.with_y(self.size.y - at.y),
            Pairing::HalfTurn | Pairing::None => self.size - at,
        }
    }

    /// How far from the south edge a place is, given its share of the way from the front of the
    /// southern home to the middle of the table.
    pub fn forward(&self, share: f64) -> f64 {
        let front = self.furnishing.home_depth;
        front + (self.centre().y - front) * share
    }

    /// A place for each side, as a [`crate::engine::MarkerPlace`] describes them.
    pub fn spots(
        &self,
        forward: &Range<f64>,
        aside: &Range<f64>,
        rng: &mut SeededRng,
    ) -> Vec<DVec2> {
        /// The share of the way to the middle that a crowd's markers may go, since room is short there.
        const INWARDS: f64 = 0.4;
        let hand = if rng.share() < 0.5 { -1.0 } else { 1.0 };
        let aside = hand * between(aside, rng);
        let forward = between(forward, rng);
        if !self.is_for_a_crowd() {
            let x = self.centre().x * (1.0 + aside);
            let southern = self.snapped(DVec2::new(x, self.forward(forward)));
            return vec![southern, self.image(southern)];
        }
        // The furthest aside is half way round to the next home.
        let turn = DVec2::from_angle(aside * PI / self.homes.len() as f64);
        let place = |home: &Home| {
            let radius = home.distance * (1.0 - INWARDS * forward);
            self.snapped(self.centre() - turn.rotate(home.forward) * radius)
        };
        self.homes.iter().map(place).collect()
    }

    /// The distance between the places that a tape finds easily.
    pub fn step(&self) -> f64 {
        match self.request.unit {
            LengthUnit::Inches => 0.25,
            unit => 0.5 * unit.inches(),
        }
    }

    pub fn snapped(&self, at: DVec2) -> DVec2 {
        (at / self.step()).round() * self.step()
    }

    pub fn show(&self, inches: f64) -> String {
        self.request.unit.show_to(Length::from_inches(inches), 1)
    }

    /// The refusal for pieces that the table has no room for.
    pub fn cannot_fit(&self, cause: &str) -> Problem {
        Problem::new(format!(
            "the pieces cannot fit on a table of {} × {}: {cause}. Use fewer pieces or a larger table",
            self.show(self.size.x),
            self.show(self.size.y),
        ))
    }
}

pub fn between(range: &Range<f64>, rng: &mut SeededRng) -> f64 {
    range.start + (range.end - range.start) * rng.share()
}

fn check_players(request: &Request, rules: &MapRules) -> Result<(), Problem> {
    let places = match rules.most_players {
        most if (2..=most).contains(&request.players) => return Ok(()),
        2 => "2".to_owned(),
        most => format!("2 to {most}"),
    };
    Err(Problem::new(format!(
        "a map of this game has places for {places} players, so none can be laid out for {}",
        request.players
    )))
}

fn check_size(request: &Request, furnishing: &Furnishing) -> Result<(), Problem> {
    let slack = Length::CONTACT.as_inches();
    let smallest = match request.players {
        2 => DVec2::from(furnishing.smallest),
        _ => DVec2::splat(SMALLEST_FOR_A_CROWD),
    };
    if request.size.cmpge(smallest - slack).all()
        && request.size.max_element() <= LONGEST_SIDE + slack
    {
        return Ok(());
    }
    let show = |inches| request.unit.show_to(Length::from_inches(inches), 1);
    Err(Problem::new(format!(
        "a table for this game must be at least {} wide and {} long, and at most {} each way",
        show(smallest.x),
        show(smallest.y),
        show(LONGEST_SIDE),
    )))
}

fn notes(request: &Request) -> String {
    let halves = match request.pairing {
        Pairing::HalfTurn => "each half is the other, turned about the centre",
        Pairing::Mirror => "each half mirrors the other",
        Pairing::None => "the halves differ, and are weighed against each other",
    };
    format!("A generated table: {halves}.")
}

/// A blank map with its size and its zones in another unit.
fn in_unit(mut blank: MapFile, unit: LengthUnit) -> MapFile {
    let from = std::mem::replace(&mut blank.units, unit);
    let size = DVec2::from(blank.size) * from.inches() / unit.inches();
    blank.size = size.map(tidy).into();
    for zone in &mut blank.zones {
        let mut thing = Thing::Zone(zone.clone());
        thing.convert(from, unit);
        if let Thing::Zone(converted) = thing {
            *zone = converted;
        }
    }
    blank
}
