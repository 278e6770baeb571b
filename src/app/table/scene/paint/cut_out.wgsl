// Gives a standee the shadow of its picture, and not that of its whole card.

#import bevy_pbr::prepass_io

#ifdef MAY_DISCARD
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var picture_sampler: sampler;
#endif

fn cut_out(in: prepass_io::VertexOutput) {
#ifdef MAY_DISCARD
#ifdef VERTEX_UVS_A
    if textureSample(picture, picture_sampler, in.uv).a < 0.5 {
        discard;
    }
#endif
#endif
}

#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
@fragment
fn fragment(in: prepass_io::VertexOutput) -> @builtin(frag_depth) f32 {
    cut_out(in);
    return in.unclipped_depth;
}
#else
@fragment
fn fragment(in: prepass_io::VertexOutput) {
    cut_out(in);
}
#endif
