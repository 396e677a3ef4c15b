#include "app/window/stage/stage.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "sim/error.hpp"

namespace nbody::gui {

namespace {

void clear(int left, glm::ivec2 size, ImU32 colour) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
  glClearColor(parts.x, parts.y, parts.z, 1);
  glEnable(GL_SCISSOR_TEST);
  glScissor(left, 0, size.x, size.y);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace

void Stage::show(Picture picture) {
  const std::optional<Picture> before = std::exchange(picture_, std::move(picture));
  ++pictures_;
  const bool recast = !before || before->cast != picture_->cast;
  if (!before || before->opened != picture_->opened) begin_scene();
  if (awaited_ && picture_->cast->individual(*awaited_) != nullptr)
    selected = std::exchange(awaited_, {});
  if (recast && selected && !picture_->cast->index_of(*selected)) selected.reset();
  follow_paths(!before || before->epoch != picture_->epoch);

  if (arrows_.force > 0) return;
  for (std::size_t k = 0; k < picture_->accelerations.size(); ++k) {
    const double force = picture_->track.now.bodies[k].mass * norm(picture_->accelerations[k]);
    arrows_.force = std::max(arrows_.force, force);
  }
}

void Stage::begin_scene() {
  const View& view = picture_->opened->scene.view;
  const Cast& cast = *picture_->cast;
  const Bulk& bulk = picture_->bulk;
  look = Look::of(view);
  rig.start(*picture_);
  selected = preselected = cast.id_named(view.select);
  arrows_ = {std::max(bulk.fast, std::sqrt(picture_->G * cast.total_mass / bulk.radius))};
}

void Stage::follow_paths(bool afresh) {
  if (afresh || trails_mount_ != rig.mount()) trails_ = twin_trails_ = {};
  trails_mount_ = rig.mount();
  trails_.extend(picture_->track, trails_mount_, trail_span(*picture_));
  twin_trails_.extend(picture_->twin, trails_mount_, trail_span(*picture_));
}

void Stage::add_wishes(Wishes& wishes) const {
  wishes.selected = selected;
  wishes.watched.clear();
  for (const auto& id : {rig.mount().body, rig.mount().partner, selected}) {
    if (id) wishes.watched.push_back(*id);
  }
  wishes.accelerations = look.force_arrows;
  wishes.cells = look.cells;
}

View Stage::view() const {
  View view = picture_->opened->scene.view;
  look.write_to(view);
  const Camera& camera = rig.camera();
  view.target = camera.target;
  view.radius = camera.radius;
  view.azimuth = camera.azimuth;
  view.elevation = camera.elevation;

  const auto name_of = [this](std::optional<std::uint64_t> id) {
    const Individual* body = id ? picture_->cast->individual(*id) : nullptr;
    return body != nullptr ? body->name : "";
  };
  const std::string body = name_of(rig.mount().body);
  const std::string partner = name_of(rig.mount().partner);
  view.select = name_of(selected);
  view.follow = partner.empty() ? body : "";
  view.turn_with.clear();
  if (!body.empty() && !partner.empty()) view.turn_with = {body, partner};
  if (rig.mount().body && body.empty()) view.target = lens_.axes.origin;
  return view;
}

bool Stage::move_camera(double seconds) {
  const bool gliding = rig.update(*picture_, seconds);
  return rig.keep_in_view(picture_->track.now, selected, lens_, seconds) || gliding;
}

void Stage::draw(const Canvas& canvas, const Viewport& viewport) {
  // What lies beside the picture is the sidebar, and clearing is much cheaper than filling it.
  const glm::ivec2 pixels = viewport.pixels();
  gl::draw_into(viewport.framebuffer, pixels);
  const int whole_width =
      static_cast<int>(std::ceil(ImGui::GetIO().DisplaySize.x * viewport.pixel_ratio));
  clear(pixels.x, {whole_width - pixels.x, pixels.y}, canvas.theme().panel);
  if (!picture_ || picture_->cast->few())
    clear(0, pixels, canvas.theme().sky);  // Or the glow fills it.
  if (!picture_) return;

  const Knot& now = picture_->track.now;
  const Lens mounted = rig.camera().lens(viewport.size, viewport.foot);
  lens_ = mounted;
  lens_.axes = rig.mount().axes(now).axes_out(mounted.axes);
  pixel_ratio_ = viewport.pixel_ratio;
  const Colours colours(*picture_, look, canvas.theme());
  const Shot shot{*picture_,   look,  canvas,  colours,  *ImGui::GetBackgroundDrawList(),
                  rig.mount(), lens_, mounted, selected, arrow_lead_time()};

  draw_crowd(shot, viewport);
  marks_ = place_marks(shot, now);
  shot.list.PushClipRect({0, 0}, im(viewport.size));
  if (look.cells) draw_cells(shot);
  draw_orbit(shot);
  if (look.trails && trails_mount_ == rig.mount()) {
    draw_sweeps(shot, trails_);
    draw_trails(shot, twin_trails_, picture_->twin.now, true);
    draw_trails(shot, trails_, now, false);
  }
  std::vector<Box> labels = draw_lagrange_points(shot);
  queue_spheres(shot);
  draw_twin(shot);
  draw_arrows(shot, marks_, arrows_.force);
  draw_selection(shot, marks_);
  if (look.captions) labels.push_back(draw_captions(shot));
  if (look.names) draw_names(shot, marks_, labels);
  shot.list.PopClipRect();
}

void Stage::draw_crowd(const Shot& shot, const Viewport& viewport) {
  const FrameTarget& scale = picture_->scale;
  const CrowdLook crowd_look{
      .matrix = lens_.matrix(scale.origin, scale.length),
      .size = viewport.pixels(),
      .palette = shot.colours.palette(),
      .colour_by = look.colour_by,
      .speed_range = glm::dvec2(picture_->bulk.slow, picture_->bulk.fast) / scale.speed,
      .toning = {look.exposure, shot.canvas.theme().light},
      .thrifty = viewport.thrifty};
  try {
    if (crowd_cast_.lock() != picture_->cast) crowd_.set_traits(picture_->cast->traits);
    crowd_cast_ = picture_->cast;
    crowd_.draw(slots_.shown(), pictures_, crowd_look, viewport.framebuffer);
    problem_.clear();
  } catch (const HardwareError& error) {
    problem_ = error.what();
    gl::draw_into(viewport.framebuffer, crowd_look.size);
    clear(0, crowd_look.size, shot.canvas.theme().sky);
  }
}

// The spheres go over the trails and under the names, so ImGui calls for them in their turn.
void Stage::queue_spheres(const Shot& shot) {
  spheres_ = spheres_of(shot, marks_);
  shot.list.AddCallback(
      [](const ImDrawList*, const ImDrawCmd* command) {
        auto& stage = *static_cast<Stage*>(command->UserCallbackData);
        glDisable(GL_SCISSOR_TEST);
        stage.sphere_renderer_.draw(stage.spheres_, xy(ImGui::GetIO().DisplaySize));
      },
      this);
  shot.list.AddCallback(ImDrawCallback_ResetRenderState,
                        nullptr);  // NOLINT(performance-no-int-to-ptr)
}

const Mark* Stage::mark_at(glm::vec2 point, float reach) const {
  const auto gap = [point](const Mark& mark) {
    return glm::distance(mark.at, point) - mark.radius;
  };
  const auto nearest = std::ranges::min_element(marks_, {}, gap);
  return nearest != marks_.end() && gap(*nearest) <= reach ? &*nearest : nullptr;
}

std::optional<std::uint64_t> Stage::body_at(glm::vec2 point, float reach) const {
  if (!picture_) return std::nullopt;
  if (const Mark* mark = mark_at(point, reach)) return mark->state.id;
  if (crowd_cast_.lock() != picture_->cast) return std::nullopt;
  const auto index = crowd_.pick(slots_.shown(), point * pixel_ratio_, reach * pixel_ratio_);
  return index ? std::optional(picture_->cast->ids[*index]) : std::nullopt;
}

}  // namespace nbody::gui
