#include <fmt/format.h>

#include <cmath>

#include "app/window/actions.hpp"
#include "app/window/panels/panels.hpp"
#include "app/window/ui/figures.hpp"

namespace nbody::gui {
namespace {

std::string shown_choice(bool automatic, std::string_view chosen) {
  return automatic ? fmt::format("auto ({})", chosen) : std::string(chosen);
}

void draw_backend_toggle(Context& context) {
  Ui& ui = context.ui;
  const std::optional<std::string>& problem = context.desk.gpu_problem;
  const std::array<Option, 3> options{
      {{"CPU", "Compute on the processor's cores (G). The state is kept."},
       {"GPU", problem.value_or("Compute on the graphics card (G). The state is kept."), !problem},
       {"OpenCL",
        "Compute on any maker's graphics card, through its OpenCL driver. The state is kept."}}};
  const std::string current = label_of(context.status.plan->solver->backend);
  if (const auto chosen = ui.segments("Backend", options, current, ui.px(32))) {
    action::use_backend(context, static_cast<Backend>(*chosen));
  }
  if (!problem || context.desk.looking_for_gpu) return;
  ui.note("No GPU: " + problem->substr(0, std::min(problem->find(':'), problem->find(". "))) + ".");
}

void draw_solver_choice(Context& context) {
  const Plan& plan = *context.status.plan;
  Settings settings = context.status.settings;
  std::vector<Option> options{{"auto", "The fastest solver that keeps the accuracy."}};
  for (const SolverInfo& solver : solver_table()) {
    if (solver.backend != plan.solver->backend) continue;
    const auto problem = solver.mixed ? why_unavailable(solver, plan.device) : std::nullopt;
    options.push_back(
        {std::string(solver.name), problem.value_or(std::string(solver.description)), !problem});
  }
  const bool offers_kernel = context.desk.kernel.file() && plan.solver->backend == Backend::opencl;
  if (offers_kernel)
    options.push_back(
        {std::string(custom_solver().name), std::string(custom_solver().description)});
  const auto chosen = context.ui.choice(
      "Solver", options, shown_choice(!settings.solver && !plan.kernel, plan.solver->label()),
      "How the forces are summed.");
  if (!chosen) return;
  if (offers_kernel && *chosen == options.size() - 1) return action::use_kernel(context);
  settings.kernel.reset();
  settings.solver = *chosen == 0 ? std::nullopt : std::optional(options[*chosen].label);
  if (*chosen > 0) settings.backend = plan.solver->backend;
  action::configure(context, settings);
}

void draw_precision_choice(Context& context) {
  const std::array<Option, 3> options{
      {{"auto", "Single precision while that keeps the error small."},
       {"single", "32-bit arithmetic in the force sum."},
       {"double", "64-bit arithmetic in the force sum."}}};
  Settings settings = context.status.settings;
  const auto chosen = context.ui.choice(
      "Precision", options,
      shown_choice(!settings.precision, context.status.plan->solver->mixed
                                            ? "mixed"
                                            : to_string(context.status.plan->precision)),
      "The arithmetic of the force sum. Positions and velocities are always double.");
  if (!chosen) return;
  settings.precision = parse_precision(options.at(*chosen).label);
  action::configure(context, settings);
}

void draw_accuracy_slider(Context& context) {
  Settings settings = context.status.settings;
  const auto nice = [](double value) { return round_down_nicely(1.4 * value); };
  const auto chosen = context.ui.slider(
      "Accuracy", context.status.plan->accuracy, {1e-2, 1e-5, true},
      [&](double value) {
        return fmt::format("{:.2g}", value == context.status.plan->accuracy ? value : nice(value));
      },
      "The force error that the multipole solver keeps for 99 bodies in 100. Less error takes more "
      "time.",
      false);
  if (!chosen) return;
  settings.accuracy = nice(*chosen);
  action::configure(context, settings);
}

void draw_route(Context& context) {
  Ui& ui = context.ui;
  const FrameSlots& slots = context.stage.slots();
  if (!slots.sharing_problem().empty()) {
    ui.text("Frames are copied through the host. " + slots.sharing_problem(), ui.theme().warning,
            kSmallType);
    return;
  }
  ui.check("Zero-copy drawing", context.desk.wishes.zero_copy,
           "On, CUDA writes straight into OpenGL's buffer. Off, each frame goes through the host's "
           "memory and back.");
}

}  // namespace

void draw_hardware_panel(Context& context) {
  draw_backend_toggle(context);
  draw_solver_choice(context);
  draw_precision_choice(context);
  if (!context.status.plan->solver->exact()) draw_accuracy_slider(context);
  if (context.status.needs.device) draw_route(context);
}

}  // namespace nbody::gui
