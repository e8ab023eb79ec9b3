/// \file
/// Reads and writes the strategy and the jobs of a stored schedule.
#pragma once

#include <isosimd/schedule/detail/word_reader.hpp>
#include <isosimd/schedule/job.hpp>

#include <algorithm>
#include <cstddef>
#include <string>

namespace isosimd::inline ISOSIMD_TARGET::detail {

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

/// Reads the next job, or returns an empty one if the next word starts none. It stops reading a
/// list of pushes once that has more than `most`.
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

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
