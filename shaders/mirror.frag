// Adds the reflection wherever the floor shows. As on a wet road, it is smeared upright and is
// strongest toward the horizon.
in vec2 point;
in vec3 ray;
out vec4 pixel;

uniform sampler2D picture;
uniform float strength;

void main() {
    float down = -normalize(ray).y;
    vec3 sum = vec3(0.0);
    for (int tap = -3; tap <= 3; tap++) {
        sum += (4 - abs(tap)) * textureLod(picture, point + vec2(0.0, 0.009 * down * tap), 0.0).rgb;
    }
    float share = smoothstep(0.0, 0.012, down) * mix(0.3, 1.0, pow(1.0 - max(down, 0.0), 3.0));
    pixel = vec4(sum / 16.0 * share * strength, 0.0);
}
