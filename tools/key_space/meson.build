key_space_tool = executable(
  'key_space',
  'main.cpp',
  dependencies: any_target_dep,
  build_by_default: false,
)
