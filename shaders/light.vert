#include "view.glsl"
#include "instance.glsl"

in vec3 position;
in vec4 colour_and_paint;

out vec3 shade;

void main() {
    vec3 world = model_matrix() * vec4(position, 1.0);
    shade = colour_and_paint.rgb * paint(colour_and_paint.a).rgb * clearness(world, fog);
    gl_Position = project(world - eye);
}
