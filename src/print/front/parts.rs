//! Shares the front out among its parts, to suit the shape of the table.

use super::plan::Layout;
use super::symbols::Legend;
use crate::content::Map;
use crate::geometry::DVec2;
use crate::print::area::Area;

pub const PADDING: f64 = 4.0;
/// The banner's height at least and at most. It takes what the plan does not need.
const BANNER: f64 = 70.0;
const TALLEST_BANNER: f64 = 100.0;
/// The least size of the list of pieces beside the plan, and its least height under it.
const LIST_BESIDE: DVec2 = DVec2::new(45.0, 146.0);
const LIST_UNDER: f64 = 50.0;

pub struct Parts {
    pub banner: Area,
    pub plan: Layout,
    pub legend: Area,
    pub list: Area,
    pub mission: Area,
}

impl Parts {
    /// The list goes beside the plan or under it, whichever leaves the plan larger.
    pub fn of(card: Area, map: &Map, legend: &Legend, mission_height: f64) -> Self {
        let mut body = card.grown(-PADDING);
        body.take_top(BANNER);
        let mission = body.take_bottom(mission_height);
        let banner = |growth: f64| Area::new(card.low, card.size().with_y(BANNER + growth));
        let width = body.size().x;

        let beside = beside_list(map, body, legend);
        let over = body.size() - DVec2::Y * (legend.height(width) + LIST_UNDER);
        let over = Layout::fitted(map, Area::new(body.low, over), width);
        if over.scale > beside.scale {
            body.take_top(over.frame().size().y);
            let legend = body.take_top(legend.height(width) + 1.5);
            return Self {
                banner: banner(0.0),
                plan: over,
                legend,
                list: body,
                mission,
            };
        }

        let used = beside.frame().size().y + legend.height(beside.column);
        let spare = body.size().y - used.max(LIST_BESIDE.y);
        let growth = spare.clamp(0.0, TALLEST_BANNER - BANNER);
        body.take_top(growth);
        let plan = beside_list(map, body, legend);
        let mut legend = body.take_left(plan.column);
        legend.take_top(plan.frame().size().y);
        body.take_left(PADDING);
        Self {
            banner: banner(growth),
            plan,
            legend,
            list: body,
            mission,
        }
    }
}

/// The largest plan that leaves room for the list beside it and the legend under it.
fn beside_list(map: &Map, body: Area, legend: &Legend) -> Layout {
    /// However narrow the table, its column leaves the legend this much room.
    const NARROWEST: f64 = 80.0;
    let widest = body.size().x - LIST_BESIDE.x - PADDING;
    let over_legend = |width: f64| {
        let room = DVec2::new(widest, body.size().y - legend.height(width));
        Layout::fitted(map, Area::new(body.low, room), NARROWEST)
    };
    // The legend is as wide as the plan, whose width may depend on the room that the legend leaves.
    over_legend(over_legend(widest).column)
}
