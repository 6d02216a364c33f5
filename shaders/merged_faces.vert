#define INPUT
#define main draw
#include "faces.vert"
#undef main
#include "merged.glsl"

void main() {
    fetch_copy();
    vec4 second = of_row(1, 3, 1), third = of_row(2, 3, 1);
    material = of_row(0, 3, 1);
    position = second.xyz;
    colour = vec3(second.w, third.xy);
    draw();
}
