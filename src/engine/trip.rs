//! A move across an empty map, outside any battle, as `sandtable path` and the library ask for it.

use crate::geometry::movement::Descent;
use crate::geometry::{Body, Length, Point};

#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub body: Body,
    pub from: Point,
    pub to: Point,
    /// In a game where models can fall.
    pub descent: Descent,
    /// Whether to measure freely, in a game that is played either so or on hexes.
    pub freely: bool,
}

/// The cheapest way that a game's rules allow.
#[derive(Clone, Debug, PartialEq)]
pub struct Itinerary {
    /// The movement that it takes, as the distance that this pays for on clear ground.
    pub cost: Length,
    /// The same in hexes, if it goes by them.
    pub hexes: Option<u32>,
    /// How far it goes up and down faces.
    pub climbed: Length,
    pub falls: Vec<Length>,
    /// From its start on.
    pub points: Vec<Point>,
    /// Whose move it is, since that can matter: "for infantry, on hexes".
    pub mover: &'static str,
}

impl Itinerary {
    /// Over the surfaces through these points, with no fall.
    pub fn through(points: Vec<Point>, cost: Length, mover: &'static str) -> Self {
        let climbed = points
            .windows(2)
            .map(|leg| (leg[1].z - leg[0].z).as_inches().abs())
            .sum();
        Self {
            cost,
            hexes: None,
            climbed: Length::from_inches(climbed),
            falls: Vec::new(),
            points,
            mover,
        }
    }
}
