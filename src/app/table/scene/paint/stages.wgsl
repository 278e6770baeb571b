
struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
#ifdef VERTEX_UVS_A
    @location(2) uv: vec2<f32>,
#endif
    @location(5) colour: vec4<f32>,
#ifdef CARVED
    @location(8) edges: vec4<f32>,
    @location(9) finish: u32,
#endif
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let placement = mesh_functions::get_world_from_local(in.instance);
    let at = placement * vec4(in.position, 1.0);
    var out: Fragment;
    out.position = view.clip_from_world * at;
    out.at = at.xyz;
#ifdef VERTEX_UVS_A
    out.uv = in.uv;
#endif
    out.colour = in.colour * paint.tint;
#ifdef CARVED
    // A carving is never stretched.
    out.normal = (placement * vec4(in.normal, 0.0)).xyz;
    out.edges = in.edges;
    let numbers = finish(in.finish);
    out.courses = numbers.courses;
    out.relief = numbers.relief;
    out.grain = numbers.grain;
    out.weather = numbers.weather;
#else
    out.normal = mesh_functions::mesh_normal_local_to_world(in.normal, in.instance);
#endif
    return out;
}

#ifdef FIGURE
fn figure(in: Fragment, normal: vec3<f32>) -> vec4<f32> {
    var colour = in.colour;
#ifdef TEXTURED
    colour *= textureSample(picture, picture_sampler, in.uv);
#endif
    let lamp = lamplight(in, normal);
    let to_eye = normalize(view.world_position - in.at);
    let halfway = normalize(to_eye + lights.directional_lights[0].direction_to_light);
    let highlight = ramp(0.86, 1.0, dot(normal, halfway));
    let varnish = highlight * highlight * lamp * paint.gloss;
    return vec4(colour.rgb * light(normal, lamp, 0.0) + varnish, colour.a);
}
#endif

@fragment
fn fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let normal = normalize(in.normal) * select(-1.0, 1.0, is_front);
    var out = vec4(0.0, 0.0, 0.0, paint.tint.a);
#ifdef FIGURE
    out = figure(in, normal);
#ifdef MAY_DISCARD
    if out.a < 0.5 {
        discard;
    }
#endif
#endif
#ifdef STRUCTURE
    out = vec4(structure(in, normal), out.a);
#endif
#ifdef GROUND
    out = vec4(ground(in, normal), out.a);
#endif
#ifdef ROOM
    out = vec4(patterned(in, noise(in.uv * in.grain.xy)), out.a);
#endif
#ifdef PATCH
    let lying = patch_of_ground(in, normal);
    if lying.a < 0.0 {
        discard;
    }
    out = vec4(lying.rgb, out.a);
#endif

#ifdef AROUND_PEEPHOLES
    if openness(in.at) > 0.0 {
        discard;
    }
#endif
#ifdef IN_PEEPHOLES
    out.a *= 1.0 - openness(in.at) * mix(0.94, 0.6, paint.openness);
#endif
#ifndef BLENDED
    out.a = 1.0;
#endif
    return vec4(soften(out.rgb), out.a);
}
