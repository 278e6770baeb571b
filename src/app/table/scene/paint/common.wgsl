// What every subject shares: the bindings, the light and the peepholes. Lengths are in inches.
//
// No branch or loop may depend on uniforms alone. Mesa 22's software driver then compiles the shader
// again for every draw, and never frees it.

#import bevy_pbr::{
    mesh_functions,
    mesh_view_bindings::{view, lights},
    shadow_sampling::sample_shadow_map,
    shadows::world_to_directional_light_local,
}

struct Paint {
    tint: vec4<f32>,
    drift: vec4<f32>,
    mat: vec4<f32>,
    peepholes: array<vec4<f32>, 24>,
    table_size: vec2<f32>,
    peephole_count: u32,
    openness: f32,
    gloss: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> paint: Paint;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var picture_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var plan: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var plan_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) at: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) colour: vec4<f32>,
#ifdef CARVED
    // The distances to three worn edges, and the height above the foot.
    @location(4) edges: vec4<f32>,
    @location(5) @interpolate(flat) courses: vec4<f32>,
    @location(6) @interpolate(flat) relief: vec4<f32>,
    @location(7) @interpolate(flat) grain: vec4<f32>,
    @location(8) @interpolate(flat) weather: vec4<f32>,
#endif
}

// From 0 at `start` to 1 at `end`, which may be the lower.
fn ramp(start: f32, end: f32, value: f32) -> f32 {
    return saturate((value - start) / (end - start));
}

struct Noise {
    cloud: f32,
    grit: f32,
    border: f32,
    cell: f32,
}

// One tile spans 0 to 1. Cloud, grit and cell lie around zero.
fn noise(uv: vec2<f32>) -> Noise {
    let texel = textureSample(picture, picture_sampler, uv);
    return Noise(texel.r - 0.5, texel.g - 0.5, texel.b, texel.a - 0.5);
}

// A number around zero for each pair of whole numbers.
fn scramble(cell: vec2<f32>) -> f32 {
    let mixed = fract(cell * vec2(0.3183, 0.3679) + vec2(0.71, 0.113)) * 17.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y)) - 0.5;
}

// A point's place on the table, from 0 to 1 each way.
fn on_table(at: vec3<f32>) -> vec2<f32> {
    return vec2(at.x, -at.z) / paint.table_size;
}

struct Surroundings {
    // How much of the room's light the terrain nearby shuts out.
    shelter: f32,
    // 1 at the foot of a piece, and 0 well away from any.
    nearness: f32,
    // The distances from the middles of the two tracks.
    tracks: vec2<f32>,
}

// `surroundings.rs` has the same scales.
fn surroundings(at: vec3<f32>) -> Surroundings {
    let texel = textureSampleLevel(plan, plan_sampler, on_table(at), 0.0);
    let above = max(texel.r * texel.r * 12.0 - at.y - 0.04, 0.0);
    return Surroundings(above / (above + 0.7), texel.g, abs(texel.ba - 0.5) * 4.0);
}

// The lamp is brightest in the middle of the table.
fn pool_of_light(at: vec3<f32>) -> f32 {
    let off = on_table(at) - 0.5;
    return max(1.06 - 0.62 * dot(off, off), 0.6);
}

// How much of the lamp reaches a fragment. Bevy's own lookup branches on the kind of shadow.
fn lamplight(in: Fragment, normal: vec3<f32>) -> f32 {
    let lamp = &lights.directional_lights[0];
    let texel_size = (*lamp).cascades[0].texel_size;
    let off_the_surface = normal * (*lamp).shadow_normal_bias * texel_size;
    let towards_lamp = (*lamp).direction_to_light * (*lamp).shadow_depth_bias;
    let place = vec4(in.at + off_the_surface + towards_lamp, 1.0);
    let in_map = world_to_directional_light_local(0u, 0u, place);
    let layer = i32((*lamp).depth_texture_base_index);
    let unshadowed = sample_shadow_map(in_map.xy, in_map.z, layer, in.position.xy, texel_size);
    let facing = saturate(dot(normal, (*lamp).direction_to_light));
    // Nothing is in shadow outside the map, where `w` is 0.
    return facing * mix(1.0, unshadowed, in_map.w);
}

fn light(normal: vec3<f32>, lamp: f32, shelter: f32) -> vec3<f32> {
    let direct = lights.directional_lights[0].color.rgb * (lamp * 0.3183);
    // The room is a little brighter on one side, so that no two walls in shade are alike.
    let open = 0.86 + dot(normal, vec3(0.08, 0.14, -0.06));
    let ambient = lights.ambient_color.rgb * open * (1.0 - 0.62 * shelter);
    return (direct * (1.0 - 0.3 * shelter) + ambient) * view.exposure;
}

// Bright colours roll off, where they would be clipped.
fn soften(colour: vec3<f32>) -> vec3<f32> {
    let over = max(colour - 0.7, vec3(0.0));
    return colour - over + over / (1.0 + over * 3.0);
}

// 0 outside every peephole, and 1 in the heart of one.
fn openness(at: vec3<f32>) -> f32 {
    var most = paint.openness;
    let to_eye = normalize(view.world_position - at);
    for (var index = 0u; index < paint.peephole_count && most < 1.0; index++) {
        let hole = paint.peepholes[index];
        let off = at - hole.xyz - vec3(0.0, hole.w * 0.3, 0.0);
        let in_front = dot(off, to_eye);
        let aside = (dot(off, off) - in_front * in_front) / (hole.w * hole.w);
        let is_in_the_way = ramp(0.0, 0.3, in_front) * ramp(0.08, 0.25, at.y - hole.y);
        most = max(most, ramp(1.0, 0.5, aside) * is_in_the_way);
    }
    return most;
}
