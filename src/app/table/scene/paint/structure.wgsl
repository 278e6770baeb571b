
// Walls, roofs, rocks and plants, and the room.
#ifdef CARVED
const RUST = vec3(0.115, 0.042, 0.018);

// A colour with its finish's blocks, joints, ribs and grain on it.
fn patterned(in: Fragment, fine: Noise) -> vec3<f32> {
    let size = in.courses.xy;
    let row = floor(in.uv.y / size.y);
    let place = in.uv / size + vec2(row * in.courses.z, 0.0);
    let within = fract(place);
    // Detail that is finer than a pixel fades, or it would shimmer.
    let pixel = fwidth(in.uv) + 0.0001;
    let clarity = saturate(size / pixel * 0.4 - 0.5);
    let to_joint = (0.5 - abs(within - 0.5)) * size;
    let covered = saturate((in.courses.w * 0.5 - to_joint) / pixel + 0.5);
    let joints = covered * saturate(in.courses.w / pixel * 1.5) * clarity;

    let block = scramble(floor(place)) * in.relief.y * min(clarity.x, clarity.y);
    let overlap = (within.y - 0.5) * in.relief.z * clarity.y;
    let rib = (abs(within.x - 0.5) * 4.0 - 1.0) * in.relief.w * clarity.x * 0.6;
    let grit = (fine.grit + fine.cloud * 0.8) * in.grain.z;
    let facets = (fine.cell * 0.7 - ramp(0.09, 0.0, fine.border) * ramp(-0.2, 0.15, fine.cloud)) * in.grain.w;
    let colour = in.colour.rgb * max(1.0 + block + overlap + rib + grit + facets, 0.15);
    let grey = vec3(dot(in.colour.rgb, vec3(0.36)));
    let mortar = mix(in.colour.rgb, grey, 0.6) * in.relief.x;
    return mix(colour, mortar, max(joints.x, joints.y));
}

#ifdef STRUCTURE
fn structure(in: Fragment, normal: vec3<f32>) -> vec3<f32> {
    let fine = noise(in.uv * in.grain.xy);
    // On a wall, stains are drawn out into streaks.
    let broad = noise(vec2(in.at.x, in.at.z) * 0.12 + vec2(0.021, 0.034) * in.at.y);
    let near = surroundings(in.at + normal * 0.15);
    let ageing = in.weather.x;
    let fresh = patterned(in, fine);
    var colour = fresh;

    let stripe = abs(fract((in.uv.x + in.uv.y) / in.courses.x) - 0.5);
    colour *= 1.0 - in.weather.z * ramp(0.21, 0.29, stripe);

    let edge = min(in.edges.x, min(in.edges.y, in.edges.z));
    let by_edge = ramp(0.3, 0.0, edge);
    let low = ramp(0.75, 0.0, in.edges.w + broad.cloud * 0.7);
    let rusted = broad.cloud * 0.6 + fine.cloud * 0.7 + fine.grit * 0.25 + by_edge * 0.14 + low * 0.2;
    colour = mix(colour, RUST * (1.0 + fine.grit), ramp(0.08, 0.26, rusted) * in.weather.y * 0.75);
    colour *= 1.0 + ageing * (broad.cloud * vec3(0.62, 0.7, 0.8) + broad.grit * 0.16 - low * 0.36);

    // A dry brush has caught the edges.
    let worn = ramp(0.075, 0.015, edge + fine.grit * 0.07);
    colour += (colour * 0.55 + 0.035) * worn;

    let settled = ramp(0.5, 0.85, normal.y) * (1.0 - by_edge * 0.55) * ramp(0.85, 0.6, near.shelter);
    let depth = max(settled, low * low * 1.5) * (paint.drift.a + in.grain.w * 0.22) + broad.cloud * 0.7 + fine.cloud * 0.3 + fine.grit * 0.25;
    let drifted = ramp(0.4, 0.56, depth) * saturate(max(settled, low) * 3.0) * (1.0 - in.weather.w);
    // It takes the shape of what it lies on.
    let drift = paint.drift.rgb * (0.62 + 0.33 * fresh.g / (in.colour.g + 0.001) + fine.grit * 0.2);
    colour = mix(colour, drift, drifted * saturate(paint.drift.a + 0.28) * saturate(ageing * 2.0 + in.grain.w));

    let lighting = light(normal, lamplight(in, normal), near.shelter) * pool_of_light(in.at);
    return colour * mix(lighting, vec3(1.2), in.weather.w);
}
#endif
#endif
