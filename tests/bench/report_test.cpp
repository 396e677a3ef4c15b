#include <rapidcheck.h>

#include "app/bench/compare.hpp"
#include "app/bench/formats.hpp"
#include "app/bench/select.hpp"
#include "app/bench/soak.hpp"
#include "app/bench/svg.hpp"
#include "app/bench/tables.hpp"
#include "sim/error.hpp"
#include "tests/support/errors.hpp"

namespace nbody::bench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Result timed(const std::string& backend, const std::string& solver, std::uint64_t bodies, double ms,
             int device = 0) {
  return {.rung = {backend, solver, "single", bodies, device},
          .all_pairs = solver != "fmm",
          .speed = Speed{.step_ms = summarise({ms})}};
}

TEST(Timing, IgnoresOneStrayAndKeepsItsOrder) {
  std::vector<double> samples(20, 2.0);
  samples[7] = 50;
  EXPECT_EQ(summarise(samples), (Timing{2, 2, 50, kLeastNoise, 20}));
  EXPECT_DOUBLE_EQ(summarise({15, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}).noise, 0.8);
  EXPECT_TRUE(rc::check([] {
    const auto counts =
        *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 999)));
    const Timing timing = summarise({counts.begin(), counts.end()});
    RC_ASSERT(timing.min <= timing.median && timing.median <= timing.max);
    const auto below = std::ranges::count_if(counts, [&](int c) { return c < timing.median; });
    RC_ASSERT(2 * below <= std::ssize(counts));
  }));
}

TEST(SpeedUp, IsOverTheBestCpuSolverAndTheRungBefore) {
  const Report report{.results = {timed("cpu", "serial", 10, 800), timed("cpu", "simd", 10, 40),
                                  timed("cuda", "naive", 10, 4), timed("cuda", "tiled", 10, 2),
                                  timed("cuda", "naive", 20, 16)}};
  EXPECT_EQ(speed_up(report, report.results[0]).over_rung_before, std::nullopt);
  EXPECT_EQ(speed_up(report, report.results[3]).over_best_cpu, 20);
  EXPECT_EQ(speed_up(report, report.results[3]).over_rung_before, 2);
  EXPECT_EQ(speed_up(report, report.results[4]).over_best_cpu, std::nullopt);
  EXPECT_EQ(speed_up(report, report.results[4]).over_rung_before, std::nullopt);
}

TEST(Crossover, LiesWhereTheCurvesCross) {
  Report report;
  for (std::uint64_t count = 2; count <= 1 << 20; count *= 2) {
    const auto n = static_cast<double>(count);
    if (count < 1 << 15) report.results.push_back(timed("cpu", "simd", count, 1e-7 * n * n));
    report.results.push_back(timed("cuda", "symmetric", count, 0.01 + 1e-9 * n * n));
    report.results.push_back(timed("cuda", "fmm", count, 0.02 + 1e-4 * n));
  }
  const auto crossovers = find_crossovers(report);  // At 318 and at 100,100 bodies.
  ASSERT_EQ(crossovers.size(), 2U);
  EXPECT_EQ(crossovers[0].name, "CPU to GPU");
  EXPECT_EQ(std::pair(crossovers[0].bodies_before, crossovers[0].bodies), std::pair(256UL, 512UL));
  EXPECT_EQ(crossovers[1].name, "all pairs to multipole on cuda");
  EXPECT_EQ(crossovers[1].bodies, 131072U);
  const std::vector<Table> tables = make_tables(report);
  ASSERT_EQ(tables.size(), 1U);
  EXPECT_THAT(tables[0].rows.at(20), ElementsAre("1,048,576", "-", "1,100", "105"));
  EXPECT_THAT(
      find_crossovers({.results = {timed("cpu", "simd", 2, 9), timed("cuda", "tiled", 2, 1)}}),
      IsEmpty());
}

TEST(Baseline, AllowsTheNoiseOfBothRunsAndNoMore) {
  const Report old{.results = {timed("cuda", "tiled", 10, 100)}};
  const auto check = [&](const Result& now) { return check_baseline({.results = {now}}, old); };
  EXPECT_THAT(check(timed("cuda", "tiled", 10, 50)), IsEmpty());
  EXPECT_THAT(check(timed("cuda", "tiled", 10, 101.9)), IsEmpty());
  EXPECT_THAT(check(timed("cuda", "tiled", 10, 102.1)), ElementsAre(HasSubstr("2.1% slower")));
  EXPECT_THAT(check(timed("cuda", "tiled", 10, 110, 3)), ElementsAre(HasSubstr("cuda:3 tiled")));

  Result other = timed("cuda", "tiled", 10, 100);
  other.work.softening = 1;
  EXPECT_THAT([&] { check(other); }, test::throws_with<InputError>("unlike work"));
  EXPECT_THAT(check_baseline({.skipped = {{old.results[0].rung, "no memory"}}}, old),
              ElementsAre(HasSubstr("no memory")));
}

TEST(MinRate, JudgesEachGpuByItsBestAllPairsSolver) {
  const Report node{.results = {timed("cpu", "simd", 1000, 1000), timed("cuda", "naive", 1000, 9),
                                timed("cuda", "tiled", 1000, 1), timed("cuda", "tiled", 1000, 2, 1),
                                timed("cuda", "fmm", 1000, 0.1, 1)}};
  EXPECT_THAT(check_min_rate(node, 0.4e9), IsEmpty());
  EXPECT_THAT(check_min_rate(node, 0.9e9), ElementsAre(HasSubstr("cuda:1 tiled")));
  EXPECT_THAT(check_min_rate({}, 1), Not(IsEmpty()));
}

TEST(Merge, KeepsTheNewestOfEachRungInTheLaddersOrder) {
  Result wide = timed("cuda", "tiled", 10, 3);
  wide.block_size = 512;
  const Result simd = timed("cpu", "simd", 10, 7);
  Report report{.results = {timed("cuda", "tiled", 10, 9)}, .skipped = {{simd.rung, "slow"}}};
  merge(report, {.results = {wide, timed("cuda", "tiled", 10, 5), simd}});
  const auto times = [](const Report& of) {
    std::vector<double> ms;
    for (const Result& result : of.results) ms.push_back(result.speed.value().step_ms.median);
    return ms;
  };
  EXPECT_THAT(times(report), ElementsAre(7, 5, 3));
  EXPECT_THAT(report.skipped, IsEmpty());
  EXPECT_THAT(times(select(report, [](const Result& r) { return r.rung.on_gpu(); })),
              ElementsAre(3));
}

TEST(Sag, IsALastingSlowdownAndNotOneSlowRound) {
  Soak soak{.step_ms = std::vector<double>(105, 1.0)};
  soak.step_ms[50] = 9;
  EXPECT_EQ(find_sag(soak), std::nullopt);
  std::fill(soak.step_ms.end() - 8, soak.step_ms.end(), 1.25);
  EXPECT_THAT(find_sag(soak), testing::Optional(HasSubstr("20%")));
}

Report full_report() {
  Result good = timed("cuda", "tiled", 4096, 0.125);
  good.work = {"plummer", "leapfrog", 0.01, 1e-3};
  good.speed->phases[Phase::force] = 0.1;
  good.speed->flops_per_second = 4e13;
  good.speed->bytes_per_second = 1e11;
  good.speed->health = {.watts = 400, .throttling = std::vector<std::string>{"power cap"}};
  good.soak = Soak{.seconds = 2, .steps_per_round = 5, .state_hash = "ab", .step_ms = {1, 2}};
  const Result wrong{.rung = {"cpu", "simd", "single", 4096},
                     .force_error = {.max = std::numeric_limits<double>::infinity()},
                     .fault = "wrong forces"};
  return {.machine = {.host = "node",
                      .cuda = {.devices = {{.name = "A GPU"}}},
                      .peaks = {{"cuda", 0, 0, 6e13, 3e13, 2e12}}},
          .results = {wrong, good},
          .skipped = {{wrong.rung, "too slow"}},
          .failures = {"one"}};
}

TEST(ReportJson, ReadsBackWhole) {
  const std::string json = to_json(full_report());
  const Report back = from_json(json, "a.json");
  EXPECT_EQ(to_json(back), json);
  EXPECT_EQ(to_html(back), to_html(full_report()));
  EXPECT_FALSE(back.results.at(0).speed);
  EXPECT_EQ(back.results.at(1).speed.value().joules_per_step(), 0.05);
}

TEST(ReportJson, DamageIsRefusedByNameOrHarmless) {
  for (const char* text :
       {"", "[]", "{}", R"({"format": "nbody-bench", "version": 99})",
        R"({"format": "nbody-bench", "version": 1, "results": [{"verified": true}]})"}) {
    EXPECT_THAT([&] { from_json(text, "a.json"); }, test::throws_with<InputError>("a.json"));
  }
  const std::string json = to_json(full_report());
  EXPECT_TRUE(rc::check([&] {
    std::string damaged = json;
    damaged[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, json.size()))] =
        *rc::gen::element('0', '-', '"', 'e', ' ');
    try {
      const Report report = from_json(damaged, "a.json");
      RC_ASSERT(!(to_text(report) + to_csv(report) + to_html(report)).empty());
    } catch (const InputError& error) {
      RC_ASSERT(std::string(error.what()).starts_with("a.json"));
    }
  }));
}

TEST(ReportFormats, PlotFiguresThatHaveNoLogarithm) {
  for (const double figure : {0.0, -1.0, std::numeric_limits<double>::quiet_NaN()}) {
    const std::string svg = svg_curves({{.name = "a", .x = {1, 10}, .y = {figure, 5}}}, "x", "y");
    EXPECT_THAT(svg, testing::ContainsRegex(R"(points="80\.0,400\.0 385\.0,[0-9.]+ ")"));
  }
}

TEST(ReportFormats, KeepTextAsText) {
  Report report = full_report();
  report.machine.host = "=cmd()";
  report.machine.cpu.name = report.failures[0] = report.results[1].rung.solver =
      report.results[1].work.source = "<script>\"";
  EXPECT_THAT(to_html(report), Not(HasSubstr("<script")));
  EXPECT_THAT(to_csv(report), Not(testing::ContainsRegex(",\"?=cmd")));
}

TEST(ReportFormats, FiguresAreReadable) {
  EXPECT_EQ(readable(0.012345), "0.0123");
  EXPECT_EQ(readable(45.64), "45.6");
  EXPECT_EQ(readable(3250.4), "3,250");
  EXPECT_THAT(to_text(full_report()), HasSubstr("unknown"));
}

}  // namespace
}  // namespace nbody::bench
