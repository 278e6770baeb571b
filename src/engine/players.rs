//! Who plays, who plays together, and lists with an entry for each.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A place at the table. It indexes a [`PerPlayer`], and in a game for two any `[T; 2]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Player {
    One,
    Two,
    Three,
    Four,
    Five,
    Six,
}

impl Player {
    pub const ALL: [Self; 6] = [
        Self::One,
        Self::Two,
        Self::Three,
        Self::Four,
        Self::Five,
        Self::Six,
    ];

    /// The players of a game for two.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The players of a game for so many.
    pub fn first(count: usize) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().take(count)
    }

    pub fn index(self) -> usize {
        self as usize
    }

    /// The opponent, in a game for two.
    pub fn other(self) -> Self {
        Self::ALL[self.index() ^ 1]
    }

    /// Every player of a game for so many, in turn from this one.
    pub fn in_turn(self, count: usize) -> impl Iterator<Item = Self> {
        let twice_round = Self::first(count).chain(Self::first(count));
        twice_round.skip(self.index()).take(count)
    }

    /// The name of the player's colour, which is their name unless they give another.
    pub fn colour_name(self) -> &'static str {
        ["Blue", "Orange", "Green", "Pink", "Yellow", "Violet"][self.index()]
    }

    /// Runs a reader, and returns how many players a game must have for all that it read.
    ///
    /// A player may be named anywhere in a state, a command or an event, and each is an index. So
    /// they are counted as they are read, and no rule set has to look for them.
    pub fn count_named<T>(read: impl FnOnce() -> T) -> (T, usize) {
        let outer = NAMED.replace(0);
        let value = read();
        let named = NAMED.get();
        NAMED.set(outer.max(named));
        (value, named)
    }
}

thread_local! {
    static NAMED: Cell<usize> = const { Cell::new(0) };
}

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let player = Self::deserialize(deserializer)?;
        NAMED.set(NAMED.get().max(player.index() + 1));
        Ok(player)
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;
    fn index(&self, player: Player) -> &T {
        &self[player.index()]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player.index()]
    }
}

/// Which players win and lose together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alliances {
    #[default]
    None,
    /// The first and the third play against the second and the fourth.
    Pairs,
}

impl Alliances {
    /// The player who stands for this one's side, wherever a side is named.
    pub fn captain(self, player: Player) -> Player {
        match self {
            Self::None => player,
            Self::Pairs => Player::BOTH[player.index() % 2],
        }
    }

    /// Whether two players are on one side. A player is on their own.
    pub fn are_allied(self, one: Player, other: Player) -> bool {
        self.captain(one) == self.captain(other)
    }

    /// Whether two owners are enemies. What has no owner is nobody's enemy.
    pub fn are_enemies(self, one: Option<Player>, other: Option<Player>) -> bool {
        one.zip(other)
            .is_some_and(|(one, other)| !self.are_allied(one, other))
    }

    /// The captain of each side, in a game for so many.
    pub fn captains(self, count: usize) -> impl Iterator<Item = Player> + Clone {
        Player::first(count).filter(move |&player| self.captain(player) == player)
    }

    /// The names of those on a player's side, such as "Blue and Green".
    pub fn side_name(self, player: Player, names: &PerPlayer<String>) -> String {
        let side = names.players().filter(|&it| self.are_allied(it, player));
        let side: Vec<&str> = side.map(|it| names[it].as_str()).collect();
        side.join(" and ")
    }
}

/// A value for each player of a game, of whom there are two to six. A file has it as a tuple.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerPlayer<T>(Vec<T>);

impl<T> PerPlayer<T> {
    pub fn from_fn(count: usize, value: impl FnMut(Player) -> T) -> Self {
        Self(Player::first(count.max(2)).map(value).collect())
    }

    pub fn try_from_fn<E>(
        count: usize,
        value: impl FnMut(Player) -> Result<T, E>,
    ) -> Result<Self, E> {
        let values = Player::first(count.max(2)).map(value);
        values.collect::<Result<_, _>>().map(Self)
    }

    pub fn players(&self) -> impl Iterator<Item = Player> + Clone + use<T> {
        Player::first(self.len())
    }

    pub fn map<'a, U>(&'a self, change: impl FnMut(&'a T) -> U) -> PerPlayer<U> {
        PerPlayer(self.iter().map(change).collect())
    }

    /// Makes it a list for so many. Any new player gets `value`.
    pub fn resize(&mut self, count: usize, value: T)
    where
        T: Clone,
    {
        self.0.resize(count.clamp(2, Player::ALL.len()), value);
    }

    /// The two values, or `None` if there are more.
    pub fn into_pair(self) -> Option<[T; 2]> {
        self.0.try_into().ok()
    }
}

impl<T: Ord> PerPlayer<T> {
    /// The player whose value is higher than every other's.
    pub fn highest(&self) -> Option<Player> {
        let beats = |player, other| other == player || self[player] > self[other];
        self.players()
            .find(|&player| self.players().all(|other| beats(player, other)))
    }
}

impl PerPlayer<String> {
    /// These names with each side's score, such as "Blue 3 : 1 Orange".
    pub fn with_scores(&self, scores: &PerPlayer<u16>, alliances: Alliances) -> String {
        let name = |captain| alliances.side_name(captain, self);
        let captains: Vec<Player> = alliances.captains(self.len()).collect();
        if let [one, two] = captains[..] {
            let [first, second] = [scores[one], scores[two]];
            return format!("{} {first} : {second} {}", name(one), name(two));
        }
        let each = captains
            .iter()
            .map(|&it| format!("{} {}", name(it), scores[it]));
        each.collect::<Vec<_>>().join(" · ")
    }
}

impl<T: Default> Default for PerPlayer<T> {
    fn default() -> Self {
        Self::from_fn(2, |_| T::default())
    }
}

impl<T, const COUNT: usize> From<[T; COUNT]> for PerPlayer<T> {
    fn from(values: [T; COUNT]) -> Self {
        const { assert!(COUNT >= 2 && COUNT <= Player::ALL.len()) };
        Self(values.into())
    }
}

impl<T: PartialEq, const COUNT: usize> PartialEq<[T; COUNT]> for PerPlayer<T> {
    fn eq(&self, other: &[T; COUNT]) -> bool {
        self.0 == other
    }
}

impl<T> Deref for PerPlayer<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for PerPlayer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> Index<Player> for PerPlayer<T> {
    type Output = T;
    fn index(&self, player: Player) -> &T {
        &self.0[player.index()]
    }
}

impl<T> IndexMut<Player> for PerPlayer<T> {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player.index()]
    }
}

impl<T: Serialize> Serialize for PerPlayer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(self.len())?;
        for value in &self.0 {
            tuple.serialize_element(value)?;
        }
        tuple.end()
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for PerPlayer<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(Player::ALL.len(), Entries(PhantomData))
    }
}

struct Entries<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = PerPlayer<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an entry for each of two to six players")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut values = Vec::new();
        while values.len() <= Player::ALL.len()
            && let Some(value) = entries.next_element()?
        {
            values.push(value);
        }
        if !(2..=Player::ALL.len()).contains(&values.len()) {
            return Err(de::Error::invalid_length(values.len(), &self));
        }
        Ok(PerPlayer(values))
    }
}
