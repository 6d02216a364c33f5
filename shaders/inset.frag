in vec2 point, local;
flat in vec3 straight_part_and_radius;
flat in vec4 shade;
out vec4 pixel;

uniform sampler2D picture;

void main() {
    float from_corner = length(max(abs(local) - straight_part_and_radius.xy, 0.0));
    float cover = clamp(0.5 + straight_part_and_radius.z - from_corner, 0.0, 1.0);
    pixel = vec4(textureLod(picture, point, 0.0).rgb, 1.0) * shade * cover;
}
