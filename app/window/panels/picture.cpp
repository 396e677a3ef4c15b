#include <fmt/format.h>

#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"
#include "app/window/stage/orbit_of.hpp"

namespace nbody::gui {

void draw_colour_choice(Context& context) {
  const std::array<Option, 3> options{{{"group", "A colour for each body or group."},
                                       {"speed", "Slow bodies orange, and fast ones blue."},
                                       {"mass", "Light bodies orange, and heavy ones blue."}}};
  ColourBy& mode = context.stage.look.colour_by;
  if (const auto chosen =
          context.ui.choice("Colour by", options, options.at(static_cast<std::size_t>(mode)).label,
                            "What the colours show (C).")) {
    mode = static_cast<ColourBy>(*chosen);
  }
}

void draw_dark_matter_switch(Context& context) {
  context.ui.check("Show dark matter", context.stage.look.dark_matter,
                   "Draw it faintly (D). It pulls whether it is shown or not.");
}

void draw_trails_switch(Context& context) {
  context.ui.check("Trails", context.stage.look.trails,
                   "The paths of the spheres and of the selected body (T).");
}

void draw_arrow_switches(Context& context) {
  Look& look = context.stage.look;
  context.ui.check("Velocity arrows", look.velocity_arrows,
                   "Lengths are in proportion to speed (V).");
  context.ui.check(
      "Force arrows", look.force_arrows,
      "The total pull on each body. Lengths go as its square root, so that weak pulls show too.");
}

void draw_mount_choice(Context& context) {
  Stage& stage = context.stage;
  const Picture& picture = *stage.picture();
  const Cast& cast = *picture.cast;
  const auto label_of = [&cast](const Mount& mount) -> std::string {
    if (mount.partner) return fmt::format("turns with {}", cast.name_of(*mount.partner));
    return mount.body ? "follows " + cast.name_of(*mount.body) : "stands still";
  };

  std::vector<Mount> mounts{{}};
  for (const Individual& body : cast.individuals) mounts.push_back({body.id});
  const std::vector<std::string>& pair = picture.opened->scene.view.turn_with;
  if (pair.size() == 2) mounts.push_back({cast.id_named(pair[0]), cast.id_named(pair[1])});
  if (const auto orbit = orbit_of(picture, stage.selected)) {
    if (const Mount mount{orbit->primary.id, stage.selected}; mount != mounts.back())
      mounts.push_back(mount);
  }
  std::vector<Option> options;
  options.reserve(mounts.size());
  for (const Mount& mount : mounts) options.push_back({label_of(mount)});
  if (const auto chosen = context.ui.choice("Camera", options, label_of(stage.rig.mount()),
                                            "The frame of reference, for trails too. Select a body "
                                            "to turn with it and what it orbits.")) {
    stage.rig.set_mount(mounts[*chosen], picture.track.now);
  }
}

void draw_picture_panel(Context& context) {
  Ui& ui = context.ui;
  Look& look = context.stage.look;
  const Cast& cast = *context.stage.picture()->cast;
  draw_colour_choice(context);
  draw_mount_choice(context);
  if (!cast.few()) {
    const auto format = [](double factor) { return fmt::format("{:.2g}×", factor); };
    if (const auto exposure = ui.slider("Exposure", look.exposure, {1.0 / 16, 16, true}, format,
                                        "A factor on the automatic exposure.")) {
      look.exposure = static_cast<float>(*exposure);
    }
  }
  if (cast.has_dark) draw_dark_matter_switch(context);
  draw_trails_switch(context);
  if (!cast.individuals.empty()) {
    ui.check("Names", look.names, "Label the bodies that have names.");
    draw_arrow_switches(context);
  }
  {
    const Disabled no_tree(!context.status.plan || context.status.plan->solver->exact());
    ui.check("Tree cells", look.cells,
             "The upper cells of the multipole solver's tree, when that solver runs.");
  }
  ui.check("Captions", look.captions, "The title, the clock, the scale bar and the legend.");
  if (ui.button("Frame the bodies", "Keep the bulk of the bodies in view (Home).", Ui::share(1)))
    action::frame_bodies(context);
}

}  // namespace nbody::gui
