in vec2 point;
out vec4 pixel;

uniform sampler2D picture;

void main() {
    pixel = textureLod(picture, point, 0.0);
}
