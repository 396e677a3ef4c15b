// The fast multipole method with the whole step on the device. The host sees only a few counts: of
// the tree's levels, to size the launches, and of the chunks that the lists used.

#include "sim/cuda/curve.cuh"
#include "sim/cuda/fmm_passes.cuh"
#include "sim/cuda/levels.cuh"

namespace nbody::cuda {
namespace {

constexpr unsigned kSummaryThreads = 64;

template <class Real, bool kLeaves>
__global__ void __launch_bounds__(kSummaryThreads)
    summarise(Tree<Real> tree, Level level, const std::uint32_t* starts) {
  if (thread_index() < level.count) level.summarise<kLeaves>(tree, starts, thread_index());
}

template <class Real>
__global__ void start_walk(Walk<Real> walk, std::uint32_t root) {
  walk.visited[root] = {.local = {}, .kept = kNoCell, .evaluated = kNoCell};
  *walk.lists.used = 0;
}

template <class Real>
class Fmm final : public Solver {
 public:
  explicit Fmm(const SolverSetup& setup)
      : stream_(setup.stream),
        count_(static_cast<std::uint32_t>(setup.count)),
        tolerance_(Opening<Real>::tolerance(setup.plan.accuracy / setup.plan.narrowing)),
        curve_(setup, CurveKind::morton),
        shape_(stream_) {}

  bool compute(const ForceJob& job) override {
    job.begin(Phase::sort);
    curve_.sort(job);
    job.begin(Phase::tree);
    shape_.build(curve_.depths(), count_);
    job.begin(Phase::multipoles);
    const Tree<Real> tree = summarise_levels();

    // The lists start at a usual size. If they run out, they grow and the walk is repeated.
    for (std::size_t chunks = 4 * std::size_t{shape_.levels().back().end()};;) {
      entries_.grow_to(chunks * kWarp);
      next_.reserve(entries_.size() / kWarp);
      const std::uint32_t used = walk(tree, job);
      if (used <= next_.size()) return true;
      chunks = used + used / 4;
    }
  }

  std::vector<TreeCell> tree_cells(std::size_t most) override {
    if (targets_.size() == 0) return {};
    const std::span<const Level> levels = shape_.levels();
    const std::uint32_t begin = top_begin(levels, most);
    std::vector<TargetCell<Real>> top(levels.back().end() - begin);
    copy_async(top.data(), targets_.data() + begin, top.size(), stream_);
    check(cudaStreamSynchronize(stream_));
    return outline<Real>(levels, top, curve_.scaling());
  }

 private:
  Tree<Real> summarise_levels() {
    const std::span<const Level> levels = shape_.levels();
    const std::uint32_t cells = levels.back().end();
    sources_.grow_to(cells);
    targets_.grow_to(cells);
    multipoles_.grow_to(cells);
    visited_.grow_to(cells);
    const Tree<Real> tree{curve_.bodies(), sources_.data(), targets_.data(), multipoles_.data(),
                          levels.front().count};
    for (const Level& level : levels) {
      launch(level.begin == 0 ? summarise<Real, true> : summarise<Real, false>,
             grid_for(level.count, stream_, kSummaryThreads), tree, level, shape_.starts());
    }
    return tree;
  }

  // Returns the number of chunks that the lists asked for, while the near pass is still running.
  std::uint32_t walk(const Tree<Real>& tree, const ForceJob& job) {
    const std::span<const Level> levels = shape_.levels();
    const ListPool lists{entries_.data(), next_.data(), used_.data(),
                         static_cast<std::uint32_t>(next_.size())};
    const Walk<Real> walk{tree, visited_.data(), lists,
                          curve_.scaling().template softening2<Real>(), tolerance_};
    job.begin(Phase::far);
    launch(start_walk<Real>, {1, 1, stream_}, walk, levels.back().begin);
    for (auto level = levels.rbegin() + 1; level != levels.rend(); ++level) {
      walk_level(walk, *level, stream_);
    }
    copy_async(seen_used_.get(), used_.data(), 1, stream_);
    check(cudaEventRecord(walked_.get(), stream_));

    job.begin(Phase::near);
    finish_leaves(walk, curve_.original_indices(), curve_.scaling(), job, stream_);
    check(cudaEventSynchronize(walked_.get()));
    return *seen_used_;
  }

  cudaStream_t stream_;
  std::uint32_t count_;
  Real tolerance_;
  Curve<Real> curve_;
  LevelBuilder shape_;

  DeviceArray<SourceCell<Real>> sources_;
  DeviceArray<TargetCell<Real>> targets_;
  DeviceArray<Multipole<Real>> multipoles_;
  DeviceArray<Visited<Real>> visited_;

  DeviceArray<std::uint32_t> entries_, next_, used_{1};
  Pinned<std::uint32_t> seen_used_ = make_pinned<std::uint32_t>();
  Event walked_ = make_event();
};

}  // namespace

std::unique_ptr<Solver> make_fmm(const SolverSetup& setup) { return make_in_precision<Fmm>(setup); }

}  // namespace nbody::cuda
