//! The miniature that stands for a piece, and the parts that it is built from. It matters to a rule
//! only where sight is judged against the miniature itself.

mod own;

pub use own::{CardArt, Finish, OwnMiniature, Paint, Rgb, Scheme};
use serde::{Deserialize, Serialize};

use super::Icon;

/// Defines an enum of parts, whose `ALL` lists them with their names. The first is the default.
macro_rules! parts {
    ($kind:ident: $first:ident $(, $other:ident)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $kind {
            #[default]
            $first,
            $($other,)*
        }

        impl $kind {
            pub const ALL: &[(Self, &str)] = &[(Self::$first, stringify!($first)) $(, (Self::$other, stringify!($other)))*];
        }
    };
}

parts!(Legs: Boots, Robe, Stilts, Pistons, Tracks, Paws, Insect, Hover, Mount, Greaves, Strider, Crawler, Thrusters, Wheels);
parts!(Torso: Vest, Slim, Plate, Coat, Cabin, Beast, Shell, Sac, Orb, Basket, Chassis, Prow, Barrel, Hull, Lorry, Lamp);
parts!(Head: Helmet, Cap, Hood, Topper, Brim, Diver, Snout, Jaws, Horn, Crown, Lens, Nothing, Visor, Mast, Mask, Beak, Bare);
parts!(Arm: Nothing, Hand, Pistol, Carbine, Rifle, Cannon, Blade, Lance, Staff, Shield, Claw, Scythe, Whip, Lantern, Fist, Drill, Rotary, Rail, Cleaver, Buckler, Harpoon, Blowpipe, Repeater, Flamer, Launcher, Hook, Hammer, Bomb);
parts!(Pack: Nothing, Crate, Tanks, Stacks, Banner, Cape, Wings, Kite, Rotors, Balloon, Spikes, Tail, Reeds, Missiles, Mortar, Fins, Dish, Radio);
parts!(Structure: Keep, Works, Depot, Lab, Tower, Derrick, Mast, Rampart);
parts!(Dye: Canvas, Char, Moss, Wine, Tidewater, Cinder, Highwire, Mire, Terran, Corporate, Raider, Puppet, Foundry, Meridian, Farhaven, Thornseed);
parts!(Pose: Ready, Aim, Advance, Charge, Brace, Command, Sentry, Stalk, Rally);

impl Dye {
    /// The dyes that are only colours. Each of the others is the whole look of a built-in faction.
    pub const PLAIN: [Self; 4] = [Self::Canvas, Self::Char, Self::Moss, Self::Wine];
}

impl Pose {
    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}

/// The parts that a model is put together from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parts {
    pub legs: Legs,
    pub torso: Torso,
    pub head: Head,
    pub right: Arm,
    pub left: Arm,
    pub pack: Pack,
    /// The colours of whatever is not in the side's colour, the ornament, and the scenery on the base.
    pub dye: Dye,
    #[serde(skip_serializing_if = "Pose::is_usual")]
    pub pose: Pose,
}

/// What a piece looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Figure {
    #[default]
    Trooper,
    Marksman,
    Shieldbearer,
    Leader,
    Walker,
    Drone,
    Hound,
    Moth,
    Spitter,
    Stalker,
    Brute,
    Mystic,
    Turret,
    Parts(Parts),
    Building(Structure, Dye),
    Carbon,
    Crystal,
    Mine(Icon),
    Objective,
    /// A pad that units come on from.
    Base,
    Garrison,
    /// Something to take, or a card.
    Pickup(Icon),
    /// A counter that shows its name.
    Marker,
    /// A marker that becomes a column of smoke as wide as its base.
    Smoke,
}

impl Figure {
    /// The ready-made figures that can stand for a unit.
    pub const MODELS: [(Self, &str); 13] = [
        (Self::Trooper, "Trooper"),
        (Self::Marksman, "Marksman"),
        (Self::Shieldbearer, "Shieldbearer"),
        (Self::Leader, "Leader"),
        (Self::Walker, "Walker"),
        (Self::Drone, "Drone"),
        (Self::Hound, "Hound"),
        (Self::Moth, "Moth"),
        (Self::Spitter, "Spitter"),
        (Self::Stalker, "Stalker"),
        (Self::Brute, "Brute"),
        (Self::Mystic, "Mystic"),
        (Self::Turret, "Turret"),
    ];

    /// Whether the figure is a unit or a building, and not a marker.
    pub fn is_model(self) -> bool {
        self.parts().is_some() || matches!(self, Self::Building(..))
    }

    /// The parts that the figure is built from. A marker or a building has none.
    pub fn parts(self) -> Option<Parts> {
        let (legs, torso, head, right, left, pack) = match self {
            Self::Parts(parts) => return Some(parts),
            Self::Building(..)
            | Self::Carbon
            | Self::Crystal
            | Self::Mine(_)
            | Self::Objective
            | Self::Base
            | Self::Garrison
            | Self::Pickup(_)
            | Self::Marker
            | Self::Smoke => return None,
            Self::Trooper => (
                Legs::Boots,
                Torso::Vest,
                Head::Helmet,
                Arm::Carbine,
                Arm::Hand,
                Pack::Crate,
            ),
            Self::Marksman => (
                Legs::Boots,
                Torso::Slim,
                Head::Hood,
                Arm::Rifle,
                Arm::Hand,
                Pack::Cape,
            ),
            Self::Shieldbearer => (
                Legs::Boots,
                Torso::Plate,
                Head::Helmet,
                Arm::Blade,
                Arm::Shield,
                Pack::Nothing,
            ),
            Self::Leader => (
                Legs::Boots,
                Torso::Coat,
                Head::Cap,
                Arm::Pistol,
                Arm::Hand,
                Pack::Banner,
            ),
            Self::Walker => (
                Legs::Pistons,
                Torso::Cabin,
                Head::Nothing,
                Arm::Cannon,
                Arm::Claw,
                Pack::Stacks,
            ),
            Self::Drone => (
                Legs::Hover,
                Torso::Orb,
                Head::Lens,
                Arm::Nothing,
                Arm::Nothing,
                Pack::Rotors,
            ),
            Self::Hound => (
                Legs::Paws,
                Torso::Beast,
                Head::Snout,
                Arm::Nothing,
                Arm::Nothing,
                Pack::Tail,
            ),
            Self::Moth => (
                Legs::Hover,
                Torso::Beast,
                Head::Jaws,
                Arm::Nothing,
                Arm::Nothing,
                Pack::Wings,
            ),
            Self::Spitter => (
                Legs::Insect,
                Torso::Sac,
                Head::Snout,
                Arm::Nothing,
                Arm::Nothing,
                Pack::Stacks,
            ),
            Self::Stalker => (
                Legs::Stilts,
                Torso::Slim,
                Head::Jaws,
                Arm::Scythe,
                Arm::Scythe,
                Pack::Tail,
            ),
            Self::Brute => (
                Legs::Paws,
                Torso::Shell,
                Head::Horn,
                Arm::Nothing,
                Arm::Nothing,
                Pack::Spikes,
            ),
            Self::Mystic => (
                Legs::Robe,
                Torso::Slim,
                Head::Hood,
                Arm::Staff,
                Arm::Hand,
                Pack::Nothing,
            ),
            Self::Turret => (
                Legs::Mount,
                Torso::Orb,
                Head::Lens,
                Arm::Cannon,
                Arm::Cannon,
                Pack::Nothing,
            ),
        };
        Some(Parts {
            legs,
            torso,
            head,
            right,
            left,
            pack,
            dye: Dye::Canvas,
            pose: Pose::Ready,
        })
    }
}
