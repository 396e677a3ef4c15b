#include "sim/analysis/statistics.hpp"

#include <algorithm>
#include <numeric>

#include "sim/analysis/summarize.hpp"
#include "sim/cpu/parallel.hpp"
#include "sim/error.hpp"
#include "sim/hardware.hpp"
#include "sim/simulation.hpp"

namespace nbody {
namespace {

using summary::Grouping;
using summary::Moments;
using summary::Ranked;

class CpuMachine {
 public:
  CpuMachine(std::size_t bodies, int threads)
      : threads_(bodies > 4 * cpu::kBodiesPerPiece ? threads : 1) {}

  [[nodiscard]] Moments sum(const summary::MomentsOf& term) const {
    return cpu::sum_over(threads_, term.set.count, term);
  }

  double median(const summary::RankOf& rank) {
    sort(rank);
    return std::midpoint(sorted_[(sorted_.size() - 1) / 2].key, sorted_[sorted_.size() / 2].key);
  }

  auto enclosing(const summary::RankOf& rank) {
    sort(rank);
    std::vector<std::uint64_t> within(sorted_.size());
    std::uint64_t total = 0;
#pragma omp parallel for num_threads(threads_) reduction(inscan, + : total)
    for (std::size_t k = 0; k < sorted_.size(); ++k) {
      total += sorted_[k].weight;
#pragma omp scan inclusive(total)
      within[k] = total;
    }
    auto keys = kLagrangianShares;
    for (double& key : keys) {
      const auto at = std::ranges::lower_bound(within, summary::enclosing_weight(key, total));
      key = sorted_[at - within.begin()].key;
    }
    return keys;
  }

 private:
  void sort(const summary::RankOf& rank) {
    sorted_.resize(rank.set.count);
    cpu::for_each_index(threads_, sorted_.size(), [&](std::size_t k) { sorted_[k] = rank(k); });
    if (std::ranges::is_sorted(sorted_, {}, &Ranked::key)) return;  // As equal masses are.

    // Each thread sorts one run, and then the runs are merged two by two.
    Ranked* const all = sorted_.data();
    std::size_t run = sorted_.size() / threads_ + 1;
    cpu::for_pieces(threads_, sorted_.size(), run, [&](std::size_t begin, std::size_t end) {
      std::ranges::sort(all + begin, all + end, {}, &Ranked::key);
    });
    for (; run < sorted_.size(); run *= 2) {
      cpu::for_pieces(threads_, sorted_.size(), 2 * run, [&](std::size_t begin, std::size_t end) {
        std::ranges::inplace_merge(all + begin, all + std::min(begin + run, end), all + end, {},
                                   &Ranked::key);
      });
    }
  }

  int threads_;
  std::vector<Ranked> sorted_;
};

Grouping group_bodies(const Bodies& bodies) {
  Grouping grouping{.counts = std::vector<std::size_t>(bodies.groups.size())};
  for (const auto group : bodies.group) ++grouping.counts.at(group);
  if (std::ranges::max(grouping.counts) == bodies.size()) return grouping;

  std::vector<std::size_t> next(grouping.counts.size());
  std::exclusive_scan(grouping.counts.begin(), grouping.counts.end(), next.begin(), std::size_t{0});
  grouping.members.resize(bodies.size());
  for (std::uint32_t i = 0; i < bodies.size(); ++i) grouping.members[next[bodies.group[i]]++] = i;
  return grouping;
}

Statistics on_cpu(const Bodies& bodies, std::span<const double> potential, const Grouping& grouping,
                  int threads) {
  require_host_memory(bodies.size() * 2 * sizeof(Ranked), bodies.size());
  const Stopwatch stopwatch;
  CpuMachine machine(bodies.size(), threads);
  const summary::Set all{.mass = bodies.mass.data(),
                         .position = bodies.position.data(),
                         .velocity = bodies.velocity.data(),
                         .potential = potential.empty() ? nullptr : potential.data(),
                         .count = bodies.size()};
  Statistics statistics =
      summary::summarize_groups(machine, all, bodies, grouping, grouping.members.data());
  statistics.compute_ms = stopwatch.ms();
  return statistics;
}

}  // namespace

Statistics compute_statistics(const Bodies& bodies, std::span<const double> potential,
                              const StatisticsOptions& options) {
  if (const auto reason = why_unavailable(options.backend, options.device))
    throw HardwareError(*reason);
  const Grouping grouping = options.by_group ? group_bodies(bodies) : Grouping{};
#if NBODY_WITH_CUDA
  if (options.backend == Backend::cuda)
    return summary::on_cuda(bodies, potential, grouping, options.device);
#endif
  return on_cpu(bodies, potential, grouping, options.threads);
}

Statistics compute_statistics(Simulation& simulation, bool by_group) {
  const Plan& plan = simulation.plan();
  return compute_statistics(simulation.bodies(), simulation.forces().potential,
                            {plan.solver->backend, plan.device, plan.threads, by_group});
}

}  // namespace nbody
