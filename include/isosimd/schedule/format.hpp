/// \file
/// The stored form of a schedule: a text that docs/guides/strategies.md specifies.
#pragma once

#include <isosimd/core/detail/config.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/schedule/detail/schedule_text.hpp>
#include <isosimd/schedule/schedule.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// The limits of a stored schedule, which bound the memory that parsing a short text can take.
struct ScheduleLimits {
  static constexpr std::size_t steps = 1024;     ///< The most steps.
  static constexpr std::size_t cores = 1024;     ///< The most cores.
  static constexpr std::size_t passengers = 64;  ///< The most passengers.
};

/// The text that `parse_schedule` reads.
inline std::string to_text(const Schedule& schedule) {
  const auto line = [](const std::string& name, std::size_t value) {
    return name + " " + std::to_string(value) + "\n";
  };
  std::string text = line("isosimd-schedule", detail::schedule_format_version) +
                     line("steps", schedule.strategy().steps()) +
                     line("passengers", schedule.shape().passengers) +
                     line("ladders", schedule.shape().two_ladders ? 2 : 1) +
                     line("cores", schedule.cores()) + "strategy";
  for (const std::size_t split : schedule.strategy().splits()) text += " " + std::to_string(split);
  text += "\n";
  for (std::size_t core = 0; core < schedule.cores(); ++core) {
    text += line("core", core);
    for (const Job& job : schedule.jobs(core)) text += "  " + detail::job_text(job) + "\n";
  }
  return text + "end\n";
}

/// Reads and checks a schedule, or says why it is malformed, incomplete or cyclic.
inline Result<Schedule, ScheduleError> parse_schedule(std::string_view text) {
  detail::WordReader words(text);
  const auto field = [&](std::string_view name, std::size_t least, std::size_t most) {
    words.expect(name);
    return words.number("a count", least, most);
  };
  words.expect("isosimd-schedule");
  words.number("format version", detail::schedule_format_version, detail::schedule_format_version);
  const std::size_t steps = field("steps", 1, ScheduleLimits::steps);
  const ChainShape shape{.passengers = field("passengers", 0, ScheduleLimits::passengers),
                         .two_ladders = field("ladders", 1, 2) == 2};
  std::vector<std::vector<Job>> jobs(field("cores", 1, ScheduleLimits::cores));
  words.expect("strategy");
  Strategy strategy = detail::read_strategy(words, steps);

  // With more tasks than the strategy has, one is repeated or does not belong. Reading stops there,
  // and `from_jobs` names it.
  const std::size_t expected = detail::TaskIndex(strategy, shape).size();
  std::size_t tasks = 0;
  for (std::size_t core = 0; core < jobs.size() && tasks <= expected; ++core) {
    if (!words.accept("core")) words.refuse(core == 0 ? "'core'" : "a job or 'core'");
    words.number("core number", core, core);
    while (tasks <= expected) {
      Job job = detail::read_job(words, steps, steps + shape.passengers, expected - tasks);
      if (job.empty()) break;
      tasks += job.size();
      jobs[core].push_back(std::move(job));
    }
  }
  if (tasks <= expected) {
    if (!words.accept("end")) words.refuse("a job or 'end'");
    if (!words.at_end()) words.refuse("nothing more");
  }
  if (const auto& error = words.error()) {
    using enum ScheduleError::Kind;
    return ScheduleError{error->at_end ? incomplete : malformed, error->reason};
  }
  return Schedule::from_jobs(std::move(strategy), shape, std::move(jobs));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
