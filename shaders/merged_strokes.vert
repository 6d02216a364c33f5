#define INPUT
#define main draw
#include "strokes.vert"
#undef main
#include "merged.glsl"

void main() {
    fetch_copy();
    material = of_row(0, 8, 2);
    start_and_radius = of_row(1, 8, 2);
    end_and_glow = of_row(2, 8, 2);
    colour = of_row(3, 8, 2);
    side_and_variant = of_row(4, 8, 2);
    other_side_and_lift = of_row(5, 8, 2);
    style = of_row(6, 8, 2);
    steady_from = of_row(7, 8, 2).x;
    draw();
}
