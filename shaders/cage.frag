noperspective in vec3 ray;
flat in vec3 origin;
flat in vec4 falloff;
flat in vec4 core_colour;
flat in vec3 glow_colour;
out vec4 pixel;

// Given signed distances from three lines through a corner, the distance from the edges that leave
// it. Floats that are not negative sort as their bits do, which spares a test for NaN each time.
int to_fork(vec3 lines) {
    ivec3 inside_face = min(floatBitsToInt(lines), floatBitsToInt(-lines.zxy));
    return max(max(inside_face.x, inside_face.y), inside_face.z);
}

// Within 4%, which no one sees in the width of a line.
vec3 rough_inverse_root(vec3 squares) {
    return intBitsToFloat(0x5F37642F - (floatBitsToInt(squares) >> 1));
}

void main() {
    // The cube is mirrored until the ray runs from the corner at -1 toward the one at 1.
    vec3 direction = abs(ray);
    vec3 start = intBitsToFloat(floatBitsToInt(origin) ^ floatBitsToInt(ray) ^ floatBitsToInt(direction));
    vec3 moment = cross(direction, start), squares = direction * direction;
    vec3 scale = rough_inverse_root(squares.yzx + squares.zxy), skew = direction.yzx - direction.zxy;

    vec3 sides = (direction.yzx + direction.zxy - abs(moment)) * scale;
    int inside_outline = floatBitsToInt(min(min(sides.x, sides.y), sides.z));
    int to_inner_edges = min(to_fork((skew + moment) * scale), to_fork((skew - moment) * scale));

    // As `inked` does it, but with all that is constant across a cage already worked out.
    ivec3 limits = floatBitsToInt(falloff.xyz);
    int away = max(min(inside_outline, to_inner_edges) & 0x7FFFFFFF, limits.x);
    float in_core = intBitsToFloat(min(away, limits.y)), in_glow = intBitsToFloat(min(away, limits.z));
    float glow = (in_core - falloff.x) * (falloff.z - in_glow) * (falloff.w - in_glow);
    pixel = core_colour * (falloff.y - in_core) + vec4(glow_colour * glow, 0.0);
}
