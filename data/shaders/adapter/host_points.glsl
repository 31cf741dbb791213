// Leaves sent as points, each of which a geometry shader makes into a card.
#if POINT_STAGE
layout(location = 4) in uint vertex_anchor;
layout(location = 5) in vec4 instance_place;
layout(location = 6) in vec4 instance_rotation;
layout(location = 7) in vec2 instance_fade;

out LeafPoint {
    flat uint number;
    vec4 place;
    vec4 rotation;
    vec2 fade;
} leaf_point;

void main() {
    leaf_point.number = vertex_anchor;
    leaf_point.place = instance_place;
    leaf_point.rotation = instance_rotation;
    leaf_point.fade = instance_fade;
}
#else
#include "surface_inputs.glsl"

#if VERTEX
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

in LeafPoint {
    flat uint number;
    vec4 place;
    vec4 rotation;
    vec2 fade;
} leaf_point[];

uniform vec3 corner_positions[4];
uniform vec3 corner_normals[4];
uniform vec2 corner_uvs[4];

// In place of the attributes of vertex.glsl.
vec3 vertex_position;
vec4 vertex_normal, vertex_tangent, instance_place, instance_rotation;
vec2 vertex_uv, instance_fade;
uint vertex_anchor;

#include "deformation.glsl"

void main() {
    vertex_anchor = leaf_point[0].number;
    vertex_tangent = vec4(0);
    instance_place = leaf_point[0].place;
    instance_rotation = leaf_point[0].rotation;
    instance_fade = leaf_point[0].fade;
    for (int corner = 0; corner < 4; ++corner) {
        vertex_position = corner_positions[corner];
        vertex_normal = vec4(corner_normals[corner], 1);
        vertex_uv = corner_uvs[corner];
        deform_vertex(1.0);
        EmitVertex();
    }
}
#else
#include "host_output.glsl"
#endif
#endif
