//! A board of hexes: its bevelled tiles, cliffs, water, rubble and chasms.

use std::sync::Arc;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;

use super::carving::{Carving, Corner, FAR, Finish, Jitter, Surface, normal_of};
use super::paint::{Ground, Paint, Setting, Subject};
use super::props::{LITTER_HEIGHT, masonry, shard, stone, tuft};
use crate::app::figures::UPRIGHT;
use crate::app::frame::FrameSet;
use crate::app::table::TableView;
use crate::content::{Board, Cell, Footing, Map, Scenery};
use crate::geometry::{DVec2, DVec3, Hex, Solid};

/// The height of the bed that the tiles stand on. The lowest tiles' tops are level with a mat.
pub const BED: f64 = -0.1;
/// The shares of a hex that a tile's foot and its level top take. Between them is the bevel.
const FOOT: f64 = 0.985;
const TOP: f64 = 0.925;
const BEVEL_DEPTH: f64 = 0.05;

#[derive(Component)]
pub struct HexBoard(Arc<Map>);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sync.in_set(FrameSet::Scene));
}

fn sync(
    mut commands: Commands,
    table: Res<TableView>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<Paint>>,
    laid: Option<Single<(Entity, &HexBoard)>>,
) {
    let Some(map) = table.shown().map(|view| &view.map) else {
        return;
    };
    match laid.as_deref() {
        Some((_, HexBoard(own))) if Arc::ptr_eq(own, map) => return,
        Some(&(entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    let Some(board) = &map.board else { return };
    let setting = Setting::of(map);
    let mut tiles = Tiles::default();
    for (hex, cell) in board.cells() {
        let scenery = setting.scenery;
        Tile {
            board,
            hex,
            cell,
            scenery,
        }
        .carve(&mut tiles);
    }
    let ground = match setting.ground() {
        Ground::Yard => Ground::Meadow,
        other => other,
    };
    let mut entity = commands.spawn((
        HexBoard(map.clone()),
        Transform::default(),
        Visibility::default(),
    ));
    let mut part = |carving: Carving, subject: Subject| {
        let mesh = (!carving.is_empty()).then(|| Mesh3d(meshes.add(carving.finish())))?;
        Some((
            mesh,
            MeshMaterial3d(paints.add(Paint::scenery(subject, setting))),
        ))
    };
    let casting = [
        part(tiles.high_ground, Subject::Ground(ground)),
        part(tiles.cliffs, Subject::Structure),
    ];
    let slight = [
        part(tiles.low_ground, Subject::Ground(ground)),
        part(tiles.patches, Subject::Patch),
        part(tiles.props, Subject::Structure),
    ];
    for part in casting.into_iter().flatten() {
        entity.with_child(part);
    }
    for part in slight.into_iter().flatten() {
        entity.with_child((part, NotShadowCaster));
    }
    let shapes = map.terrain.solids().iter().filter_map(Solid::collider);
    let parts: Vec<_> = shapes
        .map(|shape| (Vec3::ZERO, UPRIGHT, Collider::from(shape)))
        .collect();
    if !parts.is_empty() {
        entity.insert(Collider::compound(parts));
    }
}

#[derive(Default)]
struct Tiles {
    low_ground: Carving,
    high_ground: Carving,
    cliffs: Carving,
    patches: Carving,
    props: Carving,
}

/// Each level is lighter than the one below.
fn soil(scenery: Scenery, level: u8) -> Surface {
    let levels = match scenery {
        Scenery::Industrial => [[86, 110, 66], [138, 146, 88], [190, 180, 134]],
        Scenery::Desert => [[146, 104, 68], [176, 138, 94], [204, 176, 128]],
        Scenery::Frozen => [[76, 102, 130], [146, 166, 188], [224, 230, 238]],
    };
    Finish::Plain.coloured(levels[usize::from(level).min(levels.len() - 1)])
}

struct Tile<'a> {
    board: &'a Board,
    hex: Hex,
    cell: Cell,
    scenery: Scenery,
}

impl Tile<'_> {
    fn centre(&self) -> DVec3 {
        self.board.point(self.hex).vec()
    }

    fn rock(&self) -> Surface {
        let rock = match self.scenery {
            Scenery::Industrial => [124, 114, 100],
            Scenery::Desert => [156, 106, 72],
            Scenery::Frozen => [102, 110, 126],
        };
        Finish::Strata.coloured(rock)
    }

    fn carve(&self, tiles: &mut Tiles) {
        let seed = self.hex.place().into_iter().flat_map(i32::to_le_bytes);
        let mut jitter = Jitter::new(seed);
        let soil = soil(self.scenery, self.cell.level).shaded(jitter.between(0.93, 1.07));
        let ground = if self.cell.level > 0 {
            &mut tiles.high_ground
        } else {
            &mut tiles.low_ground
        };
        let patch = match self.cell.footing {
            Footing::Open => None,
            Footing::Water => Some(Finish::Water.coloured([62, 140, 170])),
            Footing::Debris => Some(Finish::Gravel.coloured([112, 102, 94])),
            Footing::Impassable => Some(Finish::Embers.coloured([214, 74, 22])),
        };
        match patch {
            Some(surface) => {
                self.bevel(&mut tiles.props, soil.mixed(surface, 0.6).shaded(0.45));
                self.patch(&mut tiles.patches, surface);
            }
            None => {
                self.bevel(ground, soil);
                ground.facet(&self.board.rim(self.hex, TOP), soil);
            }
        }
        self.cliffs(&mut tiles.cliffs, &mut jitter);
        self.props(&mut tiles.props, soil, &mut jitter);
    }

    fn bevel(&self, carving: &mut Carving, surface: Surface) {
        let top = self.board.rim(self.hex, TOP);
        let share = if self.cell.level > 0 { 1.0 } else { FOOT };
        let foot = self
            .board
            .rim(self.hex, share)
            .map(|corner| corner - DVec3::Z * BEVEL_DEPTH);
        for side in 0..6 {
            let next = (side + 1) % 6;
            let quad = [foot[side], foot[next], top[next], top[side]];
            let normal = normal_of(&quad);
            let shades = [0.55, 0.55, 1.2, 1.2];
            carving.face(
                (0..4).map(|index| Corner::new(quad[index], normal, surface.shaded(shades[index]))),
            );
        }
    }

    /// It is shallow towards any neighbour that is not of its kind.
    fn patch(&self, carving: &mut Carving, surface: Surface) {
        const DEEP: f64 = 1.15;
        let shallow = if surface.finish == Finish::Embers {
            0.6
        } else {
            0.16
        };
        let is_alike = self.hex.neighbours().map(|next| {
            let cell = self.board.cell(next);
            cell.is_none_or(|cell| {
                (cell.footing, cell.level) == (self.cell.footing, self.cell.level)
            })
        });
        let corner = |at: DVec3, depth: f64| Corner {
            edges: [depth, FAR, FAR],
            ..Corner::new(at, DVec3::Z, surface)
        };
        let rim = self.board.rim(self.hex, TOP);
        let mut outer = Vec::new();
        for side in 0..6 {
            let is_within = is_alike[side] && is_alike[(side + 5) % 6];
            outer.push(corner(rim[side], if is_within { DEEP } else { shallow }));
            let middle = rim[side].midpoint(rim[(side + 1) % 6]);
            outer.push(corner(
                middle,
                if is_alike[side] { DEEP * 0.75 } else { shallow },
            ));
        }
        let heart = vec![corner(self.centre(), DEEP); outer.len()];
        carving.skin(&[outer, heart]);
    }

    /// The faces that go down to each lower neighbour. Each level has a band, so that they can be
    /// counted.
    fn cliffs(&self, carving: &mut Carving, jitter: &mut Jitter) {
        let step = self.centre().z / f64::from(self.cell.level.max(1));
        let rim = self.board.rim(self.hex, 1.0);
        for (side, next) in self.hex.neighbours().into_iter().enumerate() {
            let [from, to] = [side, (side + 1) % 6].map(|corner| rim[corner].truncate());
            let along = (to - from).normalize_or_zero();
            let outwards = -along.perp().extend(0.0);
            for level in self.board.level(next)..self.cell.level {
                let high = f64::from(level + 1) * step - BEVEL_DEPTH;
                let low = if level == 0 { BED } else { high - step };
                let rock = self.rock().shaded(1.0 + 0.3 * f64::from(level));
                let quad = [
                    from.extend(low),
                    to.extend(low),
                    to.extend(high),
                    from.extend(high),
                ];
                let face = from.lerp(to, jitter.between(0.3, 0.7));
                let knob =
                    face.extend(low + (high - low) * jitter.between(0.4, 0.7)) + outwards * 0.06;
                for edge in 0..4 {
                    let facet = [quad[edge], quad[(edge + 1) % 4], knob];
                    carving.face(facet.map(|at| Corner {
                        uv: DVec2::new(at.truncate().dot(along), at.z * 1.5),
                        edges: [high - at.z, FAR, FAR],
                        height: (at.z - low) * 2.0 + 0.15,
                        ..Corner::new(at, normal_of(&facet), rock)
                    }));
                }
            }
        }
    }

    /// They stand round the rim, where they are not in the way of a model.
    fn props(&self, carving: &mut Carving, soil: Surface, jitter: &mut Jitter) {
        let across = self.board.grid.across;
        let rock = self.rock().with(Finish::Plain);
        for (index, corner) in self.board.rim(self.hex, 0.72).into_iter().enumerate() {
            let at = corner + (jitter.way() * across * 0.05).extend(0.0);
            match self.cell.footing {
                Footing::Open if jitter.chance(0.1) => {
                    tuft(carving, at, LITTER_HEIGHT, soil.shaded(1.1), jitter)
                }
                Footing::Open if jitter.chance(0.05) => {
                    stone(carving, at, across * 0.05, rock, jitter)
                }
                Footing::Debris if index == 1 => {
                    let inside = at.lerp(self.centre(), 0.2);
                    masonry(
                        carving,
                        inside,
                        across * 0.34,
                        Finish::Ashlar.coloured([158, 150, 138]),
                        jitter,
                    );
                }
                Footing::Debris => {
                    stone(carving, at, across * 0.11, rock.shaded(1.3), jitter);
                    stone(
                        carving,
                        at.lerp(self.centre(), 0.5),
                        across * 0.05,
                        rock,
                        jitter,
                    );
                }
                Footing::Impassable => {
                    shard(
                        carving,
                        at,
                        across * 0.27,
                        Finish::Plain.coloured([58, 52, 56]),
                        jitter,
                    );
                }
                Footing::Open | Footing::Water => {}
            }
        }
    }
}
