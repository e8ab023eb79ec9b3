/// \file
/// Reading and writing the tool's files.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

#include "../command/arguments.hpp"

namespace schedule_tool {

using command::Refusal;

/// Twice the text of the largest schedule within `ScheduleLimits`.
inline constexpr std::size_t most_mebibytes = 64;

inline std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::string block(1 << 16, '\0'); file;) {
    file.read(block.data(), std::ssize(block));
    text.append(block, 0, static_cast<std::size_t>(file.gcount()));
    if (text.size() > most_mebibytes << 20) {
      throw Refusal(path + " is larger than " + std::to_string(most_mebibytes) + " MiB");
    }
  }
  if (!file.eof()) throw Refusal("cannot read " + path + ": " + std::strerror(errno));
  return text;
}

/// A file that is known to be writable before the work starts, and is left alone until it ends.
class OutputFile {
 public:
  explicit OutputFile(std::string path) : path_(std::move(path)) {
    std::error_code ignored;
    const auto status = std::filesystem::symlink_status(path_, ignored);
    if (is_fifo(status)) return;  // Its reader would take the trial for the whole.
    require(std::ofstream(path_, std::ios::app));
    if (!exists(status)) std::filesystem::remove(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

  void write(const std::string& text) const {
    std::ofstream file(path_, std::ios::binary);
    require(file << text << std::flush);
  }

 private:
  void require(const std::ostream& stream) const {
    if (!stream) throw Refusal("cannot write " + path_ + ": " + std::strerror(errno));
  }

  std::string path_;
};

}  // namespace schedule_tool
