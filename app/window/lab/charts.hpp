#pragma once

#include <string>
#include <vector>

#include "app/bench/curves.hpp"
#include "app/window/lab/lab.hpp"
#include "app/window/ui/ui.hpp"

// What the lab's pages are drawn with.
namespace nbody::gui::lab {

// One machine's results.
struct Side {
  std::string label;
  const bench::Report* report;
  bool own;
};

// This machine, and then the other if one is shown.
std::vector<Side> sides_of(const Notebook& notebook);

// One of the columns that share the sheet's width, for as long as this lives.
class Column {
 public:
  // `share` is of the width that is left.
  Column(const char* name, float share);
  ~Column();
  Column(const Column&) = delete;
  Column& operator=(const Column&) = delete;
};

struct Bar {
  std::string name;
  double share = 0;  // Of the full length. The bar grows toward it.
  std::string figure;
  std::string detail;
  ImU32 colour = 0;
  std::string tip;
  bool selected = false;
};

// Returns whether it was clicked. `group` keeps bars of the same name apart.
bool draw_bar(Ui& ui, const std::string& group, const Bar& bar);

void draw_heading(const Ui& ui, std::string_view text);

// Sets the body count of the ladder and of the precisions.
void draw_size_choice(Ui& ui, Notebook& notebook);

// A solver has one colour on every page. `name` starts like "cuda tiled".
ImU32 colour_of(const Ui& ui, std::string_view name);

struct Axes {
  std::string x;
  std::string y;
  bool logarithmic = true;      // Along y. The x axis always is.
  std::vector<double> x_ticks;  // If empty, powers of ten.
  std::vector<double> x_marks;  // Drawn as upright lines.
};

// With a key below. Beside this machine's curves, the other's are faint.
void draw_curves(Ui& ui, const Axes& axes, float height, const std::vector<bench::Curve>& own,
                 const std::vector<bench::Curve>& other = {});

}  // namespace nbody::gui::lab
