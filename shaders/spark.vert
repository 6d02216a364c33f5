#include "view.glsl"
#include "particle.glsl"

flat out vec3 shine;

const float SMALLEST = 2.5, LARGEST = 0.028;  // in pixels, and as a share of the focal length

void main() {
    Flight flight = fly();
    vec4 projected = project(flight.position - eye);
    float pixels = colour_and_size.w * focal_length / projected.w;
    gl_PointSize = clamp(pixels, SMALLEST, max(LARGEST * focal_length, SMALLEST));
    float fade = (1.0 - flight.spent * flight.spent) * (looping ? min(4.0 * flight.spent, 1.0) : 1.0);
    shine = colour_and_size.rgb * fade * min(pixels / SMALLEST, 1.0);
    gl_Position = flight.alive ? projected : HIDDEN;
}
