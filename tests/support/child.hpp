// Running code that ends the program.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <catch2/catch.hpp>
#include <csignal>
#include <functional>
#include <string>

namespace support {

/// Runs `body` in a child process. Gives what it wrote to standard error if it aborted, and
/// otherwise how it ended. A child that hangs is stopped.
inline std::string last_words(const std::function<void()>& body) {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    static_cast<void>(std::signal(SIGABRT, SIG_DFL));
    dup2(ends[1], STDERR_FILENO);
    alarm(120);
    body();
    _exit(0);
  }
  close(ends[1]);
  std::string output;
  for (char c = 0; read(ends[0], &c, 1) == 1;) output += c;
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT) return output;
  return "wait status " + std::to_string(status);
}

}  // namespace support
