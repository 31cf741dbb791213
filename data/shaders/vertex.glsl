// The attributes of a mesh's vertex, and of the place where its tree stands.
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec4 vertex_normal;
layout(location = 2) in vec4 vertex_tangent;
layout(location = 3) in vec2 vertex_uv;
layout(location = 4) in uint vertex_anchor;
layout(location = 5) in vec4 instance_place;  // Position and scale.
layout(location = 6) in vec4 instance_rotation;
layout(location = 7) in vec2 instance_fade;

