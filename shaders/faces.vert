#include "view.glsl"
#include "instance.glsl"

in vec3 position, colour;
out vec3 shade;
flat out float opacity;

void main() {
    vec3 world = model_matrix() * vec4(position, 1.0);
    opacity = 1.0 - IS_LIGHT;
    shade = mix(fog_colour * opacity, colour * instance_colour.rgb, clearness(world, FOG));
    gl_Position = project(world - eye);
}
