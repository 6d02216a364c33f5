#include "view.glsl"
#include "instance.glsl"

in vec3 position;
in vec4 colour_and_paint;

uniform float solidity;  // 0 for light, which fades to nothing and not to the fog's colour

out vec3 shade;
flat out float opacity;

void main() {
    vec3 world = model_matrix() * vec4(position, 1.0);
    vec3 colour = colour_and_paint.rgb * paint(colour_and_paint.a).rgb;
    shade = mix(fog_colour * solidity, colour, clearness(world, fog));
    opacity = solidity;
    gl_Position = view_projection * vec4(world, 1.0);
}
