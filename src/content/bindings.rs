//! Which key has which shortcut. A key has a letter, which depends on the layout, and a place, which
//! is named by the letter that QWERTY has there.

use super::{Settings, Shortcut};

/// How a shortcut knows its key. On some layouts one key fits several, and the first kind wins.
#[derive(Clone, Copy, PartialEq)]
enum Binding<Key> {
    /// By the letter that the player chose.
    Chosen(Key),
    Place(Key),
    /// By its usual letter.
    Letter(Key),
}

impl Settings {
    /// The name of the key that a shortcut is bound to.
    pub fn key(&self, shortcut: Shortcut) -> &str {
        let changed = self.keys.get(&shortcut).or(self.places.get(&shortcut));
        changed.map_or(shortcut.usual_key(), String::as_str)
    }

    pub fn has_changed_key(&self, shortcut: Shortcut) -> bool {
        self.keys.contains_key(&shortcut) || self.places.contains_key(&shortcut)
    }

    /// A label with a shortcut's key after it, such as "Measure (M)".
    pub fn with_key(&self, words: &str, shortcut: Shortcut) -> String {
        format!("{words} ({})", self.key(shortcut))
    }

    /// What a key does. A shortcut whose key `named` does not know has its usual one.
    pub fn shortcut_of<'a, Key: Copy + PartialEq>(
        &'a self,
        letter: Key,
        place: Key,
        named: impl Fn(&'a str) -> Option<Key>,
    ) -> Option<Shortcut> {
        let binding_of = |shortcut: Shortcut| {
            let chosen = self.keys.get(&shortcut).and_then(|name| named(name));
            let placed = self.places.get(&shortcut).and_then(|name| named(name));
            let usual = named(shortcut.usual_key());
            match (chosen, placed) {
                (Some(letter), _) => Some(Binding::Chosen(letter)),
                (None, Some(place)) => Some(Binding::Place(place)),
                (None, None) if shortcut.goes_by_place() => usual.map(Binding::Place),
                (None, None) => usual.map(Binding::Letter),
            }
        };
        let bound = |binding| Shortcut::all().find(|&it| binding_of(it) == Some(binding));
        bound(Binding::Chosen(letter))
            .or_else(|| bound(Binding::Place(place)))
            .or_else(|| bound(Binding::Letter(letter)))
    }

    /// Binds a shortcut to a key. A shortcut that already had the key gets this one's old key.
    pub fn bind(&mut self, shortcut: Shortcut, letter: &str, place: &str) {
        match self.shortcut_of(letter, place, Some) {
            Some(holder) if holder == shortcut => return,
            Some(holder) => self.hand_over(shortcut, holder),
            None => {}
        }
        if shortcut.goes_by_place() && place == shortcut.usual_key() {
            self.bind_to_place(shortcut, place);
        } else {
            self.bind_to_letter(shortcut, letter);
        }
    }

    pub fn restore_usual_keys(&mut self) {
        self.keys.clear();
        self.places.clear();
    }

    /// A key that is known by its place is handed over by its place, since its letter is unknown.
    fn hand_over(&mut self, from: Shortcut, to: Shortcut) {
        let key = self.key(from).to_owned();
        let has_a_place = from.goes_by_place() || self.places.contains_key(&from);
        if has_a_place && !self.keys.contains_key(&from) {
            self.bind_to_place(to, &key);
        } else {
            self.bind_to_letter(to, &key);
        }
    }

    fn bind_to_letter(&mut self, shortcut: Shortcut, letter: &str) {
        self.places.remove(&shortcut);
        if letter == shortcut.usual_key() && !shortcut.goes_by_place() {
            self.keys.remove(&shortcut);
        } else {
            self.keys.insert(shortcut, letter.to_owned());
        }
    }

    fn bind_to_place(&mut self, shortcut: Shortcut, place: &str) {
        self.keys.remove(&shortcut);
        if place == shortcut.usual_key() && shortcut.goes_by_place() {
            self.places.remove(&shortcut);
        } else {
            self.places.insert(shortcut, place.to_owned());
        }
    }

    /// A shortcut that is newer than the file may find its usual key given to another. It then takes
    /// a usual key that has come free, so that one press never does two things.
    ///
    /// The camera's shortcuts are as old as any file. Another may well have the letter of one, and
    /// on some layouts that is a different key.
    pub(super) fn settle_new_shortcuts(&mut self) {
        for shortcut in Shortcut::all().filter(|it| !Shortcut::CAMERA.contains(it)) {
            let is_taken = self.keys.values().any(|key| key == shortcut.usual_key());
            if self.has_changed_key(shortcut) || !is_taken {
                continue;
            }
            let is_free = |key: &&str| Shortcut::all().all(|other| self.key(other) != *key);
            if let Some(free) = Shortcut::all().map(Shortcut::usual_key).find(is_free) {
                self.keys.insert(shortcut, free.to_owned());
            }
        }
    }
}
