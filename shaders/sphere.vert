#version 450
// A square around each sphere, with room for a star's halo.

struct Sphere {
  vec2 centre;
  float radius;
  float shine;
  vec4 colour;
  vec4 light;  // Its direction, and the brightness of the night side.
};

layout(std430, binding = 0) readonly buffer Spheres { Sphere spheres[]; };
uniform vec2 size;

out vec2 offset;  // In radii, with y up.
flat out vec4 colour;
flat out vec4 light;
flat out float shine;

void main() {
  Sphere sphere = spheres[gl_InstanceID];
  colour = sphere.colour;
  light = sphere.light;
  shine = sphere.shine;
  offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * mix(1.5, 5.0, shine);
  vec2 pixel = vec2(sphere.centre.x, size.y - sphere.centre.y) + offset * sphere.radius;
  gl_Position = vec4(pixel / size * 2.0 - 1.0, 0, 1);
}
