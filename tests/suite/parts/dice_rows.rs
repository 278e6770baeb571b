//! The words of a roll.

use sandtable::engine::DiceRow;

#[test]
fn a_contest_says_whose_die_is_whose_and_what_was_added() {
    let contest =
        |faces, totals| DiceRow::contest("Roll-off", ["Blue", "Orange"], 10, faces, totals);
    let upset = contest([9, 10], [14, 11]);
    assert_eq!(upset.result, "Blue wins, 14 (9 + 5) against 11 (10 + 1)");
    assert_eq!(upset.faces, [(9, true), (10, false)]);
    assert_eq!(
        contest([2, 10], [2, 10]).result,
        "Orange wins, 10 against 2"
    );
    let tie = contest([5, 3], [5, 5]);
    assert_eq!(tie.result, "a tie, 5 against 5 (3 + 2)");
    assert_eq!(tie.faces, [(5, false), (3, false)]);
}
