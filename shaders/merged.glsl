// A merged draw has no attributes. Each index names a copy and a row, which are looked up.
uniform sampler2D copies, rows;

const int ROW_BITS = 18, ROWS_ACROSS = 128;

vec2 of_copy(int pair) {
    return texelFetch(copies, ivec2(pair, gl_VertexID >> ROW_BITS), 0).xy;
}

// Each row has `texels`, and serves so many vertices.
vec4 of_row(int texel, int texels, int vertices) {
    int row = (gl_VertexID & ((1 << ROW_BITS) - 1)) / vertices;
    return texelFetch(rows, ivec2(row % ROWS_ACROSS * texels + texel, row / ROWS_ACROSS), 0);
}

void fetch_copy() {
    vec2 second = of_copy(1), fifth = of_copy(4);
    axis_x = vec3(of_copy(0), second.x);
    axis_y = vec3(second.y, of_copy(2));
    axis_z = vec3(of_copy(3), fifth.x);
    translation = vec3(fifth.y, of_copy(5));
    instance_colour = vec4(of_copy(6), of_copy(7));
    instance_accent = vec4(of_copy(8), of_copy(9));
    spin_and_variant = of_copy(10);
}
