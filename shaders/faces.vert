#include "view.glsl"
#include "instance.glsl"

in vec3 position, colour;
uniform bool is_light;  // then it adds to what is behind it, and fades to nothing in the fog
out vec3 shade;
flat out float opacity;

void main() {
    vec3 world = model_matrix() * vec4(position, 1.0);
    opacity = float(!is_light);
    shade = mix(fog_colour * opacity, colour * instance_colour.rgb, clearness(world, fog));
    gl_Position = project(world - eye);
}
