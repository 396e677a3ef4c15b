// The serial solver's outer loop, handed to any GPU: one work-item for each body, and each reads
// every source from global memory by itself.

kernel void forces(global const Body* bodies, global Field* fields, uint begin, uint end,
                   Real softening2) {
  const uint i = get_global_id(0);
  const Body target = bodies[i];
  Field field = 0;
  for (uint j = begin; j < end; ++j) {
    if (j != i) field = pull(field, target, bodies[j], softening2);
  }
  fields[i] += field;
}
