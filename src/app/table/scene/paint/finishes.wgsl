
// The numbers of each `Finish` in `carving.rs`, in its order.
struct Finish {
    // A block's width and height, the shift of each row, and the width of the joints.
    courses: vec4<f32>,
    // The joints' brightness, how much blocks differ, how rows overlap, and the depth of ribs.
    relief: vec4<f32>,
    // Tiles of noise to an inch each way, the strength of grit, and that of cracks and facets.
    grain: vec4<f32>,
    // Stains, rust, warning stripes, and its own light.
    weather: vec4<f32>,
}

const SEAMLESS = vec4(1.0, 1.0, 0.0, 0.0);
const LEVEL = vec4(1.0, 0.0, 0.0, 0.0);
const CLEAN = vec4(0.0);

#ifdef PATCH
// For a patch, `grain` is the noise's scale and the strengths of grit, stones and clumps, and
// `weather` is how wet it is, how much darker in the middle, its veins, and its own light.
fn finish(index: u32) -> Finish {
    var grain = vec4(0.2, 0.9, 0.0, 1.0);
    var weather = vec4(0.0, 0.3, 0.0, 0.0);
    switch index {
        // Gravel
        case 19u: { grain = vec4(0.4, 0.7, 1.0, 0.08); weather = vec4(0.0, 0.05, 0.0, 0.0); }
        // Mud
        case 20u: { grain = vec4(0.16, 0.35, 0.35, 0.3); weather = vec4(0.25, 0.45, 0.0, 0.0); }
        // Water
        case 21u: { grain = vec4(0.17, 0.03, 0.0, 0.0); weather = vec4(1.0, 0.74, 0.14, 0.0); }
        // Ooze
        case 22u: { grain = vec4(0.15, 0.1, 0.0, 0.2); weather = vec4(0.6, 0.7, 0.8, 0.3); }
        // Embers
        case 23u: { grain = vec4(0.19, 0.3, 0.0, 0.0); weather = vec4(0.0, 0.95, 1.1, 0.8); }
        // Undergrowth
        default: {}
    }
    return Finish(SEAMLESS, LEVEL, grain, weather);
}
#else
fn finish(index: u32) -> Finish {
    var courses = SEAMLESS;
    var relief = LEVEL;
    var grain = vec4(0.4, 0.4, 0.22, 0.0);
    var weather = vec4(0.4, 0.0, 0.0, 0.0);
    switch index {
        // Concrete
        case 1u: {
            courses = vec4(1.7, 1.1, 0.0, 0.025); relief = vec4(0.5, 0.16, 0.05, 0.0);
            grain = vec4(0.13, 0.13, 0.3, 0.12); weather.x = 1.0;
        }
        // Brick
        case 2u: {
            courses = vec4(0.32, 0.135, 0.5, 0.022); relief = vec4(1.35, 0.6, 0.1, 0.0);
            grain.z = 0.35; weather.x = 0.9;
        }
        // Ashlar
        case 3u: {
            courses = vec4(0.56, 0.27, 0.41, 0.025); relief = vec4(0.5, 0.3, 0.16, 0.0);
            grain = vec4(0.25, 0.25, 0.35, 0.08); weather.x = 0.8;
        }
        // Corrugated
        case 4u: {
            courses = vec4(0.2, 9.0, 0.0, 0.0); relief = vec4(1.0, 0.04, 0.0, 0.62);
            grain = vec4(0.4, 0.16, 0.15, 0.0); weather = vec4(0.7, 0.8, 0.0, 0.0);
        }
        // Plate
        case 5u: {
            courses = vec4(1.1, 0.72, 0.5, 0.028); relief = vec4(0.42, 0.24, 0.1, 0.0);
            grain = vec4(0.3, 0.2, 0.2, 0.0); weather = vec4(0.8, 1.0, 0.0, 0.0);
        }
        // Planks
        case 6u: {
            courses = vec4(2.6, 0.22, 0.37, 0.022); relief = vec4(0.3, 0.42, 0.14, 0.0);
            grain = vec4(0.05, 0.9, 0.6, 0.0); weather.x = 0.7;
        }
        // Palings
        case 7u: {
            courses = vec4(0.2, 9.0, 0.0, 0.026); relief = vec4(0.25, 0.5, 0.0, 0.1);
            grain = vec4(0.9, 0.05, 0.6, 0.0); weather.x = 0.7;
        }
        // Rock
        case 8u: { grain = vec4(0.085, 0.11, 0.7, 0.62); weather.x = 1.0; }
        // Strata
        case 9u: { grain = vec4(0.022, 0.24, 0.6, 0.5); weather.x = 0.8; }
        // Tiles
        case 10u: {
            courses = vec4(0.21, 0.2, 0.5, 0.016); relief = vec4(0.5, 0.5, -0.75, 0.2);
            weather.x = 0.9;
        }
        // Paving
        case 11u: {
            courses = vec4(0.72, 0.72, 0.5, 0.025); relief = vec4(0.55, 0.24, 0.0, 0.0);
            grain = vec4(0.2, 0.2, 0.4, 0.1); weather.x = 1.0;
        }
        // Panes
        case 12u: {
            courses = vec4(0.22, 0.28, 0.0, 0.035); relief = vec4(0.25, 0.55, 0.5, 0.0);
            grain.z = 0.0; weather = vec4(0.0, 0.0, 0.0, 0.7);
        }
        // Stripes
        case 13u: { courses.x = 0.36; weather = vec4(0.9, 0.6, 0.93, 0.0); }
        // Leaves
        case 14u: { grain = vec4(0.62, 0.62, 0.9, 0.9); weather.x = 0.0; }
        // Crystal
        case 15u: { weather = vec4(0.0, 0.0, 0.0, 0.6); }
        // Veneer
        case 16u: { grain = vec4(0.012, 0.36, 0.62, 0.0); weather = CLEAN; }
        // Floorboards
        case 17u: {
            courses = vec4(44.0, 4.5, 0.37, 0.14); relief = vec4(0.4, 0.4, 0.0, 0.0);
            grain = vec4(0.003, 0.07, 0.5, 0.0); weather = CLEAN;
        }
        // Plain
        default: {}
    }
    return Finish(courses, relief, grain, weather);
}
#endif
