//! Draws what stands on a ruling's table, in its own colours.

use parry3d::glamx::{DAffine3, DQuat};

use super::{Ink, Ruling};
use crate::content::Look;
use crate::engine::Player;
use crate::geometry::sight::Blocker;
use crate::geometry::{DVec2, Solid};
use crate::miniature::{in_colours, stock};
use crate::render::{Canvas, Coat, patterns};

/// The mat, the terrain, other models, smoke and areas.
pub fn draw_table(canvas: &mut Canvas, ruling: &Ruling) {
    let map = &ruling.situation.map;
    let size = map.terrain.size();
    let (red, green, blue) = map.file.mat.unwrap_or(map.file.scenery.mat());
    let corners = [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
    let mat = patterns::ground_tile(map.file.scenery);
    canvas.patterned_face(&corners.map(|at| at.extend(0.0)), [red, green, blue], mat);

    let scene = ruling.scene();
    let has_no_top = |solid: &&Solid| Blocker::of(solid).has_no_top();
    let (veils, opaque): (Vec<&Solid>, Vec<&Solid>) = scene.solids().partition(has_no_top);
    for solid in opaque {
        let Blocker::Piece(piece) = Blocker::of(solid) else {
            let Ink(colour) = Ink::TERRAIN;
            canvas.solid(solid, colour);
            continue;
        };
        // A board of hexes has no pieces.
        let look = map
            .file
            .terrain
            .get(piece)
            .map_or(Look::Rock, |piece| piece.look);
        for (corners, _) in solid.faces() {
            canvas.patterned_face(&corners, look.colour(), patterns::tile_of(look));
        }
    }
    for mesh in scene.terrain.meshes() {
        canvas.mesh(mesh, Coat::of(&map.file.terrain[mesh.piece]), 1.0);
    }
    canvas.deepen_edges();
    for solid in veils {
        let Ink(veil) = Ink::veil(Blocker::of(solid));
        canvas.solid(solid, veil);
    }
}

/// The target's miniature, or the figure that stands for it.
pub fn draw_target(canvas: &mut Canvas, ruling: &Ruling) {
    let party = &ruling.situation.parties[1];
    let model = party.model();
    let body = ruling.studies[0].target;
    let (painted, facing) = match &party.mesh {
        Some(mesh) => (mesh.painted(), model.facing),
        None => (&stock(party.figure, model.body), model.lengthways()),
    };
    let turn = DQuat::from_rotation_z(facing.degrees().to_radians());
    let to_table = DAffine3::from_rotation_translation(turn, body.centre.extend(body.foot));
    // The first side's blue stands out from both the green and the orange that are laid over it.
    let coloured = in_colours(painted, Some(Player::One));
    canvas.miniature(&coloured, to_table, party.mesh.as_ref());
}
