const float GLOW_CURVE = 0.58;  // 0 fades a glow in a straight line

// A line's pixel, so many pixels inside its core and so large a share of the way out through its glow.
vec4 inked(vec4 core_colour, float inside, vec3 glow_colour, float strength, float outward) {
    float core = clamp(inside, 0.0, 1.0);
    float glow = max(1.0 - outward, 0.0) * (1.0 - core) * (strength - GLOW_CURVE * strength * outward);
    return core_colour * core + vec4(glow_colour * glow, 0.0);
}
