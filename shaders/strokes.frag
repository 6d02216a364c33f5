in vec3 offset;
in vec2 extent;
in vec4 core_colour;
in vec3 glow_colour;
out vec4 pixel;

void main() {
    float away = length(vec2(max(max(offset.x, offset.y), 0.0), offset.z));
    float core = clamp(extent.x - away, 0.0, 1.0);
    float glow = max(1.0 - away / extent.y, 0.0);
    pixel = mix(vec4(glow_colour * (glow * glow * glow), 0.0), core_colour, core);
}
