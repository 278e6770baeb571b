//! Renders SVG as PDF and as PNG.

use std::sync::{Arc, LazyLock};

use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{Options, Tree};

use super::Sheet;
use crate::content::Problem;

const POINTS_A_MILLIMETRE: f64 = 72.0 / 25.4;

/// Our own fonts, and the system's for any letter that ours lack.
static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_data(notosans::REGULAR_TTF.to_vec());
    fonts.load_font_data(notosans::BOLD_TTF.to_vec());
    fonts.load_system_fonts();
    Arc::new(fonts)
});

fn parse(svg: &str) -> Result<Tree, Problem> {
    let options = Options {
        fontdb: FONTS.clone(),
        ..Options::default()
    };
    Tree::from_str(svg, &options).map_err(Problem::new)
}

pub fn pdf(title: &str, sheets: Vec<Sheet>) -> Result<Vec<u8>, Problem> {
    let mut document = krilla::Document::new();
    document.set_metadata(
        Metadata::new()
            .title(title.into())
            .creator("Sandtable".into()),
    );
    for sheet in sheets {
        let points = (sheet.size * POINTS_A_MILLIMETRE).as_vec2();
        let size =
            Size::from_wh(points.x, points.y).ok_or_else(|| Problem::new("a page has no size"))?;
        let mut page = document.start_page_with(PageSettings::new(size));
        page.surface().draw_svg(
            &parse(&Sheet::stack(vec![sheet]))?,
            size,
            SvgSettings::default(),
        );
    }
    document
        .finish()
        .map_err(|error| Problem::new(format!("the PDF could not be made: {error:?}")))
}

/// One sheet as a PNG file that is sharp enough to print.
pub fn sheet_png(sheet: Sheet) -> Result<Vec<u8>, Problem> {
    /// 300 to an inch.
    const PIXELS_A_MILLIMETRE: f64 = 300.0 / 25.4;
    let size = (sheet.size * PIXELS_A_MILLIMETRE).round();
    let tree = parse(&Sheet::stack(vec![sheet]))?;
    let mut pixels = Pixmap::new(size.x as u32, size.y as u32)
        .ok_or_else(|| Problem::new("a page has no size"))?;
    pixels.fill(Color::WHITE);
    let scale = size.x as f32 / tree.size().width();
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale),
        &mut pixels.as_mut(),
    );
    pixels.encode_png().map_err(Problem::new)
}

pub fn png(svg: &str) -> Result<Vec<u8>, Problem> {
    pixels(svg)?.encode_png().map_err(Problem::new)
}

/// Renders at twice the size, so that the picture stays sharp on a phone.
pub fn pixels(svg: &str) -> Result<Pixmap, Problem> {
    let tree = parse(svg)?;
    let size = tree.size().to_int_size();
    let mut pixels = Pixmap::new(2 * size.width(), 2 * size.height())
        .ok_or_else(|| Problem::new("the picture is too large"))?;
    resvg::render(&tree, Transform::from_scale(2.0, 2.0), &mut pixels.as_mut());
    Ok(pixels)
}
