//! Sight between all the units of a battle, and from all of one side to every place on the table.

use rayon::prelude::*;

use super::{Glance, PieceId, PieceView, Player, SmokeView, View};
use crate::geometry::sight::{Column, Scene, Verdict};
use crate::geometry::{Body, Model, Point};

/// A model, or a team of them in a game that has teams.
#[derive(Clone, Debug, PartialEq)]
pub struct UnitInSight {
    pub name: String,
    pub badge: Option<String>,
    pub owner: Player,
    /// Those of its models that are on the table. There is at least one.
    pub members: Vec<PieceId>,
}

/// The best view that one unit has of an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// Indices into [`WhoSees::units`].
    pub from: usize,
    pub to: usize,
    /// It is never [`Verdict::Blocked`].
    pub verdict: Verdict,
    /// The model that looks, and the one that it sees.
    pub between: [PieceId; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WhoSees {
    pub units: Vec<UnitInSight>,
    pub sightings: Vec<Sighting>,
}

impl WhoSees {
    pub fn in_view(view: &View) -> Self {
        let units = units(view);
        let alliances = view.status.alliances;
        let pairs = (0..units.len()).flat_map(|from| (0..units.len()).map(move |to| (from, to)));
        let enemies: Vec<(usize, usize)> = pairs
            .filter(|&(from, to)| !alliances.are_allied(units[from].owner, units[to].owner))
            .collect();
        let best = |&(from, to): &(usize, usize)| {
            let mut sighting: Option<Sighting> = None;
            for &looker in &units[from].members {
                for &target in &units[to].members {
                    let verdict = view.verdict_between(looker, target)?;
                    if verdict > sighting.map_or(Verdict::Blocked, |known| known.verdict) {
                        sighting = Some(Sighting {
                            from,
                            to,
                            verdict,
                            between: [looker, target],
                        });
                    }
                }
            }
            sighting
        };
        Self {
            sightings: enemies.par_iter().filter_map(best).collect(),
            units,
        }
    }

    pub fn seen_by(&self, unit: usize) -> impl Iterator<Item = &Sighting> {
        self.sightings.iter().filter(move |seen| seen.from == unit)
    }

    pub fn seeing(&self, unit: usize) -> impl Iterator<Item = &Sighting> {
        self.sightings.iter().filter(move |seen| seen.to == unit)
    }
}

fn is_in_play(piece: &PieceView) -> bool {
    piece.at.is_some() && !piece.destroyed()
}

fn units(view: &View) -> Vec<UnitInSight> {
    let mut units: Vec<UnitInSight> = Vec::new();
    for piece in view.pieces.iter().filter(|piece| is_in_play(piece)) {
        let Some(owner) = piece.owner else { continue };
        let team = view.team_of(piece.id);
        let is_its_team = |unit: &&mut UnitInSight| {
            team.is_some_and(|team| team.members.contains(&unit.members[0]))
        };
        match units.iter_mut().find(is_its_team) {
            Some(unit) => unit.members.push(piece.id),
            None => units.push(UnitInSight {
                name: team.map_or(&piece.name, |team| &team.name).clone(),
                badge: piece.badge.clone(),
                owner,
                members: vec![piece.id],
            }),
        }
    }
    units
}

impl View {
    /// The verdict from one piece to another, as the sight tool gives it. `None` unless both are on
    /// the table.
    pub fn verdict_between(&self, from: PieceId, to: PieceId) -> Option<Verdict> {
        let target = self.piece(to)?;
        let models = [self.piece(from)?.model()?, target.model()?];
        if self.sight.goes_by_hexes() {
            return Some(self.verdict_by_hexes(models));
        }
        let mut columns = SmokeView::columns(&self.smoke);
        let bystanders = self.bystanders([Some(from), Some(to)]);
        columns.extend(Column::between(
            models[0],
            models[1],
            bystanders.into_iter(),
        ));
        let scene = self.scene(&columns).aimed_at(target.mesh.as_ref());
        Some(self.sight.verdict(&Glance {
            overruled: self.overruled.between(models[0].at, models[1].at),
            ..Glance::measure(&self.map, scene, models[0], models[1])
        }))
    }

    /// For each spot, the best verdict that any model of a side would have on a body that stood
    /// there. Other models hide nothing, since they will have moved by then.
    pub fn watched_by(&self, side: Player, body: Body, spots: &[Point]) -> Vec<Verdict> {
        let pieces = self.pieces.iter().filter(|piece| is_in_play(piece));
        let own = pieces.filter(|piece| piece.owner == Some(side));
        let watchers: Vec<Model> = own.filter_map(PieceView::model).collect();
        let columns = SmokeView::columns(&self.smoke);
        let scene = self.scene(&columns).in_haste();
        let verdict = |from: Model, to: Model| {
            if self.sight.goes_by_hexes() {
                self.verdict_by_hexes([from, to])
            } else {
                self.sight
                    .verdict(&Glance::measure(&self.map, scene, from, to))
            }
        };
        // A model that sees one spot clearly is likely to see the next, so it is asked first.
        let best = |watchers: &mut Vec<Model>, &spot: &Point| {
            let mut best = Verdict::Blocked;
            for index in 0..watchers.len() {
                best = best.max(verdict(watchers[index], body.at(spot)));
                if best == Verdict::Clear {
                    watchers.swap(0, index);
                    break;
                }
            }
            best
        };
        spots.par_iter().map_with(watchers, best).collect()
    }

    fn scene<'a>(&'a self, columns: &'a [Column]) -> Scene<'a> {
        Scene {
            columns,
            sight_settings: self.sight_settings,
            ..Scene::bare(&self.map.terrain)
        }
    }

    fn verdict_by_hexes(&self, models: [Model; 2]) -> Verdict {
        let [from, to] = models.map(|model| self.grid?.hex_at(model.at.plan()));
        let ends = from.zip(to).map(Into::into);
        let sight = ends.and_then(|ends| self.sight.between_hexes(&self.map, &self.pieces, ends));
        sight.map_or(Verdict::Blocked, |sight| sight.verdict)
    }
}
