// Text files of bodies: finds the layout, and reads rows or blocks of numbers by it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "sim/error.hpp"
#include "sim/io/blocks.hpp"
#include "sim/io/formats.hpp"
#include "sim/io/interpret.hpp"
#include "sim/io/text/layout.hpp"
#include "sim/io/text/rows.hpp"
#include "sim/io/tipsy.hpp"

namespace nbody::io {
namespace {

std::uint64_t as_count(double stated) {
  if (!(stated >= 0 && stated == std::floor(stated))) {
    throw InputError(
        fmt::format("the number before the bodies should be their count, but it is {}", stated));
  }
  if (stated > kMaxBodies) {
    throw InputError(
        fmt::format("it counts {:.0f} bodies, but the limit is {}", stated, kMaxBodies));
  }
  return static_cast<std::uint64_t>(stated);
}

// The numbers of a text one after another, whatever their lines.
class Numbers {
 public:
  Numbers(const Layout& layout, std::uint64_t needed) : lines_(layout.body) {
    std::uint64_t found = 0;
    for (Lines lines = lines_; const std::optional<Line> line = lines.next_with_content();) {
      split(line->text, kBlanks, fields_);
      found += fields_.size();
    }
    if (found < needed) {
      throw InputError(
          fmt::format("its count of bodies calls for {} numbers, but there are {}: "
                      "it is cut off, or the count is wrong",
                      needed, found));
    }
    left_over_ = found - needed;
    fields_.clear();
  }

  double next() {
    while (column_ == fields_.size()) {
      line_ = lines_.next_with_content().value();
      split(line_.text, kBlanks, fields_);
      column_ = 0;
    }
    const std::string_view field = fields_[column_++];
    if (const std::optional<double> value = parse_number(field)) return *value;
    throw InputError(
        fmt::format("line {}, column {}: {} is not a number", line_.number, column_, quote(field)));
  }

  [[nodiscard]] std::uint64_t left_over() const { return left_over_; }

 private:
  Lines lines_;
  Line line_;
  Fields fields_;
  std::size_t column_ = 0;
  std::uint64_t left_over_ = 0;
};

void read_nemo(const Layout& layout, Scene& scene) {
  const std::uint64_t count = as_count(layout.lead[0]);
  const auto dimensions = static_cast<int>(layout.lead[1]);
  Numbers numbers(layout, count * static_cast<std::uint64_t>(1 + 2 * dimensions));
  Bodies& bodies = scene.start.bodies = blank_bodies(count);
  for (double& mass : bodies.mass) mass = numbers.next();
  for (auto* column : {&bodies.position, &bodies.velocity}) {
    for (Vec3d& vector : *column) {
      for (int axis = 0; axis < dimensions; ++axis) vector[axis] = numbers.next();
    }
  }
  // Potentials, accelerations or whole further snapshots may follow.
  const std::uint64_t snapshot = 3 + count * static_cast<std::uint64_t>(1 + 2 * dimensions);
  if (numbers.left_over() > 0) {
    const bool whole_blocks = count > 0 && numbers.left_over() % count == 0;
    if (!whole_blocks && (numbers.left_over() < snapshot || as_count(numbers.next()) != count)) {
      throw InputError(
          fmt::format("its count of {} bodies calls for {} numbers, but there are {} more", count,
                      snapshot - 3, numbers.left_over()));
    }
    scene.notes.emplace_back("What follows the velocities of the first snapshot is not read.");
  }
  scene.format = "NEMO text snapshot";
}

void read_tipsy_text(const Layout& layout, Scene& scene) {
  const std::uint64_t count = as_count(layout.lead[0]);
  const std::uint64_t gas = as_count(layout.lead[1]);
  const std::uint64_t stars = as_count(layout.lead[2]);
  const auto dimensions = static_cast<int>(layout.lead[3]);
  if (gas + stars > count) {
    throw InputError(
        fmt::format("it counts {} bodies, but {} gas and {} stars", count, gas, stars));
  }
  Numbers numbers(layout, count * static_cast<std::uint64_t>(1 + 2 * dimensions) + count - gas);
  Bodies& bodies = scene.start.bodies = blank_bodies(count);
  for (double& mass : bodies.mass) mass = numbers.next();
  for (auto* column : {&bodies.position, &bodies.velocity}) {
    for (int axis = 0; axis < dimensions; ++axis) {
      for (Vec3d& vector : *column) vector[axis] = numbers.next();
    }
  }
  std::vector<SofteningShare> softenings;
  for (std::size_t i = gas; i < count; ++i) softenings.push_back({numbers.next(), bodies.mass[i]});
  adopt_softenings(scene, std::move(softenings), kTipsyToPlummer);

  bodies.groups.clear();
  auto group = bodies.group.begin();
  const std::array counts{gas, count - gas - stars, stars};
  for (std::size_t f = 0; f < counts.size(); ++f) {
    if (counts.at(f) == 0) continue;
    group = std::fill_n(group, counts.at(f), static_cast<std::uint8_t>(bodies.groups.size()));
    bodies.groups.push_back({std::string(kTipsyFamilies.at(f).name), kTipsyFamilies.at(f).matter});
  }
  scene.format = "Tipsy text snapshot";
}

// Ends the layout's text after the stated number of rows, since prose may follow them.
void cut_to_count(Layout& layout, Scene& scene) {
  const std::uint64_t count = as_count(layout.lead[0]);
  const auto is_row = [&](const std::optional<Line>& line) {
    const Fields fields = line ? split(line->text, layout.separator) : Fields{};
    return count_numbers(fields) > std::max<std::size_t>(3, fields.size() / 2);
  };
  Lines after = layout.body;
  std::uint64_t rows = 0;
  while (rows < count && after.next_with_content()) ++rows;
  const std::string_view text =
      layout.body.rest().substr(0, layout.body.rest().size() - after.rest().size());
  std::optional<Line> further = after.next_with_content();
  for (; is_row(further); further = after.next_with_content()) ++rows;
  if (rows != count) {
    throw InputError(
        fmt::format("it counts {} bodies but has {} rows: {}", count, rows,
                    rows < count ? "it is cut off, or the count is wrong" : "correct the count"));
  }
  if (further)
    scene.notes.push_back(fmt::format("The text from line {} on is not read.", further->number));
  layout.body = Lines(text, layout.body.next_number());
}

void note_columns(const Layout& layout, Scene& scene) {
  std::vector<std::string_view> roles;
  std::vector<std::string> ignored;
  for (const Column& column : layout.columns) {
    roles.push_back(to_string(column.role));
    if (column.role == Role::ignored && !column.heading.empty() && column.heading != "_" &&
        column.heading != "skip") {
      ignored.push_back(quote(column.heading));
    }
  }
  if (layout.guessed) {
    scene.notes.push_back(
        fmt::format("With no header, the columns are read as {}; --columns gives another order.",
                    fmt::join(roles, ",")));
  } else if (!ignored.empty()) {
    scene.notes.push_back(fmt::format("These columns are not read: {}.", fmt::join(ignored, ", ")));
  }
}

void read_table(Layout layout, Scene& scene) {
  require_complete(layout.columns);
  if (!layout.lead.empty()) cut_to_count(layout, scene);
  read_rows(layout, scene);
  note_columns(layout, scene);
  if (!has(layout.columns, Role::vx)) mark_no_velocities(scene);
  const bool course = layout.kind == Layout::Kind::course;
  if (const std::optional<Units> units = course ? kSiUnits : stated_units(layout.columns)) {
    scene.units = *units;
    scene.start.settings.G = units->G();
  } else if (std::ranges::any_of(layout.columns, [](const Column& column) {
               return column.role != Role::ignored && !column.unit.empty() && column.unit != "-";
             })) {
    scene.notes.emplace_back(
        "The headings do not give known units for all of mass, length and speed, so they do not "
        "set G.");
  }
  if (course) {
    scene.format = "two-dimensional course table";
    scene.view.radius = layout.lead[1];
  }
}

}  // namespace

bool is_text(std::string_view bytes) {
  constexpr std::size_t kExamined = 4096;
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
         bytes.substr(0, kExamined).find('\0') == std::string_view::npos;
}

Scene read_text(const Input& input) {
  std::string storage;
  const Layout layout = find_layout(decode_text(input.bytes, storage), input.options.columns);
  Scene scene;
  if (layout.kind == Layout::Kind::nemo) {
    read_nemo(layout, scene);
  } else if (layout.kind == Layout::Kind::tipsy) {
    read_tipsy_text(layout, scene);
  } else {
    read_table(layout, scene);
  }
  if (layout.lead.size() > 1 && layout.kind != Layout::Kind::course) {
    scene.start.clock.time = layout.lead.back();
  }
  if (!input.options.gravity_given && !scene.start.settings.G)
    judge_gravity(scene, Expect::anything);
  return scene;
}

}  // namespace nbody::io
