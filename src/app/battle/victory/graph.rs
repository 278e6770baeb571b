//! The graph of a battle: a band for each side, as tall as its chance to win, over a bar for each
//! roll's luck.

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Mesh, Painter, Pos2, Rangef, Rect, Sense, Shape, Ui, Vec2,
    WidgetInfo, WidgetType, pos2, vec2,
};

use crate::app::theme::widgets::{self, small, strong};
use crate::app::theme::{self, GAP};
use crate::engine::{Chances, Fortunes, GameStatus, Swing};

/// The room on the left for the scale.
const MARGIN: f32 = 38.0;
const LUCK_HEIGHT: f32 = 22.0;
const ROUNDS_HEIGHT: f32 = 16.0;

pub fn percent(share: f64) -> i32 {
    (100.0 * share).round() as i32
}

/// Who gained from a swing and by what, such as "Blue 41% to 58%, mostly by the dice".
pub fn change(status: &GameStatus, swing: &Swing) -> String {
    let gainer = swing.gainer();
    let [before, after] = [swing.before[gainer], swing.after[gainer]].map(percent);
    let name = status.side_name(gainer);
    if before == after {
        return format!("{name} stays at {after}%");
    }
    let cause = match swing.share_of_dice() {
        ..0.25 => "by play",
        0.75.. => "by the dice",
        _ => "by play and dice",
    };
    format!("{name} {before}% to {after}%, {cause}")
}

/// The places of the graph on the screen. Step 0 is the opening, and step 1 follows the first swing.
struct Plot<'a> {
    fortunes: &'a Fortunes,
    bands: Rect,
    luck: Rect,
}

/// Returns the swing that was clicked.
pub fn show<'a>(
    ui: &mut Ui,
    size: Vec2,
    status: &GameStatus,
    fortunes: &'a Fortunes,
    turns: &'a [Swing],
) -> Option<&'a Swing> {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Graph of the chances"));
    let inner = Rect::from_min_max(
        rect.min + vec2(MARGIN, GAP / 2.0),
        rect.max - vec2(0.0, ROUNDS_HEIGHT),
    );
    let (bands, luck) = inner.split_top_bottom_at_y(inner.bottom() - LUCK_HEIGHT);
    let plot = Plot {
        fortunes,
        bands,
        luck: luck.with_min_y(luck.top() + 2.0),
    };
    let painter = ui.painter();
    plot.paint_bands(painter);
    plot.paint_luck(painter);
    plot.paint_scale(painter);
    plot.paint_rounds(painter);
    plot.paint_names(painter, status, turns);
    let pointed_at = response.hover_pos().map(|pointer| {
        let is_near = |turn: &&Swing| plot.mark(turn).distance(pointer) < 1.5 * GAP;
        turns
            .iter()
            .rfind(is_near)
            .unwrap_or(plot.swing_at(pointer))
    });
    if let Some(swing) = pointed_at {
        let stretch = Rect::from_x_y_ranges(plot.span(swing), inner.y_range());
        painter.rect_filled(stretch.expand2(vec2(0.5, 0.0)), 0.0, faint());
    }
    for (number, turn) in (1..).zip(turns) {
        widgets::paint_number(painter, plot.mark(turn), number);
    }

    let swing = pointed_at?;
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    let response = response.on_hover_ui_at_pointer(|ui| {
        ui.set_max_width(320.0);
        ui.label(strong(change(status, swing)).color(theme::side(Some(swing.gainer()))));
        ui.label(small(&swing.words));
    });
    response.clicked().then_some(swing)
}

impl<'a> Plot<'a> {
    fn steps(&self) -> impl Iterator<Item = (usize, &Chances)> {
        let afterwards = self.fortunes.swings.iter().map(|swing| &swing.after);
        std::iter::once(&self.fortunes.opening)
            .chain(afterwards)
            .enumerate()
    }

    fn x(&self, step: usize) -> f32 {
        self.bands.left() + self.bands.width() * step as f32 / self.fortunes.swings.len() as f32
    }

    /// The top of the lowest `count` bands.
    fn y(&self, chances: &Chances, count: usize) -> f32 {
        let sides = self.fortunes.sides[..count].iter();
        let height: f64 = sides.map(|&side| chances[side]).sum();
        self.bands.bottom() - self.bands.height() * height as f32
    }

    fn swing_at(&self, pointer: Pos2) -> &'a Swing {
        let swings = &self.fortunes.swings;
        let share = (pointer.x - self.bands.left()) / self.bands.width();
        &swings[((share * swings.len() as f32) as usize).min(swings.len() - 1)]
    }

    /// From where a swing begins to where it ends.
    fn span(&self, swing: &Swing) -> Rangef {
        let swings = &self.fortunes.swings;
        let x = |commands: usize| self.x(swings.partition_point(|it| it.commands.end <= commands));
        Rangef::new(x(swing.commands.start), x(swing.commands.end))
    }

    /// Where a swing ends, on an edge of the band that gained.
    fn mark(&self, swing: &Swing) -> Pos2 {
        let sides = &self.fortunes.sides;
        let band = sides.iter().position(|&side| side == swing.gainer());
        let edge = (band.unwrap_or(0) + 1).min(sides.len() - 1);
        let at = pos2(self.span(swing).max, self.y(&swing.after, edge));
        self.bands.shrink(GAP).clamp(at)
    }

    fn paint_bands(&self, painter: &Painter) {
        for (band, &side) in self.fortunes.sides.iter().enumerate() {
            let colour = theme::side(Some(side)).lerp_to_gamma(theme::BACKDROP, 0.5);
            let mut mesh = Mesh::default();
            for (step, chances) in self.steps() {
                for edge in [band, band + 1] {
                    mesh.colored_vertex(pos2(self.x(step), self.y(chances, edge)), colour);
                }
                let corner = 2 * step as u32;
                if step > 0 {
                    mesh.add_triangle(corner - 2, corner - 1, corner);
                    mesh.add_triangle(corner - 1, corner, corner + 1);
                }
            }
            painter.add(mesh);
        }
        for edge in 1..self.fortunes.sides.len() {
            let point = |(step, chances)| pos2(self.x(step), self.y(chances, edge));
            let points: Vec<Pos2> = self.steps().map(point).collect();
            // One path would grow spikes at its sharp corners.
            for &ends in points.array_windows() {
                painter.add(Shape::line_segment(ends, (1.5, theme::TEXT)));
            }
        }
    }

    /// A bar for each swing, in the colour of the side that its dice helped.
    fn paint_luck(&self, painter: &Painter) {
        painter.rect_filled(self.luck, 0.0, theme::BACKDROP);
        let swings = &self.fortunes.swings;
        let luck = |swing: &Swing| swing.luck[swing.luckiest()];
        let most = swings.iter().map(luck).fold(f64::EPSILON, f64::max);
        for (place, swing) in swings.iter().enumerate() {
            let top = self.luck.bottom() - self.luck.height() * (luck(swing) / most) as f32;
            let right = self.x(place + 1);
            let left = self.x(place).clamp(right - GAP, right - 2.0);
            let bar = Rect::from_x_y_ranges(left..=right, top..=self.luck.bottom());
            painter.rect_filled(bar, 0.0, theme::side(Some(swing.luckiest())));
        }
    }

    fn paint_scale(&self, painter: &Painter) {
        let middle = self.bands.center().y;
        painter.hline(self.bands.x_range(), middle, (1.0, faint()));
        for (words, y) in [
            ("100%", self.bands.top() + 4.0),
            ("50%", middle),
            ("0%", self.bands.bottom() - 7.0),
            ("Dice", self.luck.center().y),
        ] {
            let at = pos2(self.bands.left() - GAP / 2.0, y);
            let font = theme::regular(theme::SMALL);
            painter.text(at, Align2::RIGHT_CENTER, words, font, theme::QUIET);
        }
    }

    fn paint_rounds(&self, painter: &Painter) {
        let mut round = 0;
        let mut free_from = self.bands.left();
        for (place, swing) in self.fortunes.swings.iter().enumerate() {
            if std::mem::replace(&mut round, swing.round) == swing.round {
                continue;
            }
            let x = self.x(place);
            painter.vline(x, self.bands.y_range(), (1.0, faint()));
            if x >= free_from && x < self.bands.right() - GAP {
                let words = match place {
                    0 => format!("{} {round}", self.fortunes.round_word),
                    _ => round.to_string(),
                };
                let at = pos2(x, self.luck.bottom());
                let font = theme::regular(theme::SMALL);
                let label = painter.text(at, Align2::LEFT_TOP, words, font, theme::QUIET);
                free_from = label.right() + GAP;
            }
        }
    }

    /// Names each band, so that colour is not the only key.
    fn paint_names(&self, painter: &Painter, status: &GameStatus, turns: &[Swing]) {
        for (band, &side) in self.fortunes.sides.iter().enumerate() {
            let font = theme::bold(theme::SMALL);
            let name = painter.layout_no_wrap(status.side_name(side), font, theme::TEXT);
            let place = self.place_for_name(band, name.size(), turns);
            painter.galley(place.min, name, theme::TEXT);
        }
    }

    /// The first place from the left at which a name is inside its band and clear of the turning
    /// points. If there is none, the name stands where the band begins.
    fn place_for_name(&self, band: usize, size: Vec2, turns: &[Swing]) -> Rect {
        let span = |chances| Rangef::new(self.y(chances, band + 1), self.y(chances, band));
        let place_at = |step: usize, chances| {
            let start = pos2(self.x(step), span(chances).center());
            Align2::LEFT_CENTER.anchor_size(self.bands.shrink(GAP).clamp(start), size)
        };
        let is_readable = |place: &Rect| {
            let is_under = |&(step, _): &(usize, _)| place.x_range().contains(self.x(step));
            let mut steps = self.steps().filter(is_under);
            let is_clear = |turn| place.distance_to_pos(self.mark(turn)) > 1.5 * GAP;
            self.bands.contains_rect(*place)
                && steps.all(|(_, chances)| span(chances).contains(place.center().y))
                && turns.iter().all(is_clear)
        };
        self.steps()
            .map(|(step, chances)| place_at(step, chances))
            .find(is_readable)
            .unwrap_or(place_at(0, &self.fortunes.opening))
    }
}

fn faint() -> Color32 {
    theme::TEXT.gamma_multiply(0.3)
}
