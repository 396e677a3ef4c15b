// Your own force kernel, in OpenCL C. Copy this file, and race it against the others:
//
//   nbody bench --kernel starter.cl      checks its forces, then times it
//   nbody --kernel starter.cl            runs it in the window, anew each time that you save it
//
// docs/kernels.md has an exercise that leads from here to a tiled kernel.
//
// You are given:
//   Real    float, or double with --precision double; likewise Real3 and Real4
//   Body    a Real4: the position in .xyz and the mass in .w
//   Field   a Real4: the acceleration in .xyz
//   BLOCK   the number of work-items in a work-group, from --block-size
//   pull(field, target, source, softening2)   the field with one more body's pull added
//
// The kernel is launched several times in a step, each time for the sources from `begin` up to but
// not including `end`, so it must add to `fields`. `begin` is a multiple of BLOCK. Both arrays are
// padded to whole work-groups: every work-item may read its own body and write its own field.

kernel void forces(global const Body* bodies, global Field* fields, uint begin, uint end,
                   Real softening2) {
  const uint i = get_global_id(0);  // One work-item runs for each body.

  for (uint j = begin; j < end; ++j) {
    if (j == i) continue;  // A body does not pull itself.
    fields[i] = pull(fields[i], bodies[i], bodies[j], softening2);
  }
}
