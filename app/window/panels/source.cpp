#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"
#include "app/window/ui/figures.hpp"

namespace nbody::gui {
namespace {

void draw_scene_choice(Context& context) {
  std::vector<Option> options;
  for (const SceneInfo& scene : scene_table()) options.push_back({scene.title, scene.description});
  if (const auto chosen = context.ui.choice("Scene", options, context.status.opened->scene.title,
                                            "The built-in scenes.")) {
    const SceneInfo& scene = scene_table()[*chosen];
    action::open_built_in(context, scene.name, scene.default_bodies > 0);
  }
}

void draw_units_choice(Context& context, const Obstacle& obstacle) {
  for (const UnitsInfo& units : units_table()) {
    const std::string name(units.name);
    if (context.ui.button("Run in " + name + " units", std::string(units.description), Ui::share(1),
                          name == obstacle.units)) {
      action::reopen(context, [&](SourceRequest& request) { request.units = name; });
    }
  }
}

void draw_obstacle(Context& context, const Obstacle& obstacle) {
  Ui& ui = context.ui;
  ui.text("Shown, but not run: " + obstacle.reason + ".", ui.theme().warning);
  const auto offer = [&](const std::string& label, const std::string& tip,
                         bool SourceRequest::* flag) {
    if (!ui.button(label, tip, Ui::share(1), true)) return;
    action::reopen(context, [flag](SourceRequest& request) { request.*flag = true; });
  };
  switch (obstacle.kind) {
    case Obstacle::Kind::unbound:
      draw_units_choice(context, obstacle);
      break;
    case Obstacle::Kind::no_velocities:
      offer("Run from rest", "Start every body at rest.", &SourceRequest::at_rest);
      break;
    case Obstacle::Kind::cosmological:
      offer("Run as isolated", "Ignore the box and the expansion.", &SourceRequest::isolated);
      break;
  }
}

void draw_series(Context& context) {
  const Opened& opened = *context.status.opened;
  const auto number = static_cast<std::size_t>(context.status.reach.now);
  const std::filesystem::path& path = opened.series.at(number);
  context.ui.note(fmt::format("Snapshot {} of {}: {}", number + 1, opened.series.size(),
                              path.filename().string()));
  if (!context.ui.button("Simulate from here", "Leave the series, and run this snapshot on.",
                         Ui::share(1)))
    return;
  Opening opening{opened.request};
  opening.request.name = path.string();
  action::open(context, opening);
}

}  // namespace

void draw_body_count(Context& context) {
  const auto two_digits = [](double count) {
    const double unit = std::pow(10, std::floor(std::log10(count)) - 1);
    return static_cast<std::uint64_t>(std::round(count / unit) * unit);
  };
  const auto count = static_cast<double>(context.status.needs.count);
  const auto format = [&](double value) {
    const std::uint64_t shown = value == count ? context.status.needs.count : two_digits(value);
    return shown < 1000000 ? format_count(shown)
                           : format_figure(static_cast<double>(shown) / 1e6) + " M";
  };
  const Range range{100, context.desk.gpu_problem ? 2e6 : 3.2e7, true};
  const Disabled fixed(!context.status.opened->scene.generated);
  if (const auto chosen =
          context.ui.slider("Bodies", count, range, format,
                            "Start a generated scene again with this many bodies.", false)) {
    action::reopen(context, [&](SourceRequest& request) { request.bodies = two_digits(*chosen); });
  }
}

void draw_source_notes(Context& context) {
  for (const std::string& note : context.status.notes) context.ui.note(note);
}

void draw_source_panel(Context& context) {
  const Scene& scene = context.status.opened->scene;
  draw_scene_choice(context);
  if (scene.generated) draw_body_count(context);
  if (context.status.series()) {
    draw_series(context);
    return;
  }
  for (const Obstacle& obstacle : scene.obstacles) draw_obstacle(context, obstacle);
}

}  // namespace nbody::gui
