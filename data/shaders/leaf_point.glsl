// Hands a leaf's number and its tree's place on to the geometry shader in surface.glsl.
layout(location = 4) in uint vertex_anchor;
layout(location = 5) in vec4 instance_place;
layout(location = 6) in vec4 instance_turn;
layout(location = 7) in vec2 instance_fade;

out LeafPoint {
    flat uint number;
    vec4 place;
    vec4 turn;
    vec2 fade;
} leaf_point;

void main() {
    leaf_point.number = vertex_anchor;
    leaf_point.place = instance_place;
    leaf_point.turn = instance_turn;
    leaf_point.fade = instance_fade;
}
