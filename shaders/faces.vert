#include "view.glsl"
#include "instance.glsl"

in vec3 position;
in vec4 colour_and_paint;

out vec3 shade;

void main() {
    vec3 world = model_matrix() * vec4(position, 1.0);
    vec3 colour = colour_and_paint.rgb * paint(colour_and_paint.a).rgb;
    shade = mix(fog_colour, colour, clearness(world, fog));
    gl_Position = project(world - eye);
}
