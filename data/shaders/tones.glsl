// From light to what a screen shows.

// Nearly linear up to the mid-tones, with a slight toe and a long shoulder.
vec3 tone_mapped(vec3 x) {
    x = min(x, 1e3);  // A lamp can overflow the film's half floats.
    return min(x * (2.3 * x + 0.15) / (x * (2.2 * x + 1.0) + 0.255), 1.0);
}

vec3 to_srgb(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}
