#include "sim/cpu/tree.hpp"

#include <atomic>

#include "sim/cpu/parallel.hpp"

namespace nbody::cpu {
namespace {

constexpr std::size_t kCellsPerPiece = 256;

}  // namespace

template <class Real>
TreeBuilder<Real>::TreeBuilder(const SolverSetup& setup)
    : threads_(setup.plan.threads),
      count_(static_cast<std::uint32_t>(setup.count)),
      order_(count_),
      keys_(count_),
      bodies_(count_ + kLeafSize),  // So that a whole vector can be read from any leaf.
      depths_(count_) {}

template <class Real>
Tree<Real> TreeBuilder<Real>::build(const ForceJob& job, const Scaling& scaling) {
  job.begin(Phase::sort);
  sort(job, scaling);
  job.begin(Phase::tree);
  make_levels();
  job.begin(Phase::multipoles);
  return summarise();
}

template <class Real>
void TreeBuilder<Real>::sort(const ForceJob& job, const Scaling& scaling) {
  std::vector<int> exponents(count_ / kBodiesPerPiece + 1, SortRound::kLeastExponent);
  for_pieces(threads_, count_, kBodiesPerPiece, [&](std::size_t begin, std::size_t end) {
    int exponent = SortRound::kLeastExponent;
    for (std::size_t i = begin; i < end; ++i) {
      bodies_[i] = scaling.pack<Real>(job.mass[i], job.position[i]);
      order_[i].lo = i;
      keys_[i] = 0;
      exponent = std::max(exponent, SortRound::exponent_above(bodies_[i].position));
    }
    exponents[begin / kBodiesPerPiece] = exponent;
  });

  for (SortRound round{std::ranges::max(exponents)}; sort_round(round, job, scaling);
       ++round.number) {
    std::uint64_t ties = 0;
    for (std::uint32_t k = 0; k < count_; ++k)
      keys_[k] = ties += depths_[k] < SortRound::kTied ? 1 : 0;
  }
}

// On entry `keys_` holds the number of each body's run of ties. Returns whether to go on.
template <class Real>
bool TreeBuilder<Real>::sort_round(const SortRound& round, const ForceJob& job,
                                   const Scaling& scaling) {
  for_each_index(threads_, count_, [&](std::size_t k) {
    order_[k].hi = round.key(bodies_[k].position, static_cast<std::uint32_t>(keys_[k]));
  });
  parallel_sort(threads_, order_);
  for_each_index(threads_, count_, [&](std::size_t k) {
    keys_[k] = order_[k].hi;
    bodies_[k] = scaling.pack<Real>(job.mass[order_[k].lo], job.position[order_[k].lo]);
  });
  std::atomic<bool> again = false;
  for_each_index(threads_, count_, [&](std::size_t k) {
    if (round.measure_gap(keys_.data(), bodies_.data(), k, count_, depths_.data())) again = true;
  });
  return again;
}

template <class Real>
void TreeBuilder<Real>::make_levels() {
  levels_.clear();
  starts_.clear();
  std::vector<Depth> depths;  // Of the gap before each cell of the latest level.
  Level below{.begin = 0, .count = count_};
  while (levels_.empty() || below.count > 1) {
    const StartsCell starts_cell{levels_.empty() ? depths_.data() : depths.data(), below.count,
                                 static_cast<int>(levels_.size())};
    std::vector<std::uint8_t> starts(below.count);
    for_each_index(threads_, below.count, [&](std::size_t i) { starts[i] = starts_cell(i); });

    const auto begin = static_cast<std::uint32_t>(starts_.size());
    std::vector<Depth> next_depths;
    for (std::uint32_t i = 0; i < below.count; ++i) {
      if (starts[i] == 0) continue;
      starts_.push_back(i);
      next_depths.push_back(starts_cell.depth[i]);
    }
    depths = std::move(next_depths);
    below = {begin, static_cast<std::uint32_t>(depths.size()), below.begin, below.count};
    levels_.push_back(below);
  }
}

template <class Real>
Tree<Real> TreeBuilder<Real>::summarise() {
  sources_.resize(starts_.size());
  targets_.resize(starts_.size());
  multipoles_.resize(starts_.size());
  const Tree<Real> tree{bodies_.data(), sources_.data(), targets_.data(), multipoles_.data(),
                        levels_.front().count};
  for (const Level& level : levels_) {
    for_pieces(threads_, level.count, kCellsPerPiece, [&](std::size_t begin, std::size_t end) {
      for (std::size_t k = begin; k < end; ++k) {
        level.begin == 0 ? level.summarise<true>(tree, starts_.data(), k)
                         : level.summarise<false>(tree, starts_.data(), k);
      }
    });
  }
  return tree;
}

template class TreeBuilder<float>;
template class TreeBuilder<double>;

}  // namespace nbody::cpu
