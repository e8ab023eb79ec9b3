// Times several contenders in turn, so that they share whatever else the machine is doing.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <functional>
#include <iomanip>
#include <string>
#include <utility>
#include <vector>

#include "profile.hpp"

namespace support {

struct Contender {
  std::string name;
  double items;               ///< How many operations one call of `run` performs.
  std::function<void()> run;  ///< Fast operations should loop inside, to hide the cost of the call.
  double published = 0;       ///< A paper's speed relative to this peer, to mark in the chart.
};

/// Makes the compiler compute `value`, and forget what it knew about it.
template <class T>
void keep(T&& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

/// An environment variable, or `fallback`.
inline std::string setting(const char* name, const char* fallback = "") {
  const char* value = std::getenv(name);
  return value != nullptr ? value : fallback;
}

/// For a program whose contenders start threads, before its first race.
inline void use_wall_clock() { setenv("ISOSIMD_RACE_CLOCK", "wall", 1); }

/// Seconds for `calls` calls. ISOSIMD_RACE_CLOCK=cpu counts processor time, which is steadier on a
/// busy machine but hides the gain from threads.
inline double time_of(const Contender& contender, int calls) {
  static const clockid_t clock =
      setting("ISOSIMD_RACE_CLOCK") == "cpu" ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC;
  const auto now = [] {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  };
  const double start = now();
  for (int call = 0; call < calls; ++call) contender.run();
  return now() - start;
}

/// For each contender, the seconds per item of its burst in each round. The race lasts at least
/// five rounds, and ISOSIMD_RACE_SECONDS for each contender.
inline std::vector<std::vector<double>> bursts(const std::vector<Contender>& contenders) {
  constexpr double shortest_burst = 1e-3;
  std::vector<int> calls(contenders.size(), 1);
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    while (time_of(contenders[i], calls[i]) < shortest_burst) calls[i] *= 2;
  }
  double left = std::stod(setting("ISOSIMD_RACE_SECONDS", "1")) * static_cast<double>(calls.size());
  std::vector<std::vector<double>> samples(contenders.size());
  while (left > 0 || samples[0].size() < 5) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      const double seconds = time_of(contenders[i], calls[i]);
      samples[i].push_back(seconds / calls[i] / contenders[i].items);
      left -= seconds;
    }
  }
  return samples;
}

inline double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// Round by round, since a shared machine changes its pace within a race.
inline double median_ratio(std::vector<double> peer, const std::vector<double>& own) {
  std::ranges::transform(peer, own, peer.begin(), std::divides{});
  return median_of(peer);
}

/// Prints each contender's time per item and its speed relative to the first, which is the peer.
/// Runs only if `title` contains ISOSIMD_RACE_FILTER; appends JSON lines to ISOSIMD_RACE_LOG. With
/// ISOSIMD_RACE_PROFILE, they have a profile of each of our contenders that runs a whole protocol.
inline void race(const std::string& title, const std::vector<Contender>& contenders) {
  if (title.find(setting("ISOSIMD_RACE_FILTER")) == std::string::npos) return;
  std::printf("\n%-52s %12s %7s %12s %7s\n", title.c_str(), "median", "speed", "best", "speed");
  std::fflush(stdout);
  const auto samples = bursts(contenders);
  const bool slow = median_of(samples[0]) > 1e-4;
  const double scale = slow ? 1e3 : 1e9;
  const char* unit = slow ? "ms" : "ns";

  std::ofstream log(setting("ISOSIMD_RACE_LOG"), std::ios::app);
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    const double median = median_of(samples[i]);
    const double speed = median_ratio(samples[0], samples[i]);
    const double best = std::ranges::min(samples[i]);
    std::printf("  %-50s %9.2f %s %6.2fx %9.2f %s %6.2fx\n", contenders[i].name.c_str(),
                median * scale, unit, speed, best * scale, unit,
                std::ranges::min(samples[0]) / best);
    if (!log) continue;
    log << R"({"race": )" << std::quoted(title) << R"(, "name": )"
        << std::quoted(contenders[i].name) << R"(, "seconds": )" << median << R"(, "speed": )"
        << speed << R"(, "published": )" << contenders[i].published << R"(, "profile": [)";
    const char* separator = "";
    const bool profiled = i > 0 && slow && !setting("ISOSIMD_RACE_PROFILE").empty();
    for (const auto offset :
         profiled ? profile(contenders[i].run) : std::vector<std::uintptr_t>()) {
      log << std::exchange(separator, ", ") << offset;
    }
    log << "]}\n";
  }
}

}  // namespace support
