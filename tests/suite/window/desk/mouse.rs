//! The mouse over the table.

use bevy_egui::egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use sandtable::app::table::{Pointer, TableArea, TablePointer};
use sandtable::engine::PieceId;
use sandtable::geometry::{DVec3, Point};

use super::Desk;

impl Desk {
    pub(super) fn put_under_pointer(&mut self, pointer: Pointer) {
        self.app.world_mut().resource_mut::<TablePointer>().under = pointer;
    }

    /// Where a point of the mat is in the window.
    pub fn on_screen(&self, x: f64, y: f64) -> Pos2 {
        self.get::<TableArea>()
            .project(DVec3::new(x, y, 0.0))
            .unwrap()
    }

    pub fn click_at(&mut self, x: f64, y: f64) {
        self.monitor().hover_at(self.on_screen(x, y));
        self.wait();
        self.click_here(self.on_screen(x, y), Modifiers::NONE);
    }

    pub fn drag_over(&mut self, from: (f64, f64), to: (f64, f64)) {
        let [from, to] = [from, to].map(|(x, y)| self.on_screen(x, y));
        self.drag(from, to);
    }

    /// Presses on one thing on the table, and lets go over another.
    pub fn drag_pointer(&mut self, from: Pointer, to: Pointer) {
        self.point(from);
        let centre = self.get::<TableArea>().rect.center();
        self.monitor().drag_at(centre);
        self.frame(0.0);
        self.put_under_pointer(to);
        self.monitor().hover_at(centre + vec2(40.0, 0.0));
        self.frame(0.0);
        self.monitor().drop_at(centre + vec2(40.0, 0.0));
        self.wait();
    }

    pub(super) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.monitor().hover_at(from);
        self.monitor().drag_at(from);
        for quarter in 1..=4 {
            self.monitor().hover_at(from.lerp(to, quarter as f32 / 4.0));
        }
        self.monitor().drop_at(to);
        self.wait();
    }

    pub fn point(&mut self, pointer: Pointer) {
        self.put_under_pointer(pointer);
        // A mouse that has not moved since the last answer points at nothing.
        let centre = self.get::<TableArea>().rect.center();
        self.monitor().hover_at(centre + vec2(40.0, 0.0));
        self.frame(0.0);
        self.monitor().hover_at(centre);
        self.wait();
    }

    pub fn click_with(&mut self, modifiers: Modifiers, pointer: Pointer) {
        self.point(pointer);
        self.click_here(self.get::<TableArea>().rect.center(), modifiers);
        self.put_under_pointer(Pointer::default());
    }

    /// A click that leaves the mouse lying over this.
    pub fn click_and_stay(&mut self, clicked: Pointer, afterwards: Pointer) {
        self.click_with(Modifiers::NONE, clicked);
        self.put_under_pointer(afterwards);
        self.wait();
    }

    fn click_here(&mut self, pos: Pos2, modifiers: Modifiers) {
        let button = PointerButton::Primary;
        let click = [true, false].map(|pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
        self.monitor_mut().input.events.extend(
            [Event::ModifiersChanged(modifiers)]
                .into_iter()
                .chain(click),
        );
        self.frame(0.0);
        self.monitor()
            .event(Event::ModifiersChanged(Modifiers::NONE));
        self.clicks += 1;
        self.wait();
    }

    pub fn click_table(&mut self, at: Point) {
        self.click_with(Modifiers::NONE, spot(at));
    }

    pub fn click_piece(&mut self, piece: PieceId) {
        self.click_with(
            Modifiers::NONE,
            Pointer {
                piece: Some(piece),
                ..Pointer::default()
            },
        );
    }
}

/// The pointer on a point, with snapping off.
pub fn spot(at: Point) -> Pointer {
    Pointer {
        at: Some(at),
        exact: true,
        ..Pointer::default()
    }
}
