//! Outpost's rules, statement by statement and ruling by ruling, on hexes and by free measurement.

mod attacking;
mod bots;
mod building;
mod camp;
mod content;
mod missions;
mod moving;
mod playouts;
mod previews;
mod producing;
mod protocols;
mod rout;
mod setting_up;
mod shown;
