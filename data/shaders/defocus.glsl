// Depth of field, in two steps. The first notes each pixel's circle of confusion, and the second
// gathers over it. What is nearer than the focus stays sharp, so nothing hides an artist's work.
uniform sampler2D colour_map;
uniform sampler2D normal_map;  // The depths, which may be finer than the picture.
uniform int is_gathering;
uniform float near_plane;
uniform float target_nearness;  // Nearness is one over the distance ahead.
uniform float blur_rate;        // The radius in pixels, for each unit of nearness behind the focus.
uniform float widest_blur;

flat varies float focus_nearness;

float nearness_at(vec2 place) {
    return (1.0 - textureLod(normal_map, place, 0.0).r) / near_plane;
}

#if VERTEX
// The camera's target may lie in the empty air, so the focus goes on to the nearest things mid-picture.
float nearness_of_subject() {
    const int kTaps = 9;  // Each way.
    vec2 sums = vec2(0, 1e-30);
    for (int tap = 0; tap < kTaps * kTaps; ++tap) {
        vec2 from_middle = 0.7 * vec2(tap % kTaps, tap / kTaps) / float(kTaps - 1) - 0.35;
        float nearness = nearness_at(0.5 + from_middle);
        float weight = nearness * nearness * exp(-20.0 * dot(from_middle, from_middle));
        sums += weight * vec2(nearness, 1);
    }
    return sums.x / sums.y;
}

void main() {
    focus_nearness = min(target_nearness, nearness_of_subject());
    gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1);
}
#else
out vec4 result;

// By the nearest thing in the pixel, so that a sharp edge keeps its shape.
float blur_at(vec2 place, vec2 pixel) {
    float nearness = 0.0;
    for (int corner = 0; corner < 4; ++corner)
        nearness = max(nearness, nearness_at(place + 0.7 * pixel * (vec2(corner % 2, corner / 2) - 0.5)));
    // From very close, the lens is stopped down, so that a whole flower stays sharp.
    return min(blur_rate, widest_blur / (focus_nearness + 1e-9)) * max(focus_nearness - nearness, 0.0);
}

vec3 gathered(vec4 own, vec2 place, vec2 pixel) {
    const mat2 kGoldenTurn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    const float kLeastBlur = 0.3, kTapsARadius = 6.0, kMostTaps = 32.0;
    int taps = own.a < kLeastBlur ? 0 : int(min(3.0 + kTapsARadius * own.a, kMostTaps));
    vec4 sum = vec4(own.rgb, 1);
    vec2 way = vec2(1, 0);
    for (int tap = 0; tap < taps; ++tap, way = kGoldenTurn * way) {
        float out_by = own.a * sqrt((float(tap) + 1.0) / float(taps));
        vec4 other = textureLod(colour_map, place + way * out_by * pixel, 0.0);
        // A sharper pixel does not spread this far.
        sum += vec4(other.rgb, 1) * smoothstep(0.6 * out_by, 0.9 * out_by, other.a);
    }
    return sum.rgb / sum.a;
}

void main() {
    vec2 pixel = 1.0 / vec2(textureSize(colour_map, 0)), place = gl_FragCoord.xy * pixel;
    vec4 own = texelFetch(colour_map, ivec2(gl_FragCoord.xy), 0);
    // Squared, the picture's colours are near enough to light for highlights to spread as they should.
    if (is_gathering == 0) result = vec4(own.rgb * own.rgb, blur_at(place, pixel));
    else result = vec4(sqrt(gathered(own, place, pixel)), 1);
}
#endif
