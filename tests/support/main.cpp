// Catch2's runner and the support code, compiled once for all test programs.
#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_NOSTDOUT
#include <algorithm>
#include <catch2/catch.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>

#include "vectors.hpp"

// Catch2's own report goes to standard error, which leaves standard output to the listener below.
std::ostream& Catch::cout() { return std::cerr; }
std::ostream& Catch::cerr() { return std::cerr; }
std::ostream& Catch::clog() { return std::cerr; }

namespace {

std::string reason_for_skip;

/// Tells Meson each case's outcome in the Test Anything Protocol. Catch2 2 itself knows no skips.
struct TapListener : Catch::TestEventListenerBase {
  using TestEventListenerBase::TestEventListenerBase;

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    const auto& assertions = stats.totals.assertions;
    const bool skipped = !reason_for_skip.empty() && assertions.allOk();
    const bool passed = assertions.allOk() && assertions.total() > 0;
    std::cout << (passed || skipped ? "ok - " : "not ok - ") << stats.testInfo.name
              << (skipped ? " # SKIP " + reason_for_skip : "") << std::endl;
    reason_for_skip.clear();
  }

  void testRunEnded(const Catch::TestRunStats& stats) override {
    std::cout << "1.." << stats.totals.testCases.total() << std::endl;
  }
};

}  // namespace

CATCH_REGISTER_LISTENER(TapListener)

namespace support {

std::vector<int> Record::numbers(const std::string& name) const {
  std::string list = text(name);
  std::replace(list.begin(), list.end(), ',', ' ');
  std::istringstream stream(list);
  return {std::istream_iterator<int>(stream), std::istream_iterator<int>()};
}

void skip(const std::string& reason) { reason_for_skip = reason; }

std::vector<Record> read_vectors(const std::string& file) {
  const char* chosen = std::getenv("ISOSIMD_VECTORS");
  const std::filesystem::path folder = chosen != nullptr ? chosen : "../shared/vectors";
  if (std::error_code error; chosen == nullptr && !std::filesystem::is_directory(folder, error)) {
    skip(file + " is not at hand (set ISOSIMD_VECTORS)");
    return {};
  }

  std::vector<Record> records;
  std::ifstream stream(folder / file);
  bool inside_record = false;
  for (std::string line; std::getline(stream, line);) {
    line = Catch::trim(line);
    if (line.starts_with('#')) continue;
    if (!line.empty()) {
      const auto equals = line.find('=');
      if (equals == std::string::npos) FAIL(file << " has a line without '=': " << line);
      if (!inside_record) records.emplace_back();
      records.back().fields[Catch::trim(line.substr(0, equals))] =
          Catch::trim(line.substr(equals + 1));
    }
    inside_record = !line.empty();
  }
  if (records.empty()) FAIL("no records in " << folder / file);
  return records;
}

}  // namespace support
