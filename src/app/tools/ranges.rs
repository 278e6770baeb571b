//! Range rings and a unit's danger area. They stay pinned, and follow their pieces.

use std::sync::Arc;

use super::Anchor;
use super::background::Background;
use super::survey::DangerMap;
use crate::app::shell::overlay::Wash;
use crate::app::shell::{Overlay, Pointer};
use crate::app::theme;
use crate::content::Problem;
use crate::engine::{PieceId, Tone, View};
use crate::geometry::{DVec3, Length, LengthUnit};

pub struct Ranges {
    /// The distance of the next ring that is pinned.
    pub distance: Length,
    rings: Vec<(Anchor, Length)>,
    danger: Option<PieceId>,
    area: Background<DangerMap, Arc<Wash>>,
}

impl Default for Ranges {
    fn default() -> Self {
        Self {
            distance: Length::inches(6),
            rings: Vec::new(),
            danger: None,
            area: Background::default(),
        }
    }
}

impl Ranges {
    pub fn any_pinned(&self) -> bool {
        !self.rings.is_empty() || self.danger.is_some()
    }

    pub(super) fn clear(&mut self) {
        self.rings = Vec::new();
        self.danger = None;
    }

    /// Pinning the same ring again takes it away.
    pub(super) fn pin_ring(&mut self, pointer: Pointer) {
        let Some(ring) = Anchor::under(pointer).map(|anchor| (anchor, self.distance)) else {
            return;
        };
        if self.rings.extract_if(.., |known| *known == ring).count() == 0 {
            self.rings.push(ring);
        }
    }

    pub(super) fn pin_danger(&mut self, pointer: Pointer) {
        self.danger = pointer.piece.filter(|_| pointer.piece != self.danger);
    }

    pub(super) fn update(&mut self, view: &View) {
        let piece = self.danger.and_then(|id| view.piece(id));
        let wanted = piece.and_then(|piece| {
            Some(DangerMap {
                map: view.map.clone(),
                model: piece.model()?,
                stride: piece.stride,
                range: piece.range?,
            })
        });
        self.area.ask(wanted, DangerMap::wash);
    }

    pub(super) fn check(&mut self) -> Result<(), Problem> {
        self.area.check("Finding the danger area")
    }

    pub(super) fn is_busy(&self) -> bool {
        self.area.is_busy()
    }

    /// With a pointer, also the ring that a click would pin.
    pub(super) fn draw(
        &self,
        overlay: &mut Overlay,
        view: &View,
        pointer: Option<Pointer>,
        unit: LengthUnit,
    ) {
        let loose = pointer
            .and_then(Anchor::under)
            .map(|anchor| (anchor, self.distance))
            .filter(|ring| !self.rings.contains(ring));
        for (anchor, distance) in self.rings.iter().copied().chain(loose) {
            let Some(model) = anchor.model(view) else {
                continue;
            };
            overlay.halo(model, 0.08, theme::POINTS);
            if let Some(at) = overlay.ring(view, model, distance, theme::POINTS, true) {
                overlay.label(at, unit.show(distance), theme::POINTS);
            }
        }

        if let Some(wash) = self.area.answer()
            && let Some(piece) = self.danger.and_then(|id| view.piece(id))
            && let Some(at) = piece.at
        {
            overlay.wash(wash);
            let stride = piece.stride.map(|stride| stride.distance);
            let stride = unit.show(stride.unwrap_or_default());
            let range = unit.show(piece.range.unwrap_or_default());
            overlay.label(
                at.vec() - DVec3::Z,
                format!("Danger: move {stride} + range {range}"),
                theme::ink(Tone::Bad),
            );
        }
    }
}
