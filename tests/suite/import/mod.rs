pub mod colours;
pub mod compressed;
pub mod formats;
pub mod gltf;
pub mod models;
mod obj;
mod photos;
mod reducing;
mod splitting;
mod standing;
mod terrain;
pub mod three_mf;

use sandtable::content::Piece;
use sandtable::geometry::Shape;
use sandtable::geometry::mesh::SharedMesh;

fn mesh_of(piece: &Piece) -> &SharedMesh {
    let Shape::Mesh { mesh, .. } = &piece.shape else {
        panic!("{} is not a mesh", piece.name);
    };
    mesh
}

fn plain_box(low: [f64; 3], high: [f64; 3]) -> Vec<models::Triangle> {
    models::rough_box(low, high, 1, 0.0)
}
