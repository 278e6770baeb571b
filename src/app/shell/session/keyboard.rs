//! What the keys do in place of pointing.

use parry3d::glamx::IVec2;

use super::Session;
use crate::app::shell::draft::Wish;
use crate::app::shell::{BoardAct, Draft};
use crate::engine::Input;
use crate::geometry::{Body, DVec2, Point};

impl Session {
    pub(super) fn arrow(&mut self, on_screen: IVec2, on_table: DVec2) {
        match self.question.as_ref().map(|question| &question.input) {
            Some(Input::Form(form)) => {
                let turn = |from: usize, by: i32, count: usize| {
                    (from + count).saturating_add_signed(by as isize) % count
                };
                let row = self
                    .row
                    .map_or(0, |row| turn(row, on_screen.y, form.rows.len()));
                let (Some(entry), Some(pick)) = (form.rows.get(row), self.picks.get_mut(row))
                else {
                    return;
                };
                let next =
                    |pick: &u8| Some(turn((*pick).into(), on_screen.x, entry.options.len()) as u8);
                let mut options = std::iter::successors(next(pick), next).take(entry.options.len());
                *pick = options
                    .find(|option| !entry.spent.contains(option))
                    .unwrap_or(*pick);
                self.row = Some(row);
            }
            Some(Input::Orders(_)) => {
                if let Some(board) = &mut self.board {
                    let next = board
                        .line
                        .saturating_add_signed((on_screen.x + on_screen.y) as isize);
                    board.act(if on_screen.x == 0 {
                        BoardAct::Take(next, None)
                    } else {
                        BoardAct::Shift(next)
                    });
                }
            }
            Some(_) if self.draft.is_some() && self.view.spots.is_empty() => {
                let step = self
                    .view
                    .grid
                    .map_or(on_table, |grid| on_table.normalize_or_zero() * grid.across);
                let wish = self
                    .ghost_at()
                    .map(|at| Point::near(at.vec() + step.extend(0.0)));
                self.plant_at(wish);
            }
            _ => self.cycle((on_screen.x + on_screen.y) as i8),
        }
    }

    pub(super) fn next_floor(&mut self) {
        let Some(at) = self.ghost_at() else { return };
        let floors: Vec<Point> = self
            .view
            .map
            .terrain
            .ground(Body::STANDARD)
            .floors(at.plan())
            .collect();
        let above = floors.iter().find(|floor| floor.z > at.z);
        self.plant_at(above.or(floors.first()).copied());
    }

    /// Takes up the next piece to be placed, if there is a choice, or else selects the next piece
    /// so that its card can be read.
    pub(super) fn next_piece(&mut self) {
        let after = |pieces: &[_], now| {
            pieces
                .iter()
                .skip_while(|&&id| Some(id) != now)
                .nth(1)
                .or(pieces.first())
                .copied()
        };
        match (&self.question, &self.draft) {
            (Some(question), Some(draft))
                if let Input::Place { pieces } = &question.input
                    && pieces.len() > 1 =>
            {
                self.draft = Draft::new(self.game.as_ref(), question, after(pieces, draft.piece));
                self.plant_at(self.ghost_at());
            }
            (Some(question), draft) if let Input::Adjust { pieces } = &question.input => {
                self.draft = Draft::new(
                    self.game.as_ref(),
                    question,
                    after(pieces, draft.as_ref().and_then(|draft| draft.piece)),
                );
            }
            _ => {
                let standing = self
                    .view
                    .pieces
                    .iter()
                    .filter(|piece| piece.at.is_some())
                    .map(|piece| piece.id);
                self.selected = after(&standing.collect::<Vec<_>>(), self.selected);
            }
        }
    }

    /// Where the ghost was asked to be, or else where the highlighted answer or the acting piece
    /// is.
    fn ghost_at(&self) -> Option<Point> {
        let draft = self.draft.as_ref()?;
        let offered = self.considered.as_ref().and_then(|proposal| proposal.at());
        draft.wished().or(offered).or_else(|| {
            let acting = draft.piece.or(self.question.as_ref()?.subject)?;
            self.view.piece(acting)?.at
        })
    }

    fn plant_at(&mut self, wish: Option<Point>) {
        if let Some(draft) = &mut self.draft {
            let wish = wish.map(|at| Wish { at, snap: false });
            draft.point(self.game.as_ref(), wish, self.unit);
            draft.plant();
        }
    }
}
