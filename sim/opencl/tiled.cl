// A work-group's items all need the same sources, so each fetches one into local memory and all use
// the whole tile. In a large system an item keeps several TARGETS in registers, so that each read
// of the tile serves several pairs.

kernel __attribute__((reqd_work_group_size(BLOCK, 1, 1))) void forces(
    global const Body* bodies, global Field* fields, uint begin, uint end, Real softening2) {
  local Body tile[BLOCK];
  const uint lane = get_local_id(0);
  const uint mine = get_global_id(0) * TARGETS;
  Body target[TARGETS];
  Field field[TARGETS];
  for (uint t = 0; t < TARGETS; ++t) {
    target[t] = bodies[mine + t];
    field[t] = 0;
  }

  for (uint first = begin; first < end; first += BLOCK) {
    tile[lane] = bodies[first + lane];
    barrier(CLK_LOCAL_MEM_FENCE);  // The tile is full.

    // Most tiles are whole and hold none of the group's own bodies, and so need no test.
    if (first + BLOCK <= end && first / (BLOCK * TARGETS) != get_group_id(0)) {
#pragma unroll 8
      for (uint k = 0; k < BLOCK; ++k) {
#pragma unroll
        for (uint t = 0; t < TARGETS; ++t) field[t] = pull(field[t], target[t], tile[k], softening2);
      }
    } else {
      for (uint k = 0; k < BLOCK && first + k < end; ++k) {
#pragma unroll
        for (uint t = 0; t < TARGETS; ++t) {
          if (first + k != mine + t) field[t] = pull(field[t], target[t], tile[k], softening2);
        }
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // Every item is done with it.
  }
  for (uint t = 0; t < TARGETS; ++t) fields[mine + t] += field[t];
}
