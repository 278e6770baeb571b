//! An [`Aim`] for any answer that is one place on the table.

use crate::engine::{Aim, Aimed, Command, Refusal, Shade};
use crate::geometry::movement::Area;
use crate::geometry::{DVec2, Point};

/// Turns a place into the command for it, or says why it is not allowed.
type Judge = Box<dyn Fn(DVec2) -> Result<Command, Refusal> + Send + Sync>;

/// Answers with the place under the pointer, or else with a nearby place that is allowed.
pub struct Pointing {
    area: Area,
    /// Places to fall back on.
    spots: Vec<DVec2>,
    judge: Judge,
}

impl Pointing {
    /// Shades `area` as a guide only. `judge` has the last word on every place.
    pub fn within(
        area: Area,
        judge: impl Fn(DVec2) -> Result<Command, Refusal> + Send + Sync + 'static,
    ) -> Self {
        let borders = area.border.iter().map(|segment| segment[0]);
        let spots = borders
            .chain(area.triangles.iter().map(|triangle| triangle[0]))
            .map(|at| at.truncate())
            .collect();
        Self {
            area,
            spots,
            judge: Box::new(judge),
        }
    }

    /// Falls back on these places, where the area's own corners will not do.
    pub fn among(self, spots: Vec<DVec2>) -> Self {
        Self { spots, ..self }
    }

    pub fn boxed(self) -> Option<Box<dyn Aim>> {
        Some(Box::new(self))
    }
}

impl Aim for Pointing {
    fn shades(&self) -> Vec<Shade> {
        vec![Shade {
            area: self.area.clone(),
            risky: false,
        }]
    }

    fn aim(&self, pointer: Point, _: bool) -> Aimed {
        const TRIES: usize = 12;
        let wish = pointer.plan();
        let objection = match (self.judge)(wish) {
            Ok(command) => {
                return Aimed {
                    command: Some(command),
                    objection: None,
                };
            }
            Err(objection) => objection,
        };

        let mut spots = self.spots.clone();
        spots.sort_unstable_by(|a, b| {
            a.distance_squared(wish)
                .total_cmp(&b.distance_squared(wish))
        });
        spots.dedup();
        let command = spots
            .into_iter()
            .take(TRIES)
            .find_map(|spot| (self.judge)(spot).ok());
        Aimed {
            command,
            objection: Some(objection),
        }
    }
}

/// Places on rings about a point, `step` apart, the nearest first. The point itself is not among
/// them.
pub fn rings(centre: DVec2, step: f64, count: u32) -> impl Iterator<Item = DVec2> {
    (1..=count).flat_map(move |ring| {
        let turn = std::f64::consts::TAU / f64::from(6 * ring);
        (0..6 * ring).map(move |place| {
            centre + DVec2::from_angle(turn * f64::from(place)) * step * f64::from(ring)
        })
    })
}
