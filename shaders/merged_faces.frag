#include "faces.frag"
