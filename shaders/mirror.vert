#include "view.glsl"
#include "screen.glsl"

out vec3 ray;

void main() {
    cover();
    mat3 lens = mat3(projection_from_eye[0].xyw, projection_from_eye[1].xyw, projection_from_eye[2].xyw);
    ray = inverse(lens) * vec3(gl_Position.xy, 1.0);
}
