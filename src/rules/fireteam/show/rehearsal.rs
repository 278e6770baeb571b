//! Carrying orders out on a copy of the battle, with no dice, and with the enemy standing still.

use super::{odds, preview, words};
use crate::engine::{
    FollowsAgenda, Note, Order, OrderLine, PieceId, Player, Preview, Rehearsal, Tone,
};
use crate::geometry::overland::{Crowd, Goal};
use crate::geometry::{DVec2, Length, Point};
use crate::rules::fireteam::{Battle, Duty, Event, Nerve, Step, UnitId, bot};

/// The battle as the lines so far would leave it.
#[derive(Clone)]
struct BoardRehearsal {
    battle: Battle,
    player: Player,
}

impl Rehearsal for BoardRehearsal {
    fn carry_out(&mut self, line: &OrderLine) -> Preview {
        let unit = line.unit.map(|letter| UnitId(self.player, letter));
        match (unit, &line.orders[..]) {
            (Some(unit), &[first, second]) if self.battle.leader(unit).is_some() => {
                activate(&mut self.battle, unit, [first, second])
            }
            _ => Preview::default(),
        }
    }

    fn fork(&self) -> Box<dyn Rehearsal> {
        Box::new(self.clone())
    }
}

/// Begins a rehearsal of the board that is being written. `None` if there is no such board.
pub fn rehearse(battle: &Battle) -> Option<Box<dyn Rehearsal>> {
    let &Step::Write(player) = battle.agenda.first()? else {
        return None;
    };
    Some(Box::new(BoardRehearsal {
        battle: battle.clone(),
        player,
    }))
}

/// Carries out a unit's two orders, and tells what came of them.
pub(super) fn activate(copy: &mut Battle, unit: UnitId, orders: [Order; 2]) -> Preview {
    let mut notes = Vec::new();
    let mut ways = Ways::default();
    copy.events.clear();
    copy.acting = Some((unit, orders));
    for (index, order) in (0..).zip(orders) {
        // The board itself marks an order that has no proper target yet.
        if copy[unit].nerve == Nerve::Steady && copy.check_target(unit, order).is_err() {
            continue;
        }
        copy.agenda.clear();
        copy.obey(index);
        for event in std::mem::take(&mut copy.events) {
            notes.extend(remark(copy, &event));
            ways.follow(copy, unit, event);
        }
        notes.extend(fights(copy));
    }
    let marches = ways
        .corners
        .into_iter()
        .map(|(id, way)| (id, preview::drape(copy, &way, copy[id].at)))
        .collect();
    Preview {
        marches,
        notes,
        ..Preview::default()
    }
}

/// The overwatch that a team draws if its move ends with its models at these places.
pub(super) fn overwatch_at_halt(battle: &Battle, adjusted: &[(PieceId, Point)]) -> Vec<Note> {
    let mut copy = battle.clone();
    copy.put(adjusted);
    copy.agenda.truncate(1);
    fights(&mut copy)
}

/// Goes through the agenda, and tells of each shot and melee on it.
fn fights(copy: &mut Battle) -> Vec<Note> {
    let mut notes = Vec::new();
    while let Some(step) = copy.agenda.take_first() {
        match step {
            Step::Adjust(_) | Step::Watch(_) => copy.run(step),
            Step::Shoot {
                unit,
                duty,
                only: None,
            } => notes.push(best_shot(copy, unit, duty)),
            Step::Shoot { unit: watcher, .. } if copy.asks(&step) => {
                copy[watcher].watching = false;
                notes.push(Note::new(
                    Tone::Caution,
                    format!("draws overwatch from {}", copy.unit_name(watcher)),
                ));
            }
            Step::Melee([_, enemy]) => {
                notes.push(Note::new(
                    Tone::Caution,
                    format!("melee with {}", copy.unit_name(enemy)),
                ));
            }
            _ => {}
        }
    }
    notes
}

fn best_shot(battle: &Battle, unit: UnitId, duty: Duty) -> Note {
    let Some(attack) = bot::best_attack(battle, unit, duty, None) else {
        return Note::new(Tone::Caution, "no target in sight yet");
    };
    let worth = preview::worth(battle, &attack, &odds::of_shots(battle, &attack));
    Note {
        text: format!("{} at {}", worth.text, battle.unit_name(attack.target)),
        ..worth
    }
}

/// Where each model of a unit has gone in its activation.
#[derive(Default)]
struct Ways {
    corners: Vec<(PieceId, Vec<DVec2>)>,
}

impl Ways {
    fn follow(&mut self, battle: &Battle, unit: UnitId, event: Event) {
        let legs: Vec<(PieceId, Vec<Point>)> = match event {
            Event::Marched { ways, .. } => ways,
            Event::Jumped { .. } | Event::Disembarked(_) => battle
                .models(unit)
                .map(|(id, model)| (id, vec![model.at]))
                .collect(),
            _ => return,
        };
        for (id, leg) in legs {
            let leg = leg.into_iter().map(Point::plan);
            match self.corners.iter_mut().find(|(known, _)| *known == id) {
                Some((_, way)) => way.extend(leg),
                None => self.corners.push((id, leg.collect())),
            }
        }
    }
}

fn remark(battle: &Battle, event: &Event) -> Option<Note> {
    Some(match *event {
        Event::Marched { piece: None, .. } => {
            Note::new(Tone::Bad, "broken: it runs, unless it rallies")
        }
        Event::Marched {
            piece: Some(piece),
            arrived: true,
            ..
        }
        | Event::Jumped {
            piece,
            arrived: true,
            ..
        } => Note::new(Tone::Good, format!("gets to #{piece}")),
        Event::Marched {
            unit,
            piece: Some(piece),
            ..
        } => rest_of_the_way(battle, unit, piece)?,
        Event::Jumped { piece, .. } => Note::new(Tone::Plain, format!("lands short of #{piece}")),
        Event::Embarked { transport, .. } => Note::new(
            Tone::Plain,
            format!("gets into {}", battle.unit_name(transport)),
        ),
        Event::Waited(_) => Note::new(Tone::Caution, "its leader waits for the rest"),
        Event::Recovered { .. } => Note::new(Tone::Bad, "pinned: its first order is lost"),
        Event::Thwarted { ref why, .. } => Note::new(Tone::Bad, why),
        _ => return None,
    })
}

/// A note on what is left of the way, for a unit whose move has ended short of a piece.
fn rest_of_the_way(battle: &Battle, unit: UnitId, piece: u16) -> Option<Note> {
    let (leader, head) = battle.leader_on_table(unit)?;
    let land = battle.land(leader);
    let way_among =
        |crowd: &Crowd| land.way(head.at.plan(), Goal::Piece(usize::from(piece) - 1), crowd);
    let rest = way_among(&battle.crowd(leader, head.at));
    Some(if rest.arrives {
        Note::new(
            Tone::Plain,
            format!(
                "{} short of #{piece}",
                words::of_move(Length::from_inches(rest.cost))
            ),
        )
    } else if way_among(&Crowd::default()).arrives {
        Note::new(Tone::Bad, format!("other models block the way to #{piece}"))
    } else {
        Note::new(Tone::Bad, format!("no way leads to #{piece}"))
    })
}
