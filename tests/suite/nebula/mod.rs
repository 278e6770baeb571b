//! Nebula's rules, one test for each statement, ruling and option.

mod abilities;
mod aiming;
mod attacking;
mod bases;
pub mod bot_failures;
mod crowds;
mod effects;
mod hand_to_hand;
mod house_rules;
mod judgement;
mod measuring;
mod mines;
mod miniatures;
mod missions;
mod moving;
pub mod outlines;
mod previews;
mod pushing;
mod referee;
mod round;
pub mod scenario;
mod setting_up;
mod sight;
mod turrets;
mod undo;
mod winning;
