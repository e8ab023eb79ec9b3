/// \file
/// Progress on the standard error stream.
#pragma once

#include <isosimd/strategy/costs.hpp>

#include <unistd.h>

#include <cstddef>
#include <iostream>
#include <string>
#include <utility>

namespace command {

/// Redraws one line on a terminal. Elsewhere it prints only the last state.
class ProgressLine {
 public:
  explicit ProgressLine(std::string title) : title_(std::move(title)) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { finish(); }

  void operator()(std::string state) {
    state_ = std::move(state);
    if (terminal_) std::cerr << "\r\x1b[K" << title_ << ' ' << state_;
  }

  void finish() {
    if (state_.empty()) return;
    if (!terminal_) std::cerr << title_ << ' ' << state_;
    std::cerr << '\n';
    state_.clear();
  }

 private:
  std::string title_;
  std::string state_;
  bool terminal_ = ::isatty(STDERR_FILENO) == 1;
};

/// One for a search of a known length.
class ProgressBar {
 public:
  ProgressBar(std::string title, std::size_t total) : line_(std::move(title)), total_(total) {}

  void operator()(std::size_t done, isosimd::Cost best) {
    const std::size_t percent = 100 * done / total_;
    if (percent == std::exchange(shown_, percent)) return;
    const std::size_t filled = width * done / total_;
    line_('[' + std::string(filled, '#') + std::string(width - filled, '.') + "] " +
          std::to_string(percent) + "%  best " + std::to_string(best));
    if (done == total_) line_.finish();
  }

 private:
  static constexpr std::size_t width = 30;
  ProgressLine line_;
  std::size_t total_;
  std::size_t shown_ = 101;
};

}  // namespace command
