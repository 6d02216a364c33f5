#include "view.glsl"
#include "particle.glsl"

out vec3 to_edges;
flat out vec3 edge_colour;
flat out vec3 face_colour;

void main() {
    Flight flight = fly();
    // Its velocity is as good as a random number, and gives each shard its own shape and tumble.
    vec3 quirk = fract(velocity_and_life.xyz * 97.31);
    vec3 axis = normalize(quirk - 0.49);
    float angle = 6.283 * quirk.x + flight.airborne * (8.0 + 10.0 * quirk.y);
    vec3 across = normalize(cross(axis, vec3(0.36, 0.48, 0.8)));
    across = across * cos(angle) + cross(axis, across) * sin(angle);

    float bearing = 2.094 * float(gl_VertexID) + quirk[gl_VertexID];
    float size = colour_and_size.w * min(4.0 * (1.0 - flight.spent), 1.0);
    vec3 corner = flight.position + (axis * cos(bearing) + across * sin(bearing) * 0.7) * size;
    corner.y = max(corner.y, 0.002);

    float glint = abs(dot(cross(axis, across), vec3(0.48, 0.8, 0.36)));
    float flash = max(1.0 - 12.0 * flight.spent, 0.0);
    to_edges = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));
    edge_colour = mix(colour_and_size.rgb, vec3(1.0), 0.15 + 0.7 * flash);
    face_colour = colour_and_size.rgb * (0.2 + 0.7 * glint * glint + flash);
    gl_Position = flight.alive ? project(corner - eye) : HIDDEN;
}
