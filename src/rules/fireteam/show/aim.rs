//! From a point on the table to a team's deployment, or to one model's new place.

use crate::engine::{Aim, Command, PieceId};
use crate::geometry::movement::Area;
use crate::geometry::{DVec2, Point};
use crate::rules::fireteam::marching::Halt;
use crate::rules::fireteam::{Battle, Step};
use crate::rules::pointing::Pointing;

pub fn aim(battle: &Battle, piece: Option<PieceId>) -> Option<Box<dyn Aim>> {
    let (id, area) = match battle.agenda.first()? {
        &Step::Deploy(unit) => {
            let leader = battle.leader(unit)?;
            let terrain = &battle.survey().underfoot;
            let land = battle.land(leader);
            let holds = |at| battle.check_zone(leader, at).is_ok() && land.barrier(at).is_none();
            let height = |at| terrain.surface(at).z.as_inches();
            (
                leader,
                Area::wherever(battle.zone(unit.owner()), holds, height),
            )
        }
        Step::Adjust(halt) => {
            let id = piece.filter(|id| battle.adjustable(halt).contains(id))?;
            (id, adjustment_area(battle, halt, id)?)
        }
        _ => return None,
    };
    let battle = battle.clone();
    let judge = move |at: DVec2| {
        let command = Command::Place {
            piece: Some(id),
            at: Point::near(at.extend(0.0)),
        };
        battle.plan(&command).map(|_| command)
    };
    Pointing::within(area, judge).boxed()
}

/// The area within which a model may be adjusted.
fn adjustment_area(battle: &Battle, halt: &Halt, id: PieceId) -> Option<Area> {
    let (leader, head) = battle.leader_on_table(halt.unit)?;
    let land = battle.land(id);
    let allowance = battle
        .allowance(halt, id)
        .map(|(from, left)| (from, left.as_inches()));
    let spread = allowance.map(|(from, left)| {
        (
            land.spread(from.plan(), left, &battle.crowd(id, from)),
            left,
        )
    });
    let paid = |at| {
        spread
            .as_ref()
            .is_none_or(|(spread, left)| spread.cost(&land, at) <= *left)
    };
    let (centre, reach) = match allowance.filter(|_| id == leader) {
        Some((from, left)) => (from.plan(), left),
        None => (
            head.at.plan(),
            battle.discipline_radius(leader).as_inches()
                + head.body.radius()
                + battle.profile(id).body().radius(),
        ),
    };
    let holds = |at| paid(at) && battle.may_shift(halt, id, &land, at).is_ok();
    Some(Area::wherever(
        (centre - reach, centre + reach),
        holds,
        |at| battle.survey().underfoot.surface(at).z.as_inches(),
    ))
}
