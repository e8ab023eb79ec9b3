/// \file
/// Searches for, checks and draws schedules of isogeny chains; see docs/guides/strategies.md.
#include <isosimd/protocol/detail/sike/shipped_schedules.hpp>
#include <isosimd/schedule/format.hpp>
#include <isosimd/schedule/search.hpp>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <limits>
#include <new>
#include <optional>

#include "../command/arguments.hpp"
#include "../command/progress.hpp"
#include "drawing.hpp"
#include "files.hpp"
#include "measure.hpp"
#include "shipping.hpp"

using namespace isosimd;
using namespace command;
using namespace schedule_tool;

namespace {

constexpr std::string_view usage = R"(Usage:
  schedule search [options]      search for a schedule and print its predicted cost
  schedule check FILE [options]  load a stored schedule and print its predicted cost
  schedule measure               time the operations on this machine
  schedule ship FILE [--costs shipped|host]
                                 write the library's header of schedules for MultiCore

Costs, for SIKEp751:
  --costs paper|shipped|host  cycles with AVX-512 IFMA from Table 4 of Phalakarn et al. (default),
                              or nanoseconds: those of the shipped schedules, or measured now
  --degree 3|4 (4)  --arithmetic vector|scalar (vector)  --basis free|fixed (free)
                              which of the shipped or measured costs
Or your own, in any one unit: the first two replace all, and the others each replace one.
  --multiplication N    multiplying a point by the degree
  --evaluation N,N,...  pushing 1, 2, ... up to 8 points at once; 0 for a missing width
  --setup N             starting a run of multiplications
  --isogeny N           making an isogeny
  --ladder N            the ladder, for each step
  --handover N          passing a result to another core

Search:
  --steps N (186)  --cores N (2)  --passengers N (0)  --ladders 1|2 (1)
  --method pcp|pcs|vector-pcs|list (list)
  --seed N (0)  --samples N (200)  --refinements N (20000)

Output:
  --output FILE  the schedule as text, or as a C++ header if FILE ends in .hpp
  --svg PREFIX   PREFIX-strategy.svg and PREFIX-timeline.svg
)";

constexpr Cost highest_cost = 1'000'000'000'000;

struct Costs {
  StepCosts step{.multiplication = 5200,
                 .evaluation = {4900, 5800, 9300, 9400, 13600, 14500, 16400, 16500},
                 .setup = 800};
  Cost handover = 0;
};

Costs named_costs(Arguments& arguments) {
  const std::size_t source = arguments.choice("--costs", {"paper", "shipped", "host"}, 0);
  if (source == 0) return {};
  const std::size_t degree = arguments.choice("--degree", {"3", "4"}, 1);
  const bool vector = arguments.choice("--arithmetic", {"vector", "scalar"}, 0) == 0;
  const bool fixed = arguments.choice("--basis", {"free", "fixed"}, 0) == 1;
  const HostCosts host = source == 1 ? detail::sike::shipped_costs : measure_host();
  return {(vector ? host.vector : host.scalar).at(degree).with_basis(fixed), host.handover};
}

Costs read_costs(Arguments& arguments) {
  Costs costs = named_costs(arguments);
  const Cost multiplication = arguments.number("--multiplication", 0, 1, highest_cost);
  const std::vector<Cost> evaluation = arguments.numbers("--evaluation", highest_cost);
  if ((multiplication == 0) != evaluation.empty()) {
    throw Refusal("give both --multiplication and --evaluation, or neither");
  }
  if (multiplication != 0) {
    if (evaluation.size() > StepCosts::max_width || std::ranges::max(evaluation) == 0) {
      throw Refusal("--evaluation needs 1 to 8 costs, not all 0");
    }
    costs = {.step = {.multiplication = multiplication}};
    std::ranges::copy(evaluation, costs.step.evaluation.begin());
  }
  costs.step.setup = arguments.number("--setup", costs.step.setup, 0, highest_cost);
  costs.step.isogeny = arguments.number("--isogeny", costs.step.isogeny, 0, highest_cost);
  costs.step.ladder = arguments.number("--ladder", costs.step.ladder, 0, highest_cost);
  costs.handover = arguments.number("--handover", costs.handover, 0, highest_cost);
  return costs;
}

/// A header with one constant, named after the file, for `parse_schedule`.
std::string as_header(const std::string& path, const std::string& text) {
  std::string name = std::filesystem::path(path).stem();
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return "// Written by the schedule tool, for isosimd::parse_schedule.\n#pragma once\n\n"
         "inline constexpr char schedule_" +
         name + "[] = R\"(" + text + ")\";\n";
}

struct Outputs {
  explicit Outputs(Arguments& arguments) {
    if (const auto path = arguments.text("--output")) file.emplace(*path);
    if (const auto prefix = arguments.text("--svg")) {
      strategy_drawing.emplace(*prefix + "-strategy.svg");
      timeline_drawing.emplace(*prefix + "-timeline.svg");
    }
  }

  std::optional<OutputFile> file;
  std::optional<OutputFile> strategy_drawing;
  std::optional<OutputFile> timeline_drawing;
};

void report(const Schedule& schedule, const Workload& workload, const Outputs& outputs) {
  const Timeline timeline = predict(schedule, workload);
  const auto curve_by_curve = [&](std::size_t cores) {
    const ChainOptions options{cores, workload.shape.passengers};
    return strategy_cost(optimal_strategy(workload.chain.size(), workload.chain[0], options),
                         workload.chain, options);
  };
  std::cout << "predicted latency   " << timeline.latency << '\n'
            << "work of all cores   " << timeline.work << '\n'
            << "best with PCP       " << curve_by_curve(schedule.cores()) << '\n'
            << "best on one core    " << curve_by_curve(1) << '\n';
  if (const auto& file = outputs.file) {
    const std::string text = to_text(schedule);
    file->write(file->path().ends_with(".hpp") ? as_header(file->path(), text) : text);
  }
  if (const auto& file = outputs.strategy_drawing) file->write(draw_strategy(schedule));
  if (const auto& file = outputs.timeline_drawing) file->write(draw_timeline(schedule, timeline));
}

void run_search(Arguments& arguments) {
  const Costs costs = read_costs(arguments);
  const Workload workload{
      .chain = std::vector(arguments.number("--steps", 186, 1, ScheduleLimits::steps), costs.step),
      .cores = arguments.number("--cores", 2, 1, ScheduleLimits::cores),
      .shape = {.passengers = arguments.number("--passengers", 0, 0, ScheduleLimits::passengers),
                .two_ladders = arguments.number("--ladders", 1, 1, 2) == 2},
      .handover = costs.handover};
  SearchOptions options;
  options.method = static_cast<Method>(arguments.choice(
      "--method", {"pcp", "pcs", "vector-pcs", "list"}, static_cast<std::size_t>(options.method)));
  options.seed = arguments.number("--seed", 0, 0, std::numeric_limits<std::uint64_t>::max());
  options.samples = arguments.number("--samples", options.samples, 1, 1'000'000'000);
  options.refinements = arguments.number("--refinements", options.refinements, 0, 1'000'000'000);
  const Outputs outputs(arguments);
  arguments.finish();

  const Plan found =
      search(workload, options, ProgressBar("searching", options.samples + options.refinements));
  if (options.method != Method::list) std::cout << "cost in rounds      " << found.cost << '\n';
  report(found.schedule, workload, outputs);
}

void run_check(Arguments& arguments) {
  const std::string path = arguments.operand("the schedule's file");
  const Costs costs = read_costs(arguments);
  const Outputs outputs(arguments);
  arguments.finish();

  const auto schedule = parse_schedule(read_file(path));
  if (!schedule) throw Refusal(path + ": " + describe(schedule.error()));
  report(*schedule,
         {std::vector(schedule->strategy().steps(), costs.step), schedule->cores(),
          schedule->shape(), costs.handover},
         outputs);
}

void run_measure(const Arguments& arguments) {
  arguments.finish();
  const HostCosts host = measure_host();
  std::cout << "Nanoseconds over SIKEp751, as options for a search:\n";
  for (const bool vector : {false, true}) {
    for (int degree = 3; const auto& [costs, fixed_ladder] : vector ? host.vector : host.scalar) {
      std::cout << (vector ? "vector" : "scalar") << ", degree " << degree++
                << ": --multiplication " << costs.multiplication << " --evaluation "
                << evaluation_list(costs) << " --isogeny " << costs.isogeny << " --ladder "
                << costs.ladder << " --handover " << host.handover << "  # fixed basis: --ladder "
                << fixed_ladder << '\n';
    }
  }
}

void run_ship(Arguments& arguments) {
  const OutputFile file(arguments.operand("the header's file"));
  const bool measure = arguments.choice("--costs", {"shipped", "host"}, 0) == 1;
  arguments.finish();
  file.write(shipped_header(measure ? measure_host() : detail::sike::shipped_costs));
}

void run(Arguments arguments) {
  const std::string name = arguments.operand("a command");
  if (name == "search") {
    run_search(arguments);
  } else if (name == "check") {
    run_check(arguments);
  } else if (name == "measure") {
    run_measure(arguments);
  } else if (name == "ship") {
    run_ship(arguments);
  } else {
    throw Refusal("unknown command '" + name + "'; try --help");
  }
}

}  // namespace

int main(int argc, char** argv) { return command::run_tool("schedule", usage, argc, argv, run); }
