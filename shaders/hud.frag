in vec2 local;
in vec2 atlas_point;
in vec3 clip;
in vec2 beyond_sides;
in vec4 tint;
flat in vec2 straight_part;
flat in vec3 radius_outline_sharpness;
out vec4 pixel;

uniform sampler2D atlas;

void main() {
    vec2 past = abs(local) - straight_part;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius_outline_sharpness.x;
    outside = max(outside, -outside - radius_outline_sharpness.y);
    float cover = smoothstep(0.0, 1.0, 0.5 - outside * radius_outline_sharpness.z);

    float outside_wedge = max(max(beyond_sides.x, beyond_sides.y), length(clip.xy) - clip.z);
    cover *= clamp(0.5 - outside_wedge, 0.0, 1.0) * textureLod(atlas, atlas_point, 0.0).r;
    pixel = vec4(tint.rgb, 1.0) * (cover * clamp(tint.a, 0.0, 1.0));
}
