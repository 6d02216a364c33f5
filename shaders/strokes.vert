// Grows a line into a quad on the screen that is wide enough for its glow.
#include "view.glsl"
#include "instance.glsl"
#include "pen.glsl"

INPUT vec4 start_and_radius, end_and_glow;
INPUT vec4 colour;
INPUT vec4 side_and_variant, other_side_and_lift;
INPUT vec4 style;  // the glow's strength, the core's heat, the paint, and whether it is mirrored
INPUT float steady_from;

noperspective out vec2 offset;  // pixels from its middle, along it and to the side
flat out float half_span;
noperspective out vec3 extent;  // pixels that the core and the glow reach, and the glow's strength
flat out vec4 core_colour;
flat out vec3 glow_colour;

void main() {
    mat4x3 model = model_matrix();
    vec3 start = model * vec4(start_and_radius.xyz, 1.0), end = model * vec4(end_and_glow.xyz, 1.0);
    bool mirrored = style.w > 0.5, at_end = (gl_VertexID & 2) != 0;

    vec3 to_eye = (eye - start) * mat3(model);
    bool faces_eye = max(dot(side_and_variant.xyz, to_eye), dot(other_side_and_lift.xyz, to_eye)) >= 0.0;
    bool wanted = side_and_variant.w == 0.0 || side_and_variant.w == spin_and_variant.y;
    if (mirrored) {
        wanted = wanted && eye.y > 0.0;  // it stands in for a true reflection, so it has none
        start.y = -start.y;
        end.y = -end.y;
    }

    vec4 from = project(start - eye), to = project(end - eye);
    bool in_front = max(from.w, to.w) > near;
    vec4 on_near_plane = mix(from, to, (near - from.w) / (to.w - from.w));
    from = from.w < near ? on_near_plane : from;
    to = to.w < near ? on_near_plane : to;

    vec3 world = at_end ? end : start;
    float depth = at_end ? to.w : from.w;
    float pixels = length(model[1]) * focal_length / clamp(depth, start == end ? near : NEAREST_SWELL, steady_from);
    Nib nib = nib_of(start_and_radius.w, end_and_glow.w, pixels);

    vec2 from_pixel = from.xy / from.w * half_viewport, to_pixel = to.xy / to.w * half_viewport;
    float span = distance(from_pixel, to_pixel);
    vec2 along = span > 0.01 ? (to_pixel - from_pixel) / span : vec2(1.0, 0.0);
    float beyond = at_end ? span + nib.drawn : -nib.drawn;
    float aside = (gl_VertexID & 1) == 0 ? nib.drawn : -nib.drawn;
    vec2 corner = from_pixel + along * beyond + vec2(-along.y, along.x) * aside;
    half_span = 0.5 * span;
    offset = vec2(beyond - half_span, aside);
    extent = vec3(nib.core, nib.glow, end_and_glow.w > 0.0 ? style.x : 0.0);

    vec4 painted = colour * paint(style.z);
    painted.a *= nib.opacity;
    Ink ink = ink_of(painted, style.y, clearness(0.5 * (start + end), FOG));
    core_colour = ink.core;
    glow_colour = ink.glow;

    // A reflection is as far away as the spot of floor that shows it.
    depth *= mirrored ? eye.y / (eye.y - world.y) : 1.0;
    depth = max(depth - other_side_and_lift.w * (1.0 + 0.4 * min(depth, 15.0)), near * 1.01);
    gl_Position = faces_eye && wanted && in_front ? vec4(corner / half_viewport, clip_depth(depth), 1.0) : HIDDEN;
}
