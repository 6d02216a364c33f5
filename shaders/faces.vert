#include "view.glsl"
#include "instance.glsl"

INPUT vec3 position, colour;
out vec3 shade;
flat out float opacity;

vec3 glow(int index, vec3 point) {
    vec3 offset = glow_places[index].xyz - point;
    float left = max(1.0 - dot(offset, offset) * glow_places[index].w, 0.0);
    return glow_colours[index].rgb * left * left * left;
}

void main() {
    vec3 world = model_matrix() * vec4(position, 1.0);
    opacity = 1.0 - IS_LIGHT;
    // Only what the fog takes in full is lit, which leaves out the sky and whatever shines itself.
    vec3 lit = (glow(0, world) + glow(1, world)) * step(1.0, FOG) * opacity;
    shade = mix(fog_colour * opacity, colour * instance_colour.rgb + lit, clearness(world, FOG));
    float alpha = IS_GLAZE || opacity == 0.0 ? instance_colour.a : 1.0;
    shade *= alpha;
    opacity *= alpha;
    gl_Position = project(world - eye);
    gl_Position.z = IS_PORTAL ? 0.999999 * gl_Position.w : gl_Position.z;
}
