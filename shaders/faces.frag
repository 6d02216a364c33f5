in vec3 shade;
flat in float opacity;
out vec4 pixel;

void main() {
    pixel = vec4(shade, opacity);
}
