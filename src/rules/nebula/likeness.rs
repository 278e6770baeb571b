//! A miniature for a card that names none, put together from what the card says.

use super::{Card, Effect, Weapon, When, Whom};
use crate::engine::Figure;
use crate::engine::figure::{Arm, Dye, Head, Legs, Pack, Parts, Torso};
use crate::geometry::Length;

impl Card {
    pub fn figure(&self) -> Figure {
        self.figure
            .unwrap_or_else(|| Figure::Parts(self.likely_parts()))
    }

    fn likely_parts(&self) -> Parts {
        // Cards with the same numbers still differ by their names, and a faction shares its dye.
        fn by_name<T: Copy>(name: &str, choices: &[T]) -> T {
            let hash = name.bytes().fold(7_u32, |hash, byte| {
                hash.wrapping_mul(31).wrapping_add(byte.into())
            });
            choices[hash as usize % choices.len()]
        }
        let flies = self
            .abilities
            .iter()
            .filter(|ability| ability.when == When::Always)
            .flat_map(|ability| &ability.does)
            .any(|action| action.to == Whom::Itself && action.effect == Effect::IgnoreTerrain);
        let large = self.body().shape().length() > Length::from_inches(1.5);
        let armoured = self.resilience.is_some_and(|needs| needs <= 4);
        let arm = |weapon: &Weapon| match weapon.range.as_inches() {
            _ if weapon.is_melee() && large => Arm::Claw,
            _ if weapon.is_melee() => Arm::Blade,
            _ if large || weapon.dice >= 4 => Arm::Cannon,
            ..=8.0 => Arm::Pistol,
            ..=14.0 => Arm::Carbine,
            _ => Arm::Rifle,
        };
        let legs = if flies {
            Legs::Hover
        } else if large {
            by_name(&self.name, &[Legs::Pistons, Legs::Tracks])
        } else {
            Legs::Boots
        };
        let torso = if large {
            Torso::Cabin
        } else if flies {
            Torso::Slim
        } else if armoured {
            Torso::Plate
        } else {
            by_name(&self.name, &[Torso::Vest, Torso::Coat, Torso::Slim])
        };
        let head = if large {
            Head::Lens
        } else {
            by_name(
                &self.name,
                &[Head::Helmet, Head::Cap, Head::Hood, Head::Brim],
            )
        };
        let free_arm = if armoured && !large {
            Arm::Shield
        } else {
            Arm::Hand
        };
        let packs: &[Pack] = if flies {
            &[Pack::Wings, Pack::Rotors]
        } else {
            &[
                Pack::Crate,
                Pack::Tanks,
                Pack::Cape,
                Pack::Banner,
                Pack::Nothing,
            ]
        };
        let dye = by_name(&self.faction, &Dye::PLAIN);

        Parts {
            legs,
            torso,
            head,
            right: self.attacks.first().map_or(Arm::Staff, arm),
            left: self.attacks.get(1).map_or(free_arm, arm),
            pack: by_name(&self.name, packs),
            dye,
            ..Parts::default()
        }
    }
}
