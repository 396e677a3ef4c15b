#include "sim/io/blocks.hpp"

#include <sys/mman.h>

#include <array>
#include <exception>
#include <memory>

#include "sim/hardware.hpp"

namespace nbody::io {
namespace {

// Most of the time that a large allocation takes goes to page faults, which huge pages spare.
template <class T>
void grow_on_huge_pages(std::vector<T>& column, std::size_t count) {
  column.reserve(count);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{1} << 21;
  void* start = column.data();
  std::size_t bytes = count * sizeof(T);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr) {
    madvise(start, bytes, MADV_HUGEPAGE);
  }
#endif
  column.resize(count);
}

}  // namespace

void run_tasks(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::exception_ptr failure;
  std::size_t failed_task = count;
#pragma omp parallel for schedule(dynamic) if (count > 1)
  for (std::size_t task = 0; task < count; ++task) {
    try {
      work(task);
    } catch (...) {
#pragma omp critical(nbody_io_failure)
      if (task < failed_task) {
        failed_task = task;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

Bodies blank_bodies(std::uint64_t count) {
  Bodies bodies;
  if (count <= kBlockSize || count > kMaxBodies) {
    bodies.resize(count);
    return bodies;
  }
  require_host_memory(count * (2 * sizeof(Vec3d) + 2 * sizeof(double) + 1), count);
  const std::array<std::function<void()>, 5> columns{
      [&] { grow_on_huge_pages(bodies.position, count); },
      [&] { grow_on_huge_pages(bodies.velocity, count); },
      [&] { grow_on_huge_pages(bodies.mass, count); },
      [&] {
        grow_on_huge_pages(bodies.id, count);
        std::iota(bodies.id.begin(), bodies.id.end(), 0);
      },
      [&] { grow_on_huge_pages(bodies.group, count); }};
  run_tasks(columns.size(), [&](std::size_t column) { columns.at(column)(); });
  return bodies;
}

}  // namespace nbody::io
