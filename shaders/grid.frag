#include "dither.glsl"

in vec2 ground;
in vec2 fog_offset;
flat in vec3 haze;
flat in vec3 shade_less_haze;
flat in vec3 line_colour;
out vec4 pixel;

const float LINE_HALF_WIDTH = 0.004;

void main() {
    vec2 to_line = abs(fract(ground) - 0.5);
    vec2 footprint = fwidth(ground);
    // Lines thinner than a pixel fade rather than flicker, and vanish before they crowd together.
    vec2 core = clamp((LINE_HALF_WIDTH - to_line) / footprint + 1.0, 0.0, 1.0)
        * max(1.0 - 3.0 * footprint, 0.0);
    float glow = max(1.0 - 7.0 * min(to_line.x, to_line.y), 0.0);
    float line = max(core.x, core.y) + 0.16 * glow * glow;
    float clear = 1.0 / (1.0 + dot(fog_offset, fog_offset));
    pixel = vec4(haze + (shade_less_haze + line_colour * line) * clear + dither(), 1.0);
}
