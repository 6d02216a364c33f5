#include "view.glsl"
#include "instance.glsl"

in vec3 position, texture_point;
in vec4 shade_and_glow;

// A billboard stays upright, and turns its +z side to the eye.
mat4x3 surface_matrix() {
    mat4x3 model = model_matrix();
    vec2 to_eye = normalize(eye.xz - model[3].xz + 1e-6) * length(model[1]);
    model[0] = IS_BILLBOARD ? vec3(to_eye.y, 0.0, -to_eye.x) : model[0];
    model[2] = IS_BILLBOARD ? vec3(to_eye.x, 0.0, to_eye.y) : model[2];
    return model;
}

vec3 from_eye(mat4x3 model) {
    return mat3(model) * position + (model[3] - eye);
}
