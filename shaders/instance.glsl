#ifndef INPUT
#define INPUT in  // unless a merged draw fetches them for itself
#endif

INPUT vec3 axis_x, axis_y, axis_z, translation;
INPUT vec4 instance_colour, instance_accent;
INPUT vec2 spin_and_variant;

// As an attribute this costs nothing from one draw to the next, unlike a uniform.
INPUT vec4 material;
#define FOG material.x
#define IS_LIGHT material.y  // then a face adds to what is behind it, and fades to nothing in fog
#define IS_BILLBOARD (material.z > 0.0)
#define IS_SKY (material.w > 0.0)
#define IS_GLAZE IS_BILLBOARD  // only a mesh can be these two, and only a surface those
#define IS_PORTAL IS_SKY

mat4x3 model_matrix() {
    float angle = spin_and_variant.x * time, c = cos(angle), s = sin(angle);
    return mat4x3(axis_x * c + axis_z * s, axis_y, axis_z * c - axis_x * s, translation);
}

vec4 paint(float which) {
    return which < 0.5 ? vec4(1.0) : which < 1.5 ? instance_colour : instance_accent;
}
