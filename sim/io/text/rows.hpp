#pragma once

#include "sim/io/text/layout.hpp"
#include "sim/scene.hpp"

namespace nbody::io {

// Reads every row of `layout.body` into the scene's bodies, on all cores. Throws an InputError
// that names the line and the column of the first malformed row.
void read_rows(const Layout& layout, Scene& scene);

}  // namespace nbody::io
