#version 450
// One level of the way back up the pyramid.

#include "light.glsl"

layout(binding = 0) uniform sampler2D coarser;
layout(binding = 1) uniform sampler2D raw;
uniform float pixels_per_texel;

void main() {
  vec3 fine = texelFetch(raw, texel(), 0).rgb;
  store(refine(blurred(coarser, texel_uv(), 0.5), fine, pixels_per_texel));
}
