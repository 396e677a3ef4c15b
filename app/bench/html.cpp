#include <fmt/format.h>

#include <algorithm>

#include "app/bench/formats.hpp"
#include "app/bench/svg.hpp"
#include "app/bench/tables.hpp"

namespace nbody::bench {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<style>
  body { font: 15px/1.5 system-ui, sans-serif; color: #1c2128; background: #fff;
         max-width: 900px; margin: 2em auto; padding: 0 1em; }
  h1 { font-size: 1.6em; } h2 { font-size: 1.25em; margin-top: 2em; } h3 { font-size: 1em; }
  pre { background: #f4f6f8; padding: 1em; border-radius: 6px; white-space: pre-wrap; }
  .table { overflow-x: auto; margin: 1em 0; }
  table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
  th, td { text-align: right; padding: .25em .6em; border-bottom: 1px solid #e1e4e8;
           white-space: nowrap; }
  th:first-child, td:first-child { text-align: left; }
  svg { width: 100%; font-size: 13px; } .grid { stroke: #e1e4e8; }
  .failure { background: #fdecea; border-left: 4px solid #d55e00; padding: .5em 1em; }
</style>
)";

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", tag, escape_markup(text));
}

std::string to_html(const Table& table) {
  std::string html = table.title.empty() ? "" : element("h3", table.title);
  html += R"(<div class="table"><table>)";
  for (const auto& row : table.rows) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += element(&row == table.rows.data() ? "th" : "td", cell);
    html += "</tr>";
  }
  return html + "</table></div>\n";
}

// At the size that the most rungs were measured at, and of those the largest.
std::string ladder_plot(const Report& report) {
  std::vector<Bar> bars;
  Rung shown;
  for (const Result& candidate : report.results) {
    std::vector<Bar> group;
    for (const Result& result : report.results) {
      const Rung& rung = result.rung;
      if (result.speed && rung.bodies == candidate.rung.bodies &&
          rung.precision == candidate.rung.precision) {
        group.push_back({rung.name(), result.interactions_per_second() / 1e9, rung.on_gpu()});
      }
    }
    if (std::pair(group.size(), candidate.rung.bodies) > std::pair(bars.size(), shown.bodies)) {
      bars = std::move(group);
      shown = candidate.rung;
    }
  }
  if (bars.empty()) return "";
  return element("h2", fmt::format("The ladder at {} bodies, in {} precision",
                                   with_commas(shown.bodies), shown.precision)) +
         svg_bars(bars, "G/s");
}

std::string curve_plot(std::string_view title, const std::vector<Curve>& curves,
                       std::string_view x_label, std::string_view y_label) {
  if (std::ranges::none_of(curves, [](const Curve& curve) { return curve.x.size() > 1; }))
    return "";
  return element("h2", title) + svg_curves(curves, x_label, y_label);
}

}  // namespace

std::string to_html(const Report& report) {
  const Machine& machine = report.machine;
  const std::string title = "nbody on " + machine.label();
  std::string html = std::string(kHead) + element("title", title) + element("h1", title);
  html += element("pre", fmt::format("Host    {}, {}\n{}Date    {}", machine.host, machine.system,
                                     describe(machine), machine.date));
  for (const std::string& failure : report.failures) {
    html += fmt::format(R"(<p class="failure">Failed: {}</p>)", escape_markup(failure));
  }
  html += ladder_plot(report);
  html += curve_plot("Time", step_time_curves(report), "bodies", "milliseconds a step");
  html += curve_plot("Rate", rate_curves(report), "bodies", "billions of interactions a second");
  html += curve_plot("Roofline", roofline_curves(report), "operations a byte", "GFLOP/s");
  html += element("h2", "Remarks") + "<ul>";
  for (const std::string& remark : make_remarks(report)) html += element("li", remark);
  html += "</ul>" + element("h2", "Figures");
  for (const Table& table : make_tables(report)) html += to_html(table);
  return html + "</html>\n";
}

}  // namespace nbody::bench
