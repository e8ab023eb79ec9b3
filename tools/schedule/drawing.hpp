/// \file
/// A schedule's strategy and timeline as SVG.
#pragma once

#include <isosimd/schedule/plan.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <sstream>
#include <string>
#include <string_view>

namespace schedule_tool {

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
inline std::string_view colour(std::size_t index) {
  constexpr std::array palette{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                               "#56b4e9", "#d55e00", "#f0e442", "#000000"};
  return palette.at(index % palette.size());
}

class Svg {
 public:
  Svg(double width, double height, const std::string& title) {
    out_ << R"(<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="13" )"
         << R"(viewBox="0 0 )" << width << ' ' << height << "\">\n";
    box(0, 0, width, height, "white");
    text(20, 24, title);
  }

  void box(double x, double y, double width, double height, std::string_view fill) {
    out_ << R"(<path fill=")" << fill << R"(" d="M)" << x << ' ' << y << 'h' << width << 'v'
         << height << 'h' << -width << "z\"/>\n";
  }
  void text(double x, double y, std::string_view words, std::string_view anchor = "start") {
    out_ << R"(<text x=")" << x << R"(" y=")" << y << R"(" text-anchor=")" << anchor << "\">"
         << words << "</text>\n";
  }
  void key(double x, double y, std::string_view fill, std::string_view words) {
    box(x, y - 11, 12, 12, fill);
    text(x + 18, y, words);
  }
  [[nodiscard]] std::string finish() const { return out_.str() + "</svg>\n"; }

 private:
  std::ostringstream out_;
};

/// De Feo, Jao and Plût's triangle: curves from left to right, multiplications downwards, kernels
/// on the diagonal. Passengers run above it. Each edge has the colour of its core.
inline std::string draw_strategy(const isosimd::Schedule& schedule) {
  const std::size_t steps = schedule.strategy().steps();
  const std::size_t points = steps + schedule.shape().passengers;
  const double cell = 760.0 / static_cast<double>(points);
  const double pen = std::min(cell / 3, 4.0);
  const auto x = [&](std::size_t curve) { return 30 + cell * static_cast<double>(curve); };
  const auto y = [&](std::size_t point) {
    return 60 + cell * static_cast<double>(points - 1 - point);
  };

  Svg svg(820, 840,
          "Strategy for " + std::to_string(steps) +
              " steps: pushes run right, multiplications down; a large square is a ladder");
  for (const isosimd::JobId id : schedule.order()) {
    for (const std::size_t index : schedule.links(id).nodes) {
      const auto& [task, curve, needs, makes_isogeny] = schedule.graph()[index];
      const std::string_view fill = colour(id.core);
      switch (task.operation()) {
        case isosimd::Operation::ladder:
          svg.box(x(0) - 5, y(task.point) - 5, pen + 10, pen + 10, fill);
          break;
        case isosimd::Operation::multiply:
          svg.box(x(curve), y(task.step), pen, cell + pen, fill);
          break;
        case isosimd::Operation::push:
          svg.box(x(curve), y(task.point), cell + pen, pen, fill);
          break;
      }
    }
  }
  for (std::size_t step = 0; step < steps; ++step) {
    svg.box(x(step) - pen / 2, y(step) - pen / 2, 2 * pen, 2 * pen, "#444");
  }
  for (std::size_t core = 0; core < std::min<std::size_t>(schedule.cores(), 8); ++core) {
    svg.key(700, 640 + 22 * static_cast<double>(core), colour(core),
            "core " + std::to_string(core));
  }
  return svg.finish();
}

/// A row for each core. Each job has the colour of its operation; white is idle time.
inline std::string draw_timeline(const isosimd::Schedule& schedule,
                                 const isosimd::Timeline& timeline) {
  const double scale = 1100.0 / static_cast<double>(std::max<isosimd::Cost>(timeline.latency, 1));
  const auto x = [&](isosimd::Cost time) { return 80 + scale * static_cast<double>(time); };
  const auto y = [](std::size_t core) { return 44 + 44 * static_cast<double>(core); };
  const double axis = y(schedule.cores());

  Svg svg(1240, axis + 64, "Predicted timeline, in the unit of the costs");
  for (std::size_t core = 0; core < schedule.cores(); ++core) {
    svg.text(20, y(core) + 22, "core " + std::to_string(core));
  }
  for (const isosimd::JobId id : schedule.order()) {
    const auto [start, end] = timeline.jobs[id.core][id.index];
    svg.box(x(start), y(id.core), x(end) - x(start), 36,
            colour(static_cast<std::size_t>(schedule.job(id)[0].operation())));
  }
  svg.box(x(0), axis, x(timeline.latency) - x(0), 1, "black");
  for (isosimd::Cost quarter = 0; quarter <= 4; ++quarter) {
    const isosimd::Cost time = timeline.latency * quarter / 4;
    svg.box(x(time), axis, 1, 6, "black");
    svg.text(x(time), axis + 20, std::to_string(time), "middle");
  }
  std::size_t operation = 0;
  for (const char* name : {"ladder", "multiply", "push"}) {
    svg.key(80 + 110 * static_cast<double>(operation), axis + 48, colour(operation), name);
    ++operation;
  }
  return svg.finish();
}

}  // namespace schedule_tool
