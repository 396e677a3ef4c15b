#version 450
// Halves an image with the weights 1 3 3 1.

#include "light.glsl"

layout(binding = 0) uniform sampler2D finer;
in vec2 uv;
out vec4 result;

void main() { result = vec4(blurred(finer, uv, 0.75), 1); }
