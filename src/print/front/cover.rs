//! Which piece shows at each place on the plan, so that labels can keep off the small ones.

use super::plan::Layout;
use crate::content::Map;
use crate::geometry::DVec2;
use crate::print::area::Area;

/// The plan in cells of one square millimetre.
pub struct Cover {
    corner: DVec2,
    size: [usize; 2],
    /// The piece that is on top in each cell.
    tops: Vec<Option<usize>>,
    /// For each piece, the middles of the cells in which it is on top.
    shown: Vec<Vec<DVec2>>,
}

impl Cover {
    pub fn of(map: &Map, plan: &Layout) -> Self {
        let size = plan
            .table
            .size()
            .ceil()
            .to_array()
            .map(|side| side as usize);
        let [columns, rows] = size;
        let pieces = map.file.terrain.len();
        let mut cover = Self {
            corner: plan.table.low,
            size,
            tops: vec![None; columns * rows],
            shown: vec![Vec::new(); pieces],
        };
        let mut heights = vec![f64::MIN; columns * rows];
        // A wall that is thinner than a cell must still take some.
        let slack = 0.5 / plan.scale;
        for solid in map.terrain.solids() {
            let (low, high) = solid.outline.bounds();
            let bounds = Area::between(plan.place(low), plan.place(high)).grown(0.5);
            for (index, middle) in cover.cells(bounds) {
                if solid.peak > heights[index]
                    && solid.outline.contains(plan.on_table(middle), slack)
                {
                    heights[index] = solid.peak;
                    cover.tops[index] = Some(solid.piece);
                }
            }
        }
        for (index, middle) in cover.cells(plan.table.grown(1.0)) {
            if let Some(piece) = cover.tops[index] {
                cover.shown[piece].push(middle);
            }
        }
        cover
    }

    /// The index and the middle of each cell whose middle is in an area.
    fn cells(&self, area: Area) -> impl Iterator<Item = (usize, DVec2)> + use<> {
        let corner = self.corner;
        let [columns, rows] = self.size;
        let [first, last] = [area.low, area.high].map(|at| (at - corner).round());
        let across = first.x as usize..(last.x as usize).min(columns);
        (first.y as usize..(last.y as usize).min(rows)).flat_map(move |row| {
            across.clone().map(move |column| {
                let middle = corner + DVec2::new(column as f64, row as f64) + 0.5;
                (row * columns + column, middle)
            })
        })
    }

    /// How many square millimetres of a piece show.
    pub fn area_shown(&self, piece: usize) -> usize {
        self.shown[piece].len()
    }

    /// The place nearest the middle of what shows of a piece, if any of it does.
    pub fn heart(&self, piece: usize) -> Option<DVec2> {
        let cells = &self.shown[piece];
        let mean = cells.iter().sum::<DVec2>() / cells.len() as f64;
        let off = |at: &DVec2| at.distance_squared(mean);
        let nearest = cells
            .iter()
            .copied()
            .min_by(|a, b| off(a).total_cmp(&off(b)))?;
        Some(if off(&nearest) < 0.5 { mean } else { nearest })
    }

    /// What it costs for the label of a piece, or of no piece, to lie on an area. Hiding much of a piece
    /// costs most, and lying on another piece costs a little, since the label could be taken for its.
    pub fn cost(&self, area: Area, own: Option<usize>) -> f64 {
        const HIDING_A_PIECE: f64 = 16.0;
        const ON_ANOTHER: f64 = 0.07;
        let pieces = self.cells(area).filter_map(|(index, _)| self.tops[index]);
        let cost = |piece: usize| {
            let astray = if Some(piece) == own { 0.0 } else { ON_ANOTHER };
            HIDING_A_PIECE / self.area_shown(piece) as f64 + astray
        };
        pieces.map(cost).sum()
    }
}
