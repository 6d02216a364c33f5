in vec4 centre_and_half_size;  // pixels, y down
in vec4 edge;  // the angle, corner radius, outline and blur; a blur of 0 marks a sprite
in vec4 head_colour, foot_colour;
in vec4 part;  // a sprite's left, top, width and height in the atlas, or two corners on a shape
in vec4 wedge;  // apex, radius and half angle; a radius of 0 clips nothing

uniform vec2 screen_size, atlas_size;

out vec2 local;
out vec2 atlas_point;
out vec3 clip;  // the offset from the apex of the wedge, and its radius
out vec2 beyond_sides;
out vec4 tint;
flat out vec2 straight_part;
flat out vec3 radius_outline_sharpness;

const vec2 SOLID = vec2(3.5);  // a texel of the atlas that is always white

void main() {
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 half_size = centre_and_half_size.zw;
    bool is_sprite = edge.w == 0.0;
    local = is_sprite ? (2.0 * corner - 1.0) * (half_size + 1.0) : mix(part.xy, part.zw, corner);
    float c = cos(edge.x), s = sin(edge.x);
    vec2 point = centre_and_half_size.xy + mat2(c, s, -s, c) * local;

    float radius = min(edge.y, min(half_size.x, half_size.y));
    straight_part = is_sprite ? half_size + 2.0 : half_size - radius;
    radius_outline_sharpness = vec3(radius, edge.z, 1.0 / max(edge.w, 1.0));
    atlas_point = (is_sprite ? part.xy + 0.5 * part.zw + local : SOLID) / atlas_size;
    tint = mix(head_colour, foot_colour, 0.5 + 0.5 * local.y / half_size.y);

    vec2 from_apex = point - wedge.xy;
    bool clipped = wedge.z > 0.0;
    clip = clipped ? vec3(from_apex, wedge.z) : vec3(0.0, 0.0, 1.0);
    beyond_sides = clipped
        ? vec2(from_apex.x, -from_apex.x) * cos(wedge.w) + from_apex.y * sin(wedge.w)
        : vec2(-1.0);
    gl_Position = vec4((2.0 * point / screen_size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
