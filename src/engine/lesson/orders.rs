//! A board of orders as a lesson writes it: `A: Move 3, Fire`.

use crate::engine::{Letter, Order, OrderForm, OrderLine, Target};

/// Returns `None` if a line names an order or a unit that the form does not have.
pub(super) fn read_board(lines: &[String], form: &OrderForm) -> Option<Vec<OrderLine>> {
    lines.iter().map(|line| read_line(line, form)).collect()
}

fn read_line(line: &str, form: &OrderForm) -> Option<OrderLine> {
    if line.is_empty() {
        return Some(OrderLine::default());
    }
    let (unit, orders) = line.split_once(':')?;
    let orders = orders.split(',').map(|order| read_order(order, form));
    Some(OrderLine {
        unit: Some(read_letter(unit, form)?),
        orders: orders.collect::<Option<_>>()?,
    })
}

fn read_order(order: &str, form: &OrderForm) -> Option<Order> {
    let mut words = order.split_whitespace();
    let name = words.next()?;
    let kind = form.kinds.iter().position(|kind| kind.name == name)?;
    let target = match words.next() {
        Some(word) => Some(match word.parse() {
            Ok(number) => Target::Terrain(number),
            Err(_) => Target::Unit(read_letter(word, form)?),
        }),
        None => None,
    };
    Some(Order {
        kind: kind.try_into().ok()?,
        target,
    })
}

fn read_letter(word: &str, form: &OrderForm) -> Option<Letter> {
    let mut letters = form.open.iter().map(|&(letter, ..)| letter);
    letters.find(|letter| letter.to_string() == word)
}

/// Whether two boards have the same units doing the same things in the same order. An order to do
/// nothing may be in either slot of its line.
pub(super) fn are_alike(one: &[OrderLine], other: &[OrderLine]) -> bool {
    let deeds = |line: &OrderLine| {
        let orders = line.orders.iter().filter(|order| !order.is_idle());
        (line.unit, orders.copied().collect::<Vec<_>>())
    };
    one.iter().map(deeds).eq(other.iter().map(deeds))
}
