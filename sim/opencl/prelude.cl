// What every OpenCL kernel starts with. The program defines DOUBLE, POTENTIAL and BLOCK.

#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double Real;
typedef double3 Real3;
typedef double4 Real4;
#else
typedef float Real;
typedef float3 Real3;
typedef float4 Real4;
#endif

typedef Real4 Body;   // The position in xyz and the mass in w.
typedef Real4 Field;  // The acceleration in xyz, and minus the potential in w.

#define NBODY_LAW static inline
#include "sim/physics/newton.h"

// The field at `target` with the pull of `source` added.
static inline Field pull(Field field, Body target, Body source, Real softening2) {
  const Real3 offset = source.xyz - target.xyz;
  const Real distance2 = softened_distance2(offset, softening2);
  const Real root = rsqrt(distance2);
  const Real weight = weight_at(root, root * root);
  field.xyz += acceleration_by(source.w, weight, offset);
  if (POTENTIAL) field.w += depth_by(source.w, weight, distance2);
  return field;
}
