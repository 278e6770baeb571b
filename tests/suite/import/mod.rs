mod formats;
pub mod models;
mod photos;
mod terrain;
