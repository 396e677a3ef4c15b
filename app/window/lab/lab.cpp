#include "app/window/lab/lab.hpp"

#include <algorithm>
#include <array>

#include "app/bench/files.hpp"
#include "app/bench/formats.hpp"
#include "app/bench/select.hpp"
#include "app/window/actions.hpp"
#include "app/window/lab/charts.hpp"
#include "app/window/lab/pages.hpp"
#include "embedded/benchmarks.hpp"

namespace nbody::gui::lab {
namespace {

struct Page {
  const char* title;
  const char* text;
  Requests (*plan)(bench::Request, const Notebook&);
  void (*draw)(Context&, Notebook&);
};

constexpr auto kPages = std::to_array<Page>({
    {"The ladder",
     "Every solver sums the same forces, and each adds one idea to the one before. G/s is billions "
     "of pairs a second. Click a rung to read its code.",
     plan_ladder, draw_ladder},
    {"Crossover",
     "A GPU pays some microseconds to start any work, and needs many bodies to fill its cores, so "
     "the CPU wins small problems. All pairs climb as N squared, and the multipole solver as N.",
     plan_crossover, draw_crossover},
    {"A frame",
     "Data that leaves the GPU must cross a bus that is far slower than the GPU's own memory. That "
     "can take longer than computing it did.",
     plan_frame, draw_frame},
    {"Blocks",
     "Occupancy is the share of its threads that a GPU keeps ready, to hide waiting; more is not "
     "always faster. The roof is the most that memory, on the slope, or arithmetic allows.",
     plan_blocks, draw_blocks},
    {"Precision",
     "Double precision buys about nine more digits. It costs a CPU or a data-centre GPU two to "
     "four times the time, and a gaming GPU far more.",
     plan_precision, draw_precision},
});

constexpr auto kNothing = "nothing";
constexpr auto kFile = "a file";

// What goes wrong in the lab is shown, and harms nothing else.
template <class Action>
void attempt(Context& context, Action action) {
  try {
    action();
  } catch (const std::exception& error) {
    context.desk.tell({error.what(), true});
  }
}

bench::Request request_for(const Desk& desk) {
  bench::Request request{.source = {.settings = {.threads = desk.machine.threads}},
                         .backends = {"cpu"},
                         .devices = {desk.machine.device.value_or(0)},
                         .effort = {.seconds = 0.25},
                         .step_limit = 3};
  if (!desk.gpu_problem) request.backends.emplace_back("cuda");
  return request;
}

// OpenCL joins the ladder for a user's kernel, and for a GPU that CUDA cannot use.
void add_opencl(bench::Request& request, const Desk& desk) {
  request.kernel = desk.kernel.file();
  if (request.kernel || (desk.gpu_problem && has_opencl_gpu()))
    request.backends.emplace_back("opencl");
}

}  // namespace

bool Lab::moving() const {
  if (experiment_) return since_change_.ms() < Experiment::kRestMs / 2.0;
  return race_ || since_change_.ms() < Experiment::kRestMs;
}

void Lab::notice_new_kernel() {
  const auto is_old = [](const auto& entry) { return entry.rung.solver == custom_solver().name; };
  std::erase_if(notebook_.own.results, is_old);
  std::erase_if(notebook_.own.skipped, is_old);
  kernel_waits_ = true;
}

void Lab::start(Context& context, bool kernel_alone) {
  const Page& page = kPages.at(page_);
  bench::Request request = request_for(context.desk);
  if (page.draw == draw_ladder) add_opencl(request, context.desk);
  if (kernel_alone) {
    request.backends = {"opencl"};
    request.solvers = {"tiled"};  // The one to beat.
    notebook_.solver = "opencl custom";
    notice_new_kernel();
  }
  kernel_waits_ = kernel_waits_ && !request.kernel;
  paused_scene_ = context.status.playing;
  scene_rests_ = !paused_scene_;
  action::set_playing(context, false);
  experiment_ =
      std::make_unique<Experiment>(page.plan(request, notebook_), page.draw == draw_ladder);
  if (page.draw == draw_frame) {
    race_ = std::make_unique<FrameRace>(
        context.desk.gpu_problem ? std::nullopt : std::optional(request.devices.front()));
  } else if (page.draw == draw_ladder && !kernel_alone) {
    // A race starts from nothing.
    std::erase_if(notebook_.own.results, [&](const bench::Result& result) {
      return result.rung.bodies == notebook_.bodies && result.rung.precision == "single";
    });
  }
}

void Lab::stop() {
  if (experiment_) experiment_->stop();
  race_.reset();
}

void Lab::update(Context& context) {
  const bool shows_ladder =
      context.desk.sheet == Sheet::lab && kPages.at(page_).draw == draw_ladder;
  const bool ready = !busy() && !context.desk.looking_for_gpu && context.worker.settled();
  if (kernel_waits_ && shows_ladder && ready) start(context, true);
  if (!busy()) return;
  // Timings that share the machine with a playing scene would be wrong.
  const bool resumed = context.status.playing && scene_rests_;
  scene_rests_ = !context.status.playing;
  if (context.desk.sheet != Sheet::lab || resumed) stop();
  if (experiment_) {
    follow_experiment(context);
  } else if (race_) {
    follow_race(context);
  }
  if (!busy() && paused_scene_) action::set_playing(context, true);
}

void Lab::follow_experiment(Context& context) {
  const Experiment::News news = experiment_->take_news();
  for (const bench::Report& report : news.reports) merge(notebook_.own, report);
  if (!news.reports.empty() && kPages.at(page_).draw == draw_ladder) since_change_ = {};
  notebook_.measuring = news.finished ? std::nullopt : news.measuring;
  if (!news.finished) return;
  if (!news.error.empty()) context.desk.tell({news.error, true});
  experiment_.reset();
  since_change_ = {};
}

void Lab::follow_race(Context& context) {
  bool goes_on = false;
  attempt(context, [&] { goes_on = race_->advance(); });
  notebook_.frame_costs = race_->costs();
  notebook_.sharing_problem = race_->sharing_problem();
  since_change_ = {};
  if (!goes_on) race_.reset();
}

void Lab::draw_comparison(Context& context) {
  Ui& ui = context.ui;
  std::vector<Option> options{{kNothing, "Show this machine alone."}};
  for (const auto& [file, text] : embedded::benchmarks()) {
    options.push_back(
        {std::filesystem::path(file).stem(), "A benchmark that comes with the program."});
  }
  options.push_back({kFile, "The JSON of 'nbody bench', or of this lab, from any machine."});
  {
    const Column column("compare", 0.4F);
    const auto chosen = ui.choice("Compare", options, other_name_.empty() ? kNothing : other_name_,
                                  "Show another machine's results beside this one's.");
    if (chosen) {
      other_name_ = options[*chosen].label;
      notebook_.other.reset();
      const auto shipped = embedded::benchmarks().find(other_name_ + ".json");
      if (shipped != embedded::benchmarks().end()) {
        notebook_.other = bench::from_json(shipped->second, other_name_);
      }
    }
  }
  const Column column("file", 1);
  if (other_name_ == kFile &&
      ui.text_field("JSON file", typed_path_, "Type its path, and press Enter.")) {
    attempt(context, [&] { notebook_.other = bench::load_report(typed_path_); });
    since_change_ = {};
  }
}

void Lab::draw_controls(Context& context) {
  Ui& ui = context.ui;
  ImGui::BeginChild("controls", {0, ImGui::GetFrameHeight()}, 0, ImGuiWindowFlags_NoScrollbar);
  if (busy()) {
    if (ui.button("Stop", "Keep what has been measured so far.", ui.px(110))) stop();
  } else {
    const Disabled disabled(context.desk.looking_for_gpu);  // Or the GPU would be left out.
    if (ui.button("Measure", "Run this page's experiment. The scene pauses meanwhile.", ui.px(110),
                  true)) {
      start(context);
    }
  }
  ImGui::SameLine();
  {
    const Disabled disabled(busy() || notebook_.own.results.empty());
    if (ui.button("Save results",
                  "Write all that has been measured as JSON, to compare with later.")) {
      attempt(context, [&] {
        const auto path = action::export_path(context, "lab", ".json");
        save_report(notebook_.own, path);
        context.desk.tell({"Saved " + path.string()});
      });
    }
  }
  ImGui::SameLine(0, ui.px(24));
  draw_comparison(context);
  ImGui::EndChild();
}

void Lab::draw(Context& context) {
  Ui& ui = context.ui;
  if (ImGui::IsWindowAppearing() || ImGui::IsMouseReleased(ImGuiMouseButton_Left))
    since_change_ = {};
  std::vector<Option> tabs;
  for (const Page& page : kPages) tabs.push_back({page.title, page.text});
  page_ = ui.segments("Lab", tabs, kPages.at(page_).title).value_or(page_);
  const Page& page = kPages.at(page_);
  ui.text(page.text, ui.theme().text);
  draw_controls(context);
  ImGui::Separator();
  ImGui::BeginChild(page.title);
  page.draw(context, notebook_);
  ImGui::EndChild();
}

}  // namespace nbody::gui::lab
