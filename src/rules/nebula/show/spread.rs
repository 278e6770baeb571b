//! The area of a splash, a cone or a line as a preview draws it, and the rolls that it adds.

use std::f64::consts::TAU;

use crate::engine::{Note, Odds, Preview, SightLine, Tone};
use crate::geometry::movement::{Motion, Stretch};
use crate::geometry::{DVec2, Point};
use crate::rules::nebula::area::Spread;
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::{Area, Battle};

/// How many straight pieces the ring of a splash is drawn with.
const RING_PIECES: u8 = 48;

/// The edge of an area, as a track that the table draws dashed.
pub fn edge(spread: Spread) -> Vec<Stretch> {
    let corners = match spread.area {
        Area::Splash(radius) => {
            let around = |piece: u8| {
                let way = DVec2::from_angle(TAU * f64::from(piece) / f64::from(RING_PIECES));
                spread.to.rim().furthest(way) + way * radius.as_inches()
            };
            (0..RING_PIECES).map(around).collect()
        }
        Area::Cone(_) | Area::Line(_) => spread.corners(),
    };
    let point = |at: &DVec2| Point::near(at.extend(spread.to.at.z.as_inches()));
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    ends.map(|(from, to)| Stretch {
        from: point(from),
        to: point(to),
        motion: Motion::Fly,
    })
    .collect()
}

/// Adds an attack's area to its preview, with the odds against each other piece that is in it.
pub fn add_to(preview: &mut Preview, battle: &Battle, attack: &Attack) {
    let Some(spread) = battle.spread_of_attack(attack) else {
        return;
    };
    preview.track = edge(spread);
    let player = battle.player_of(attack.attacker);
    let is_splash = matches!(spread.area, Area::Splash(_));
    for roll in battle.attacks_on_the_caught(attack) {
        let piece = &battle[roll.target];
        let chance = format!("{} to wound", Odds::percent(roll.odds().at_least(1)));
        let (tone, whose) = if battle.is_friend(player, piece) {
            (Tone::Bad, "your own ")
        } else {
            (Tone::Good, "")
        };
        let words = format!("also catches {whose}{} ({chance})", piece.name());
        preview.notes.push(Note::new(tone, words));
        preview.involved.push(roll.target);
        preview.lines.extend(piece.model().map(|to| SightLine {
            from: if is_splash { spread.to } else { spread.from },
            to,
            target: roll.target,
            note: Note::new(tone, ""),
        }));
    }
}
