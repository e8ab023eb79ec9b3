// The part that runs anywhere. Its argument says what to call in wide.cpp, if anything.
#include <cstdio>
#include <string_view>

bool passes_self_test();
int nine();

int main(int count, char** arguments) {
  const std::string_view call = count > 1 ? arguments[1] : "";
  if (call == "self_test") std::puts(passes_self_test() ? "passes" : "fails");
  if (call == "square") std::printf("%d\n", nine());
}
