pub mod formats;
mod gltf;
pub mod models;
mod obj;
mod photos;
mod standing;
mod terrain;

fn plain_box(low: [f64; 3], high: [f64; 3]) -> Vec<models::Triangle> {
    models::rough_box(low, high, 1, 0.0)
}
