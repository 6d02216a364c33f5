// Covers a cage with one upright quad, and hands on each corner's ray in the cage's own space,
// where the edges run from -1 to 1.
#include "view.glsl"
#include "instance.glsl"
#include "pen.glsl"
#include "ink.glsl"

uniform vec4 half_width_and_pen;  // the pen's radius, glow and glow strength
uniform float heat;

noperspective out vec3 ray;
flat out vec3 origin;
flat out vec4 falloff;  // where the core starts to fade and ends, and the two roots of the glow
flat out vec4 core_colour;
flat out vec3 glow_colour;

// The box on the screen, as two corners, round a cube and a margin. `zoom` is the lens's, squared.
vec4 bounds(vec3 centre, mat3 axes, float margin, vec2 zoom) {
    vec2 low = vec2(1e9), high = vec2(-1e9);
    vec3 least = centre, most = centre;
    for (int index = 0; index < 8; index++) {
        vec3 corner = centre + axes * (2.0 * vec3(index & 1, (index >> 1) & 1, index >> 2) - 1.0);
        vec2 place = corner.xy / max(corner.z, 1e-3);
        vec2 rim = margin * sqrt(zoom + place * place) / max(corner.z, 2.0 * margin);
        low = min(low, place - rim), high = max(high, place + rim);
        least = min(least, corner), most = max(most, corner);
    }
    if (least.z < 1e-3) {  // an edge that passes the eye may run off the screen on either side
        low = mix(low, vec2(-1.0), lessThan(least.xy, vec2(0.0)));
        high = mix(high, vec2(1.0), greaterThan(most.xy, vec2(0.0)));
    }
    return clamp(vec4(low, high), -1.0, 1.0);
}

void main() {
    mat4x3 model = model_matrix();
    mat3 axes = mat3(model) * half_width_and_pen.x;
    mat3 lens = mat3(projection_from_eye[0].xyw, projection_from_eye[1].xyw, projection_from_eye[2].xyw);
    vec3 from_eye = model[3] - eye, centre = lens * from_eye;
    float half_width = length(axes[1]), depth = max(centre.z, near * 1.01);

    float pixels = length(model[1]) * focal_length / max(depth, NEAREST_SWELL);
    Nib nib = nib_of(half_width_and_pen.y, half_width_and_pen.z, pixels);
    float unit = half_width * focal_length / depth;  // in pixels
    falloff = vec4(nib.core - 1.0, nib.core, nib.glow, nib.glow / GLOW_CURVE) / unit;

    mat3 rows = transpose(lens);
    vec2 zoom = vec2(dot(rows[0], rows[0]), dot(rows[1], rows[1]));
    vec4 box = bounds(centre, lens * axes, half_width * nib.drawn / unit, zoom);
    vec2 corner = mix(box.xy, box.zw, vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1));
    ray = (rows * vec3(corner / zoom, 1.0)) * axes;
    origin = -from_eye * axes / (half_width * half_width);

    // A ray is traced both ways, so a cage fades before the eye gets inside it.
    vec4 painted = instance_colour;
    painted.a *= nib.opacity * smoothstep(2.0, 3.0, length(origin));
    Ink ink = ink_of(painted, heat, clearness(model[3], FOG));
    core_colour = ink.core * unit;
    glow_colour = ink.glow * half_width_and_pen.w * unit / (falloff.z * falloff.w);
    gl_Position = centre.z > 0.0 && half_width > 0.0 ? vec4(corner, clip_depth(depth), 1.0) : HIDDEN;
}
