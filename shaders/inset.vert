uniform vec2 screen_size, flip;
uniform vec4 area, tint;  // pixels from the top left
uniform float radius;

out vec2 point, local;
flat out vec3 straight_part_and_radius;
flat out vec4 shade;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    point = 0.5 + (corner - 0.5) * flip;
    local = (corner - 0.5) * area.zw;
    straight_part_and_radius = vec3(0.5 * area.zw - radius, max(radius, 0.5));
    shade = vec4(tint.rgb, 1.0) * tint.a;
    vec2 pixel = area.xy + corner * area.zw;
    gl_Position = vec4((2.0 * pixel / screen_size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
