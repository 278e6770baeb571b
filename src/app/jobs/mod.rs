//! Work that is too slow for a frame.

mod background;
mod job;

pub use background::Background;
pub use job::{Job, start_compute_pool};
