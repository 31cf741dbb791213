// From light to what a screen shows.

// A camera's response, fitted to the spread of tones in photographs of foliage.
vec3 tone_mapped(vec3 x) {
    x = min(x, 1e3);  // A lamp can overflow the film's half floats.
    return min(x * (2.3 * x + 0.05) / (x * (2.25 * x + 0.36) + 0.19), 1.0);
}

vec3 to_srgb(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}
