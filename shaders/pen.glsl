// How wide a pen draws and in what colours, for strokes and cages alike.
const float THINNEST = 0.55;  // pixels of radius
const float FAINTEST = 0.25;  // the opacity of a line that should be far thinner than that
const float VISIBLE_GLOW = 0.78;  // of its reach: beyond that it is too faint to be worth its pixels
const float NEAREST_SWELL = 1.3;  // lines nearer than this get no thicker

struct Nib {
    float core, glow, drawn;  // pixels from the middle to where each ends
    float opacity;
};

// `pixels` is how many one unit covers.
Nib nib_of(float pen_radius, float pen_glow, float pixels) {
    float true_radius = pen_radius * pixels;
    float radius = true_radius > 0.0 ? max(true_radius, THINNEST) : -1.0;
    float reach = VISIBLE_GLOW * (max(radius, 0.0) + max(pen_glow * pixels, 0.5));
    float opacity = min(FAINTEST + true_radius / THINNEST + float(radius < 0.0), 1.0);
    return Nib(radius + 0.5, reach, max(reach, radius + 0.5), opacity);
}

struct Ink {
    vec4 core;
    vec3 glow;
};

Ink ink_of(vec4 colour, float heat, float clear) {
    vec3 lit = colour.rgb * mix(fog_stroke_tint, vec3(1.0), clear);
    float brightness = max(lit.r, max(lit.g, lit.b));
    return Ink(vec4(mix(lit, vec3(brightness), heat * clear), 1.0) * colour.a, lit * colour.a * clear);
}

float clip_depth(float depth) {
    return (far + near - 2.0 * far * near / depth) / (far - near);
}
