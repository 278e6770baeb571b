//! Small parts of the program, each by itself.

mod agenda;
mod art_names;
#[cfg(feature = "gui")]
mod colours;
mod dice_rows;
#[cfg(feature = "gui")]
mod help_pages;
#[cfg(feature = "gui")]
mod jobs;
#[cfg(feature = "gui")]
mod label_layout;
mod migration;
mod shortcuts;
