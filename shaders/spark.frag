flat in vec3 shine;
out vec4 pixel;

void main() {
    vec2 from_centre = 2.0 * gl_PointCoord - 1.0;
    float glow = max(1.0 - dot(from_centre, from_centre), 0.0);
    pixel = vec4(shine * glow * glow, 0.0);
}
