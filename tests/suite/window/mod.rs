//! The real panels, driven by mouse and keys with no renderer.

mod battle;
mod bots;
mod builder;
mod desk;
mod editor;
mod sight;
