#include "sim/cpu/sort.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <bit>

#include "sim/cpu/parallel.hpp"

namespace nbody::cpu {

// Splits the items about their medians until each thread has a part, and sorts the parts.
void parallel_sort(int threads, std::span<KeyedIndex> items) {
  const std::size_t parts = std::bit_floor(std::clamp<std::size_t>(
      items.size() / (4 * kBodiesPerPiece), 1, static_cast<std::size_t>(threads)));
  for (std::size_t width = parts; width > 0; width /= 2) {
    for_pieces(threads, parts, width, [&](std::size_t begin, std::size_t end) {
      const auto edge = [&](std::size_t part) { return items.size() * part / parts; };
      KeyedIndex* const first = items.data() + edge(begin);
      const std::size_t count = edge(end) - edge(begin);
      if (width == 1) return hwy::VQSort(first, count, hwy::SortAscending{});
      hwy::VQSelect(first, count, edge(begin + width / 2) - edge(begin), hwy::SortAscending{});
    });
  }
}

}  // namespace nbody::cpu
