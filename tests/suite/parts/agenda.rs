//! The order of a game's steps.

use sandtable::engine::Agenda;

#[test]
fn steps_that_are_put_first_keep_their_order() {
    let mut agenda = Agenda::from([4, 5]);
    agenda.put_all_first([2, 3]);
    agenda.put_all_first([]);
    agenda.put_first(1);
    agenda.put_last(6);
    assert_eq!(agenda, Agenda::from([1, 2, 3, 4, 5, 6]));
}
