noperspective in vec3 offset;
noperspective in vec3 extent;
flat in vec4 core_colour;
flat in vec3 glow_colour;
out vec4 pixel;

void main() {
    float away = length(vec2(max(max(offset.x, offset.y), 0.0), offset.z));
    float core = clamp(extent.x - away, 0.0, 1.0);
    float glow = max(1.0 - away / extent.y, 0.0);
    pixel = core_colour * core + vec4(glow_colour * (glow * (0.42 + 0.58 * glow) * extent.z * (1.0 - core)), 0.0);
}
