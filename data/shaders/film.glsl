// Tone maps a pass and averages each pixel's samples. The result is sRGB, premultiplied.
uniform sampler2D colour_map;
uniform float exposure;

#if VERTEX
void main() {
    gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1);
}
#endif

#if FRAGMENT
out vec4 result;

// Nearly linear up to the mid-tones, with a slight toe and a long shoulder.
vec4 developed(ivec2 at) {
    vec4 texel = texelFetch(colour_map, at, 0);
    vec3 x = texel.rgb * (exposure / max(texel.a, 1e-3));
    return vec4(min(x * (2.0 * x + 0.2) / (x * (1.9 * x + 1.15) + 0.27), 1.0) * texel.a, texel.a);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
#if OVERSAMPLED
    vec4 mean = 0.25 * (developed(2 * at) + developed(2 * at + ivec2(1, 0)) + developed(2 * at + ivec2(0, 1)) + developed(2 * at + 1));
#else
    vec4 mean = developed(at);
#endif
    vec3 linear = mean.rgb / max(mean.a, 1e-3);
    vec3 encoded = mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
    result = vec4(encoded * mean.a, mean.a);
}
#endif
