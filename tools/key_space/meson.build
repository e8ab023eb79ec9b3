key_space_tool = executable(
  'key_space',
  'main.cpp',
  dependencies: [any_target_dep, boost, catch2],  # Boost may lie in Catch2's prefix.
  build_by_default: false,
)
