//! The screens around a battle.
