flat in vec4 colour_and_radius;
in vec2 from_centre;
out vec4 pixel;

void main() {
    float cover = clamp((1.0 - length(from_centre)) * colour_and_radius.w, 0.0, 1.0);
    float shine = max(1.0 - 1.6 * length(from_centre + 0.35), 0.0);
    vec3 colour = colour_and_radius.rgb * (0.92 - 0.16 * from_centre.y);
    pixel = vec4(mix(colour, vec3(1.0), shine), 1.0) * cover;
}
