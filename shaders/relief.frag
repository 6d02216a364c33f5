in vec2 point;
in vec3 to_light;
in vec4 shade;
flat in vec4 lamp;
flat in vec2 layer_and_opacity;
out vec4 pixel;

uniform sampler2DArray colours, normals;

const vec3 DUSK = vec3(0.05, 0.08, 0.15);  // what the light's last reach looks like
const vec3 GLOW = vec3(1.0, 0.95, 0.7);

void main() {
    vec4 colour = texture(colours, vec3(point, layer_and_opacity.x));
    vec4 bump = texture(normals, vec3(point, layer_and_opacity.x));

    // A mipmap's averaged normal is short. Left so, it dulls the far glints that would shimmer.
    float squared = dot(to_light, to_light), spent = squared * lamp.w;
    float facing = dot(2.0 * bump.xyz - 1.0, to_light) * inversesqrt(squared);
    float glint = max(facing, 0.0);
    glint *= glint; glint *= glint; glint *= glint; glint *= glint;
    float left = max(1.0 - spent, 0.0);
    left *= left;
    vec3 light = lamp.rgb * (left / (1.0 + 60.0 * spent)) + DUSK * left * min(6.0 * spent, 1.0);

    // The light is near enough to the eye for one angle to serve for its highlight too.
    vec3 albedo = colour.rgb * colour.rgb;
    vec3 lit = light * shade.rgb
        * (albedo * max(facing + 0.04, 0.02) + glint * bump.a * colour.a * 0.25);
    lit += albedo * GLOW * (shade.a * shade.a);

    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    vec3 shown = sqrt(lit / (1.0 + 0.55 * lit)) + dither * colour.a / 255.0;
    pixel = vec4(shown, colour.a) * layer_and_opacity.y;
}
