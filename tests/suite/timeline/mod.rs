//! Timeline, statement by statement, with scripted dice.

mod actions;
mod attacking;
mod bots;
mod content;
mod fight;
mod moving;
mod order;
mod previews;
mod scoring;
mod sight;
mod tactics;
