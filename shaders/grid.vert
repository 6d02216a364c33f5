#include "view.glsl"
#include "instance.glsl"

in vec3 position;
in vec4 colour_and_paint;

uniform vec3 grid_colour;

out vec2 ground;
out vec2 fog_offset;
flat out vec3 haze;
flat out vec3 shade_less_haze;
flat out vec3 line_colour;

void main() {
    vec3 world = model_matrix() * vec4(position, 1.0);
    ground = world.xz;
    fog_offset = (world.xz - eye.xz) * sqrt(fog_density * fog);
    haze = fog_colour;
    shade_less_haze = colour_and_paint.rgb * paint(colour_and_paint.a).rgb - fog_colour;
    line_colour = grid_colour;
    gl_Position = view_projection * vec4(world, 1.0);
}
