#pragma once

#include <gmock/gmock.h>

#include <string>

namespace nbody::test {

// Matches a callable that throws an `E` whose message contains `words`.
template <class E>
auto throws_with(const std::string& words) {
  return testing::ThrowsMessage<E>(testing::HasSubstr(words));
}

}  // namespace nbody::test
