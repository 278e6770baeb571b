//! The sounds that there are, and a request to play one.

use crate::engine::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    DieOnFelt,
    /// A die knocks against another, or against the rim of the tray.
    DieClack,
    Step,
    /// A model is put on the table.
    SetDown,
    Handhold,
    Flight,
    Landing,
    TokenFlip,
    Building,
    Pistol,
    Rifle,
    Cannon,
    Beam,
    Spit,
    Swing,
    Clash,
    Hit,
    Topple,
    Explosion,
    Discharge,
    Splat,
    SmokeBurst,
    /// Something has gone well for a model.
    Boon,
    Setback,
    /// It is this player's turn.
    Chime(Player),
    Victory,
    Defeat,
    Draw,
}

impl Sound {
    pub const ALL: [Self; 31] = [
        Self::DieOnFelt,
        Self::DieClack,
        Self::Step,
        Self::SetDown,
        Self::Handhold,
        Self::Flight,
        Self::Landing,
        Self::TokenFlip,
        Self::Building,
        Self::Pistol,
        Self::Rifle,
        Self::Cannon,
        Self::Beam,
        Self::Spit,
        Self::Swing,
        Self::Clash,
        Self::Hit,
        Self::Topple,
        Self::Explosion,
        Self::Discharge,
        Self::Splat,
        Self::SmokeBurst,
        Self::Boon,
        Self::Setback,
        Self::Chime(Player::One),
        Self::Chime(Player::Two),
        Self::Chime(Player::Three),
        Self::Chime(Player::Four),
        Self::Victory,
        Self::Defeat,
        Self::Draw,
    ];

    /// Whether it is made of notes, and so must keep its pitch.
    pub fn is_tuned(self) -> bool {
        matches!(
            self,
            Self::Boon | Self::Setback | Self::Chime(_) | Self::Victory | Self::Defeat | Self::Draw
        )
    }

    /// The sound at once, in the middle, and as loud as it was made.
    pub fn now(self) -> PlacedSound {
        PlacedSound {
            sound: self,
            delay: 0.0,
            pan: 0.0,
            strength: 1.0,
        }
    }
}

/// A sound, with when, where and how strongly it is to be heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedSound {
    pub sound: Sound,
    /// In seconds. The mixer counts them, so a rhythm is kept however slow the frames are.
    pub delay: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// From 0 to 1.
    pub strength: f32,
}
