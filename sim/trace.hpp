#pragma once

#include <cstdint>
#include <string_view>

namespace nbody {

// Names the time for which it lives as an NVTX range, which Nsight shows. It does nothing in a
// build without CUDA.
class Trace {
 public:
  explicit Trace(std::string_view name);
  ~Trace();
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;

 private:
  [[maybe_unused]] std::uint64_t range_ = 0;
};

}  // namespace nbody
