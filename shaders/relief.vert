#include "surface.glsl"

in vec3 normal, tangent;

out vec2 point;
out vec3 to_light;  // along the texture's right and up, and out of it
out vec4 shade;
flat out vec4 lamp;  // its colour, and 1 / its reach squared
flat out vec2 layer_and_opacity;

void main() {
    mat4x3 model = surface_matrix();
    vec3 offset = from_eye(model);
    vec3 right = normalize(mat3(model) * tangent), outward = normalize(mat3(model) * normal);
    float side = dot(outward, offset) > 0.0 ? -1.0 : 1.0;  // a cut-out is seen from behind too
    to_light = (light_position - eye - offset) * mat3(right, cross(outward, right), outward * side);
    point = texture_point.xy;
    shade = shade_and_glow * vec4(instance_colour.rgb, 1.0);
    lamp = vec4(light_colour.rgb, 1.0 / (light_reach * light_reach));
    layer_and_opacity = vec2(texture_point.z, instance_colour.a);
    gl_Position = project(offset);
}
