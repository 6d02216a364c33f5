in vec2 point;
in vec4 shade;
in vec3 haze;
flat in float layer;
out vec4 pixel;

uniform sampler2DArray colours;

void main() {
    vec4 colour = texture(colours, vec3(point, layer));
    pixel = colour * shade + vec4(haze * colour.a, 0.0);
}
