// Adds the bloom to a view. Light beyond what a screen can show turns toward white.
in vec2 point;
out vec4 pixel;

uniform sampler2D picture, bloom;
uniform float strength;

void main() {
    vec3 colour = textureLod(picture, point, 0.0).rgb;
    colour += strength * textureLod(bloom, point, 0.0).rgb * max(1.0 - 0.7 * colour, 0.0);
    colour += 0.25 * max(max(colour.r, max(colour.g, colour.b)) - 1.0, 0.0);
    float dither = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
    pixel = vec4(colour + (dither - 0.5) / 255.0, 1.0);
}
