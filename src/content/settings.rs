//! The preferences that the window remembers.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    FORMAT, Fault, Home, Kind, Problem, Shortcut, Source, ensure, open_or_set_aside, store_latest,
    to_ron,
};
use crate::geometry::LengthUnit;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    format: u32,
    pub unit: LengthUnit,
    pub dice: DiceMode,
    /// Whether the first click of a move commits it, instead of planting a ghost.
    pub one_click_moves: bool,
    pub animation: Pace,
    /// The loudness of all sound, in percent.
    pub volume: u16,
    pub muted: bool,
    pub quality: Quality,
    /// The size of text and panels, in percent.
    pub interface_scale: u16,
    pub window: [u16; 2],
    pub full_screen: bool,
    /// The speed of the camera, in percent.
    pub camera_speed: u16,
    pub invert_orbit: bool,
    pub invert_zoom: bool,
    /// The keys that are not the usual ones, by their letters and by their places.
    pub(super) keys: BTreeMap<Shortcut, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) places: BTreeMap<Shortcut, String>,
    /// The name by which players at other PCs know this one.
    pub name: String,
    pub reach: Reach,
    /// The URL of the relay to host through. If it is empty, a public one is used.
    pub relay: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            unit: LengthUnit::Inches,
            dice: DiceMode::Automatic,
            one_click_moves: true,
            animation: Pace::Normal,
            volume: 80,
            muted: false,
            quality: Quality::Automatic,
            interface_scale: 100,
            window: [1280, 720],
            full_screen: false,
            camera_speed: 100,
            invert_orbit: false,
            invert_zoom: false,
            keys: BTreeMap::new(),
            places: BTreeMap::new(),
            name: String::new(),
            reach: Reach::Internet,
            relay: String::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    Slow,
    Normal,
    Fast,
    /// No animation at all.
    Instant,
}

impl Pace {
    /// What every animation's time is multiplied by.
    pub fn slowness(self) -> f64 {
        match self {
            Self::Slow => 1.6,
            Self::Normal => 1.0,
            Self::Fast => 0.5,
            Self::Instant => 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    /// Low on a software renderer, and otherwise high.
    Automatic,
    Low,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiceMode {
    /// Rolled at once.
    Automatic,
    /// Rolled by a button.
    Button,
    /// The players roll their own and enter the faces.
    Real,
}

/// How far the program may go to reach other players, once the player hosts or joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    Internet,
    /// No relay is used.
    ThisNetwork,
    ThisPc,
}

impl Settings {
    pub const SCALES: RangeInclusive<u16> = 70..=200;
    pub const CAMERA_SPEEDS: RangeInclusive<u16> = 25..=300;
    pub const VOLUMES: RangeInclusive<u16> = 0..=100;
    pub const SMALLEST_WINDOW: [u16; 2] = [1024, 600];
    const LARGEST_SIDE: u16 = 8192;

    pub fn validate(&self) -> Result<(), Fault> {
        ensure(
            Self::SCALES.contains(&self.interface_scale),
            "interface_scale",
            "it must be from 70 to 200",
        )?;
        ensure(
            Self::CAMERA_SPEEDS.contains(&self.camera_speed),
            "camera_speed",
            "it must be from 25 to 300",
        )?;
        ensure(
            Self::VOLUMES.contains(&self.volume),
            "volume",
            "it must be from 0 to 100",
        )?;
        let fits = |side: usize| {
            (Self::SMALLEST_WINDOW[side]..=Self::LARGEST_SIDE).contains(&self.window[side])
        };
        ensure(
            fits(0) && fits(1),
            "window",
            "it must be from 1024 by 600 to 8192 by 8192",
        )
    }

    /// A copy with a change.
    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    pub fn load(source: &Source) -> Result<Self, Problem> {
        let mut settings: Self = source.parse(Kind::Settings)?;
        settings.validate().map_err(|fault| source.blame(fault))?;
        settings.settle_new_shortcuts();
        Ok(settings)
    }

    /// The user's settings, or the defaults if there are none yet.
    pub fn open(home: &Home) -> Result<Self, Problem> {
        Ok(open_or_set_aside(&home.settings(), Self::load)?.unwrap_or_default())
    }

    pub fn store(&self, home: &Home) -> Result<(), Problem> {
        store_latest(&home.settings(), &to_ron(Kind::Settings, self, 1)?)
    }
}
