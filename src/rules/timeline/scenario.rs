//! A scenario is a board with its markers on it. This is what those mean, and whether they make a
//! good battle.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::moving::{Reach, is_rough, may_enter_ground};
use super::{NAME, Token, TokenKind, fairness, sight};
use crate::content::{Board, Cell, Fault, Footing, Map, MapFile, Symmetry, ensure};
use crate::engine::{
    Figure, HexMark, Icon, Itinerary, Judge, MapRules, Player, Remark, Review, Trip,
};
use crate::geometry::{DVec2, Grid, Hex, Length, Point, tidy};

const MOST_MARKERS: usize = 200;
/// How wide the hexes of a new board are, in inches.
pub const USUAL_HEX: f64 = 2.0;

const fn mark(
    letter: char,
    name: &'static str,
    figure: Figure,
    side: Option<Player>,
    number: Option<u8>,
) -> HexMark {
    HexMark {
        letter,
        name,
        figure,
        side,
        number,
    }
}

pub const MARKS: [HexMark; 10] = [
    mark(
        'B',
        "First player's Base",
        Figure::Base,
        Some(Player::One),
        None,
    ),
    mark(
        'b',
        "Second player's Base",
        Figure::Base,
        Some(Player::Two),
        None,
    ),
    mark(
        'G',
        "First player's Garrison",
        Figure::Garrison,
        Some(Player::One),
        None,
    ),
    mark(
        'g',
        "Second player's Garrison",
        Figure::Garrison,
        Some(Player::Two),
        None,
    ),
    mark('5', "Objective, 5 VP", Figure::Objective, None, Some(5)),
    mark('6', "Objective, 6 VP", Figure::Objective, None, Some(6)),
    mark('7', "Objective, 7 VP", Figure::Objective, None, Some(7)),
    mark('8', "Objective, 8 VP", Figure::Objective, None, Some(8)),
    mark('U', "Upgrade", Figure::Pickup(Icon::Unknown), None, None),
    mark('E', "Energy", Figure::Pickup(Icon::Energy), None, None),
];

pub fn token_of(letter: char, hex: Hex) -> Option<Token> {
    let mark = MARKS.iter().find(|mark| mark.letter == letter)?;
    let kind = match mark.figure {
        Figure::Base => TokenKind::Base,
        Figure::Garrison => TokenKind::Garrison,
        Figure::Objective => TokenKind::Objective(mark.number?),
        Figure::Pickup(Icon::Energy) => TokenKind::Energy,
        _ => TokenKind::Upgrade,
    };
    Some(Token {
        kind,
        at: Some(hex),
        side: mark.side,
    })
}

fn board(map: &Map) -> Result<&Board, Fault> {
    map.board.as_ref().ok_or_else(|| {
        Fault::at(
            "name",
            "a Timeline scenario needs a board: it has no `hexes`",
        )
    })
}

fn tokens(board: &Board) -> impl Iterator<Item = (Hex, Token)> {
    board
        .cells()
        .filter_map(|(hex, cell)| Some((hex, token_of(cell.mark?, hex)?)))
}

pub fn validate(map: &Map) -> Result<(), Fault> {
    let board = board(map)?;
    for (hex, letter, cell) in board
        .cells()
        .filter_map(|(hex, cell)| Some((hex, cell.mark?, cell)))
    {
        if token_of(letter, hex).is_none() {
            return Err(board.fault(
                hex,
                format!("`{letter}` in {hex} is no marker; they are B b G g 5 6 7 8 U E"),
            ));
        } else if cell.footing == Footing::Impassable {
            return Err(board.fault(
                hex,
                format!("{hex} is impassable, so no marker can lie there"),
            ));
        }
    }
    ensure(
        tokens(board).count() <= MOST_MARKERS,
        "hexes",
        format!("over the limit of {MOST_MARKERS} markers"),
    )
}

fn bases(board: &Board, player: Player) -> Vec<Hex> {
    tokens(board)
        .filter(|(_, token)| token.kind == TokenKind::Base && token.side == Some(player))
        .map(|(hex, _)| hex)
        .collect()
}

/// Whether it is finished enough for a battle.
pub fn playable(map: &Map) -> Result<(), Fault> {
    let board = board(map)?;
    let based = |player| !bases(board, player).is_empty();
    ensure(based(Player::One), "hexes", "the first player has no Base")?;
    ensure(based(Player::Two), "hexes", "the second player has no Base")
}

pub fn describe(map: &Map) -> String {
    let kinds = || {
        map.board
            .iter()
            .flat_map(tokens)
            .map(|(_, token)| token.kind)
    };
    let hexes = map.board.iter().flat_map(Board::cells).count();
    let objectives = kinds()
        .filter(|kind| matches!(kind, TokenKind::Objective(_)))
        .count();
    let garrisons = kinds().filter(|&kind| kind == TokenKind::Garrison).count();
    format!("{hexes} hexes, {objectives} objectives, {garrisons} Garrisons")
}

pub fn map_rules() -> MapRules {
    let tables = &[
        ("13 × 16 hexes", [27.0, 28.3]),
        ("15 × 18 hexes", [31.0, 31.8]),
    ];
    MapRules {
        markers: &[],
        types: Vec::new(),
        one_type: false,
        hex_marks: &MARKS,
        tables,
        blank,
        validate,
        review: Arc::new(review),
        briefing: Arc::new(super::briefing::briefing),
        most_players: 2,
        has_missions: false,
        sight: |_| Judge::new(sight::Sight),
        path,
        any_base: false,
        smoke: None,
        stride: None,
        furnishing: Some(&super::furnishing::FURNISHING),
    }
}

/// The cheapest way as one move of a machine that does not hover, with no other on the board.
fn path(map: &Arc<Map>, trip: Trip) -> Result<Itinerary, String> {
    let board = board(map).map_err(|fault| fault.cause)?;
    let hex = |at: Point, name: &str| {
        let hex = board
            .grid
            .hex_at(at.plan())
            .ok_or_else(|| format!("the {name} is off the board"))?;
        may_enter_ground(board, hex, false)
            .map_err(|why| format!("{hex}: {}", why.explain(map.file.units)))?;
        Ok::<_, String>(hex)
    };
    let from = hex(trip.from, "start")?;
    let to = hex(trip.to, "end")?;
    if to != from
        && Player::BOTH
            .into_iter()
            .any(|player| bases(board, player).contains(&to))
    {
        return Err(format!("{to}: a unit may never end on a Base"));
    }
    let reach = Reach::search(board, from, u8::MAX, |hex| {
        may_enter_ground(board, hex, false).is_ok()
    });
    let steps = reach.cost(to).ok_or("there is no way there")?;
    // A move that begins in water or debris is one hex shorter.
    let hexes = u32::from(steps) + u32::from(steps > 0 && is_rough(board, from));
    let points = reach
        .path(to)
        .into_iter()
        .map(|hex| board.point(hex))
        .collect();
    let cost = Length::from_inches(f64::from(hexes) * board.grid.across);
    Ok(Itinerary {
        hexes: Some(hexes),
        ..Itinerary::through(points, cost, "for a machine that does not hover")
    })
}

fn blank(sides: [f64; 2]) -> MapFile {
    let Grid { columns, rows, .. } = Grid::covering(DVec2::from(sides), USUAL_HEX);
    let bases = [
        (Hex::new(columns / 2, 0), 'B'),
        (Hex::new(columns - 1 - columns / 2, rows - 1), 'b'),
    ];
    let cell = |hex| Cell {
        mark: bases
            .iter()
            .find(|&&(at, _)| at == hex)
            .map(|&(_, letter)| letter),
        ..Cell::default()
    };
    let empty = MapFile::new("Untitled map", (tidy(sides[0]), tidy(sides[1])), Vec::new());
    MapFile {
        rules: NAME.into(),
        hexes: Board::rows(columns, rows, cell),
        symmetry: Symmetry::HalfTurn,
        ..empty
    }
}

/// How many steps each hex is from some others, on foot and whatever the levels.
fn steps(board: &Board, from: Vec<Hex>) -> HashMap<Hex, u32> {
    let mut steps: HashMap<Hex, u32> = from.iter().map(|&hex| (hex, 0)).collect();
    let mut open = VecDeque::from(from);
    while let Some(hex) = open.pop_front() {
        for next in hex.neighbours() {
            if board
                .cell(next)
                .is_some_and(|cell| cell.footing != Footing::Impassable)
                && !steps.contains_key(&next)
            {
                steps.insert(next, steps[&hex] + 1);
                open.push_back(next);
            }
        }
    }
    steps
}

fn review(map: &Map) -> Review {
    let middle = Point::near((map.terrain.size() / 2.0).extend(0.0));
    let board = match playable(map).and(board(map)) {
        Ok(board) => board,
        Err(fault) => {
            return Review {
                remarks: vec![Remark { fault, at: middle }],
                sides: Vec::new(),
            };
        }
    };
    let steps = Player::BOTH.map(|player| steps(board, bases(board, player)));
    let remark = |hex: Hex, cause: String| Remark {
        fault: board.fault(hex, cause),
        at: board.point(hex),
    };
    let cut_off =
        tokens(board).filter(|(hex, _)| steps.iter().any(|steps| !steps.contains_key(hex)));
    let mut remarks: Vec<Remark> = cut_off
        .map(|(hex, _)| remark(hex, format!("one side cannot walk to the marker in {hex}")))
        .collect();

    let objectives = || {
        tokens(board)
            .filter(|(_, token)| matches!(token.kind, TokenKind::Objective(_)))
            .map(|(hex, _)| hex)
    };
    let [one, two] = steps
        .each_ref()
        .map(|steps| objectives().filter_map(|hex| steps.get(&hex)).sum::<u32>());
    let cause = match objectives().count() {
        0 => Some("there is no objective, so only attacks and rescues score".into()),
        count => (one.abs_diff(two) > count as u32).then(|| {
            format!("the objectives are {one} hexes in all from the first player's Bases, and {two} from the second's")
        }),
    };
    remarks.extend(cause.map(|cause| Remark {
        fault: Fault::at("hexes", cause),
        at: middle,
    }));
    Review {
        remarks,
        sides: fairness::sides(board, &steps, &objectives().collect::<Vec<_>>()),
    }
}
