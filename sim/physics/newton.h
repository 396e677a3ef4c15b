// Newton's law with Plummer's softening and G = 1, in words that C++, CUDA and OpenCL C all read.
// Whoever includes this says what `Real` and `Real3` are, and what NBODY_LAW makes of a function.

// `offset` points from the body that is pulled to the one that pulls.
NBODY_LAW Real softened_distance2(Real3 offset, Real softening2) {
  return softening2 + offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
}

// A pair's weight is 1 / distance^3.
NBODY_LAW Real weight_at(Real inverse_distance, Real inverse_distance2) {
  return inverse_distance2 * inverse_distance;
}

NBODY_LAW Real3 acceleration_by(Real mass, Real weight, Real3 offset) {
  return offset * (weight * mass);
}

// Minus the potential.
NBODY_LAW Real depth_by(Real mass, Real weight, Real distance2) {
  return weight * mass * distance2;
}
