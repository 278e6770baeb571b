//! Fireteam, statement by statement, with scripted dice.

mod board;
mod bots;
mod command_points;
mod content;
mod discipline;
mod doors;
mod fight;
mod judgement;
mod morale;
mod moving;
mod nearest;
mod paths;
mod platoons;
mod previews;
mod secrecy;
mod setting_up;
mod shooting;
mod special;
mod turns;
