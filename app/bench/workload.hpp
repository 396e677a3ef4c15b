#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/bench/request.hpp"

namespace nbody::bench {

// The bodies that all rungs of one size are timed on.
class Workload {
 public:
  // With no count, the source's own. Throws InputError.
  Workload(const Request& request, std::optional<std::uint64_t> bodies);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] const std::string& description() const { return description_; }  // Work::source
  [[nodiscard]] const std::vector<std::string>& notes() const { return scene_.notes; }

  // The last contender takes the bodies away, which spares a copy of a large source.
  Checkpoint start_for(const Contender& contender, bool last);

  // The seconds that the contender's step would take, judged from ever larger samples of the
  // bodies. It stops at the first sample that shows the step to be under `limit`.
  [[nodiscard]] double predict_step(const Contender& contender, double limit) const;

 private:
  [[nodiscard]] Settings settings_for(const Contender& contender) const;

  Scene scene_;
  Settings typed_;  // The settings that the request gives.
  bool is_plummer_;
  std::uint64_t size_;
  std::string description_;
};

}  // namespace nbody::bench
