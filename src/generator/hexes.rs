//! Laying out a board of hexes: its marks in matching pairs, and patches of ground between them.

use rayon::prelude::*;

use super::balance;
use super::layout::Draft;
use super::patches::Patch;
use super::request::{Pairing, Supply, shelf};
use super::site::Site;
use super::survey::{Sightlines, Survey};
use crate::content::{Board, Cell, Footing, Map, MapFile, Problem, Symmetry};
use crate::engine::{MarkerPlace, SeededRng, counted};
use crate::geometry::{Grid, Hex};

/// How many boards are painted, of which the best go to Checks.
const BOARDS: usize = 240;
const FINALISTS: usize = 24;
/// How many places are tried for one mark or one patch.
const PLACES: usize = 60;
/// The share of the density's room that patches cover. The rest is the hexes between them.
const COVERED: f64 = 0.42;

/// A patch, and whether it is painted on both halves.
struct Lot<'a> {
    patch: &'a Patch,
    is_paired: bool,
}

pub fn drafts(site: &Site, rng: &mut SeededRng) -> Result<Vec<Draft>, Problem> {
    let no_board = || Problem::new("this game is played on hexes, and those pieces are not hexes");
    let blank = Map::new(site.blank.clone()).map_err(Problem::new)?;
    let grid = blank.board.as_ref().ok_or_else(no_board)?.grid;
    let ours = shelf(site.furnishing)?;
    let source = match &site.request.supply {
        Supply::Exactly(map) => map,
        Supply::Ours | Supply::Owned(_) => &ours,
    };
    let patches = Patch::all_on(source.board.as_ref().ok_or_else(no_board)?);
    let sightlines = Sightlines::new(site);

    let seeds: Vec<u64> = (0..BOARDS).map(|_| rng.seed()).collect();
    let draft = |&seed: &u64| {
        let mut rng = SeededRng::for_shuffle(seed);
        let mut painting = Painting::new(site, grid);
        painting.mark(&mut rng);
        let (file, shortcomings) = painting.paint(&patches, &mut rng)?;
        let map = Map::new(file).ok()?;
        let survey = Survey::take(&sightlines, &map, site);
        Some(Draft {
            fault: balance::of_sight(&survey),
            pieces: painting.patches,
            is_even: map.file.symmetry == Symmetry::HalfTurn,
            file: map.file,
            survey,
            shortcomings,
        })
    };
    let mut drafts: Vec<Draft> = seeds.par_iter().filter_map(draft).collect();
    if drafts.is_empty() {
        return Err(site.cannot_fit("they leave no open hexes between them"));
    }
    drafts.sort_by(|a, b| a.fault.total_cmp(&b.fault));
    drafts.truncate(FINALISTS);
    Ok(drafts)
}

/// A board that is being painted.
struct Painting<'a> {
    site: &'a Site<'a>,
    grid: Grid,
    cells: Vec<Cell>,
    /// How many patches have been painted.
    patches: usize,
}

impl<'a> Painting<'a> {
    fn new(site: &'a Site<'a>, grid: Grid) -> Self {
        Self {
            site,
            grid,
            cells: vec![Cell::default(); grid.count()],
            patches: 0,
        }
    }

    fn cell(&self, hex: Hex) -> Cell {
        let index = self.grid.index(hex);
        index.map(|index| self.cells[index]).unwrap_or_default()
    }

    fn change(&mut self, hex: Hex, change: impl FnOnce(&mut Cell)) {
        if let Some(index) = self.grid.index(hex) {
            change(&mut self.cells[index]);
        }
    }

    /// The other side's match for a hex. A mirror keeps the column, as the editor's does, since the
    /// true image falls between two hexes.
    fn image(&self, hex: Hex) -> Hex {
        let [column, row] = hex.place().map(|place| place as i16);
        let column = match self.site.request.pairing {
            Pairing::Mirror => column,
            Pairing::HalfTurn | Pairing::None => self.grid.columns - 1 - column,
        };
        Hex::new(column, self.grid.rows - 1 - row)
    }

    fn mark(&mut self, rng: &mut SeededRng) {
        for plan in self.site.furnishing.markers {
            let (MarkerPlace::Paired { forward, aside }, Some(letter)) =
                (&plan.place, plan.kind.chars().next())
            else {
                continue;
            };
            let is_free = |hex: Hex| hex.within(1).all(|near| self.cell(near).mark.is_none());
            let found = (0..PLACES).find_map(|_| {
                let hex = self.grid.hex_at(self.site.spots(forward, aside, rng)[0])?;
                let image = self.image(hex);
                let is_apart = hex.distance(image) > 1;
                (is_apart && is_free(hex) && is_free(image)).then_some((hex, image))
            });
            let Some((hex, image)) = found else {
                continue;
            };
            let mut marks = self.site.rules.hex_marks.iter();
            let is_owned = marks.any(|mark| mark.letter == letter && mark.side.is_some());
            let twin = if is_owned {
                letter.to_ascii_lowercase()
            } else {
                letter
            };
            self.change(hex, |cell| cell.mark = Some(letter));
            self.change(image, |cell| cell.mark = Some(twin));
        }
    }

    /// The finished map and its shortcomings, or `None` if a patch that must be used found no room.
    fn paint(&mut self, patches: &[Patch], rng: &mut SeededRng) -> Option<(MapFile, Vec<String>)> {
        let is_exact = matches!(self.site.request.supply, Supply::Exactly(_));
        let mut lots = if is_exact {
            self.each_once(patches)
        } else {
            self.some_of(patches, rng)
        };
        lots.sort_by_key(|lot| std::cmp::Reverse(lot.patch.hexes()));
        for lot in &lots {
            // A map's own patches may have lain anywhere, so they may need the ends of the board.
            let tries = if is_exact { 4 * PLACES } else { PLACES };
            let mut places = (0..tries).map(|tried| self.place(lot, tried < PLACES, rng));
            match places.find_map(|place| place) {
                Some(hexes) => self.lay(hexes, lot),
                None if is_exact => return None,
                None => {}
            }
        }

        let mut file = MapFile {
            hexes: Board::rows(self.grid.columns, self.grid.rows, |hex| self.cell(hex)),
            ..self.site.blank.clone()
        };
        let single = lots.iter().filter(|lot| !lot.is_paired).count();
        let mut shortcomings = Vec::new();
        if self.site.is_symmetrical() && single > 0 {
            file.symmetry = Symmetry::Off;
            let pieces = counted(single, "piece has", "pieces have");
            shortcomings.push(format!(
                "{pieces} no twin, so the halves are only roughly alike"
            ));
        }
        Some((file, shortcomings))
    }

    fn each_once<'p>(&self, patches: &'p [Patch]) -> Vec<Lot<'p>> {
        let mut lots: Vec<Lot> = Vec::new();
        for patch in patches {
            let mut singles = lots.iter_mut().filter(|lot| !lot.is_paired);
            match singles.find(|lot| self.site.is_symmetrical() && lot.patch.is_like(patch)) {
                Some(lot) => lot.is_paired = true,
                None => lots.push(Lot {
                    patch,
                    is_paired: false,
                }),
            }
        }
        lots
    }

    fn some_of<'p>(&self, patches: &'p [Patch], rng: &mut SeededRng) -> Vec<Lot<'p>> {
        let is_paired = self.site.is_symmetrical();
        let copies = if is_paired { 2.0 } else { 1.0 };
        let mut room = COVERED * self.site.request.density.share() * self.grid.count() as f64;
        let mut lots = Vec::new();
        while room > 0.0
            && let Some(patch) = rng.pick(patches)
        {
            room -= copies * patch.hexes() as f64;
            lots.push(Lot { patch, is_paired });
        }
        lots
    }

    /// The hexes of a lot at a random place, if it has room there.
    fn place(
        &self,
        lot: &Lot,
        spares_homes: bool,
        rng: &mut SeededRng,
    ) -> Option<Vec<(Hex, Cell)>> {
        let [column, row, sixths] = [self.grid.columns, self.grid.rows, 6]
            .map(|count| (rng.share() * f64::from(count)) as i16);
        let mut hexes = lot
            .patch
            .at(self.grid, Hex::new(column, row), sixths as u8)?;
        if lot.is_paired {
            let images: Vec<_> = hexes
                .iter()
                .map(|&(hex, cell)| (self.image(hex), cell))
                .collect();
            let touches =
                |&(image, _): &(Hex, Cell)| hexes.iter().any(|(own, _)| own.distance(image) <= 1);
            if images.iter().any(touches) {
                return None;
            }
            hexes.extend(images);
        }
        let has_room = |&(hex, cell): &(Hex, Cell)| {
            self.has_room(hex, cell) && !(spares_homes && self.is_in_a_home(hex, cell))
        };
        hexes.iter().all(has_room).then_some(hexes)
    }

    /// Patches keep a hex apart, and a mark may lie on a hill but in nothing else.
    fn has_room(&self, hex: Hex, ground: Cell) -> bool {
        let is_open = |near| {
            let cell = self.cell(near);
            cell.level == 0 && cell.footing == Footing::Open
        };
        let is_marked = self.cell(hex).mark.is_some();
        hex.within(1).all(is_open) && (!is_marked || ground.footing == Footing::Open)
    }

    fn is_in_a_home(&self, hex: Hex, ground: Cell) -> bool {
        let furnishing = self.site.furnishing;
        let end = if ground.level > 0 {
            furnishing.clear_of_standing
        } else {
            furnishing.clear_of_flat
        };
        !(end..self.site.size.y - end).contains(&self.grid.centre(hex).y)
    }

    fn lay(&mut self, hexes: Vec<(Hex, Cell)>, lot: &Lot) {
        self.patches += if lot.is_paired { 2 } else { 1 };
        for (hex, ground) in hexes {
            self.change(hex, |cell| {
                cell.level = ground.level;
                cell.footing = ground.footing;
            });
        }
    }
}
