in vec4 centre_and_half_size;  // pixels, y down
in vec4 edge;  // the angle, corner radius, outline and blur; a blur of 0 marks a sprite
in vec4 head_colour, foot_colour;
in vec4 part;  // a sprite's left, top, width and height in the atlas, or two corners on a shape
in vec4 wedge;  // apex, radius and half angle; a radius of 0 clips nothing, and a negative angle is swept

uniform vec2 screen_size, atlas_size;
uniform vec4 motion;  // of the whole HUD: a turn about its middle, as a cosine and sine, and a shift
uniform vec4 sweep;  // the same for what is in a swept wedge, about its apex

noperspective out vec2 local;
noperspective out vec2 atlas_point;
noperspective out vec2 from_apex;  // scaled so that its square grows by 1 a pixel at the wedge's rim
noperspective out vec4 tint;
flat out vec2 straight_part;
flat out vec3 middle_half_outline_sharpness;  // the first is how far out the outline's middle lies
flat out vec3 wedge_side_and_rim;

const vec2 SOLID = vec2(3.5);  // a texel of the atlas that is always white

void main() {
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 half_size = centre_and_half_size.zw;
    bool is_sprite = edge.w == 0.0;
    local = is_sprite ? (2.0 * corner - 1.0) * (half_size + float(edge.x != 0.0)) : mix(part.xy, part.zw, corner);
    float c = cos(edge.x), s = sin(edge.x);
    vec2 point = centre_and_half_size.xy + mat2(c, s, -s, c) * local;
    vec2 side = vec2(cos(wedge.w), sin(abs(wedge.w)));
    if (wedge.w < 0.0) {
        mat2 turn = mat2(sweep.xy, -sweep.y, sweep.x);
        vec2 centre = turn * (centre_and_half_size.xy + sweep.zw);
        float outside = max(length(centre) - wedge.z, dot(vec2(abs(centre.x), centre.y), side));
        // One that is wholly outside gets no pixels.
        point = wedge.xy + turn * (point + sweep.zw) * step(outside, length(half_size) + 2.0);
    }

    float radius = min(edge.y, min(half_size.x, half_size.y));
    straight_part = is_sprite ? half_size + 2.0 : half_size - radius;
    float half_outline = 0.5 * min(edge.z, 4.0 * (half_size.x + half_size.y + edge.w) + 8.0);
    middle_half_outline_sharpness = vec3(radius - half_outline, half_outline, 1.0 / max(edge.w, 1.0));
    atlas_point = (is_sprite ? part.xy + 0.5 * part.zw + local : SOLID) / atlas_size;
    tint = mix(head_colour, foot_colour, 0.5 + 0.5 * local.y / half_size.y);

    float unit = sqrt(2.0 * wedge.z);
    bool clipped = wedge.z > 0.0;
    from_apex = clipped ? (point - wedge.xy) / unit : vec2(0.0, -1.0);
    wedge_side_and_rim = clipped
        ? vec3(unit * side, 0.5 * wedge.z + 0.5)
        : vec3(0.0, 1.0, 3.0);
    point = mat2(motion.xy, -motion.y, motion.x) * (point - 0.5 * screen_size + motion.zw);
    gl_Position = vec4(2.0 * point / screen_size * vec2(1.0, -1.0), 0.0, 1.0);
}
