//! What is drawn over the table this frame, as plain shapes in table coordinates.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy_egui::egui::Color32;

use super::{Beat, Flash, Gesture, Screen, Session, Shell};
use crate::app::theme;
use crate::dispute::Setting;
use crate::engine::{Command, Figure, NEAR_ENOUGH, PieceId, PieceView, Player, Preview, Shade, Tone, View};
use crate::geometry::movement::Motion;
use crate::geometry::{Body, DVec2, DVec3, Hex, Length, Model, Outline, Point, column_letters};

pub type Segments = Arc<Vec<[DVec3; 2]>>;

/// Lines that lie on the surfaces, and that terrain may hide.
pub struct Trace {
    pub segments: Segments,
    pub colour: Color32,
    pub bold: bool,
}

/// Tinted triangles and their borders. It is slow to turn into a mesh, so it is shared while it lasts.
#[derive(Default)]
pub struct Wash {
    pub triangles: Vec<([DVec3; 3], Color32)>,
    pub borders: Vec<(Segments, Color32)>,
}

impl Wash {
    /// Adds a convex polygon.
    pub fn fill(&mut self, corners: &[DVec3], colour: Color32) {
        self.triangles.extend(corners.windows(2).skip(1).map(|pair| ([corners[0], pair[0], pair[1]], colour)));
    }

    pub fn of(shades: Vec<Shade>) -> Self {
        // What two shades share is drawn by the later alone. Both are cut on one grid, so it is equal in both.
        let key = |points: &[DVec3]| (points.iter().sum::<DVec3>() * 20.0).round().as_ivec3().to_array();
        let (mut wash, mut filled, mut bordered) = (Self::default(), BTreeSet::new(), BTreeSet::new());
        for Shade { mut area, risky } in shades.into_iter().rev() {
            let (colour, strength) = if risky { (theme::BLOCKED, 0.2) } else { (theme::REACH, 0.11) };
            area.triangles.retain(|triangle| filled.insert(key(triangle)));
            area.border.retain(|segment| bordered.insert(key(segment)));
            wash.triangles
                .extend(area.triangles.into_iter().map(|triangle| (triangle, colour.gamma_multiply(strength))));
            wash.borders.push((Arc::new(area.border), colour));
        }
        wash
    }
}

/// A line that shows through everything.
pub struct Stroke {
    pub points: Vec<DVec3>,
    pub colour: Color32,
    pub dashed: bool,
}

pub struct Label {
    pub at: DVec3,
    pub text: String,
    pub colour: Color32,
}

/// A see-through model where one might stand.
#[derive(Clone, Copy, PartialEq)]
pub struct Ghost {
    pub figure: Figure,
    pub owner: Option<Player>,
    pub model: Model,
    /// Whether a click on it commits the move.
    pub planted: bool,
}

#[derive(Default)]
pub struct Overlay {
    pub washes: Vec<Arc<Wash>>,
    pub traces: Vec<Trace>,
    pub strokes: Vec<Stroke>,
    pub dots: Vec<(DVec3, Color32)>,
    pub labels: Vec<Label>,
    /// Words with nothing behind them, which make way for nothing.
    pub captions: Vec<(DVec3, String)>,
    pub ghost: Option<Ghost>,
    pub flash: Option<Flash>,
    pub gesture: Option<(PieceId, Gesture)>,
    /// Words that float up from a point, and how far they have got, from 0 to 1.
    pub shouts: Vec<(DVec3, String, Color32, f64)>,
    /// The models that terrain must not hide.
    pub featured: Vec<Model>,
    /// Rings drawn in this frame and in the last, since they are slow to drape and seldom change.
    rings: [Vec<(usize, Model, Length, Segments)>; 2],
}

impl Overlay {
    pub(super) fn redraw(&mut self, shell: &Shell) {
        let [drawn, _] = std::mem::take(&mut self.rings);
        *self = Self { rings: [Vec::new(), drawn], ..Self::default() };
        let Some(view) = shell.view() else { return };
        self.zones(view);
        self.coordinates(view);
        match &shell.screen {
            Screen::Battle(session) => self.battle(shell, session, view),
            Screen::Lab(lab) if matches!(lab.dispute.setting, Setting::Table { .. }) => self.compass(view),
            Screen::Balance(balance) => self.wash(&balance.deaths),
            Screen::Editor(_) => shell.editor.iter().for_each(|editor| editor.draw(self, shell.settings.unit)),
            _ => {}
        }
        shell.tools.draw(self, view, shell.table.live_pointer(), shell.settings.unit);
    }

    /// Names the table's edges, which forms measure from.
    pub(super) fn compass(&mut self, view: &View) {
        let half = view.map.terrain.size() / 2.0;
        for (name, way) in [("West", DVec2::NEG_X), ("East", DVec2::X), ("South", DVec2::NEG_Y), ("North", DVec2::Y)] {
            self.label((half + (half + 0.4) * way).extend(0.0), name, theme::QUIET);
        }
    }

    fn battle(&mut self, shell: &Shell, session: &Session, view: &View) {
        match session.beat() {
            Some((Beat::Cue(cue), progress)) => self.act_out(view, cue, progress),
            _ => self.featured.extend(session.featured().and_then(|id| view.piece(id)?.model())),
        }
        if let Some(at) = session.lesson.as_ref().and_then(|lesson| lesson.mark()).filter(|_| !session.is_acting_out())
        {
            self.halo(Body::POINT.at(at), NEAR_ENOUGH, theme::POINTS);
            self.label(at.vec() + DVec3::Z * 0.9, "Here", theme::POINTS);
        }

        let previewing = !session.is_acting_out() && shell.tools.active.is_none();
        let proposal = session.proposal().filter(|_| previewing);
        let involved = proposal.map_or(&[][..], |proposal| &proposal.preview.involved);
        let hovered = shell.table.hovered_piece();
        for piece in &view.pieces {
            self.rings_of(
                view,
                piece,
                hovered == Some(piece.id) && shell.tools.active.is_none(),
                involved.contains(&piece.id),
            );
        }
        if previewing {
            self.question(session);
        }
        if let Some(proposal) = proposal {
            let planted = session.draft.as_ref().is_some_and(|draft| draft.ghost.is_some());
            self.preview(view, &proposal.preview, planted);
        }
        if shell.refereeing() {
            shell.tools.referee.draw(self, view, shell.table.live_pointer(), shell.settings.unit);
            (1..)
                .zip(&view.smoke)
                .for_each(|(number, smoke)| self.label(smoke.at.vec(), format!("Smoke {number}"), theme::TEXT));
        }
        if let Some(model) = hovered.and_then(|id| view.piece(id)?.model()) {
            self.halo(model, 0.2, theme::TEXT);
        }
    }

    pub fn trace(&mut self, points: &[DVec3], colour: Color32, bold: bool) {
        let closed = points.iter().zip(points.iter().cycle().skip(1)).map(|(from, to)| [*from, *to]);
        self.traces.push(Trace { segments: Arc::new(closed.collect()), colour, bold });
    }

    pub fn wash(&mut self, wash: &Arc<Wash>) {
        self.washes.push(wash.clone());
        let borders = wash.borders.iter().map(|(segments, colour)| Trace {
            segments: segments.clone(),
            colour: *colour,
            bold: false,
        });
        self.traces.extend(borders);
    }

    pub fn stroke(&mut self, points: impl Into<Vec<DVec3>>, colour: Color32, dashed: bool) {
        self.strokes.push(Stroke { points: points.into(), colour, dashed });
    }

    pub fn label(&mut self, at: DVec3, text: impl Into<String>, colour: Color32) {
        self.labels.push(Label { at, text: text.into(), colour });
    }

    /// A circle `margin` inches outside a base.
    pub fn halo(&mut self, model: Model, margin: f64, colour: Color32) {
        let corners = Outline::circle_corners(model.body.radius() + margin);
        self.trace(
            &corners.iter().map(|corner| model.at.vec() + corner.extend(0.02)).collect::<Vec<_>>(),
            colour,
            true,
        );
    }

    /// The line at a true distance from a base, over every surface. Returns a point on it, for a label.
    pub fn ring(&mut self, view: &View, model: Model, distance: Length, colour: Color32, bold: bool) -> Option<DVec3> {
        let map = Arc::as_ptr(&view.map) as usize;
        let known = self.rings.iter().flatten().find(|ring| (ring.0, ring.1, ring.2) == (map, model, distance));
        let segments = known.map_or_else(|| Arc::new(view.map.terrain.contour(model, distance)), |ring| ring.3.clone());
        self.rings[0].push((map, model, distance, segments.clone()));
        let middle = (view.map.terrain.size() / 2.0).extend(0.0);
        let nearest =
            segments.iter().map(|segment| segment[0]).min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        self.traces.push(Trace { segments, colour, bold });
        nearest
    }

    /// The letters and numbers by which hexes are named.
    fn coordinates(&mut self, view: &View) {
        let Some(grid) = view.map.board.as_ref().map(|board| board.grid) else { return };
        let letter = |column: i16| (grid.centre(Hex::new(column, 0)).with_y(-0.45), column_letters(column as usize));
        let number =
            |row: i16| (grid.centre(Hex::new(0, row)).with_x(view.map.terrain.size().x + 0.45), (row + 1).to_string());
        let all = (0..grid.columns).map(letter).chain((0..grid.rows).map(number));
        self.captions.extend(all.map(|(at, words)| (at.extend(0.16), words)));
    }

    fn zones(&mut self, view: &View) {
        for zone in &view.zones {
            let ((low, high), colour) = (zone.corners, theme::side(zone.owner));
            let corners = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)];
            // On the lowest floor all the way round, since a zone may be on raised ground.
            let ground = view.map.terrain.ground(Body::POINT);
            let on_floor = |at: DVec2| {
                ground.floors(at.move_towards(low.midpoint(high), 0.05)).next().map_or(at.extend(0.0), Point::vec)
            };
            let sides = (0..4).flat_map(|side| {
                (0..32).map(move |step| corners[side].lerp(corners[(side + 1) % 4], f64::from(step) / 32.0))
            });
            self.trace(&sides.map(on_floor).collect::<Vec<_>>(), colour, true);
            let player = zone.owner.map(|owner| &view.players[owner]).filter(|name| !name.is_empty());
            let name = player.map_or(format!("{} zone", zone.name), |player| format!("{}: {player}", zone.name));
            // Towards one end, since models gather in the middle.
            let long = DVec2::AXES[(high - low).max_position()];
            self.label((low.midpoint(high) - (high - low) * long * 0.4).extend(0.0), name, colour);
        }
        for (number, &spot) in (1..).zip(&view.spots) {
            self.halo(Body::STANDARD.at(spot), 0.25, theme::ACCENT);
            self.label(spot.vec(), format!("Spot {number}"), theme::ACCENT);
        }
    }

    fn rings_of(&mut self, view: &View, piece: &PieceView, hovered: bool, involved: bool) {
        let Some(model) = piece.model() else { return };
        let colour = match piece.figure {
            Figure::Mine(kind) => theme::hazard(kind),
            _ => theme::side(piece.colours),
        };
        let stressed = hovered || involved && piece.owner.is_none();
        for (index, ring) in piece.rings.iter().enumerate().filter(|(_, ring)| ring.always || hovered) {
            let strength = if stressed {
                1.0
            } else if index == 0 {
                0.8
            } else {
                0.3
            };
            let at = self.ring(view, model, ring.distance, colour.gamma_multiply(strength), stressed);
            if let Some(at) = at.filter(|_| hovered) {
                self.label(at, &ring.label, colour);
            }
        }
    }

    /// Who is acting, who may be picked, and where the move may go.
    fn question(&mut self, session: &Session) {
        let Some(question) = &session.question else { return };
        let model = |id: PieceId| session.view.piece(id)?.model();
        if let Some(subject) = question.subject.and_then(model) {
            self.halo(subject, 0.12, theme::ACCENT);
        }
        for piece in
            question.choices.iter().filter_map(|choice| choice.piece).filter(|&it| session.choice_for(it).is_some())
        {
            let tone = question.notes.iter().find(|note| note.0 == piece).map(|note| theme::tone(note.1.tone));
            model(piece).into_iter().for_each(|model| self.halo(model, 0.12, tone.unwrap_or(theme::ACCENT)));
        }
        let Some(draft) = &session.draft else { return };
        self.wash(&draft.wash);
        for leg in draft.waypoints.iter().filter_map(|route| route.last()) {
            self.halo(Body::POINT.at(leg.to), 0.2, theme::TEXT);
        }
        // Enter would take the suggestion, so it stays in sight while the pointer tries other spots.
        if let Some(offered) = session.considered.as_ref().filter(|_| draft.hover.is_some() && draft.ghost.is_none())
            && let (Command::Move(_), Some((piece, at))) = (&offered.command, offered.preview.ghost)
            && let Some(piece) = session.view.piece(piece)
        {
            self.halo(piece.body.at(at), 0.0, theme::ACCENT.gamma_multiply(0.6));
        }
    }

    fn preview(&mut self, view: &View, preview: &Preview, planted: bool) {
        for stretches in preview.track.chunk_by(|a, b| a.motion == b.motion) {
            let points = stretches.iter().take(1).map(|it| it.from).chain(stretches.iter().map(|it| it.to));
            let (colour, dashed) = match stretches[0].motion {
                Motion::Walk => (theme::TEXT, false),
                Motion::Fly => (theme::TEXT, true),
                Motion::Climb => (theme::COVER, false),
                Motion::Fall => (theme::BLOCKED, true),
            };
            self.stroke(points.map(Point::vec).collect::<Vec<_>>(), colour, dashed);
        }
        if let Some((piece, at)) = preview.ghost.and_then(|(id, at)| Some((view.piece(id)?, at))) {
            self.ghost = Some(Ghost { figure: piece.figure, owner: piece.owner, model: piece.body.at(at), planted });
            self.featured.extend(planted.then_some(piece.body.at(at)));
            self.halo(
                piece.body.at(at),
                if planted { 0.1 } else { 0.0 },
                if planted { theme::ACCENT } else { theme::TEXT },
            );
        }
        if let Some((at, name, diameter)) = preview.marker {
            self.halo(Body { base: diameter, ..Body::POINT }.at(at), 0.0, theme::TEXT);
            self.label(at.vec(), name, theme::TEXT);
        }
        for line in &preview.lines {
            let up = |model: Model, share: f64| model.at.vec() + DVec3::Z * model.body.height.as_inches() * share;
            let (from, to) = (up(line.from, 1.0), up(line.to, 0.6));
            self.stroke([from, to], theme::tone(line.note.tone), true);
            self.label(from.lerp(to, 0.5), &line.note.text, theme::ink(line.note.tone));
        }
        for model in
            preview.involved.iter().filter_map(|&id| view.piece(id)?.model()).filter(|_| !preview.track.is_empty())
        {
            self.halo(model, 0.12, theme::tone(Tone::Bad));
        }
    }
}
