#include "sim/io/binary.hpp"

#include <fmt/format.h>

#include "sim/error.hpp"
#include "sim/io/blocks.hpp"

namespace nbody::io {
namespace {

template <class Number, class Value>
void decode_as(const Stored& stored, std::span<Value> values) {
  for_each_index(values.size(), [stored, values](std::size_t i) {
    const auto number = [&](std::size_t k) {
      return load<Number>(stored.first + i * stored.stride + k * sizeof(Number), stored.order);
    };
    if constexpr (std::is_same_v<Value, Vec3d>) {
      values[i] = {number(0), number(1), number(2)};
    } else {
      values[i] = number(0);
    }
  });
}

}  // namespace

void decode(const Stored& stored, std::span<double> values) {
  stored.width == 4 ? decode_as<float>(stored, values) : decode_as<double>(stored, values);
}

void decode(const Stored& stored, std::span<Vec3d> values) {
  stored.width == 4 ? decode_as<float>(stored, values) : decode_as<double>(stored, values);
}

void decode(const Stored& stored, std::span<std::uint64_t> values) {
  stored.width == 4 ? decode_as<std::uint32_t>(stored, values)
                    : decode_as<std::uint64_t>(stored, values);
}

void throw_wrong_size(std::string_view what, std::uint64_t expected, std::uint64_t actual) {
  throw InputError(fmt::format("{} should take {} bytes, but the file has {}: {}", what, expected,
                               actual,
                               actual < expected ? "it is cut off, or its header is wrong"
                                                 : "its header does not match its contents"));
}

}  // namespace nbody::io
