#include "app/bench/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/bench/tables.hpp"

namespace nbody::bench {
namespace {

// Okabe and Ito's colours, which colour-blind viewers can tell apart, with grey for their yellow.
constexpr std::array kColours{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                              "#56b4e9", "#d55e00", "#000000", "#8c8c8c"};
constexpr double kWidth = 900;

// A report that was edited by hand can hold figures with no logarithm, which count as the least.
double power_of(double value) {
  return value > 0 ? std::clamp(std::log10(value), -30.0, 30.0) : -30;
}

// Spans whole powers of ten.
class Axis {
 public:
  Axis(const std::vector<Curve>& curves, std::vector<double> Curve::* values, double from,
       double to)
      : from_(from), to_(to) {
    for (const Curve& curve : curves) {
      for (const double value : curve.*values) {
        const double power = power_of(value);
        low_ = std::min(low_, static_cast<int>(std::floor(power)));
        high_ = std::max(high_, static_cast<int>(std::floor(power)) + 1);
      }
    }
  }

  double operator()(double value) const {
    return std::lerp(from_, to_, (power_of(value) - low_) / (high_ - low_));
  }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (int power = low_; power <= high_; ++power) values.push_back(std::pow(10.0, power));
    return values;
  }

 private:
  double from_, to_;
  int low_ = 100;
  int high_ = -100;
};

std::string label(double x, double y, std::string_view anchor, std::string_view words) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y + 4, anchor,
                     escape_markup(words));
}

std::string tick_text(double value) {
  return value < 1
             ? fmt::format("{:g}", value)
             : fmt::format("{}", with_commas(static_cast<std::uint64_t>(std::llround(value))));
}

std::string picture(double height, std::string_view title, std::string_view content) {
  return fmt::format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>)", kWidth,
                     height, escape_markup(title), content);
}

std::string draw_curve(const Curve& curve, const Axis& x, const Axis& y, std::string_view style) {
  std::string points;
  std::string dots;
  for (std::size_t k = 0; k < curve.x.size(); ++k) {
    points += fmt::format("{:.1f},{:.1f} ", x(curve.x[k]), y(curve.y[k]));
    dots +=
        fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"><title>{}: {}, {}</title></circle>)",
                    x(curve.x[k]), y(curve.y[k]), curve.x.size() == 1 ? 5 : 2,
                    escape_markup(curve.name), readable(curve.x[k]), readable(curve.y[k]));
  }
  return fmt::format(R"(<g {}><polyline fill="none" points="{}"/>{}</g>)", style, points, dots);
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    escaped += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string svg_curves(const std::vector<Curve>& curves, std::string_view x_label,
                       std::string_view y_label) {
  constexpr double kLeft = 80;
  constexpr double kRight = 690;
  constexpr double kTop = 40;
  constexpr double kBottom = 400;
  const Axis x(curves, &Curve::x, kLeft, kRight);
  const Axis y(curves, &Curve::y, kBottom, kTop);

  std::string content = label(0, 12, "start", y_label);
  content += label((kLeft + kRight) / 2, kBottom + 42, "middle", x_label);
  for (const double tick : x.ticks()) {
    content += fmt::format(R"(<path class="grid" d="M{:.1f} {}V{}"/>)", x(tick), kTop, kBottom);
    content += label(x(tick), kBottom + 16, "middle", tick_text(tick));
  }
  for (const double tick : y.ticks()) {
    content += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", kLeft, y(tick), kRight);
    content += label(kLeft - 8, y(tick), "end", tick_text(tick));
  }
  double legend_y = kTop;
  for (std::size_t k = 0; k < curves.size(); ++k, legend_y += 22) {
    const std::string style =
        fmt::format(R"(stroke="{0}" fill="{0}" stroke-width="2" stroke-dasharray="{1}")",
                    kColours.at(k % kColours.size()), k < kColours.size() ? "none" : "5 3");
    content += draw_curve(curves[k], x, y, style);
    content += fmt::format(R"(<path {} d="M{} {}h22"/>)", style, kRight + 20, legend_y);
    content += label(kRight + 50, legend_y, "start", curves[k].name);
  }
  return picture(std::max(kBottom + 56, legend_y), fmt::format("{} against {}", y_label, x_label),
                 content);
}

std::string svg_bars(const std::vector<Bar>& bars, std::string_view unit) {
  constexpr double kLeft = 150;
  constexpr double kLongest = 620;
  const double most = std::ranges::max(bars, {}, &Bar::value).value;
  std::string content;
  double top = 4;
  for (const Bar& bar : bars) {
    const double length = std::max(1.0, kLongest * bar.value / most);
    content += label(kLeft - 10, top + 10, "end", bar.name);
    content += fmt::format(R"(<rect x="{}" y="{}" width="{:.1f}" height="20" rx="2" fill="{}"/>)",
                           kLeft, top, length, kColours.at(bar.highlighted ? 2 : 0));
    content += label(kLeft + length + 8, top + 10, "start",
                     fmt::format("{} {}", readable(bar.value), unit));
    top += 28;
  }
  return picture(top, fmt::format("Each solver's rate in {}", unit), content);
}

}  // namespace nbody::bench
