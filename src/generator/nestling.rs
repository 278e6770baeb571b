//! Standing small things against large ones, as crates stand against a wall.

use super::item::Item;
use super::lots::Lot;
use super::request::Pairing;
use super::site::Site;
use super::standing::{Pose, Standing};
use crate::engine::SeededRng;
use crate::geometry::DVec2;

/// The space that is left between two things that stand against each other.
const SNUG: f64 = 0.06;

/// Stands a small lot against a side of a larger one, and its twin likewise. Returns whether a side
/// had room.
pub fn nestle(lot: &mut Lot, guest: &Lot, site: &Site, rng: &mut SeededRng) -> bool {
    const MOST_GUESTS: usize = 3;
    let is_symmetrical = lot.is_matched && guest.is_matched;
    let is_single = lot.twin.is_none() && guest.twin.is_none();
    let is_host = !lot.host().is_flat() && !lot.host().is_objective;
    if !is_host || !(is_symmetrical || is_single) || lot.own.len() > MOST_GUESTS {
        return false;
    }
    let mut sides = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];
    rng.shuffle(&mut sides);
    for outward in sides {
        let pose = against(lot.host(), guest.host(), outward, rng);
        let newcomer = Standing::new(&guest.own, pose);
        let others = Standing::new(&lot.own, Pose::default());
        let is_in_the_way =
            lot.host().needs_free(outward) || newcomer.is_within(&others, SNUG / 2.0);
        if is_in_the_way {
            continue;
        }
        lot.own.extend(newcomer.members);
        if let (Some(twin), Some(twin_guest)) = (&mut lot.twin, &guest.twin) {
            let image = match site.request.pairing {
                Pairing::Mirror => Pose {
                    at: pose.at.with_x(-pose.at.x),
                    turn: -pose.turn,
                },
                Pairing::HalfTurn | Pairing::None => pose,
            };
            twin.extend(Standing::new(twin_guest, image).members);
        }
        return true;
    }
    false
}

/// The pose of a guest that stands against one side of a host. A long guest juts out from it, as a
/// yard's wall does from a house.
fn against(host: &Item, guest: &Item, outward: DVec2, rng: &mut SeededRng) -> Pose {
    let along = outward.perp();
    let is_turned = guest.is_long() == (outward.y != 0.0);
    let half = if is_turned {
        DVec2::new(guest.half.y, guest.half.x)
    } else {
        guest.half
    };
    // Only a straight wall is sure to be there at its corner.
    let to_corner = if host.is_built() && host.outlines.len() == 1 {
        (host.half - half).dot(along.abs()).max(0.0)
    } else {
        0.0
    };
    let hand = if rng.share() < 0.5 { -1.0 } else { 1.0 };
    let off_centre = host.middle.length() + guest.middle.length();
    let distance = (host.half + half).dot(outward.abs()) + off_centre + SNUG;
    Pose {
        at: outward * distance + along * hand * to_corner,
        turn: if is_turned { 90.0 } else { 0.0 },
    }
}
