out vec2 point;

void main() {
    point = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * point - 1.0, 0.0, 1.0);
}
