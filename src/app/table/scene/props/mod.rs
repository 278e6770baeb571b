//! What grows and lies on the table: water and undergrowth, trees, bushes, reeds and stones.

mod plot;
mod small;
mod trees;

pub use plot::Plot;
pub use small::{LITTER_HEIGHT, litter, masonry, shard, stone, tuft};
pub use trees::Tree;
