#include "ink.glsl"

noperspective in vec2 offset;
flat in float half_span;
noperspective in vec3 extent;
flat in vec4 core_colour;
flat in vec3 glow_colour;
out vec4 pixel;

void main() {
    float away = length(vec2(max(abs(offset.x) - half_span, 0.0), offset.y));
    pixel = inked(core_colour, extent.x - away, glow_colour, extent.z, away / extent.y);
}
