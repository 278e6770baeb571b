//! The shipped maps that are made of meshes, and the code that sculpts them. To write them again:
//!
//! ```text
//! cargo test --no-default-features --test suite sculpted::write -- --ignored --nocapture
//! ```

mod buildings;
mod clay;
mod maps;
mod masonry;
mod trees;

use sandtable::content::{Map, Source};
use sandtable::editor::map_text;
use sandtable::geometry::movement::Descent;
use sandtable::geometry::sight::{Scene, Verdict};
use sandtable::geometry::{Body, Length};

use crate::scenery::spot;
use maps::SIDE;

const CLOISTER: &str = "maps/nebula/westgarth-cloister.ron";
const BAZAAR: &str = "maps/nebula/windward-bazaar.ron";

#[test]
#[ignore = "replaces two files in maps/"]
fn write() {
    for (path, map) in [
        (CLOISTER, maps::westgarth_cloister()),
        (BAZAAR, maps::windward_bazaar()),
    ] {
        std::fs::write(path, map_text(&map).unwrap()).unwrap();
    }
}

fn shipped(path: &str) -> Map {
    Map::load(&Source::read(path.as_ref()).unwrap()).unwrap()
}

#[test]
fn both_sides_see_the_same() {
    for map in [CLOISTER, BAZAAR].map(shipped) {
        let seen = |from: (f64, f64), to: (f64, f64)| {
            let [from, to] = [from, to].map(|(x, y)| Body::STANDARD.at(spot(x, y, 0)));
            Scene::bare(&map.terrain).visible(from, to)
        };
        let image = |(x, y): (f64, f64)| (SIDE - x, SIDE - y);
        let mut in_cover = 0;
        for step in 0..20 {
            let from = (2.0 + f64::from(step), 1.0);
            let to = (f64::from(3 + step * 7 % 20), 12.5);
            let share = seen(from, to);
            assert!((share - seen(image(from), image(to))).abs() < 0.002);
            in_cover += usize::from((0.01..0.99).contains(&share));
        }
        assert!(in_cover >= 5, "{in_cover}");
    }
}

#[test]
fn models_walk_through_arches_up_stairs_and_under_trees() {
    for (path, what, from, to) in [
        (CLOISTER, "arcade", (12.6, 7.0, 0.0), (12.6, 10.0, 0.0)),
        (CLOISTER, "passage", (18.5, 10.0, 0.0), (23.5, 10.0, 0.0)),
        (CLOISTER, "stairs", (21.95, 4.0, 0.0), (21.95, 10.0, 2.1)),
        (CLOISTER, "maple", (15.5, 2.0, 0.0), (15.5, 5.4, 0.0)),
        (BAZAAR, "shrine", (5.0, 8.6, 0.0), (5.0, 14.0, 0.0)),
        (BAZAAR, "stairs", (1.5, 5.25, 0.0), (7.6, 5.25, 2.1)),
    ] {
        let map = shipped(path);
        let ground = map.terrain.ground(Body::STANDARD);
        let [from, to] = [from, to].map(|(x, y, z)| spot(x, y, z));
        let route = ground.cheapest(from, ground.settle(to), Descent::Climb);
        let route = route.unwrap();
        // No way is longer than the straight one, taken first along and then up.
        let longest = (to.vec() - from.vec()).abs().element_sum() + 0.2;
        assert_eq!(route.climbed(), Length::ZERO, "{what}");
        assert!(route.cost.as_inches() < longest, "{what}: {:?}", route.cost);
    }
}

#[test]
fn a_lattice_gives_cover_and_the_wall_beside_it_blocks() {
    let map = shipped(BAZAAR);
    let verdict = |y: f64| {
        let [from, to] = [2.0, 8.0].map(|x| Body::STANDARD.at(spot(x, y, 0)));
        Scene::bare(&map.terrain).verdict(from, to)
    };
    assert_eq!(verdict(11.2), Verdict::Cover);
    assert_eq!(verdict(12.45), Verdict::Blocked);
}
