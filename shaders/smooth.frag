#version 450
// One level of the way back up the pyramid.

#include "light.glsl"

layout(binding = 0) uniform sampler2D coarser;
layout(binding = 1) uniform sampler2D raw;
uniform float pixels_per_texel;
in vec2 uv;
out vec4 result;

void main() {
  vec3 fine = texelFetch(raw, ivec2(gl_FragCoord.xy), 0).rgb;
  result = vec4(refine(blurred(coarser, uv, 0.5), fine, pixels_per_texel), 1);
}
