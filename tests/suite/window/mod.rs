//! The real app, driven by mouse and keys with no renderer.

mod battle;
mod bots;
mod builder;
mod comfort;
mod desk;
mod dice;
mod editor;
mod fireteam;
mod hot_seat;
mod imported;
mod keeping;
mod miniatures;
mod module_order;
mod monkey;
mod new_game;
mod numbers;
mod outpost;
mod painted;
mod plugins;
mod sight;
mod sight_rules;
mod timeline;
mod turning;
