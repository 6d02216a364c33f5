// What every vertex shader knows about the view. Fragment shaders get theirs as varyings, since a
// software renderer reads a uniform again for every few pixels.
layout(std140) uniform View {
    mat4 projection_from_eye;
    vec3 eye;
    float time;
    vec2 half_viewport;  // pixels
    float focal_length;  // pixels that one unit covers, one unit away
    float near;
    vec3 fog_colour;
    float fog_density;  // 1 / distance squared
    vec3 fog_stroke_tint;
    float far;
    vec3 light_position;
    float light_reach;
    vec4 light_colour;
    vec4 glow_places[2];  // each with 1 / its reach squared
    vec4 glow_colours[2];
};

const vec4 HIDDEN = vec4(2.0, 2.0, 2.0, 1.0);

// Working from the eye keeps a picture steady a thousand units from the origin.
vec4 project(vec3 from_eye) {
    return projection_from_eye * vec4(from_eye, 1.0);
}

// The share of a colour that gets through the fog.
float clearness(vec3 point, float fog) {
    vec3 to_eye = eye - point;
    return 1.0 / (1.0 + dot(to_eye, to_eye) * fog_density * fog);
}
