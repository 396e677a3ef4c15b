#include "app/window/viewer.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <future>

#include "app/window/actions.hpp"
#include "app/window/frame_feed.hpp"
#include "app/window/hands.hpp"
#include "app/window/keys.hpp"
#include "app/window/pacer.hpp"
#include "app/window/panels/panels.hpp"
#include "app/window/report.hpp"
#include "app/window/window.hpp"
#include "sim/hardware.hpp"

namespace nbody::gui {
namespace {

class Viewer {
 public:
  explicit Viewer(const ViewerOptions& options);
  void run();

 private:
  void wait_for_frame();
  void frame();
  void exchange_with_worker();
  void draw();
  void operate(Context& context);
  void send_wishes();
  void keep_preferences();
  void tell(std::vector<Message> messages);
  [[nodiscard]] float scale() const;

  const ViewerOptions& options_;
  Window window_;
  Ui ui_;
  Window::Input input_{window_};
  Stage stage_;
  gl::Timer draw_timer_;
  Recorder recorder_;
  Hands hands_;
  Desk desk_;
  Preferences saved_preferences_;
  bool light_for_this_run_ = false;  // Only the command line asks for it, so it is not kept.
  bool software_ = gl::is_software();
  Pacer pacer_{Window::refresh_rate(), software_};
  std::future<std::optional<std::string>> gpu_problem_;

  Status status_;
  std::optional<Wishes> sent_wishes_;

  bool gliding_ = false;
  std::string drawing_problem_;
  double transfer_ms_ = 0;
  std::atomic<bool> woken_ = false;
  // After the stage, so that it has stopped writing to the stage's slots before they go.
  Worker worker_{[this] {
    woken_ = true;
    Window::wake();
  }};
  FrameFeed feed_{stage_.slots(), worker_};
};

Viewer::Viewer(const ViewerOptions& options) : options_(options), window_(options.size) {
  desk_.preferences = Preferences::load();
  light_for_this_run_ = options.light && !desk_.preferences.light;
  desk_.preferences.light |= options.light;
  saved_preferences_ = desk_.preferences;
  desk_.wishes = {.speed = options.speed, .zero_copy = options.zero_copy};
  desk_.fullscreen = options.fullscreen;
  const Settings& given = options.settings;
  desk_.machine = {.threads = given.threads, .device = given.device};
  if (given.backend == Backend::cpu) desk_.machine.backend = Backend::cpu;
  desk_.kernel = KernelWatch(given.kernel);
  gpu_problem_ = std::async(std::launch::async, [device = given.device.value_or(0)] {
    return why_unavailable(Backend::cuda, device);
  });
  send_wishes();
  worker_.send([load = options.load](Session& session) { session.adopt(load()); }, "Loading");
}

void Viewer::run() {
  while (!window_.closing() && !desk_.quitting) {
    wait_for_frame();
    pacer_.begin_frame();
    frame();
    pacer_.end_frame();
    desk_.frames_per_second = pacer_.frames_per_second();
  }
  window_.hide();
}

void Viewer::wait_for_frame() {
  for (double pause = 0;;) {
    Window::wait(pause);
    if (Window::Input::waiting() || ImGui::IsAnyMouseDown()) pacer_.notice_input();
    const bool moving = status_.playing || !worker_.settled() || gliding_ || recorder_.busy() ||
                        woken_ || desk_.lab.moving();
    const bool short_of_cpu = status_.behind && !status_.needs.device;
    pause = pacer_.seconds_to_wait(moving, short_of_cpu ? status_.times.wall_ms : 0);
    if (pause <= 0) break;
  }
  woken_ = false;
}

void Viewer::frame() {
  exchange_with_worker();
  tell(recorder_.take_messages());
  if (desk_.looking_for_gpu &&
      gpu_problem_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    desk_.gpu_problem = gpu_problem_.get();
    desk_.looking_for_gpu = false;
  }
  desk_.timings.add(status_, transfer_ms_, software_ ? pacer_.cost_ms() : draw_timer_.ms());
  if (status_.opened) window_.set_title(status_.opened->scene.title + " - nbody");
  window_.set_fullscreen(desk_.fullscreen);
  if (window_.pixels().y > 0) draw();
  keep_preferences();
}

void Viewer::exchange_with_worker() {
  News news = worker_.take_news();
  const Stopwatch transfer;
  const double write_ms = news.delivery ? news.delivery->write_ms : 0;
  if (std::optional<Picture> picture = feed_.exchange(news)) {
    stage_.show(std::move(*picture));
    transfer_ms_ = write_ms + transfer.ms();
  }
  if (news.status.opened != status_.opened) desk_.toasts.clear();
  status_ = std::move(news.status);
  tell(std::move(news.messages));
}

void Viewer::draw() {
  Window::Input::begin_frame();
  ui_.begin_frame(desk_.preferences.light ? kLightTheme : kDarkTheme, scale());
  const ImGuiIO& io = ImGui::GetIO();
  const Viewport viewport{.size = {io.DisplaySize.x - sidebar_width(ui_, desk_), io.DisplaySize.y},
                          .pixel_ratio = io.DisplayFramebufferScale.y,
                          .foot = ui_.px(kTransportHeight),
                          .thrifty = software_};
  Context context{ui_, desk_, stage_, worker_, recorder_, status_, viewport};
  if (stage_.picture() != nullptr) operate(context);
  draw_messages(context);

  stage_.slots().map_ahead();
  draw_timer_.start();
  stage_.draw(ui_, viewport);
  Canvas::draw_background();
  recorder_.capture(viewport);
  Canvas::draw_windows();
  draw_timer_.stop();
  window_.show_frame();
  if (std::exchange(drawing_problem_, stage_.problem()).empty() && !drawing_problem_.empty()) {
    desk_.tell({drawing_problem_, true});
  }

  const auto spots = ui_.take_spots();
  if (options_.report.empty() || !spots) return;
  write_report(context, *spots,
               worker_.settled() && (status_.playing || !gliding_) && !Window::Input::waiting(),
               options_.report);
}

void Viewer::operate(Context& context) {
  if (auto dropped = window_.take_dropped(); !dropped.empty()) action::open_files(context, dropped);
  run_shortcuts(context);
  hands_.update(context);
  if (status_.plan && desk_.kernel.poll()) {
    action::use_kernel(context);
    desk_.lab.notice_new_kernel();
  }
  desk_.lab.update(context);
  draw_panels(context);
  if (const auto complaint = ui_.take_complaint()) desk_.tell({*complaint, true});
  gliding_ = stage_.move_camera(std::min(ImGui::GetIO().DeltaTime, 0.2F));

  send_wishes();
}

void Viewer::send_wishes() {
  Wishes& wishes = desk_.wishes;
  stage_.add_wishes(wishes);
  wishes.plots = {desk_.plot};
  wishes.timeline_bytes = static_cast<std::size_t>(desk_.preferences.timeline_megabytes * 1e6);
  if (wishes == sent_wishes_) return;
  sent_wishes_ = wishes;
  worker_.send({.run = [wishes](Session& session, const std::stop_token&) { session.wish(wishes); },
                .key = "wish",
                .interrupts = false});
}

void Viewer::keep_preferences() {
  if (desk_.preferences == saved_preferences_ || ImGui::IsAnyItemActive()) return;
  saved_preferences_ = desk_.preferences;
  Preferences kept = saved_preferences_;
  light_for_this_run_ &= kept.light;
  kept.light &= !light_for_this_run_;
  try {
    kept.save();
  } catch (const std::exception& error) {
    desk_.tell({std::string("the settings are not kept: ") + error.what(), true});
  }
}

void Viewer::tell(std::vector<Message> messages) {
  for (Message& message : messages) desk_.tell(std::move(message));
}

// The desktop's scale, or more in a tall window, since X11 often gives 1 even at 4K.
float Viewer::scale() const {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const Preferences& preferences = desk_.preferences;
  const double wanted = std::max(window_.content_scale(), size.y / 900) * preferences.text_scale *
                        (preferences.presentation ? 1.4 : 1);
  const double fitting = std::min(size.x / 880, size.y / 500);
  return static_cast<float>(std::max(std::round(std::min(wanted, fitting) * 15), 8.0) / 15);
}

}  // namespace

void run_viewer(const ViewerOptions& options) { Viewer(options).run(); }

}  // namespace nbody::gui
