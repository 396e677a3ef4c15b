#include "app/bench/curves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace nbody::bench {
namespace {

Curve& curve_of(std::vector<Curve>& curves, const Rung& rung) {
  const std::string name = rung.name() + (rung.precision == "double" ? ", double" : "");
  const auto found = std::ranges::find(curves, name, &Curve::name);
  return found != curves.end() ? *found : curves.emplace_back(Curve{name});
}

template <class Value>
std::vector<Curve> against_bodies(const Report& report, Value value) {
  std::vector<Result> results = report.results;
  std::ranges::stable_sort(results, {}, [](const Result& result) { return result.rung.bodies; });
  std::vector<Curve> curves;
  for (const Result& result : results) {
    if (!result.speed) continue;
    Curve& curve = curve_of(curves, result.rung);
    curve.x.push_back(static_cast<double>(result.rung.bodies));
    curve.y.push_back(value(result));
  }
  return curves;
}

}  // namespace

std::vector<Curve> step_time_curves(const Report& report) {
  return against_bodies(report, [](const Result& result) { return result.speed->step_ms.median; });
}

std::vector<Curve> rate_curves(const Report& report) {
  return against_bodies(
      report, [](const Result& result) { return result.interactions_per_second() / 1e9; });
}

std::vector<Curve> roofline_curves(const Report& report) {
  std::vector<Curve> curves;
  std::set<std::string> precisions;
  double least = 0.25;
  double most = 100;
  for (const Result& result : report.results) {
    if (!result.speed || !result.speed->flops_per_second || !result.speed->bytes_per_second)
      continue;
    const double intensity = *result.speed->flops_per_second / *result.speed->bytes_per_second;
    Curve& point = curve_of(curves, result.rung);
    point.x = {intensity};
    point.y = {*result.speed->flops_per_second / 1e9};
    least = std::min(least, intensity / 2);
    most = std::max(most, intensity * 2);
    precisions.insert(result.rung.precision);
  }
  for (const Peak& peak : report.machine.peaks) {
    for (const std::string& precision : precisions) {
      const double top = (precision == "double" ? peak.double_flops : peak.single_flops) / 1e9;
      const double slope = peak.bytes_per_second / 1e9;
      Curve& roof = curve_of(curves, {peak.backend, "roof", precision, 0, peak.device});
      roof.x = {least, std::clamp(top / slope, least, most), most};
      for (const double intensity : roof.x) roof.y.push_back(std::min(top, slope * intensity));
    }
  }
  return curves;
}

}  // namespace nbody::bench
