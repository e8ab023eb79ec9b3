/// \file
/// A progress bar on the standard error stream.
#pragma once

#include <isosimd/strategy/costs.hpp>

#include <unistd.h>

#include <cstddef>
#include <iostream>
#include <string>
#include <utility>

namespace schedule_tool {

/// Redraws one line on a terminal. Elsewhere it prints only the finished bar.
class ProgressBar {
 public:
  ProgressBar(std::string title, std::size_t total) : title_(std::move(title)), total_(total) {}

  void operator()(std::size_t done, isosimd::Cost best) {
    const std::size_t percent = 100 * done / total_;
    if (percent == std::exchange(shown_, percent) || (!terminal_ && done < total_)) return;
    const std::size_t filled = width * done / total_;
    std::cerr << (terminal_ ? "\r\x1b[K" : "") << title_ << " [" << std::string(filled, '#')
              << std::string(width - filled, '.') << "] " << percent << "%  best " << best
              << (done == total_ ? "\n" : "");
  }

 private:
  static constexpr std::size_t width = 30;
  std::string title_;
  std::size_t total_;
  std::size_t shown_ = 101;
  bool terminal_ = ::isatty(STDERR_FILENO) == 1;
};

}  // namespace schedule_tool
