#include "sim/trace.hpp"

#include <string>

#if NBODY_WITH_CUDA
#include <nvtx3/nvToolsExt.h>
#endif

namespace nbody {

#if NBODY_WITH_CUDA
Trace::Trace(std::string_view name) : range_(nvtxRangeStartA(std::string(name).c_str())) {}
Trace::~Trace() { nvtxRangeEnd(range_); }
#else
Trace::Trace(std::string_view /*name*/) {}
Trace::~Trace() = default;
#endif

}  // namespace nbody
