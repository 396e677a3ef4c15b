#version 450
// Every `stride`th body as a resolved star. As in the sky, most are faint and a few are bright.

#include "body.glsl"

uniform int stride;
uniform float scale;
uniform float exposure;
uniform bool paper;
flat out vec4 tint;

void main() {
  uint index = uint(gl_VertexID * stride);
  Body body = load_body(index);
  vec3 random = random_of(index);

  float usual = clamp(14.0 * inversesqrt(float(count)), 0.075, 0.6);
  float flux = usual * pow(random.y, -0.55) * sqrt(exposure * body.light) * body.shine;
  vec3 colour = body.colour / max(body.colour.r, max(body.colour.g, body.colour.b + 1e-6));
  tint = vec4(paper ? 0.55 * colour : mix(sqrt(colour), vec3(1), 0.35 * random.z), min(flux, 1.0));
  gl_PointSize = scale * (2.6 + 2.4 * sqrt(min(flux, 3.0)));
  gl_Position = body.visible ? body.clip : vec4(2, 2, 2, 1);
}
