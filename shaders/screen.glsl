// One triangle that covers the viewport, behind everything that has been drawn.
out vec2 point;

void cover() {
    point = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * point - 1.0, 0.999995, 1.0);
}
