//! Renders SVG as PDF and as PNG.

use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Group, Node, Options, Tree};

use super::Sheet;
use super::fonts::{FONTS, MissingLetters, fallback};
use crate::content::Problem;

const POINTS_A_MILLIMETRE: f64 = 72.0 / 25.4;

/// Something that was made from an SVG, and the letters that it has as boxes.
pub struct Rendered<T> {
    pub output: T,
    pub missing: MissingLetters,
}

impl<T> Rendered<T> {
    pub fn and_then<U>(
        self,
        next: impl FnOnce(T) -> Result<U, Problem>,
    ) -> Result<Rendered<U>, Problem> {
        Ok(Rendered {
            output: next(self.output)?,
            missing: self.missing,
        })
    }
}

fn parse(svg: &str) -> Result<Rendered<Tree>, Problem> {
    let mut options = Options {
        fontdb: FONTS.clone(),
        ..Options::default()
    };
    options.font_resolver.select_fallback = Box::new(|letter, tried, _| fallback(letter, tried));
    let tree = Tree::from_str(svg, &options).map_err(Problem::new)?;
    let mut missing = MissingLetters::default();
    find_boxes(tree.root(), &mut missing);
    Ok(Rendered {
        output: tree,
        missing,
    })
}

fn find_boxes(group: &Group, missing: &mut MissingLetters) {
    /// Every font's first glyph is its box.
    const BOX: u16 = 0;
    for node in group.children() {
        match node {
            Node::Group(group) => find_boxes(group, missing),
            Node::Text(text) => {
                let spans = text.layouted().iter();
                let glyphs = spans.flat_map(|span| &span.positioned_glyphs);
                for glyph in glyphs.filter(|glyph| glyph.id.0 == BOX) {
                    missing.0.extend(glyph.text.chars());
                }
            }
            Node::Path(_) | Node::Image(_) => {}
        }
    }
}

pub fn pdf(title: &str, sheets: Vec<Sheet>) -> Result<Rendered<Vec<u8>>, Problem> {
    let mut document = krilla::Document::new();
    document.set_metadata(
        Metadata::new()
            .title(title.into())
            .creator("Sandtable".into()),
    );
    let mut missing = MissingLetters::default();
    for sheet in sheets {
        let points = (sheet.size * POINTS_A_MILLIMETRE).as_vec2();
        let size =
            Size::from_wh(points.x, points.y).ok_or_else(|| Problem::new("a page has no size"))?;
        let tree = parse(&Sheet::stack(vec![sheet]))?;
        let mut page = document.start_page_with(PageSettings::new(size));
        page.surface()
            .draw_svg(&tree.output, size, SvgSettings::default());
        missing.0.extend(tree.missing.0);
    }
    let output = document
        .finish()
        .map_err(|error| Problem::new(format!("the PDF could not be made: {error:?}")))?;
    Ok(Rendered { output, missing })
}

/// One sheet as a PNG file that is sharp enough to print.
pub fn sheet_png(sheet: Sheet) -> Result<Rendered<Vec<u8>>, Problem> {
    /// 300 to an inch.
    const PIXELS_A_MILLIMETRE: f64 = 300.0 / 25.4;
    let size = (sheet.size * PIXELS_A_MILLIMETRE).round();
    parse(&Sheet::stack(vec![sheet]))?.and_then(|tree| {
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
    })
}

pub fn png(svg: &str) -> Result<Rendered<Vec<u8>>, Problem> {
    pixels(svg)?.and_then(|pixels| pixels.encode_png().map_err(Problem::new))
}

/// Renders at twice the size, so that the picture stays sharp on a phone.
pub fn pixels(svg: &str) -> Result<Rendered<Pixmap>, Problem> {
    parse(svg)?.and_then(|tree| {
        let size = tree.size().to_int_size();
        let mut pixels = Pixmap::new(2 * size.width(), 2 * size.height())
            .ok_or_else(|| Problem::new("the picture is too large"))?;
        resvg::render(&tree, Transform::from_scale(2.0, 2.0), &mut pixels.as_mut());
        Ok(pixels)
    })
}
