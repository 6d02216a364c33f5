#include "strokes.frag"
