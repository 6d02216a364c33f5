// Grows a line into a quad on the screen that is wide enough for its glow.
#include "view.glsl"
#include "instance.glsl"

in vec4 start_and_radius, end_and_glow;
in vec4 colour;
in vec4 side_and_variant, other_side_and_lift;
in vec4 style;  // the glow's strength, the core's heat, the paint, and whether it is mirrored
in float steady_from;

noperspective out vec3 offset;  // pixels before the start, past the end, and off to the side
noperspective out vec3 extent;  // pixels that the core and the glow reach, and the glow's strength
flat out vec4 core_colour;
flat out vec3 glow_colour;

const float THINNEST = 0.55;  // pixels of radius
const float FAINTEST = 0.25;  // the opacity of a stroke that should be far thinner than that
const float VISIBLE_GLOW = 0.78;  // of its reach: beyond that it is too faint to be worth its pixels
const float NEAREST_SWELL = 1.3;  // lines nearer than this get no thicker

void main() {
    mat4x3 model = model_matrix();
    vec3 start = model * vec4(start_and_radius.xyz, 1.0), end = model * vec4(end_and_glow.xyz, 1.0);
    bool mirrored = style.w > 0.5, at_end = (gl_VertexID & 2) != 0;

    vec3 to_eye = (eye - start) * mat3(model);
    bool faces_eye = max(dot(side_and_variant.xyz, to_eye), dot(other_side_and_lift.xyz, to_eye)) >= 0.0;
    bool wanted = side_and_variant.w == 0.0 || side_and_variant.w == spin_and_variant.y;
    if (mirrored) {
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
    float true_radius = start_and_radius.w * pixels;
    float radius = true_radius > 0.0 ? max(true_radius, THINNEST) : -1.0;
    float reach = max(radius, 0.0) + max(end_and_glow.w * pixels, 0.5);

    vec2 from_pixel = from.xy / from.w * half_viewport, to_pixel = to.xy / to.w * half_viewport;
    float span = distance(from_pixel, to_pixel);
    vec2 along = span > 0.01 ? (to_pixel - from_pixel) / span : vec2(1.0, 0.0);
    reach *= VISIBLE_GLOW;
    float drawn = max(reach, radius + 0.5);
    float beyond = at_end ? span + drawn : -drawn, aside = (gl_VertexID & 1) == 0 ? drawn : -drawn;
    vec2 corner = from_pixel + along * beyond + vec2(-along.y, along.x) * aside;
    offset = vec3(-beyond, beyond - span, aside);
    extent = vec3(radius + 0.5, reach, end_and_glow.w > 0.0 ? style.x : 0.0);

    vec4 painted = colour * paint(style.z);
    painted.a *= min(FAINTEST + true_radius / THINNEST + float(radius < 0.0), 1.0);
    float clear = clearness(0.5 * (start + end), fog);
    vec3 lit = painted.rgb * mix(fog_stroke_tint, vec3(1.0), clear);
    float brightness = max(lit.r, max(lit.g, lit.b));
    core_colour = vec4(mix(lit, vec3(brightness), style.y * clear), 1.0) * painted.a;
    glow_colour = lit * painted.a * clear;

    // A reflection is as far away as the spot of floor that shows it.
    depth *= mirrored ? eye.y / (eye.y - world.y) : 1.0;
    depth = max(depth - other_side_and_lift.w * (1.0 + 0.4 * min(depth, 15.0)), near * 1.01);
    float z = (far + near - 2.0 * far * near / depth) / (far - near);
    gl_Position = faces_eye && wanted && in_front ? vec4(corner / half_viewport, z, 1.0) : HIDDEN;
}
