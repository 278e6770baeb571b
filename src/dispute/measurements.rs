//! All that was typed or clicked for a dispute, in sentences, so that others can check it.

use super::{Dispute, Party, Setting, Sureness, Typed};
use crate::geometry::{Length, LengthUnit, Point};

impl Dispute {
    pub fn measurements(&self, unit: LengthUnit) -> Vec<String> {
        let show = |length: Length| unit.show_to(length, 3);
        let place = |at: Point| {
            let [west, south, up] = [at.x, at.y, at.z].map(show);
            format!("{west} from the west edge, {south} from the south edge and {up} up")
        };
        let area = |is_area: bool| if is_area { ", an area" } else { "" };

        let mut lines = Vec::new();
        for (index, party) in self.parties.iter().enumerate() {
            let standing = match &self.setting {
                Setting::Typed(typed) => format!("standing {} up", show(typed.elevations[index])),
                Setting::Photo(traced) => format!("standing {} up", show(traced.elevations[index])),
                Setting::Table { .. } => format!("with its middle {}", place(party.at)),
            };
            lines.push(format!("{}, {standing}.", describe(party, unit)));
        }
        match &self.setting {
            Setting::Typed(typed) => lines.extend(typed_scene(typed, unit)),
            Setting::Photo(traced) => {
                let [width, depth] = traced.size.map(show);
                lines.push(format!(
                    "Traced from a photo of a {width} × {depth} rectangle."
                ));
                for (number, obstacle) in (1..).zip(&traced.obstacles) {
                    let thickness = match obstacle.corners.len() {
                        2 => format!(", {} thick", show(obstacle.thickness)),
                        _ => String::new(),
                    };
                    lines.push(format!(
                        "{}: {} high{thickness}{}.",
                        traced.name_of(number),
                        show(obstacle.height),
                        area(obstacle.area)
                    ));
                }
            }
            Setting::Table {
                blocks,
                smoke,
                others,
                ..
            } => {
                for (number, block) in (1..).zip(blocks) {
                    let [width, depth, height] = block.size.map(show);
                    lines.push(format!(
                        "Block {number}: {width} × {depth} × {height} high{}, turned {}°, {}.",
                        area(block.area),
                        block.turn,
                        place(block.at)
                    ));
                }
                for smoke in smoke {
                    let size = show(smoke.diameter);
                    lines.push(format!("Smoke: {size} across, {}.", place(smoke.at)));
                }
                for other in others {
                    lines.push(format!("{}, {}.", describe(other, unit), place(other.at)));
                }
            }
        }
        lines
    }
}

fn describe(party: &Party, unit: LengthUnit) -> String {
    let mut words = format!(
        "{}: base {}, {} tall",
        party.name,
        party.base.show(unit),
        unit.show_to(party.height, 3)
    );
    if party.sideways {
        words += ", wider than it is long";
    }
    if party.turned {
        words += &format!(", facing {}", party.facing);
    }
    if party.mesh.is_some() {
        words += ", as its miniature";
    }
    words
}

fn typed_scene(typed: &Typed, unit: LengthUnit) -> Vec<String> {
    let show = |length: Length| unit.show_to(length, 3);
    let mut lines = vec![format!("Gap between the bases: {}.", show(typed.gap))];
    let Some(obstacle) = typed.obstacle else {
        return lines;
    };
    lines.push(format!(
        "Obstacle: {} from the shooter's base, {} high, {} wide, {} deep, offset {} to the right{}.",
        show(obstacle.distance),
        show(obstacle.height),
        show(obstacle.width),
        show(obstacle.depth),
        show(obstacle.offset),
        if obstacle.area { ", an area" } else { "" }
    ));
    if let Some(window) = obstacle.window {
        lines.push(format!(
            "Window: sill {} up, {} high, {} wide, offset {} to the right.",
            show(window.sill),
            show(window.height),
            show(window.width),
            show(window.offset)
        ));
    }
    lines
}

impl Sureness {
    pub fn in_words(self, unit: LengthUnit) -> String {
        let opening = match self.agreeing * 10 / Self::TRIES {
            10 => "Sure",
            8.. => "Likely",
            _ => "Too close to call from a photo",
        };
        format!(
            "{opening}: {} of {} tries with every click and height slightly off gave this verdict. \
             The distance is good to about {}.",
            self.agreeing,
            Self::TRIES,
            unit.show_to(self.slack, 1)
        )
    }
}
