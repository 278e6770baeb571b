//! A stretch of the log in brief: who went where, and who hurt whom.

use super::{Cue, PieceId, Report, View};
use crate::geometry::Point;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recap {
    /// The way that each piece went. For a team that marched, it is the leader's.
    pub trails: Vec<Trail>,
    /// In the order in which they first happened.
    pub blows: Vec<Blow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    pub piece: PieceId,
    pub points: Vec<Point>,
}

/// All that one attacker did to one target. A team counts as its first member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    /// `None` for damage that no attack did, such as a mine's or a fall's.
    pub by: Option<PieceId>,
    pub on: PieceId,
    pub damage: u16,
    /// How many models it destroyed.
    pub kills: u16,
}

impl Recap {
    /// The view says which pieces are one team.
    pub fn of(reports: &[Report], view: &View) -> Self {
        let unit_of = |piece: PieceId| {
            let team = view.team_of(piece);
            team.and_then(|team| team.members.first().copied())
                .unwrap_or(piece)
        };
        let mut recap = Self::default();
        // The attacker and the target of the latest attack, until something else happens.
        let mut attack: Option<(PieceId, PieceId)> = None;
        for report in reports {
            if report.heading {
                attack = None;
            }
            let Some(cue) = &report.cue else { continue };
            match cue {
                Cue::Shot { from, to, .. } => {
                    let (by, on) = (unit_of(*from), unit_of(*to));
                    attack = Some((by, on));
                    recap.blow(Some(by), on);
                }
                Cue::Harm {
                    piece,
                    amount,
                    left,
                } => {
                    let on = unit_of(*piece);
                    let by = attack.filter(|&(_, target)| target == on).map(|(by, _)| by);
                    let blow = recap.blow(by, on);
                    blow.damage = blow.damage.saturating_add((*amount).into());
                    blow.kills = blow.kills.saturating_add((*left == 0).into());
                }
                Cue::Travel { piece, points } => {
                    attack = None;
                    recap.follow(*piece, points);
                }
                Cue::March(ways) => {
                    attack = None;
                    if let Some((leader, points)) = ways.first() {
                        recap.follow(*leader, points);
                    }
                }
                Cue::Blast { .. } | Cue::Reveal { .. } | Cue::Rise { .. } => attack = None,
                Cue::Remark { .. } => {}
            }
        }
        recap
    }

    fn blow(&mut self, by: Option<PieceId>, on: PieceId) -> &mut Blow {
        let is_same = |blow: &Blow| blow.by == by && blow.on == on;
        match self.blows.iter().position(is_same) {
            Some(index) => &mut self.blows[index],
            None => self.blows.push_mut(Blow {
                by,
                on,
                damage: 0,
                kills: 0,
            }),
        }
    }

    /// A move that goes on from where the piece's last one ended lengthens that trail.
    fn follow(&mut self, piece: PieceId, points: &[Point]) {
        let goes_on =
            |trail: &&mut Trail| trail.piece == piece && trail.points.last() == points.first();
        match self.trails.iter_mut().find(goes_on) {
            Some(trail) => trail.points.extend(points.iter().skip(1)),
            None => self.trails.push(Trail {
                piece,
                points: points.to_vec(),
            }),
        }
    }
}
