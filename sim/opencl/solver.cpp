// Runs an OpenCL kernel for the CPU's engine. The state stays on the host, so each force sum pays
// for an upload and a download, and each is timed by itself.

#include <fmt/format.h>

#include <algorithm>

#include "sim/cpu/packing.hpp"
#include "sim/cpu/parallel.hpp"
#include "sim/error.hpp"
#include "sim/hardware.hpp"
#include "sim/opencl/runtime.hpp"

namespace nbody::opencl {
namespace {

// A launch takes some tens of milliseconds at most, so that no display's watchdog fires, and sums
// few enough sources for single precision to keep its digits.
constexpr double kPairsPerComputeUnit = 5e7;
constexpr std::size_t kMostSources = 8192;

std::size_t round_up(std::size_t count, std::size_t unit) {
  return (count + unit - 1) / unit * unit;
}

const OpenClDevice& device_of(const Plan& plan) { return opencl_info().devices.at(plan.device); }

std::size_t sources_per_launch(const SolverSetup& setup) {
  const Plan& plan = setup.plan;
  const double pairs = kPairsPerComputeUnit * device_of(plan).compute_units /
                       (plan.precision == Precision::fp32 ? 1 : 8);
  const auto wanted = static_cast<std::size_t>(pairs / static_cast<double>(setup.count));
  return round_up(std::clamp<std::size_t>(wanted, 1, kMostSources), plan.block_size);
}

// Several targets for each item pay only if enough items are left to fill a GPU.
KernelFile tiled_kernel(const SolverSetup& setup) {
  const OpenClDevice& device = device_of(setup.plan);
  const bool large = setup.count >= std::size_t{2048} * device.compute_units;
  KernelFile file = built_in_kernel("tiled");
  file.source.insert(
      0, fmt::format("#define TARGETS {}\n", !large                                    ? 1
                                             : setup.plan.precision == Precision::fp32 ? 4
                                                                                       : 2));
  return file;
}

void check_device(const SolverSetup& setup, std::size_t buffer_bytes) {
  const OpenClDevice& device = device_of(setup.plan);
  if (setup.plan.precision == Precision::fp64 && !device.has_double) {
    throw HardwareError(device.name +
                        " has no double precision: use --precision single or --backend cpu");
  }
  if (setup.plan.block_size > device.most_block_size) {
    throw HardwareError(
        fmt::format("{} takes a --block-size of at most {}", device.name, device.most_block_size));
  }
  require_memory("OpenCL", 2 * buffer_bytes,
                 std::min(device.memory_bytes, 2 * device.most_buffer_bytes), setup.count);
}

template <class Real>
class KernelSolver final : public Solver {
 public:
  KernelSolver(const SolverSetup& setup, const KernelFile& file)
      : setup_(setup),
        slice_(sources_per_launch(setup)),
        for_steps_{file},
        for_potentials_{tiled_kernel(setup)} {
    const std::size_t padded = std::max(bodies_for(for_steps_), bodies_for(for_potentials_));
    check_device(setup, padded * sizeof(PointMass<Real>));
    bodies_.resize(padded);
    fields_.resize(padded);
    // A user's kernel may wreck its context, so it shares none.
    const int device = setup.plan.device;
    context_ = setup.plan.kernel ? cl::Context(list_devices().at(device)) : kept_context(device);
    queue_ = cl::CommandQueue(context_);
    device_bodies_ = cl::Buffer(context_, CL_MEM_READ_ONLY, bytes());
    device_fields_ = cl::Buffer(context_, CL_MEM_READ_WRITE, bytes());
    for_steps_.kernel = build_kernel(context_, file, setup.plan, false);
  }

  bool compute(const ForceJob& job) override try {
    job.begin(Phase::upload);
    const Scaling scaling = cpu::fit_scaling<Real>(setup_, job);
    cpu::for_each_index(setup_.plan.threads, setup_.count, [&](std::size_t i) {
      bodies_[i] = scaling.pack<Real>(job.mass[i], job.position[i]);
    });
    queue_.enqueueWriteBuffer(device_bodies_, CL_TRUE, 0, bytes(), bodies_.data());
    queue_.finish();

    job.begin(Phase::force);
    if (job.potential != nullptr && for_potentials_.kernel() == nullptr) {
      for_potentials_.kernel = build_kernel(context_, for_potentials_.file, setup_.plan, true);
    }
    if (!sum(job.potential != nullptr ? for_potentials_ : for_steps_, scaling, job.stop))
      return false;

    job.begin(Phase::download);
    queue_.enqueueReadBuffer(device_fields_, CL_TRUE, 0, bytes(), fields_.data());
    cpu::for_each_index(setup_.plan.threads, setup_.count,
                        [&](std::size_t i) { cpu::store(job, scaling, i, fields_[i]); });
    return true;
  } catch (const cl::Error& error) {
    fail(error);
  }

  [[nodiscard]] bool interruptible() const override { return slice_ < setup_.count; }

 private:
  static_assert(sizeof(Field<Real>) == sizeof(PointMass<Real>), "both are a Real4 to the kernels");

  struct Pass {
    KernelFile file;
    unsigned targets = targets_of(file);
    cl::Kernel kernel;
  };

  [[nodiscard]] std::size_t bytes() const { return bodies_.size() * sizeof(PointMass<Real>); }

  // Whole work-groups' worth.
  [[nodiscard]] std::size_t bodies_for(const Pass& pass) const {
    return round_up(setup_.count, pass.targets * setup_.plan.block_size);
  }

  // One launch waits in the queue while the one before it runs, so the device never idles.
  bool sum(Pass& pass, const Scaling& scaling, const std::stop_token& stop) {
    queue_.enqueueFillBuffer(device_fields_, Real{0}, 0, bytes());
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint, cl_uint, Real> forces(pass.kernel);
    const cl::EnqueueArgs grid(queue_, cl::NDRange(bodies_for(pass) / pass.targets),
                               cl::NDRange(setup_.plan.block_size));
    cl::Event running;
    std::size_t begin = 0;
    for (; begin < setup_.count && !(interruptible() && stop.stop_requested()); begin += slice_) {
      const cl::Event waiting =
          forces(grid, device_bodies_, device_fields_, begin,
                 std::min(begin + slice_, setup_.count), scaling.softening2<Real>());
      queue_.flush();
      if (begin > 0) running.wait();
      running = waiting;
    }
    queue_.finish();
    return begin >= setup_.count;
  }

  SolverSetup setup_;
  std::size_t slice_;
  Pass for_steps_;
  Pass for_potentials_;  // Never a user's kernel, which need only get the forces right.
  std::vector<PointMass<Real>> bodies_;
  std::vector<Field<Real>> fields_;
  cl::Context context_;
  cl::CommandQueue queue_;
  cl::Buffer device_bodies_, device_fields_;
};

std::unique_ptr<Solver> make_solver(const SolverSetup& setup, const KernelFile& file) try {
  if (setup.plan.precision == Precision::fp32)
    return std::make_unique<KernelSolver<float>>(setup, file);
  return std::make_unique<KernelSolver<double>>(setup, file);
} catch (const cl::Error& error) {
  fail(error);
}

}  // namespace

std::unique_ptr<Solver> make_naive(const SolverSetup& setup) {
  return make_solver(setup, built_in_kernel("naive"));
}

std::unique_ptr<Solver> make_tiled(const SolverSetup& setup) {
  return make_solver(setup, tiled_kernel(setup));
}

std::unique_ptr<Solver> make_custom(const SolverSetup& setup) {
  return make_solver(setup, setup.plan.kernel.value());
}

}  // namespace nbody::opencl
