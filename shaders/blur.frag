// One step of a bloom, to a smaller picture or a larger one.
in vec2 point;
out vec4 pixel;

uniform sampler2D picture;
uniform float threshold;  // light that is dimmer than this does not bloom
uniform float share;  // of the target that it replaces

vec3 tap(vec2 texels) {
    vec3 colour = min(textureLod(picture, point + texels / textureSize(picture, 0), 0.0).rgb, 4.0);
    float brightness = max(colour.r, max(colour.g, colour.b));
    return colour * (threshold > 0.0 ? smoothstep(threshold, 2.2 * threshold, brightness) : 1.0);
}

void main() {
    vec3 sum = 4.0 * tap(vec2(0.0));
    for (int corner = 0; corner < 4; corner++) {
        vec2 way = 2.0 * vec2(corner & 1, corner >> 1) - 1.0;
        sum += tap(way) + 2.0 * tap(0.5 * vec2(way.x + way.y, way.x - way.y));
    }
    pixel = vec4(sum / 16.0, 1.0) * share;
}
