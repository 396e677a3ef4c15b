#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "sim/vec3.hpp"

namespace nbody::io {

// Turns a number from the machine's byte order into `order`, or back.
template <class T>
T in_order(T value, std::endian order) {
  if (order == std::endian::native) return value;
  if constexpr (sizeof(T) == 4) {
    return std::bit_cast<T>(__builtin_bswap32(std::bit_cast<std::uint32_t>(value)));
  } else {
    return std::bit_cast<T>(__builtin_bswap64(std::bit_cast<std::uint64_t>(value)));
  }
}

// The caller has checked that the bytes are there.
template <class T>
T load(const char* bytes, std::endian order) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return in_order(value, order);
}

// One quantity of many bodies, as it lies in a file.
struct Stored {
  const char* first = nullptr;
  std::size_t stride = 0;  // Bytes from one body to the next.
  std::size_t width = 4;   // Bytes in each number: 4 or 8.
  std::endian order = std::endian::little;
};

void decode(const Stored& stored, std::span<double> values);
void decode(const Stored& stored, std::span<Vec3d> values);
void decode(const Stored& stored, std::span<std::uint64_t> values);

// The error for a file that is shorter or longer than its header says.
[[noreturn]] void throw_wrong_size(std::string_view what, std::uint64_t expected,
                                   std::uint64_t actual);

}  // namespace nbody::io
