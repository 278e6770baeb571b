//! What a battle adds to the overlay: who acts, what may be picked, and what an answer would do.

use bevy_egui::egui::Color32;

use super::overlay::Ghost;
use super::{Board, Overlay, PlaybackStep, Session, Shell};
use crate::app::theme;
use crate::engine::{
    Command, Figure, Input, NEAR_ENOUGH, PieceId, PieceView, Preview, Target, Tone, View,
};
use crate::geometry::movement::Motion;
use crate::geometry::{Body, DVec3, Model, Point};

impl Overlay {
    pub(super) fn battle(&mut self, shell: &Shell, session: &Session, view: &View) {
        match session.playback_step() {
            Some((PlaybackStep::Cue(cue), progress)) => self.act_out(view, cue, progress),
            _ => self
                .featured
                .extend(session.featured().and_then(|id| view.piece(id)?.model())),
        }
        if !session.is_acting_out()
            && let Some(lesson) = &session.lesson
            && let Some(at) = lesson.mark()
        {
            self.halo(Body::POINT.at(at), NEAR_ENOUGH, theme::POINTS);
            self.label(at.vec() + DVec3::Z * 0.9, "Here", theme::POINTS);
        }

        let previewing = !session.is_acting_out() && shell.tools.active.is_none();
        let proposal = session.proposal().filter(|_| previewing);
        let involved = proposal.map_or(&[][..], |proposal| &proposal.preview.involved);
        let hovered = shell.table.hovered_piece();
        for piece in &view.pieces {
            let pointed_at = hovered == Some(piece.id) && shell.tools.active.is_none();
            self.rings_of(view, piece, pointed_at, involved.contains(&piece.id));
        }
        if previewing {
            self.question(session);
            let pointed = view
                .feature_at(shell.table.live_pointer().at)
                .filter(|_| hovered.is_none() && session.picks_terrain());
            if let Some(piece) = pointed {
                self.outline(view, piece, theme::TEXT, true);
            }
        }
        if let Some(proposal) = proposal {
            let planted = session
                .draft
                .as_ref()
                .is_some_and(|draft| draft.ghost.is_some());
            self.preview(view, &proposal.preview, planted);
        }
        if shell.refereeing() {
            shell
                .tools
                .referee
                .draw(self, view, shell.table.live_pointer(), shell.unit());
            for (number, smoke) in (1..).zip(&view.smoke) {
                self.label(smoke.at.vec(), format!("Smoke {number}"), theme::TEXT);
            }
        }
        if let Some(model) = hovered.and_then(|id| view.piece(id)?.model()) {
            self.halo(model, 0.2, theme::TEXT);
        }
    }

    fn rings_of(&mut self, view: &View, piece: &PieceView, hovered: bool, involved: bool) {
        let Some(model) = piece.model() else { return };
        let colour = match piece.figure {
            Figure::Mine(kind) => theme::hazard(kind),
            _ => theme::side(piece.colours),
        };
        let stressed = hovered || involved && piece.owner.is_none();
        for (index, ring) in piece
            .rings
            .iter()
            .enumerate()
            .filter(|(_, ring)| ring.always || hovered)
        {
            let strength = if stressed {
                1.0
            } else if index == 0 {
                0.8
            } else {
                0.3
            };
            let at = self.ring(
                view,
                model,
                ring.distance,
                colour.gamma_multiply(strength),
                stressed,
            );
            if let Some(at) = at.filter(|_| hovered) {
                self.label(at, &ring.label, colour);
            }
        }
    }

    /// Who is acting, who may be picked, and where the move may go.
    fn question(&mut self, session: &Session) {
        let Some(question) = &session.question else {
            return;
        };
        let model = |id: PieceId| session.view.piece(id)?.model();
        if let Some(subject) = question.subject.and_then(model) {
            self.halo(subject, 0.12, theme::ACCENT);
        }
        for piece in question
            .choices
            .iter()
            .filter_map(|choice| choice.piece)
            .filter(|&piece| session.choice_for(piece).is_some())
        {
            let tone = question
                .notes
                .iter()
                .find(|(about, _)| *about == piece)
                .map(|(_, note)| theme::tone(note.tone));
            if let Some(model) = model(piece) {
                self.halo(model, 0.12, tone.unwrap_or(theme::ACCENT));
            }
        }
        if let Input::Adjust { pieces } = &question.input {
            for model in pieces.iter().copied().filter_map(model) {
                self.halo(model, 0.06, theme::REACH);
            }
        }
        if let Some(board) = &session.board {
            self.board(&session.view, board);
        }
        let Some(draft) = &session.draft else { return };
        self.wash(&draft.wash);
        for leg in draft.waypoints.iter().filter_map(|route| route.last()) {
            self.halo(Body::POINT.at(leg.to), 0.2, theme::TEXT);
        }
        // Enter would take the suggestion, so it stays in sight while the pointer tries other
        // spots.
        if draft.hover.is_some()
            && draft.ghost.is_none()
            && let Some(offered) = &session.considered
            && matches!(offered.command, Command::Move(_))
            && let Some((piece, at)) = offered.preview.ghost
            && let Some(piece) = session.view.piece(piece)
        {
            self.halo(piece.body.at(at), 0.0, theme::ACCENT.gamma_multiply(0.6));
        }
    }

    /// Draws a ghost where each model would end, and the way of the first, who leads.
    fn marches(
        &mut self,
        view: &View,
        marches: &[(PieceId, Vec<Point>)],
        colour: Color32,
        planted: bool,
    ) {
        for (id, way) in marches {
            let Some((piece, &end)) = view.piece(*id).zip(way.last()) else {
                continue;
            };
            if piece
                .at
                .is_none_or(|at| at.plan().distance(end.plan()) > 0.05)
            {
                self.ghosts.push(Ghost {
                    figure: piece.figure,
                    owner: piece.owner,
                    model: piece.body.at(end),
                    planted,
                });
            }
        }
        if let Some((_, way)) = marches.first() {
            self.stroke(
                way.iter().copied().map(Point::vec).collect::<Vec<_>>(),
                colour,
                false,
            );
        }
    }

    /// Every line's route, and for the line in hand the whole team and its targets.
    fn board(&mut self, view: &View, board: &Board) {
        for (index, line) in board.lines.iter().enumerate() {
            let marches = board
                .foreseen(index)
                .map_or(&[][..], |preview| &preview.marches);
            let in_hand = index == board.line;
            let colour = if in_hand {
                theme::ACCENT
            } else {
                theme::side(Some(board.form.player)).gamma_multiply(0.7)
            };
            if !in_hand {
                let leader = &marches[..marches.len().min(1)];
                self.marches(view, leader, colour, false);
                continue;
            }

            self.marches(view, marches, colour, false);
            for order in &line.orders {
                if let Some(Target::Terrain(number)) = order.target {
                    let piece = usize::from(number).wrapping_sub(1);
                    self.outline(view, piece, theme::ACCENT, true);
                }
            }
        }
        let members = board
            .team(view, board.line)
            .into_iter()
            .flat_map(|team| &team.members);
        for model in members.filter_map(|&id| view.piece(id)?.model()) {
            self.halo(model, 0.1, theme::ACCENT);
        }
    }

    fn preview(&mut self, view: &View, preview: &Preview, planted: bool) {
        for stretches in preview.track.chunk_by(|a, b| a.motion == b.motion) {
            let points = stretches
                .iter()
                .take(1)
                .map(|stretch| stretch.from)
                .chain(stretches.iter().map(|stretch| stretch.to));
            let (colour, dashed) = match stretches[0].motion {
                Motion::Walk => (theme::TEXT, false),
                Motion::Fly => (theme::TEXT, true),
                Motion::Climb => (theme::COVER, false),
                Motion::Fall => (theme::BLOCKED, true),
            };
            self.stroke(points.map(Point::vec).collect::<Vec<_>>(), colour, dashed);
        }

        let moved = preview.ghost.and_then(|(id, at)| {
            view.piece(id)
                .map(|piece| (piece.figure, piece.owner, piece.body.at(at)))
        });
        let placed = preview
            .newcomer
            .map(|(figure, owner, model)| (figure, Some(owner), model));
        if let Some((figure, owner, model)) = moved.or(placed) {
            self.ghosts.push(Ghost {
                figure,
                owner,
                model,
                planted,
            });
            if planted {
                self.featured.push(model);
                self.halo(model, 0.1, theme::ACCENT);
            } else {
                self.halo(model, 0.0, theme::TEXT);
            }
        }

        self.marches(view, &preview.marches, theme::TEXT, planted);
        if let Some((at, name, diameter)) = preview.marker {
            let disc = Body {
                base: diameter,
                ..Body::POINT
            };
            self.halo(disc.at(at), 0.0, theme::TEXT);
            self.label(at.vec(), name, theme::TEXT);
        }
        for line in &preview.lines {
            let up = |model: Model, share: f64| {
                model.at.vec() + DVec3::Z * model.body.height.as_inches() * share
            };
            let from = up(line.from, 1.0);
            let to = up(line.to, 0.6);
            self.stroke([from, to], theme::tone(line.note.tone), true);
            self.label(
                from.lerp(to, 0.5),
                &line.note.text,
                theme::ink(line.note.tone),
            );
        }
        for model in preview
            .involved
            .iter()
            .filter_map(|&id| view.piece(id)?.model())
            .filter(|_| !preview.track.is_empty())
        {
            self.halo(model, 0.12, theme::tone(Tone::Bad));
        }
    }
}
