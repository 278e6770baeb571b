//! A board of orders while it is being written.

use bevy::prelude::*;

use crate::app::table::Pointer;
use crate::engine::{
    Command, Game, Letter, Names, Order, OrderForm, OrderLine, Preview, Refusal, Rehearsal, Slot,
    Target, Team, View,
};
use crate::geometry::LengthUnit;

#[derive(Message, Clone, Debug)]
pub enum BoardEdit {
    /// Takes up a line, and perhaps one of its orders, whose target a click on the table then sets.
    Take(usize, Option<usize>),
    /// Moves the line in hand to this place.
    Shift(usize),
    /// Gives one order of a line another kind.
    Kind {
        line: usize,
        order: usize,
        kind: u8,
    },
    Target {
        line: usize,
        order: usize,
        target: Target,
    },
    Replace(Vec<OrderLine>),
}

pub struct OrderBoard {
    pub form: OrderForm,
    pub lines: Vec<OrderLine>,
    /// The line in hand.
    pub line: usize,
    /// Which of its orders is waiting for a target.
    pub aiming: Option<usize>,
    /// The first thing that is wrong with the orders: the line, the slot and why.
    pub fault: Option<(usize, Slot, String)>,
    /// The first lines of the board, each with the game as it would then be.
    rehearsed: Vec<(OrderLine, Box<dyn Rehearsal>)>,
    /// What each line did when it was last rehearsed. That stays on show until its turn comes
    /// again, so nothing flickers.
    foreseen: Vec<(OrderLine, Preview)>,
}

impl OrderBoard {
    pub fn new(form: &OrderForm) -> Self {
        Self {
            form: form.clone(),
            lines: form.suggested.clone(),
            line: 0,
            aiming: None,
            fault: None,
            rehearsed: Vec::new(),
            foreseen: Vec::new(),
        }
    }

    pub fn command(&self) -> Command {
        Command::Orders(self.lines.clone())
    }

    pub fn team<'a>(&self, view: &'a View, line: usize) -> Option<&'a Team> {
        let letter = self.lines.get(line)?.unit?;
        view.parts
            .teams
            .iter()
            .find(|team| team.owner == self.form.player && team.letter == letter)
    }

    pub fn foreseen(&self, line: usize) -> Option<&Preview> {
        self.foreseen
            .iter()
            .find(|(known, _)| Some(known) == self.lines.get(line))
            .map(|(_, preview)| preview)
    }

    pub fn names(&self, order: Order) -> Names {
        self.form
            .kinds
            .get(usize::from(order.kind))
            .map_or(Names::Nothing, |kind| kind.names)
    }

    /// The units that an order of this kind may name. `None` if this unit cannot be given it.
    pub fn partners(&self, unit: Option<Letter>, kind: u8) -> Option<&[Letter]> {
        self.form
            .open
            .iter()
            .find(|(letter, open_kind, _)| Some(*letter) == unit && *open_kind == kind)
            .map(|(.., partners)| partners.as_slice())
    }

    /// How many of the first lines have been rehearsed as they are now written.
    fn up_to_date(&self) -> usize {
        self.rehearsed
            .iter()
            .zip(&self.lines)
            .take_while(|((rehearsed, _), written)| rehearsed == *written)
            .count()
    }

    /// Whether a line is still to be foreseen.
    pub fn is_behind(&self) -> bool {
        self.up_to_date() < self.lines.len()
    }

    /// Rehearses the first line that is out of date. Each line starts from the table as the lines
    /// above leave it, so a change to one line puts all below it out of date.
    fn rehearse_next_line(&mut self, game: &dyn Game) {
        self.rehearsed.truncate(self.up_to_date());
        let Some(line) = self.lines.get(self.rehearsed.len()) else {
            return;
        };
        let so_far = match self.rehearsed.last() {
            Some((_, rehearsal)) => Some(rehearsal.fork()),
            None => game.rehearse(),
        };
        let Some(mut rehearsal) = so_far else { return };
        self.foreseen
            .retain(|(known, _)| known != line && self.lines.contains(known));
        self.foreseen
            .push((line.clone(), rehearsal.carry_out(line)));
        self.rehearsed.push((line.clone(), rehearsal));
    }

    /// Foresees only one more line, so that no frame is long.
    pub fn update(&mut self, game: &dyn Game, unit: LengthUnit) {
        self.rehearse_next_line(game);
        self.fault = match game.preview(&self.command(), unit) {
            Err(Refusal::AtSlot { line, slot, why }) => Some((line, slot, why)),
            _ => None,
        };
    }

    pub fn edit(&mut self, edit: BoardEdit) {
        let last = self.lines.len().saturating_sub(1);
        match edit {
            BoardEdit::Take(line, order) => {
                self.line = line.min(last);
                self.aiming = order;
            }
            BoardEdit::Shift(to) if self.line < self.lines.len() => {
                let line = self.lines.remove(self.line);
                self.line = to.min(last);
                self.lines.insert(self.line, line);
            }
            BoardEdit::Kind { line, order, kind } => self.give(line, order, kind),
            BoardEdit::Target {
                line,
                order,
                target,
            } => {
                if let Some(order) = self.order(line, order) {
                    order.target = Some(target);
                }
                self.line = line.min(last);
                self.aiming = None;
            }
            BoardEdit::Replace(lines) => {
                self.lines = lines;
                self.line = 0;
                self.aiming = None;
            }
            BoardEdit::Shift(_) => {}
        }
    }

    fn order(&mut self, line: usize, order: usize) -> Option<&mut Order> {
        self.lines.get_mut(line)?.orders.get_mut(order)
    }

    /// A target is filled in where there is only one to have. Otherwise the table is asked for it.
    fn give(&mut self, line: usize, order: usize, kind: u8) {
        let Some(unit) = self.lines.get(line).map(|line| line.unit) else {
            return;
        };
        let names = self.names(Order { kind, target: None });
        let target = match self.partners(unit, kind) {
            Some(&[only]) if names == Names::Unit => Some(Target::Unit(only)),
            _ => None,
        };
        if let Some(order) = self.order(line, order) {
            *order = Order { kind, target };
        }
        self.line = line;
        self.aiming = (names != Names::Nothing && target.is_none()).then_some(order);
    }

    /// A click on one of the player's units takes up its line, and one on terrain sends the unit in
    /// hand there.
    pub fn click(&mut self, view: &View, pointer: Pointer) {
        let own = pointer
            .piece
            .and_then(|id| view.team_of(id))
            .filter(|team| team.owner == self.form.player);
        let aimed = self
            .aiming
            .and_then(|order| Some((order, *self.lines.get(self.line)?.orders.get(order)?)));
        let wanted = aimed.map(|(_, order)| self.names(order));
        let target = match (own, view.feature_at(pointer.at), wanted) {
            (Some(team), _, Some(Names::Unit)) => Target::Unit(team.letter),
            (_, Some(piece), Some(Names::Terrain)) | (None, Some(piece), None) => {
                Target::Terrain(piece as u16 + 1)
            }
            (Some(team), ..) => {
                let line = self
                    .lines
                    .iter()
                    .position(|line| line.unit == Some(team.letter));
                return self.edit(BoardEdit::Take(line.unwrap_or(self.line), None));
            }
            _ => return,
        };
        match aimed {
            Some((order, _)) => self.edit(BoardEdit::Target {
                line: self.line,
                order,
                target,
            }),
            None => self.send(target),
        }
    }

    /// Goes on to the next terrain piece, or the one before, as the target of the line in hand.
    pub fn cycle(&mut self, view: &View, step: i8) {
        let mut orders = self
            .lines
            .get(self.line)
            .into_iter()
            .flat_map(|line| &line.orders);
        let now = orders.find_map(|order| match order.target {
            Some(Target::Terrain(number)) => Some(number),
            _ => None,
        });
        let next = (i32::from(now.unwrap_or(0)) - 1 + i32::from(step))
            .rem_euclid(view.parts.features.len().max(1) as i32);
        self.aiming = None;
        self.send(Target::Terrain(next as u16 + 1));
    }

    /// Aims every order of the line in hand that names terrain at `target`. A line with no such
    /// order is given the first kind that names terrain.
    fn send(&mut self, target: Target) {
        let Some(mut line) = self.lines.get(self.line).cloned() else {
            return;
        };
        let to_terrain = |order: Order| self.names(order) == Names::Terrain;
        if !line.orders.iter().copied().any(to_terrain) {
            let mut kinds = self
                .form
                .open
                .iter()
                .filter(|(letter, ..)| Some(*letter) == line.unit)
                .map(|&(_, kind, _)| Order { kind, target: None });
            let idle = line.orders.iter().position(Order::is_idle).unwrap_or(0);
            if let Some(new) = kinds.find(|&order| to_terrain(order))
                && let Some(old) = line.orders.get_mut(idle)
            {
                *old = new;
            }
        }
        for order in line.orders.iter_mut().filter(|order| to_terrain(**order)) {
            order.target = Some(target);
        }
        self.lines[self.line] = line;
    }
}
