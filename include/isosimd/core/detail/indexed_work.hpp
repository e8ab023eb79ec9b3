/// \file
/// A reference to a callable, without its type.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A non-owning reference to a callable that takes an index. Erasing the type lets all callers
/// share one copy of the code that calls it.
class IndexedWork {
 public:
  template <class Body>
  IndexedWork(const Body& body)  // NOLINT(google-explicit-constructor): it stands for the callable
      : body_(&body),
        call_([](const void* erased, std::size_t i) { (*static_cast<const Body*>(erased))(i); }) {}

  void operator()(std::size_t index) const { call_(body_, index); }

 private:
  const void* body_;
  void (*call_)(const void*, std::size_t);
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
