noperspective in vec2 local;
noperspective in vec2 atlas_point;
noperspective in vec2 from_apex;
noperspective in vec4 tint;
flat in vec2 straight_part;
flat in vec3 middle_half_outline_sharpness;
flat in vec3 wedge_side_and_rim;
out vec4 pixel;

uniform sampler2D atlas;

void main() {
    vec2 past = abs(local) - straight_part;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0);
    outside = abs(outside - middle_half_outline_sharpness.x) - middle_half_outline_sharpness.y;
    float cover = smoothstep(0.0, 1.0, 0.5 - outside * middle_half_outline_sharpness.z);

    float inside_sides = 0.5 - dot(vec2(abs(from_apex.x), from_apex.y), wedge_side_and_rim.xy);
    float inside_rim = wedge_side_and_rim.z - dot(from_apex, from_apex);
    cover *= clamp(inside_sides, 0.0, 1.0) * clamp(inside_rim, 0.0, 1.0);
    pixel = vec4(tint.rgb, 1.0) * (cover * clamp(tint.a, 0.0, 1.0) * textureLod(atlas, atlas_point, 0.0).r);
}
