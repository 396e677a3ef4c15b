#pragma once

#include <vector>

#include "app/window/context.hpp"
#include "app/window/lab/lab.hpp"

// The lab's lessons, a file each. A `plan` function says what to measure, given a request that
// holds this machine's settings.
namespace nbody::gui::lab {

using Requests = std::vector<bench::Request>;

Requests plan_ladder(bench::Request request, const Notebook& notebook);
void draw_ladder(Context& context, Notebook& notebook);

Requests plan_crossover(bench::Request request, const Notebook& notebook);
void draw_crossover(Context& context, Notebook& notebook);

Requests plan_frame(bench::Request request, const Notebook& notebook);
void draw_frame(Context& context, Notebook& notebook);

Requests plan_blocks(bench::Request request, const Notebook& notebook);
void draw_blocks(Context& context, Notebook& notebook);

Requests plan_precision(bench::Request request, const Notebook& notebook);
void draw_precision(Context& context, Notebook& notebook);

}  // namespace nbody::gui::lab
