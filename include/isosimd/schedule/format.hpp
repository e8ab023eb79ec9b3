/// \file
/// The stored form of a schedule: a text that docs/guides/strategies.md specifies.
#pragma once

#include <isosimd/core/result.hpp>
#include <isosimd/detail/core/config.hpp>
#include <isosimd/detail/schedule/word_reader.hpp>
#include <isosimd/schedule/schedule.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// The most that a stored schedule may have, which bounds the memory that a short text can claim.
struct ScheduleLimits {
  static constexpr std::size_t steps = 1024;     ///< Of the chain.
  static constexpr std::size_t cores = 1024;     ///< That have a list of jobs.
  static constexpr std::size_t passengers = 64;  ///< That go through every step.
};

namespace detail {

inline constexpr std::size_t schedule_format_version = 1;

inline std::string job_text(const Job& job) {
  const std::string point = std::to_string(job[0].point);
  if (job[0].operation() == Operation::ladder) return "ladder " + point;
  if (job[0].operation() == Operation::multiply) {
    return "multiply " + point + " by " + std::to_string(job.back().step) + " to " +
           std::to_string(job.front().step);
  }
  std::string text = "push";
  for (const Task task : job) {
    text += " " + std::to_string(task.point) + ":" + std::to_string(task.step);
  }
  return text;
}

inline Strategy read_strategy(WordReader& words, std::size_t steps) {
  return {steps, [&](StepRange range, std::size_t) {
            return words.number("a split", 1, range.size() - 1);
          }};
}

/// The next job, or an empty one if no job comes next. A list of pushes is cut off once it has more
/// than `most`.
inline Job read_job(WordReader& words, std::size_t steps, std::size_t points, std::size_t most) {
  Job job;
  if (words.accept("ladder")) {
    const std::size_t point = words.number("a point", 0, steps - 1);
    job.push_back({point, point});
  } else if (steps > 1 && words.accept("multiply")) {
    const std::size_t point = words.number("a point", 0, steps - 2);
    words.expect("by");
    const std::size_t first = words.number("a later step", point + 1, steps - 1);
    words.expect("to");
    const std::size_t last = words.number("a later step", first, steps - 1);
    for (std::size_t step = last; step >= first; --step) job.push_back({point, step});
  } else if (points > 1 && words.accept("push")) {
    while (job.empty() || (words.at_number() && job.size() <= most)) {
      const std::size_t point = words.number("a point", 1, points - 1);
      words.expect(":");
      job.push_back({point, words.number("an earlier step", 0, std::min(point, steps) - 1)});
    }
  }
  return job;
}

}  // namespace detail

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

  // One task more than the strategy has is a repeated or a foreign one, so the reading stops there.
  const std::size_t expected = detail::TaskRoll(strategy, shape).size();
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
