//! A dispute with no map: a few measurements from the real table, from which a scene builds itself.

use serde::{Deserialize, Serialize};

use super::Party;
use crate::content::{Look, MapFile, Piece, is_default};
use crate::geometry::{DVec2, Facing, Length, Opening, Point, Shape};

/// The clear table around the scene, in inches.
const SURROUNDINGS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Typed {
    /// The level distance between the bases.
    pub gap: Length,
    /// How far above the table the shooter and the target stand.
    pub elevations: [Length; 2],
    #[serde(default)]
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Obstacle {
    /// The distance from the shooter's base to the obstacle's near face.
    pub distance: Length,
    pub width: Length,
    pub depth: Length,
    pub height: Length,
    /// The distance from the line between the models to the obstacle's middle, towards the
    /// shooter's right.
    pub offset: Length,
    #[serde(default)]
    pub window: Option<Window>,
    /// Whether it is area terrain, such as a wood, under a rule that has any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Window {
    pub width: Length,
    pub sill: Length,
    pub height: Length,
    /// The distance from the obstacle's middle to the window's.
    pub offset: Length,
}

impl Default for Typed {
    fn default() -> Self {
        Self {
            gap: Length::inches(8),
            elevations: [Length::ZERO; 2],
            obstacle: Some(Obstacle::default()),
        }
    }
}

impl Default for Obstacle {
    fn default() -> Self {
        let [distance, width, depth, height] = [6.0, 4.0, 0.5, 0.75].map(Length::from_inches);
        Self {
            distance,
            width,
            depth,
            height,
            offset: Length::ZERO,
            window: None,
            area: false,
        }
    }
}

impl Obstacle {
    /// A first guess at a window that lies within it.
    pub fn usual_window(self) -> Window {
        /// The lowest wall that has room for a window of the usual size, in inches.
        const FULL_HEIGHT: f64 = 2.0;
        let scale = (self.height.as_inches() / FULL_HEIGHT).min(1.0);
        Window {
            width: Length::from_inches((self.width.as_inches() / 2.0).min(1.5)),
            sill: Length::from_inches(0.75 * scale),
            height: Length::from_inches(scale),
            offset: Length::ZERO,
        }
    }
}

impl Typed {
    /// The same scene, measured from the other model.
    pub(super) fn turn_round(&mut self) {
        self.elevations.reverse();
        if let Some(obstacle) = &mut self.obstacle {
            obstacle.distance = self.gap - obstacle.distance - obstacle.depth;
            obstacle.offset = Length::ZERO - obstacle.offset;
            if let Some(window) = &mut obstacle.window {
                window.offset = Length::ZERO - window.offset;
            }
        }
    }

    /// The map, with each model put in its place on it. The shooter looks along +y. An area is
    /// given the type `area_type`.
    pub(super) fn build(
        &self,
        parties: &mut [Party; 2],
        area_type: &str,
    ) -> Result<MapFile, String> {
        if self.gap < Length::ZERO {
            return Err("a gap cannot be below zero".into());
        }
        for (party, degrees) in parties.iter_mut().zip([90.0, 270.0]) {
            if !party.turned {
                party.facing = Facing::from_degrees(degrees);
            }
        }

        let radii = parties
            .each_ref()
            .map(|party| party.model().rim().half_extents().y);
        let aside = self.obstacle.map_or(0.0, |obstacle| {
            obstacle.offset.as_inches().abs() + obstacle.width.as_inches() / 2.0
        });
        let middle = aside.max(radii[0]).max(radii[1]) + SURROUNDINGS;
        // An obstacle may begin beside or behind the shooter.
        let behind = self
            .obstacle
            .map_or(0.0, |obstacle| -obstacle.distance.as_inches());
        let front = SURROUNDINGS + behind.max(2.0 * radii[0]);
        let mut ys = [front - radii[0], front + self.gap.as_inches() + radii[1]];
        // The nearest corner of a turned base is off to one side, so the target has to come closer.
        for _ in 0..20 {
            let rim = |index: usize| {
                parties[index]
                    .model()
                    .rim()
                    .at(DVec2::new(middle, ys[index]))
            };
            ys[1] -= rim(0).gap(rim(1)) - self.gap.as_inches();
        }

        for ((party, y), elevation) in parties.iter_mut().zip(ys).zip(self.elevations) {
            party.at = Point::new(
                Length::from_inches(middle),
                Length::from_inches(y),
                elevation,
            );
        }
        let mut terrain = stands(parties)?;

        let mut length = ys[1] + radii[1];
        if let Some(obstacle) = self.obstacle {
            let Obstacle {
                distance,
                width,
                depth,
                height,
                offset,
                window,
                area,
            } = obstacle;
            let [distance, width, depth, height, offset] =
                [distance, width, depth, height, offset].map(Length::as_inches);
            let opening = |window: Window| {
                let [at, width, sill, height] =
                    [window.offset, window.width, window.sill, window.height]
                        .map(Length::as_inches);
                Opening::Window {
                    at,
                    width,
                    sill,
                    height,
                }
            };
            let shape = Shape::Wall {
                size: (width, depth, height),
                openings: window.map(opening).into_iter().collect(),
            };
            let at = (middle + offset, front + distance + depth / 2.0, 0.0);
            terrain.push(Piece {
                types: area.then(|| area_type.to_owned()).into_iter().collect(),
                ..Piece::new("Obstacle".into(), shape, at, Look::Brick)
            });
            length = length.max(front + distance + depth);
        }
        Ok(MapFile::new(
            "Measured scene",
            (2.0 * middle, length + SURROUNDINGS),
            terrain,
        ))
    }
}

/// A pillar under each model that is raised. It is no wider than the base, as if the model stood at
/// the very edge of its roof.
pub(super) fn stands(parties: &[Party; 2]) -> Result<Vec<Piece>, String> {
    if parties.iter().any(|party| party.at.z < Length::ZERO) {
        return Err("an elevation cannot be below zero".into());
    }
    let stand = |party: &Party| {
        let shape = Shape::Cylinder {
            diameter: party.model().body.shape().width().as_inches(),
            height: party.at.z.as_inches(),
        };
        let name = format!("What {} stands on", party.name);
        let at = party.at.plan();
        Piece::new(name, shape, (at.x, at.y, 0.0), Look::Concrete)
    };
    let raised = parties.iter().filter(|party| party.at.z > Length::CONTACT);
    Ok(raised.map(stand).collect())
}
