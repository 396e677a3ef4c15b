#include "app/options/values.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

#include "sim/error.hpp"
#include "tests/support/errors.hpp"

namespace nbody {
namespace {

TEST(Values, CountsTakeSuffixesAndPowers) {
  for (const char* text : {"100000", "1e5", "100k", "100K", "0.1M", "+1.0E5"}) {
    EXPECT_EQ(parse_count(text), 100'000U) << text;
  }
  EXPECT_EQ(parse_count("1.1k"), 1100U);
  EXPECT_EQ(parse_count("2^20"), 1U << 20);
  EXPECT_EQ(parse_count("18446744073709551615"), ~std::uint64_t{0});
}

TEST(Values, WhatIsNoCountIsRefusedByName) {
  for (const char* text : {"", "k", "-1", "1.5", "1e-3", "10kk", "1,000", "nan", "inf", "0x10",
                           "2^", "2^64", "1e30", "18446744073709551616"}) {
    EXPECT_THAT([&] { parse_count(text); },
                test::throws_with<InputError>(fmt::format("'{}'", text)));
  }
  EXPECT_THROW(parse_size("0"), InputError);
  EXPECT_THROW(parse_index("2^32"), InputError);
}

TEST(Values, NumbersReadBackExactly) {
  EXPECT_TRUE(rc::check([](double number, std::uint32_t thousands) {
    RC_ASSERT(parse_number(fmt::to_string(number)) == number);
    RC_ASSERT(parse_count(fmt::format("{}k", thousands)) == std::uint64_t{1000} * thousands);
  }));
}

TEST(Values, DurationsAndLists) {
  EXPECT_EQ(parse_duration("90"), 90);
  EXPECT_EQ(parse_duration("10m"), 600);
  EXPECT_EQ(parse_duration("1.5h"), 5400);
  EXPECT_THROW(parse_duration("10ms"), InputError);
  EXPECT_THAT(split_list("a, b ,c"), testing::ElementsAre("a", "b", "c"));
  EXPECT_THROW(split_list("a,"), InputError);
}

}  // namespace
}  // namespace nbody
