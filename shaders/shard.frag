in vec3 to_edges;
flat in vec3 edge_colour;
flat in vec3 face_colour;
out vec4 pixel;

void main() {
    vec3 pixels = to_edges / fwidth(to_edges);
    float inside = min(pixels.x, min(pixels.y, pixels.z));
    vec3 colour = mix(edge_colour, face_colour, clamp(inside - 1.5, 0.0, 1.0));
    pixel = vec4(colour, 1.0) * clamp(inside + 0.2, 0.0, 1.0);
}
