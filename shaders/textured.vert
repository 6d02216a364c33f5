#include "surface.glsl"

out vec2 point;
out vec4 shade;
out vec3 haze;
flat out float layer;

void main() {
    vec3 offset = IS_SKY ? position : from_eye(surface_matrix());
    float clear = clearness(eye + offset, projection_from_eye[3].w == 0.0 ? FOG : 0.0);
    point = texture_point.xy;
    layer = texture_point.z + spin_and_variant.y;
    shade = vec4(shade_and_glow.rgb * instance_colour.rgb * clear, 1.0) * instance_colour.a;
    haze = fog_colour * (1.0 - clear) * instance_colour.a;
    gl_Position = project(offset);
    gl_Position.z = IS_SKY ? 0.99995 * gl_Position.w : gl_Position.z;
}
