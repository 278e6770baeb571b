//! The sounds of a battle.

use bevy::prelude::*;

pub fn plugin(_: &mut App) {}
