//! How readily each bot builds and trains.

/// When a bot wants each building. A count of units is of the Field Units that it has ordered so
/// far, and `None` is never.
pub struct Economy {
    /// The Carbon in hand from which it adds a Production building.
    pub production_from: u16,
    /// The count of units from which it builds an Extractor.
    pub extractor_after: usize,
    /// The count of units from which it builds Tech.
    pub tech_after: Option<usize>,
    /// The Carbon in hand from which it builds a Defense.
    pub defense_from: u16,
    /// The Carbon in hand from which it spares a Worker for a Relay.
    pub relay_from: Option<u16>,
    /// The Carbon in hand from which it builds a Fortification, when it is outnumbered.
    pub wall_from: Option<u16>,
    /// In Harvest, where building costs a harvest of the score, the fewest rounds left at which it
    /// still adds Supply or Production.
    pub last_to_build: u16,
}

impl Economy {
    pub const EASY: Self = Self {
        production_from: 75,
        extractor_after: 2,
        tech_after: None,
        defense_from: 200,
        relay_from: None,
        wall_from: None,
        last_to_build: 0,
    };

    pub const QUICK: Self = Self {
        production_from: 40,
        extractor_after: 1,
        tech_after: Some(3),
        defense_from: 75,
        relay_from: Some(60),
        wall_from: Some(100),
        last_to_build: 7,
    };

    pub const HARD: Self = Self {
        production_from: 50,
        tech_after: Some(2),
        defense_from: 60,
        relay_from: Some(105),
        ..Self::QUICK
    };
}
