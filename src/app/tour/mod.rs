//! The tours that introduce the editor and the lab.

use bevy::prelude::*;

pub fn plugin(_: &mut App) {}
