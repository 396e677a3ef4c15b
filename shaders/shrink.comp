#version 450
// Halves an image with the weights 1 3 3 1.

#include "light.glsl"

layout(binding = 0) uniform sampler2D finer;

void main() { store(blurred(finer, texel_uv(), 0.75)); }
