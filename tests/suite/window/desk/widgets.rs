//! Finding widgets as a screen reader would, and working them.

use bevy_egui::egui::accesskit::{Live, Role};
use bevy_egui::egui::{Event, Key, Vec2, vec2};
use egui_kittest::Node;
use egui_kittest::kittest::{By, NodeT, Queryable};

use super::Desk;

/// A field for a number, as a screen reader meets it.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberField {
    pub label: String,
    pub text: String,
    pub value: f64,
    pub least: f64,
    pub most: f64,
}

fn is_icon(letter: char) -> bool {
    ('\u{E000}'..='\u{F8FF}').contains(&letter) || letter == ' '
}

impl Desk {
    pub fn has_button(&self, label: &str) -> bool {
        self.find(label).is_some()
    }

    pub fn buttons(&self) -> Vec<String> {
        let buttons = self.monitor().root().query_all_by_role(Role::Button);
        buttons
            .filter_map(|it| it.accesskit_node().label())
            .collect()
    }

    /// The icon and the place of each button that has neither words nor a description.
    pub fn nameless_buttons(&self) -> Vec<String> {
        let mut nameless = Vec::new();
        for button in self.monitor().root().query_all_by_role(Role::Button) {
            let node = button.accesskit_node();
            let label = node.label().unwrap_or_default();
            if label.chars().all(is_icon) && node.description().is_none() {
                nameless.push(format!("{label:?} at {:?}", button.rect()));
            }
        }
        nameless
    }

    pub fn shows(&self, words: &str) -> bool {
        let root = self.monitor().root();
        root.query_all_by_label_contains(words).next().is_some()
    }

    /// What a screen reader takes to have the focus.
    pub fn focused(&self) -> String {
        let mut nodes = self.monitor().root().children_recursive();
        let focused = nodes.find(|node| node.accesskit_node().is_focused());
        focused.unwrap().accesskit_node().label().unwrap()
    }

    /// What a screen reader last said by itself.
    pub fn announced(&self) -> String {
        let news = self.monitor().root().get_by_role(Role::Status);
        assert_eq!(news.accesskit_node().live(), Live::Polite);
        news.accesskit_node().label().unwrap_or_default()
    }

    /// A click that does not wait.
    #[track_caller]
    pub fn tap(&mut self, label: &str) {
        self.labelled(label).click();
        self.clicks += 1;
    }

    /// The widget with this label, less any icon. Of several, the topmost.
    #[track_caller]
    pub(super) fn labelled<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.find(label)
            .unwrap_or_else(|| panic!("nothing says {label:?}"))
    }

    pub(super) fn find<'a>(&'a self, label: &'a str) -> Option<Node<'a>> {
        let named = By::new().predicate(move |node| {
            node.label()
                .is_some_and(|own| own.trim_start_matches(is_icon) == label)
        });
        self.monitor().root().query_all(named).last()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.tap(label);
        self.wait();
    }

    /// Replaces what is in the field that has this description.
    #[track_caller]
    pub fn fill(&mut self, field: &str, text: &str) {
        self.focus(field);
        self.type_over(text);
    }

    #[track_caller]
    pub fn focus(&mut self, field: &str) {
        self.described(field).focus();
        self.wait();
    }

    fn number_nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.monitor()
            .root()
            .children_recursive()
            .filter(|node| node.accesskit_node().role() == Role::SpinButton)
    }

    pub fn number_fields(&self) -> Vec<NumberField> {
        let read = |node: Node| {
            let node = node.accesskit_node();
            NumberField {
                label: node.description().expect("every number has a name"),
                text: node.value().unwrap(),
                value: node.numeric_value().unwrap(),
                least: node.min_numeric_value().unwrap(),
                most: node.max_numeric_value().unwrap(),
            }
        };
        self.number_nodes().map(read).collect()
    }

    /// Goes into a number field, types over it with a frame after each part, and presses Enter. It
    /// does not wait.
    pub fn type_in_number(&mut self, index: usize, parts: &[&str]) {
        self.number_nodes().nth(index).unwrap().focus();
        self.frame(0.0);
        for part in parts {
            self.monitor().event(Event::Text((*part).into()));
            self.frame(0.0);
        }
        self.strike(Key::Enter, 0.0);
        self.frame(0.0);
    }

    /// Clicks the button that has this description.
    #[track_caller]
    pub fn press_button(&mut self, description: &str) {
        self.described(description).scroll_to_me();
        self.wait();
        self.described(description).click();
        self.clicks += 1;
        self.wait();
    }

    /// Picks from the list that has this description.
    #[track_caller]
    pub fn choose(&mut self, list: &str, entry: &str) {
        self.press_button(list);
        self.scroll_and_click(entry);
    }

    #[track_caller]
    pub fn scroll_and_click(&mut self, label: &str) {
        self.labelled(label).scroll_to_me();
        self.wait();
        self.click(label);
    }

    #[track_caller]
    pub(super) fn described(&self, description: &str) -> Node<'_> {
        let found = self
            .monitor()
            .root()
            .children_recursive()
            .filter(|node| node.accesskit_node().description().as_deref() == Some(description))
            .last();
        found.unwrap_or_else(|| panic!("there is no field {description:?}"))
    }

    /// Clicks a point of a widget, given as shares of its width and its height.
    pub fn click_within(&mut self, label: &str, share: Vec2) {
        let at = self.labelled(label).rect().lerp_inside(share);
        self.monitor().hover_at(at);
        self.frame(0.0);
        self.monitor().drag_at(at);
        self.monitor().drop_at(at);
        self.wait();
    }

    pub fn drag_widget(&mut self, label: &str, by: Vec2) {
        let from = self.labelled(label).rect().center();
        self.drag(from, from + by);
    }

    pub fn drag_described(&mut self, from: &str, to: &str) {
        let [from, to] = [from, to].map(|label| self.described(label).rect());
        self.drag(
            from.left_top() + vec2(8.0, 8.0),
            to.left_bottom() + vec2(8.0, -2.0),
        );
    }
}
