//! What is seen of a miniature, painted on its own body.

use bevy_egui::egui::Color32;

use crate::app::table::Wash;
use crate::app::theme;
use crate::dispute::{Facet, body_paint};
use crate::geometry::DVec3;
use crate::geometry::sight::Study;

/// How far the paint stands off the surface, in inches.
const PROUD: f64 = 0.002;
/// A wash is unlit, so the paint has a light of its own to show the miniature's form.
const LIGHT: DVec3 = DVec3::new(0.36, -0.48, 0.8);

/// Green where the target is seen and orange where it is hidden. It is empty for a silhouette.
pub fn paint(study: &Study) -> Wash {
    let mut wash = Wash {
        is_clear_of_surfaces: true,
        ..Wash::default()
    };
    for Facet { corners, seen } in body_paint(study) {
        let [a, b, c] = corners;
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let colour = if seen { theme::SEEN } else { theme::BLOCKED };
        // Either side of a triangle may be the outside. The coat on the other is out of sight.
        for outwards in [normal, -normal] {
            let shade = 0.25 * (1.0 - outwards.dot(LIGHT)) as f32;
            let shaded = colour.lerp_to_gamma(Color32::BLACK, shade);
            let raised = corners.map(|corner| corner + outwards * PROUD);
            wash.fill(&raised, shaded.gamma_multiply(0.9));
        }
    }
    wash
}
