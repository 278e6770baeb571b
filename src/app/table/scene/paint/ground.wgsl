
// The mat, and the patches that lie on it.
#ifdef GROUND
// What a scenery's ground is made from.
struct Soil {
    colour: vec3<f32>,
    place: vec2<f32>,
    broad: Noise,
    fine: Noise,
    nearness: f32,
    // How far it is trodden bare, and how deep in a wheel's rut.
    track: f32,
    rut: f32,
    // How steep it is, and how high.
    slope: f32,
    height: f32,
}

#ifdef MEADOW
fn cover(soil: Soil) -> vec3<f32> {
    let broad = soil.broad;
    let fine = soil.fine;
    let dry = ramp(-0.2, 0.25, broad.cloud + fine.cloud * 0.5);
    var grass = soil.colour * mix(vec3(0.72, 0.72, 0.7), vec3(1.5, 1.04, 0.85), dry);
    grass *= 1.0 + fine.grit * 0.75 + broad.grit * 0.36;
    let earth = vec3(0.155, 0.125, 0.07) * (1.0 + fine.grit * 0.7 + fine.cell * 0.15);
    // Sheep have worn paths along the slopes, which show their shape as contours do.
    let steep = ramp(0.02, 0.16, soil.slope);
    let terrace = fract(soil.height * 2.0 + fine.cloud * 0.5 + broad.cloud * 0.6);
    grass *= 1.0 + steep * (terrace * 0.42 - 0.14 - ramp(0.22, 0.0, terrace) * 0.2);
    grass.r *= 1.0 + 0.14 * min(soil.height, 3.0) * steep;
    let scar = steep * ramp(0.3, 0.1, terrace) * 0.3;
    let trodden = soil.rut * 0.36 + soil.track * 0.26 + soil.nearness * 0.4 + scar;
    let bare = trodden + broad.cloud * 0.55 + fine.cloud * 0.55 + fine.grit * 0.3;
    return mix(grass, earth, ramp(0.26, 0.5, bare) * 0.85);
}
#endif

#ifdef YARD
fn cover(soil: Soil) -> vec3<f32> {
    let broad = soil.broad;
    let fine = soil.fine;
    let slabs = soil.place / 2.1;
    let pixel = fwidth(slabs) + 0.0001;
    let joints = saturate((0.008 - 0.5 + abs(fract(slabs) - 0.5)) / pixel + 0.5) * saturate(0.024 / pixel);
    let crack = ramp(0.05, 0.01, fine.border) * ramp(-0.02, 0.1, fine.cloud * 0.5 + broad.cell * 0.4);
    let grey = vec3(dot(soil.colour, vec3(0.36, 0.34, 0.3)));
    var paving = mix(soil.colour, grey, 0.45) * (1.2 + scramble(floor(slabs)) * 0.3 + fine.grit * 0.36 + fine.cloud * 0.5 + broad.grit * 0.2);
    paving *= 1.0 - 0.45 * max(max(joints.x, joints.y), crack);

    // What is left of the lines that were once painted on it.
    let lane = abs(fract(slabs / 5.0 + 0.17) - 0.5) * 5.0;
    let lines = saturate((0.035 - lane) / pixel + 0.5) * step(fract(slabs.yx), vec2(0.62));
    let unworn = ramp(-0.12, 0.1, fine.cloud + fine.grit * 0.6) * ramp(0.0, 0.1, broad.cell + 0.15);
    paving = mix(paving, grey * vec3(2.5, 1.9, 0.7), max(lines.x, lines.y) * unworn * 0.55);

    let ragged = fine.cloud * 0.42 + fine.grit * 0.16 + broad.grit * 0.16;
    let earth = mix(soil.colour, grey * vec3(1.2, 0.92, 0.6), 0.65) * (0.82 + fine.grit * 0.8 + broad.grit * 0.3);
    let buried = broad.cloud + ragged + soil.nearness * 0.34 + soil.track * 0.07 + 0.03;
    var colour = mix(paving, earth, ramp(0.02, 0.12, buried));
    let weeds = grey * vec3(0.62, 0.8, 0.27) * (1.0 + fine.grit * 1.3);
    colour = mix(colour, weeds, ramp(0.2, 0.34, buried + fine.grit * 0.2) * 0.8);
    let oil = ramp(-0.17, -0.3, broad.cloud * 0.6 + fine.cloud * 0.7 + broad.grit * 0.12);
    return colour * (1.0 - 0.34 * oil) * (1.0 - soil.rut * (0.24 + fine.grit * 0.4));
}
#endif

#ifdef SAND
fn cover(soil: Soil) -> vec3<f32> {
    let broad = soil.broad;
    let fine = soil.fine;
    let along = dot(soil.place, vec2(2.4, 1.1)) + broad.cloud * 9.0 + fine.cloud * 1.3;
    let ripple = (abs(fract(along) - 0.5) * 4.0 - 1.0) * saturate(1.4 - fwidth(along) * 3.0);
    let loose = ramp(-0.14, 0.04, broad.cloud + fine.cloud * 0.35 + soil.nearness * 0.3);
    let sand = soil.colour * vec3(1.3, 1.36, 1.22) * (1.0 + ripple * 0.075 * (1.0 - soil.track) + fine.grit * 0.24 + broad.cloud * 0.4);
    let crack = ramp(0.08, 0.01, fine.border) * ramp(0.0, -0.2, broad.cloud);
    let clay = soil.colour * (0.98 + fine.cell * 0.12 + fine.grit * 0.4 + broad.grit * 0.25 - crack * 0.4);
    let pebbles = ramp(0.3, 0.38, fine.grit + soil.nearness * 0.12 + broad.cell * 0.1);
    return mix(clay, sand, loose) * (1.0 - pebbles * 0.32) * (1.0 - soil.rut * (0.2 + fine.grit * 0.4));
}
#endif

#ifdef SNOW
fn cover(soil: Soil) -> vec3<f32> {
    let broad = soil.broad;
    let fine = soil.fine;
    let white = mix(soil.colour, paint.drift.rgb, 0.5);
    let snow = white * (1.0 + fine.cloud * vec3(0.36, 0.3, 0.2) + fine.grit * 0.13 + broad.cloud * 0.3 + broad.grit * 0.1);
    let crack = ramp(0.06, 0.0, fine.border);
    let frozen = soil.colour * (0.9 + fine.cell * 0.14 + fine.grit * 0.3 + crack * 0.3);
    let depth = broad.cloud + fine.cloud * 0.4 + fine.grit * 0.12 + soil.nearness * 0.4 - soil.track * 0.1;
    let slush = soil.colour * vec3(0.85, 0.68, 0.54) * (1.0 + fine.grit);
    let colour = mix(frozen, snow, ramp(-0.17, -0.03, depth));
    return mix(colour, slush, soil.rut * saturate(0.45 + fine.grit + fine.cloud));
}
#endif

fn ground(in: Fragment, normal: vec3<f32>) -> vec3<f32> {
    let place = in.at.xz;
    let broad = noise(vec2(place.x * 0.031 + place.y * 0.013, place.y * 0.031 - place.x * 0.013));
    let fine = noise(place * 0.147);
    let near = surroundings(in.at);
    let on_mat = ramp(0.3, 0.02, in.at.y);
    let nearness = near.nearness * on_mat * ramp(0.9, 0.99, normal.y);
    let off = min(near.tracks.x, near.tracks.y) + fine.cloud * 0.12;
    let ruts = abs(near.tracks + fine.cloud * 0.1 - 0.42);
    let used = on_mat * ramp(-0.42, -0.05, broad.cloud);
    let track = ramp(0.95, 0.5, off) * used;
    let rut = ramp(0.16, 0.05, min(ruts.x, ruts.y)) * used;
    var colour = cover(Soil(in.colour.rgb, place, broad, fine, nearness, track, rut, 1.0 - normal.y, in.at.y));

    let edge = min(in.edges.x, min(in.edges.y, in.edges.z));
    colour *= 1.0 + 0.4 * ramp(0.08, 0.01, edge + fine.grit * 0.06);
    let contact = 1.0 - 0.4 * ramp(0.62, 1.0, nearness);
    return colour * light(normal, lamplight(in, normal), near.shelter) * pool_of_light(in.at) * contact;
}
#endif

#ifdef PATCH
// How far a patch's bank reaches beyond its outline. `plot.rs` makes room for it.
const BANK = 0.2;

// Its alpha is negative beyond the bank's ragged edge.
fn patch_of_ground(in: Fragment, normal: vec3<f32>) -> vec4<f32> {
    let fine = noise(in.at.xz * in.grain.x);
    let broad = noise(in.at.xz * vec2(0.21, 0.06) + fine.cloud * 0.04);
    let wetness = in.weather.x;
    let inside = in.edges.x + fine.cloud * 0.3 + fine.grit * 0.1 * (1.0 - wetness);
    let depth = ramp(0.05, 1.25, inside + broad.cloud * 0.3);

    let stones = mix(-0.42 + broad.grit * 0.7, fine.cell * 0.9 + fine.border * 0.5, ramp(0.0, 0.1, fine.border - 0.16 + fine.cell * 0.2)) * in.grain.z;
    var colour = in.colour.rgb * (1.0 + fine.grit * in.grain.y + stones);
    let clumps = ramp(-0.12, 0.16, fine.cloud + fine.grit * 0.4);
    colour *= mix(vec3(1.0), mix(vec3(1.05, 0.58, 0.55), vec3(1.1, 1.25, 0.85), clumps), in.grain.w);
    colour *= 1.0 - in.weather.y * depth * (2.0 - depth) * vec3(1.05, 1.0, 0.9);
    let veins = ramp(0.14, 0.0, fine.border) * ramp(-0.25, 0.2, broad.cloud);
    colour += in.colour.rgb * veins * in.weather.z;

    // The shallows show the bed, and a line of foam lies along the shore.
    let bed = mix(paint.mat.rgb, vec3(0.15, 0.11, 0.065), 0.65) * (1.0 + broad.grit * 0.9);
    colour = mix(colour, bed * 1.25, ramp(0.45, 0.0, inside) * 0.6 * wetness);
    colour += ramp(0.05, 0.01, abs(inside - 0.07)) * wetness * saturate(0.16 + broad.grit * 0.6);
    let ashore = ramp(0.04, 0.0, inside);
    let bank = mix(bed * 0.6, mix(bed, paint.mat.rgb, 0.5) * 1.15, ramp(0.0, -BANK * 0.6, inside));
    colour = mix(colour, bank, ashore);

    let near = surroundings(in.at);
    let lamp = lamplight(in, normal);
    let lighting = light(normal, lamp, near.shelter) * pool_of_light(in.at);
    colour *= mix(lighting, vec3(1.3), in.weather.w * (1.0 - ashore));

    // Ripples catch the light, in other places as the eye moves.
    let to_eye = normalize(view.world_position - in.at);
    let sheen = ramp(-0.1, 0.35, broad.cloud + to_eye.z * 0.3 + (0.8 - to_eye.y) * 0.3);
    let glint = ramp(0.25, 0.36, broad.grit + sheen * 0.13 - 0.06) * lamp;
    colour += vec3(0.75, 0.88, 1.0) * (sheen * 0.06 + glint * 0.4 * sheen) * wetness * ramp(0.08, 0.3, inside);
    return vec4(colour, inside + broad.grit * 0.14 + BANK * 0.7);
}
#endif
