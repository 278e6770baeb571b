//! The columns, and what people call them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Name,
    Faction,
    Points,
    Base,
    Height,
    Initiative,
    Defense,
    Resilience,
    HitPoints,
    Move,
    Flyer,
    Weapon,
    Range,
    HitDice,
    Notes,
    When,
    Figure,
    // What has no plain form is RON, as in a faction file.
    WeaponEffects,
    Tokens,
    Abilities,
    Picture,
    Miniature,
}

/// Each with its heading, and its other spellings with nothing but their letters.
pub const COLUMNS: [(Column, &str, &[&str]); 22] = [
    (Column::Name, "Name", &["unit", "unitname", "card", "cardname", "model", "modelname"]),
    (Column::Faction, "Faction", &["army", "team", "factionname"]),
    (Column::Points, "Points", &["pts", "pt", "cost", "point", "pointcost", "pointscost"]),
    (Column::Base, "Base", &["basesize", "basediameter", "basewidth"]),
    (Column::Height, "Height", &["ht", "modelheight"]),
    (Column::Initiative, "Initiative", &["init", "ini", "i"]),
    (Column::Defense, "Defense", &["defence", "def"]),
    (Column::Resilience, "Resilience", &["res", "resil", "resiliance", "save"]),
    (Column::HitPoints, "Hit Points", &["hp", "hitpoint", "wounds", "health"]),
    (Column::Move, "Move", &["movement", "mv", "mov", "m", "speed"]),
    (Column::Flyer, "Flyer", &["fly", "flies", "flying", "flier", "ignoreterrain"]),
    (Column::Weapon, "Weapon", &["weapons", "weaponname", "attack", "attackname"]),
    (Column::Range, "Range", &["rng", "weaponrange", "attackrange"]),
    (Column::HitDice, "Hit Dice", &["dice", "hd", "hitdie", "attackdice"]),
    (Column::Notes, "Notes", &["note", "special", "specialrules", "rules", "text"]),
    (Column::When, "When", &["moment", "timing"]),
    (Column::Figure, "Figure", &[]),
    (Column::WeaponEffects, "Weapon data", &[]),
    (Column::Tokens, "Token data", &[]),
    (Column::Abilities, "Ability data", &[]),
    (Column::Picture, "Picture", &[]),
    (Column::Miniature, "Miniature", &[]),
];

pub fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Column {
    pub fn heading(self) -> &'static str {
        COLUMNS[self as usize].1
    }

    /// The column of a heading, and the unit that it gives, as in "Move (cm)".
    pub fn of(heading: &str) -> Option<(Self, Option<&'static str>)> {
        let named =
            |typed: &str| COLUMNS.iter().find(|it| letters(it.1) == typed || it.2.contains(&typed)).map(|it| it.0);
        let typed = letters(heading);
        let mut units = [("mm", "mm"), ("cm", "cm"), ("inches", "in"), ("inch", "in"), ("in", "in")].into_iter();
        let with_unit = || {
            units.find_map(|(suffix, unit)| {
                Some((named(typed.strip_suffix(suffix)?).filter(|it| it.is_length())?, Some(unit)))
            })
        };
        named(&typed).map(|column| (column, heading.contains('"').then_some("in"))).or_else(with_unit)
    }

    fn is_length(self) -> bool {
        matches!(self, Self::Base | Self::Height | Self::Move | Self::Range)
    }

    pub fn is_of_a_weapon(self) -> bool {
        matches!(self, Self::Weapon | Self::Range | Self::HitDice | Self::WeaponEffects)
    }
}
