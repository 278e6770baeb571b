//! Input at random.

use bevy_egui::egui::accesskit::Action;
use bevy_egui::egui::{Event, Key, Modifiers, Pos2, vec2};
use egui_kittest::Node;
use egui_kittest::kittest::NodeT;
use sandtable::app::browser::Browser;
use sandtable::app::table::{Pointer, TableArea};
use sandtable::engine::SeededRng;
use sandtable::geometry::DVec2;

use super::Desk;

impl Desk {
    /// One click, key, word or drag at random, and a moment for it to take effect. It never works
    /// the file browser.
    pub fn monkey(&mut self, rng: &mut SeededRng) {
        const WORDS: [&str; 7] = ["", "0", "-1", "1e99", "NaN", "../a.b", "名前 <b>"];
        let live = |node: &Node| {
            node.accesskit_node().data().supports_action(Action::Click)
                && !node.accesskit_node().is_disabled()
        };
        let places: Vec<Pos2> = self
            .monitor()
            .root()
            .children_recursive()
            .filter(live)
            .map(|node| node.rect().center())
            .collect();
        let rect = self.get::<TableArea>().rect;
        let pieces = self
            .shown()
            .map(|view| view.pieces.clone())
            .unwrap_or_default();
        let spot =
            |rng: &mut SeededRng| rect.lerp_inside(vec2(rng.share() as f32, rng.share() as f32));
        let at = self.shown().map(|view| {
            view.map
                .terrain
                .surface(view.map.terrain.size() * DVec2::new(rng.share(), rng.share()))
        });
        let piece = rng
            .pick(&pieces)
            .map(|piece| piece.id)
            .filter(|_| rng.share() < 0.4);
        self.put_under_pointer(Pointer {
            at,
            piece,
            ..Pointer::default()
        });
        let modifiers = *rng
            .pick(&[
                Modifiers::NONE,
                Modifiers::NONE,
                Modifiers::SHIFT,
                Modifiers::COMMAND,
            ])
            .unwrap();
        let (from, to) = match rng.share() {
            _ if self.get::<Browser>().is_open() => return self.strike(Key::Escape, 1.0),
            ..0.45 => rng
                .pick(&places)
                .map_or((rect.center(), rect.center()), |&at| (at, at)),
            ..0.6 => <[Pos2; 2]>::into([spot(rng); 2]),
            ..0.66 => (
                *rng.pick(&places)
                    .filter(|_| rng.share() < 0.5)
                    .unwrap_or(&spot(rng)),
                spot(rng),
            ),
            ..0.78 => return self.strike(Key::Enter, 1.0),
            ..0.84 => {
                self.monitor()
                    .event(Event::Text((*rng.pick(&WORDS).unwrap()).into()));
                return self.frame(1.0);
            }
            _ => {
                self.monitor()
                    .key_press_modifiers(modifiers, *rng.pick(Key::ALL).unwrap());
                return self.frame(1.0);
            }
        };
        self.monitor().hover_at(from);
        self.monitor().drag_at(from);
        self.monitor().hover_at(to);
        self.monitor().drop_at(to);
        for _ in 0..2 {
            self.frame(0.5);
        }
    }

    /// Clicks the first of these that is on show, or else presses Esc. It does not wait.
    pub fn try_to_leave(&mut self, labels: &[&str]) {
        match labels
            .iter()
            .find_map(|label| self.find(label))
            .filter(|_| !self.get::<Browser>().is_open())
        {
            Some(button) => button.click(),
            None => self.monitor().key_press(Key::Escape),
        }
        for _ in 0..3 {
            self.frame(1.0);
        }
    }
}
