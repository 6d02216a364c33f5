in vec4 column_x, column_y, column_z;
in vec4 instance_colour, instance_accent;
in vec2 spin_and_variant;

uniform float fog;

mat4x3 model_matrix() {
    float angle = spin_and_variant.x * time, c = cos(angle), s = sin(angle);
    mat4x3 placed = transpose(mat3x4(column_x, column_y, column_z));
    return mat4x3(placed[0] * c + placed[2] * s, placed[1], placed[2] * c - placed[0] * s, placed[3]);
}

vec4 paint(float which) {
    return which < 0.5 ? vec4(1.0) : which < 1.5 ? instance_colour : instance_accent;
}
