// One program of three objects. Two define the same C++ symbols, with different values of ANSWER,
// as two targets of the C library do. It succeeds only if each of those runs its own code.
#include <new>

extern "C" int first(), second();

#ifdef ANSWER
struct Base {
  virtual int answer() { return ANSWER; }
  virtual ~Base() = default;
};

template <class T>
struct Derived : Base {
  Derived() : stored(ANSWER) {}
  T stored;
};

inline int& variable() {
  static int value = Derived<int>().stored;
  return value;
}

/// The exception passes through this function, so it needs its own tables for unwinding.
inline void unwind(int& out) {
  struct Writer {
    int& to;
    ~Writer() { to = ANSWER; }
  } writer{out};
  throw std::bad_alloc();
}

int ENTRY() {
  Derived<int> derived;
  Base* const volatile base = &derived;
  int unwound = 0;
  try {
    unwind(unwound);
  } catch (const std::bad_alloc&) {
    return 1000 * base->answer() + 100 * derived.stored + 10 * variable() + unwound;
  }
  return 0;
}
#else
int main() { return first() == 1111 && second() == 2222 ? 0 : 1; }
#endif
