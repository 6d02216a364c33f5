// Under one level of noise, which hides the bands in a dark gradient.
float dither() {
    return (fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029))) - 0.5) / 255.0;
}
