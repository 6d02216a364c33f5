#include "view.glsl"
#include "particle.glsl"

flat out vec4 colour_and_radius;
out vec2 from_centre;

void main() {
    Flight flight = fly();
    vec4 projected = project(flight.position - eye);
    float swell = min(8.0 * flight.spent, 1.0) * min(4.0 * (1.0 - flight.spent), 1.0);
    float pixels = clamp(colour_and_size.w * focal_length / projected.w, 3.0, 0.1 * focal_length + 3.0);
    from_centre = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    projected.xy += from_centre * vec2(0.5, -0.5) * (pixels * swell + 1.0) / half_viewport * projected.w;
    colour_and_radius = vec4(colour_and_size.rgb, 0.5 * pixels * swell);
    gl_Position = flight.alive ? projected : HIDDEN;
}
