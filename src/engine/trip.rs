//! A move across an empty map, outside any battle, as `sandtable path` and the library ask for it.

use crate::geometry::movement::Descent;
use crate::geometry::{Body, Length, Point};

/// A request for the way from one point of a map to another.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub body: Body,
    pub from: Point,
    pub to: Point,
    /// How the model gets down, in a game where models can fall.
    pub descent: Descent,
    /// Whether to measure freely, in a game that can be played either freely or on hexes.
    pub freely: bool,
}

/// The cheapest way that a game's rules allow.
#[derive(Clone, Debug, PartialEq)]
pub struct Itinerary {
    /// The movement that the trip takes, as the distance that it would pay for on clear ground.
    pub cost: Length,
    /// The cost in hexes, if the game is measured in them.
    pub hexes: Option<u32>,
    /// How far the way goes up and down faces.
    pub climbed: Length,
    /// The height of each fall.
    pub falls: Vec<Length>,
    /// The points of the way, from its start on.
    pub points: Vec<Point>,
    /// Who is moving, since that can change the cost: "for infantry, on hexes".
    pub mover: &'static str,
}

impl Itinerary {
    /// A way over the surfaces through these points, with no fall.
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
