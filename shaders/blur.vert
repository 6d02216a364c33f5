#include "screen.glsl"

void main() {
    cover();
}
