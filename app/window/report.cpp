#include "app/window/report.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "sim/error.hpp"

namespace nbody::gui {
namespace {

using nlohmann::json;

json list(const Vec3d& v) { return {v.x, v.y, v.z}; }
json list(glm::vec2 v) { return {v.x, v.y}; }

template <class T>
json or_null(const std::optional<T>& value) {
  return value ? json(*value) : json();
}

json simulation_of(const Context& context) {
  const Status& status = context.status;
  if (!status.plan) return {};
  const Plan& plan = *status.plan;
  const StepTimes& times = context.desk.timings.recent();
  json phases;
  for (std::size_t k = 0; k < kPhaseNames.size(); ++k)
    phases[kPhaseNames.at(k)] = times.phase_ms.at(k);
  json charts = json::object();
  for (const Chart& chart : *status.readings.charts) {
    for (const Curve& curve : chart.curves) {
      charts[chart.info->name][curve.label] = curve.y.empty() ? json() : json(curve.y.back());
    }
  }
  const auto& force_error = status.readings.force_error;
  return {{"backend", to_string(plan.solver->backend)},
          {"solver", plan.solver->name},
          {"precision", to_string(plan.precision)},
          {"accuracy", plan.accuracy},
          {"integrator", plan.integrator->name},
          {"dt", plan.dt},
          {"G", plan.G},
          {"twin", status.twin.has_value()},
          {"steps_per_second", status.steps_per_second},
          {"wall_ms", times.wall_ms},
          {"kernel_ms", times.kernel_ms()},
          {"phases_ms", phases},
          {"switches", context.desk.timings.switches().size()},
          {"energy_error", or_null(status.readings.energy_error)},
          {"force_error_p99", force_error ? json(force_error->p99) : json()},
          {"plots", charts}};
}

json picture_of(const Context& context) {
  const Stage& stage = context.stage;
  const Picture* picture = stage.picture();
  if (picture == nullptr) return {};
  json bodies = json::object();
  for (const Mark& mark : stage.marks()) {
    const BodyState& state = mark.state;
    const auto tip = stage.lens().project(state.position + mark.arrow);
    bodies[picture->cast->name_of(state.id)] = {{"mass", state.mass},
                                                {"position", list(state.position)},
                                                {"velocity", list(state.velocity)},
                                                {"at", list(mark.at)},
                                                {"arrow", tip ? list(tip->at) : json()}};
  }
  const auto name_of = [&](std::optional<std::uint64_t> id) {
    return id ? json(picture->cast->name_of(*id)) : json();
  };
  constexpr std::array kRoutes{"host", "zero-copy", "copy"};
  const Camera& camera = stage.rig.camera();
  return {{"size", list(context.viewport.size)},
          {"centre", list(stage.lens().centre())},
          {"route", kRoutes.at(static_cast<std::size_t>(context.stage.slots().route()))},
          {"sharing_problem", context.stage.slots().sharing_problem()},
          {"cells", picture->cells.size()},
          {"target", list(camera.target)},
          {"radius", camera.radius},
          {"azimuth", camera.azimuth},
          {"elevation", camera.elevation},
          {"follows", name_of(stage.rig.mount().body)},
          {"turns_with", name_of(stage.rig.mount().partner)},
          {"selected", name_of(stage.selected)},
          {"bodies", bodies}};
}

}  // namespace

void write_report(const Context& context, const std::map<std::string, Spot>& spots, bool settled,
                  const std::filesystem::path& path) {
  const Status& status = context.status;
  json report{{"frame", ImGui::GetFrameCount()},
              {"settled", settled},
              {"renderer", gl::renderer_name()},
              {"compute_shaders", gl::has_compute_shaders()},
              {"frames_per_second", context.desk.frames_per_second},
              {"scale", context.ui.px(1)},
              {"gpu_problem", or_null(context.desk.gpu_problem)},
              {"title", status.opened ? status.opened->scene.title : ""},
              {"bodies", status.needs.count},
              {"playing", status.playing},
              {"film_frames", context.recorder.film_frames()},
              {"time", status.clock.time},
              {"step", status.clock.step},
              {"timeline",
               {{"first", status.reach.first},
                {"now", status.reach.now},
                {"last", status.reach.last},
                {"bytes", status.reach.bytes}}},
              {"simulation", simulation_of(context)},
              {"picture", picture_of(context)},
              {"messages", json::array()},
              {"controls", json::object()}};
  for (const Toast& toast : context.desk.toasts) report["messages"].push_back(toast.message.text);
  for (const auto& [name, spot] : spots) {
    report["controls"][name] = {{"at", list(spot.centre)},
                                {"size", list(spot.size)},
                                {"enabled", spot.enabled},
                                {"visible", spot.visible}};
  }

  // Not through NewFile, which waits for the disk.
  const std::filesystem::path draft = path.string() + ".draft";
  if (!(std::ofstream(draft) << report.dump(-1, ' ', false, json::error_handler_t::replace))) {
    throw InputError("cannot write the report to " + path.string());
  }
  std::filesystem::rename(draft, path);
}

}  // namespace nbody::gui
