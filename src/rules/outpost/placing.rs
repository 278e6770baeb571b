//! Putting a unit or a building on the table.

use serde::{Deserialize, Serialize};

use super::ground::Mark;
use super::layout::{Post, SLACK};
use super::{Asset, Battle, Event, Kind, Land, Status, Step};
use crate::engine::{Command, FollowsAgenda, PieceId, Player, Refusal, counted};
use crate::geometry::{DVec2, Length, LengthUnit};

pub const ZONE_DEPTH: f64 = 12.0;
/// A first Command Center is wholly within this of its edge.
pub const EDGE_DEPTH: f64 = 4.0;
/// The distance that counts as beside, for harvesting, building, repairing and engaging.
pub const BESIDE: f64 = 1.0;
/// The least gap between a new building and any unit, building or objective.
pub const CLEARANCE: f64 = 2.0;

/// Why something is put on the table, which decides where it may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Placing {
    /// The first Command Center, which picks the edges.
    FirstCenter,
    SecondCenter,
    Worker,
    Scout,
    /// A building that the Fortification Protocol gives.
    Defense,
    /// A unit whose production is done.
    Trained,
    /// A building that a Worker's action begins.
    Construct,
}

impl Placing {
    /// How far a piece may be from the one that it is placed beside.
    pub(super) fn reach(self) -> f64 {
        match self {
            Self::Scout => 6.0,
            Self::Trained => 2.0,
            _ => BESIDE,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub piece: PieceId,
    pub why: Placing,
    pub post: Post,
    pub builder: Option<PieceId>,
}

impl Placed {
    pub fn command(self) -> Command {
        Command::Place {
            piece: Some(self.piece),
            at: self.post.model.at,
        }
    }
}

impl Battle {
    /// A distance as this battle measures it.
    pub(super) fn span(&self, length: f64, unit: LengthUnit) -> String {
        if self.terms.hexes {
            counted(length.round() as u32, "hex", "hexes")
        } else {
            unit.show(Length::from_inches(length))
        }
    }

    /// Where something would stand at a place, if the terrain and these others leave it room.
    pub(super) fn footing(
        &self,
        id: PieceId,
        at: DVec2,
        others: &[(PieceId, Post)],
    ) -> Result<Post, Refusal> {
        let layout = self.layout();
        let card = self.card(id);
        let point = layout.footing(card.body(), card.is.is_building(), card.is.is_heavy(), at)?;
        let post = self.post_at(id, point);

        let occupant = others
            .iter()
            .find(|&&(other, other_post)| other != id && post.overlaps(&other_post));
        if let Some(&(other, _)) = occupant {
            return Err(Refusal::Occupied {
                by: self.card(other).name.clone(),
            });
        }

        let solid =
            |mark| mark == Mark::Carbon || (mark == Mark::Crystal && card.is != Kind::Extractor);
        let under = layout
            .markers
            .iter()
            .find(|&&(mark, marker)| solid(mark) && post.overlaps(&marker));
        match under {
            Some(&(mark, _)) => Err(Refusal::Occupied {
                by: format!("a {}", mark.kind().name),
            }),
            None => Ok(post),
        }
    }

    /// Checks that a place is a legal building site. The `builder` may be as near as it likes.
    pub(super) fn site(
        &self,
        id: PieceId,
        at: DVec2,
        builder: Option<PieceId>,
        others: &[(PieceId, Post)],
    ) -> Result<Post, Refusal> {
        let post = self.footing(id, self.snapped(id, at)?, others)?;
        let crowds = |other: &Post| post.gap(other) < CLEARANCE - SLACK;
        let piece = others
            .iter()
            .find(|&&(other, other_post)| Some(other) != builder && crowds(&other_post))
            .map(|&(other, other_post)| (self.card(other).name.as_str(), other_post));
        let near = piece.or_else(|| {
            self.layout()
                .marked(Mark::Objective)
                .find(crowds)
                .map(|objective| ("an objective", objective))
        });
        let Some((name, other)) = near else {
            return Ok(post);
        };
        let [gap, least] = self.show_both(post.gap(&other), CLEARANCE);
        Err(Refusal::rule(format!(
            "it is {gap} from {name}, and a building must be at least {least} away"
        )))
    }

    /// Two distances that read as equal only if they are.
    fn show_both(&self, gap: f64, limit: f64) -> [String; 2] {
        if self.terms.hexes {
            [gap, limit].map(|length| self.span(length, LengthUnit::Inches))
        } else {
            LengthUnit::Inches.show_both(Length::from_inches(gap), Length::from_inches(limit))
        }
    }

    /// An Extractor goes onto the middle of the node that it is put at.
    fn snapped(&self, id: PieceId, at: DVec2) -> Result<DVec2, Refusal> {
        if self.kind(id) != Kind::Extractor {
            return Ok(at);
        }
        let nodes = self
            .layout()
            .marked(Mark::Crystal)
            .map(|node| node.at)
            .filter(|node| node.distance(at) <= 0.75);
        nodes
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
            .ok_or(Refusal::rule("an Extractor must stand on a Crystal Node"))
    }

    /// The pieces that a piece may be placed beside.
    pub(super) fn anchors(&self, id: PieceId, why: Placing) -> Vec<(PieceId, Post)> {
        let owner = self.owner(id);
        let ids: Vec<PieceId> = match (why, self[id].status) {
            (Placing::Worker | Placing::Scout, _) => vec![self.entry(owner, 0)],
            (Placing::Trained, Status::Training(building)) => [building]
                .into_iter()
                .chain(self.finished(owner, Kind::Relay))
                .collect(),
            (Placing::Construct, _) => self
                .units(owner)
                .filter(|&unit| self.kind(unit).is_worker() && !self[unit].acted)
                .collect(),
            _ => Vec::new(),
        };
        ids.into_iter()
            .filter_map(|id| Some((id, self.post(id)?)))
            .collect()
    }

    /// The edges that a piece may be placed along: whether each is the south one, and how deep it
    /// is.
    fn strips(&self, id: PieceId, why: Placing) -> Vec<(bool, f64)> {
        let south = self.owner(id) == self.south;
        match why {
            Placing::FirstCenter => vec![(south, EDGE_DEPTH), (!south, EDGE_DEPTH)],
            Placing::SecondCenter => vec![(south, EDGE_DEPTH)],
            Placing::Defense => vec![(south, ZONE_DEPTH)],
            _ => Vec::new(),
        }
    }

    /// Judges places for one piece. It does not ask whether that can be paid for.
    pub(super) fn placer(
        &self,
        piece: PieceId,
        why: Placing,
    ) -> impl Fn(DVec2) -> Result<Placed, Refusal> {
        let others = self.posts();
        let anchors = self.anchors(piece, why);
        let strips = self.strips(piece, why);
        move |at| {
            let post = self.footing(piece, self.snapped(piece, at)?, &others)?;
            let nearest = anchors
                .iter()
                .map(|&(anchor, anchor_post)| (anchor, post.gap(&anchor_post)))
                .min_by(|(_, a), (_, b)| a.total_cmp(b));
            let depths = strips
                .iter()
                .map(|&(south, most)| (self.layout().depth(post, south), most));
            let shallowest = depths.min_by(|(a, _), (b, _)| a.total_cmp(b));
            match (nearest, shallowest) {
                (Some((anchor, gap)), _) if gap > why.reach() + SLACK => {
                    let [gap, most] = self.show_both(gap, why.reach());
                    let name = &self.card(anchor).name;
                    return Err(Refusal::rule(format!(
                        "it is {gap} from {name}, and must be within {most}"
                    )));
                }
                (_, Some((depth, most))) if depth > most + SLACK => {
                    let [depth, most] = self.show_both(depth, most);
                    return Err(Refusal::rule(format!(
                        "it reaches {depth} from your edge, and must be wholly within {most}"
                    )));
                }
                (None, None) => return Err(Refusal::rule("there is nothing to place it beside")),
                _ => {}
            }

            let builder = nearest
                .filter(|_| why == Placing::Construct)
                .map(|(anchor, _)| anchor);
            let post = if self.kind(piece).is_building() {
                self.site(piece, at, builder, &others)?
            } else {
                post
            };
            Ok(Placed {
                piece,
                why,
                post,
                builder,
            })
        }
    }

    /// Rectangles that between them hold every legal place for a piece.
    pub(super) fn bounds(&self, id: PieceId, why: Placing) -> Vec<(DVec2, DVec2)> {
        let about = |post: Post, reach: f64| (post.at - reach, post.at + reach);
        if self.kind(id) == Kind::Extractor {
            return self
                .layout()
                .marked(Mark::Crystal)
                .map(|node| about(node, 0.8))
                .collect();
        }
        let reach = why.reach() + self.card(id).body().radius() + 0.1;
        let beside = self
            .anchors(id, why)
            .into_iter()
            .map(|(_, post)| about(post, reach + post.radius));
        beside
            .chain(
                self.strips(id, why)
                    .into_iter()
                    .map(|(south, depth)| self.layout().strip(south, depth)),
            )
            .collect()
    }

    /// Legal places that stand for all of them, found as they are asked for.
    pub(super) fn spots(&self, id: PieceId, why: Placing) -> impl Iterator<Item = Placed> {
        let placer = self.placer(id, why);
        self.bounds(id, why)
            .into_iter()
            .flat_map(|bounds| self.layout().places(bounds))
            .filter_map(move |at| placer(at).ok())
    }

    /// Whether both edges have room for either Command Center.
    pub(super) fn check_room(&self) -> Result<(), String> {
        for (player, south) in Player::BOTH
            .into_iter()
            .flat_map(|player| [(player, true), (player, false)])
        {
            let center = self.entry(player, 0);
            let layout = self.layout();
            let fits = |at| {
                self.site(center, at, None, &[])
                    .is_ok_and(|post| layout.depth(post, south) <= EDGE_DEPTH + SLACK)
            };
            if !layout
                .places(layout.strip(south, EDGE_DEPTH))
                .into_iter()
                .any(fits)
            {
                let edge = if south { "south" } else { "north" };
                let name = &self.card(center).name;
                return Err(format!(
                    "there is no room for {name} within {EDGE_DEPTH}\" of the {edge} edge"
                ));
            }
        }
        Ok(())
    }

    /// The Relay that a unit deploys beside, if its own building is too far off.
    pub(super) fn relay_for(&self, placed: Placed) -> Option<PieceId> {
        let anchors = self.anchors(placed.piece, placed.why);
        let (anchor, _) = anchors
            .into_iter()
            .find(|(_, post)| placed.post.within(post, placed.why.reach()))?;
        (self.kind(anchor) == Kind::Relay).then_some(anchor)
    }

    pub(super) fn put(&mut self, placed: Placed) {
        let Placed {
            piece,
            why,
            post,
            builder,
        } = placed;
        let owner = self.owner(piece);
        let relay = self.relay_for(placed);
        let cost = self.card(piece).cost;
        let counters = match why {
            Placing::Construct => self.card(piece).turns,
            Placing::Defense => 1,
            _ => 0,
        };
        if why == Placing::FirstCenter {
            self.south = if post.at.y < self.map.terrain.size().y / 2.0 {
                owner
            } else {
                owner.other()
            };
        }
        if let Some(builder) = builder {
            self[builder].acted = true;
            self.pay(owner, cost);
        }
        self[piece] = Asset {
            status: Status::Standing(post.model.at),
            counters,
            ..Asset::default()
        };
        self.tell(match builder {
            Some(by) => Event::Began { piece, by, cost },
            None => Event::Placed { piece, why, relay },
        });
        if why == Placing::Trained && self.layout().is_in(post.at, Land::Hazardous) {
            self.then([Step::Hazard(piece)]);
        }
    }
}
