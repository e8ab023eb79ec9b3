// The shared libraries of the Python package highctidh, as contenders in a race.
#pragma once

#include <dlfcn.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "race.hpp"

namespace support {

/// One parameter set of highctidh, from the folder ISOSIMD_HIGHCTIDH (`./dev bench peers` sets it).
class Highctidh {
 public:
  /// `set` is 511, 512, 1024 or 2048.
  explicit Highctidh(int set) : name_("highctidh_" + std::to_string(set)) {
    std::error_code error;
    for (const auto& file :
         std::filesystem::directory_iterator(setting("ISOSIMD_HIGHCTIDH"), error)) {
      if (file.path().filename().string().starts_with(name_ + ".") &&
          file.path().extension() == ".so") {
        library_ = dlopen(file.path().c_str(), RTLD_NOW);
      }
    }
    if (library_ == nullptr) throw std::runtime_error("ISOSIMD_HIGHCTIDH has no " + name_);
    const Buffer base_curve;
    function<void(void*)>("csidh_private")(&secret_);
    function<Action>("action")(&public_, &base_curve, &secret_);
  }

  /// One group action, without validation.
  [[nodiscard]] Contender action() const {
    return {name_ + " action", 1, [*this, act = function<Action>("action")] {
              Buffer shared;
              act(&shared, &public_, &secret_);
            }};
  }

  /// The validation of one public key.
  [[nodiscard]] Contender validation() const {
    return {name_ + " validate", 1, [*this, validate = function<bool(const void*)>("validate")] {
              if (!validate(&public_)) throw std::runtime_error("highctidh refuses its own key");
            }};
  }

  /// Field multiplications, each on the result of the last.
  [[nodiscard]] Contender multiplication() const {
    constexpr int count = 100;
    return {name_ + " fp_mul2", count,
            [x = public_, y = public_,
             multiply = function<void(void*, const void*)>("fp_mul2")]() mutable {
              for (int i = 0; i < count; ++i) multiply(&x, &y);
            }};
  }

 private:
  using Action = void(void* out, const void* in, const void* secret);
  /// Holds a key or a field element of any set.
  struct alignas(64) Buffer {
    std::array<std::uint8_t, 256> bytes{};
  };

  template <class Signature>
  [[nodiscard]] Signature* function(const std::string& name) const {
    void* address = dlsym(library_, (name_ + "_" + name).c_str());
    if (address == nullptr) throw std::runtime_error(name_ + " lacks " + name);
    return reinterpret_cast<Signature*>(address);
  }

  std::string name_;
  void* library_ = nullptr;  // Stays loaded: contenders outlive this object.
  Buffer secret_;
  Buffer public_;
};

}  // namespace support
