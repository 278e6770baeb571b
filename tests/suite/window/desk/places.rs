//! Where widgets are, and what they say besides their labels.

use bevy_egui::egui::Rect;
use egui_kittest::Node;
use egui_kittest::kittest::NodeT;

use super::Desk;

impl Desk {
    #[track_caller]
    pub fn description(&self, label: &str) -> String {
        let node = self.labelled(label);
        node.accesskit_node().description().unwrap_or_default()
    }

    /// The words of the widget that has this description.
    #[track_caller]
    pub fn text_of(&self, description: &str) -> String {
        let node = self.described(description);
        node.accesskit_node().value().unwrap_or_default()
    }

    #[track_caller]
    pub fn place_of(&self, label: &str) -> Rect {
        self.labelled(label).rect()
    }

    /// Rests the mouse on a widget for long enough that its tooltip shows.
    #[track_caller]
    pub fn rest_on(&mut self, label: &str) {
        self.monitor().hover_at(self.place_of(label).center());
        for _ in 0..5 {
            self.frame(0.5);
        }
    }

    #[track_caller]
    pub fn place_of_field(&self, description: &str) -> Rect {
        self.described(description).rect()
    }

    #[track_caller]
    pub fn place_of_words(&self, words: &str) -> Rect {
        self.saying(words).rect()
    }

    #[track_caller]
    pub fn scroll_to_words(&mut self, words: &str) {
        self.saying(words).scroll_to_me();
        self.wait();
    }

    /// The first piece of plain text that is exactly these words.
    #[track_caller]
    fn saying(&self, words: &str) -> Node<'_> {
        let mut nodes = self.monitor().root().children_recursive();
        let found = nodes.find(|node| node.accesskit_node().value().as_deref() == Some(words));
        found.unwrap_or_else(|| panic!("nothing says {words:?}"))
    }
}
