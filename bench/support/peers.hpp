// The two ways to reach a peer: as a shared library, or as a process that answers lines.
#pragma once

#include <dlfcn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include "add.hpp"

namespace support {

/// The path in an environment variable. tools/bench/run.py installs each peer and sets its own.
inline std::string peer_path(const std::string& variable) {
  const char* path = std::getenv(variable.c_str());
  if (path == nullptr) throw Unavailable(variable + " is not set; ./dev bench sets it");
  return path;
}

/// A shared library, which stays loaded until the program ends.
class Library {
 public:
  /// Opens the file STEM.so or STEM.*.so in `folder`.
  Library(const std::string& folder, const std::string& stem) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const auto& path = entry.path();
      if (!path.filename().string().starts_with(stem + ".") || path.extension() != ".so") continue;
      handle_ = dlopen(path.c_str(), RTLD_NOW);
      if (handle_ == nullptr) throw std::runtime_error(dlerror());
    }
    if (handle_ == nullptr) throw std::runtime_error(folder + " has no library " + stem);
  }

  template <class Signature>
  [[nodiscard]] Signature* function(const std::string& name) const {
    void* address = dlsym(handle_, name.c_str());
    if (address == nullptr) throw std::runtime_error("the peer has no function " + name);
    return reinterpret_cast<Signature*>(address);
  }

 private:
  void* handle_ = nullptr;
};

/// A shell command that reads requests, and writes one line when it has finished each.
class Process {
 public:
  explicit Process(std::string command) : command_(std::move(command)) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0 ||
        (child_ = fork()) < 0) {
      throw std::system_error(errno, std::generic_category(), command_);
    }
    if (child_ == 0) {
      dup2(ends[1], STDIN_FILENO);
      dup2(ends[1], STDOUT_FILENO);
      execlp("sh", "sh", "-c", command_.c_str(), nullptr);
      _exit(127);
    }
    close(ends[1]);
    socket_ = ends[0];
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    close(socket_);
    waitpid(child_, nullptr, 0);
  }

  /// Sends `request` and a newline, and waits for the answer.
  std::string ask(const std::string& request) const {
    const std::string line = request + '\n';
    send(socket_, line.data(), line.size(), MSG_NOSIGNAL);  // If it has ended, `read` says so.
    std::string answer;
    for (char letter = 0; read(socket_, &letter, 1) == 1; answer += letter) {
      if (letter == '\n') return answer;
    }
    throw std::runtime_error("`" + command_ + "` has ended");
  }

 private:
  std::string command_;
  pid_t child_ = 0;
  int socket_ = 0;
};

}  // namespace support
