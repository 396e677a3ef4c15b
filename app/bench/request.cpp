#include "app/bench/request.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/error.hpp"
#include "sim/solver_choice.hpp"

namespace nbody::bench {
namespace {

void require_available(Backend backend, int device) {
  if (const auto reason = why_unavailable(backend, device)) throw HardwareError(*reason);
}

std::vector<Backend> list_backends(const Request& request) {
  std::vector<Backend> backends;
  for (const std::string& name : request.backends) {
    const std::optional<Backend> named = parse_backend(name);
    backends.push_back(named ? *named : best_backend());
  }
  if (backends.empty()) {
    backends.push_back(Backend::cpu);
    const bool names_a_gpu = request.devices != std::vector{0};
    const bool has_cuda = best_backend() == Backend::cuda;
    const bool with_opencl = request.kernel || (!has_cuda && has_opencl_gpu());
    if (has_cuda || (names_a_gpu && !with_opencl)) backends.push_back(Backend::cuda);
    if (with_opencl) backends.push_back(Backend::opencl);
  }
  std::ranges::sort(backends);
  backends.erase(std::ranges::unique(backends).begin(), backends.end());
  return backends;
}

// How many of the backends have a solver of that name. Throws if none has.
std::ptrdiff_t count_owners(const std::string& name, const std::vector<Backend>& backends,
                            bool backends_named) {
  const auto owners = std::ranges::count_if(
      backends, [&](Backend backend) { return name == "auto" || find_solver(backend, name); });
  if (owners > 0) return owners;
  const auto table = solver_table();
  const auto row = std::ranges::find(table, name, &SolverInfo::name);
  if (row == table.end()) {
    throw InputError(fmt::format("there is no solver '{}': 'nbody list' shows them", name));
  }
  if (!backends_named) require_available(row->backend, 0);
  throw InputError(fmt::format("the solver {} needs --backend {}", name, to_string(row->backend)));
}

// Without devices, precisions and block sizes.
std::vector<Contender> list_solvers(const Request& request) {
  const std::vector<Backend> backends = list_backends(request);
  const bool backends_named = !request.backends.empty();
  for (const std::string& name : request.solvers) count_owners(name, backends, backends_named);

  std::vector<Contender> contenders;
  const auto offer = [&](Backend backend, const std::string& name) {
    const bool listed = std::ranges::count(request.solvers, name) > 0;
    if (!listed && (!request.solvers.empty() || name == "auto")) return;
    contenders.push_back(
        {.rung = {.backend = std::string(to_string(backend)), .solver = name},
         .settings = {.backend = backend,
                      .solver = name == "auto" ? std::nullopt : std::optional(name)},
         .named = listed && (backends_named || count_owners(name, backends, false) == 1)});
  };
  for (const Backend backend : backends) {
    for (const SolverInfo& row : solver_table()) {
      if (row.backend == backend) offer(backend, std::string(row.name));
    }
    offer(backend, "auto");
  }
  if (request.kernel) {
    contenders.push_back({.rung = {.backend = std::string(to_string(Backend::opencl)),
                                   .solver = std::string(custom_solver().name)},
                          .settings = {.backend = Backend::opencl, .kernel = request.kernel},
                          .named = true});
  }
  return contenders;
}

}  // namespace

Backend best_backend() { return why_unavailable(Backend::cuda) ? Backend::cpu : Backend::cuda; }

std::vector<Contender> list_contenders(const Request& request) {
  const std::vector<Contender> solvers = list_solvers(request);
  std::vector<Contender> contenders;
  for (const std::string& precision : request.precisions) {
    for (const int device : request.devices) {
      for (Contender contender : solvers) {
        contender.rung.precision = precision;
        contender.settings.precision = parse_precision(precision);
        if (!contender.rung.on_gpu()) {
          if (device == request.devices.front()) contenders.push_back(contender);
          continue;
        }
        require_available(*contender.settings.backend, device);
        contender.settings.device = contender.rung.device = device;
        if (request.block_sizes.empty()) contenders.push_back(contender);
        for (const int block_size : request.block_sizes) {
          contender.settings.block_size = block_size;
          contenders.push_back(contender);
        }
      }
    }
  }
  return contenders;
}

void narrow_to_heaviest_load(Request& request) {
  if (request.backends.empty() && request.solvers.empty()) request.backends = {"auto"};
  const bool on_cpu = list_backends(request).front() == Backend::cpu;
  if (request.solvers.empty()) {
    for (const Backend backend : list_backends(request)) {
      request.solvers.emplace_back(fastest_exact_solver(backend).name);
    }
  }
  if (request.bodies.empty() && request.source.name.empty()) {
    request.bodies = {on_cpu ? 1U << 14 : 1U << 18};
  }
}

void make_sweep(Request& request) {
  request.effort.seconds = 0.06;
  request.step_limit = 0.3;
  const std::uint64_t most = best_backend() == Backend::cpu ? 1 << 18 : 1 << 22;
  request.bodies.clear();
  // The crossovers lie below 2^18 bodies, so larger counts can be sparse.
  for (std::uint64_t count = 2; count <= most; count *= count < (1 << 18) ? 2 : 4) {
    request.bodies.push_back(count);
  }
}

}  // namespace nbody::bench
