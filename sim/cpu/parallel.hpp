#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace nbody::cpu {

// Calls work(begin, end) on consecutive pieces of [0, count), `grain` long. The pieces do not
// depend on the number of threads, and a single piece starts none.
template <class Work>
void for_pieces(int threads, std::size_t count, std::size_t grain, const Work& work) {
  const std::size_t pieces = (count + grain - 1) / grain;
  const auto run = [&](std::size_t piece) {
    work(piece * grain, std::min(count, (piece + 1) * grain));
  };
  if (pieces <= 1 || threads == 1) {
    for (std::size_t piece = 0; piece < pieces; ++piece) run(piece);
    return;
  }
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (std::size_t piece = 0; piece < pieces; ++piece) run(piece);
}

// Enough of a cheap pass over bodies to be worth waking a thread for.
inline constexpr std::size_t kBodiesPerPiece = 4096;

template <class Work>
void for_each_index(int threads, std::size_t count, const Work& work) {
  for_pieces(threads, count, kBodiesPerPiece, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) work(i);
  });
}

// The sum of term(i), with the same bits for any number of threads.
template <class Term>
auto sum_over(int threads, std::size_t count, const Term& term) {
  using Sum = decltype(term(std::size_t{}));
  std::vector<Sum> parts(count / kBodiesPerPiece + 1);
  for_pieces(threads, count, kBodiesPerPiece, [&](std::size_t begin, std::size_t end) {
    Sum part{};
    for (std::size_t i = begin; i < end; ++i) part = part + term(i);
    parts[begin / kBodiesPerPiece] = part;
  });
  Sum total{};
  for (const Sum& part : parts) total = total + part;
  return total;
}

}  // namespace nbody::cpu
