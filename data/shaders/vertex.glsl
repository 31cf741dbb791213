// The attributes of a mesh's vertex, and of the place where its tree stands.
#if POINTS
// A geometry shader fills them in itself.
in LeafPoint {
    flat uint number;
    vec4 place;
    vec4 turn;
    vec2 fade;
} leaf_point[];
vec3 vertex_position, vertex_normal;
vec4 vertex_tangent, instance_place, instance_turn;
vec2 vertex_uv, instance_fade;
uint vertex_anchor;
#else
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_tangent;
layout(location = 3) in vec2 vertex_uv;
layout(location = 4) in uint vertex_anchor;
layout(location = 5) in vec4 instance_place;  // Position and scale.
layout(location = 6) in vec4 instance_turn;
layout(location = 7) in vec2 instance_fade;
#endif

vec3 to_world(vec3 position) {
    return instance_place.xyz + rotate(instance_turn, position) * instance_place.w;
}

vec3 to_tree(vec3 direction) {
    return rotate(instance_turn * vec4(-1, -1, -1, 1), direction);
}
