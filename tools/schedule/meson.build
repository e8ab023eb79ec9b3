schedule_tool = executable(
  'schedule',
  'main.cpp',
  dependencies: program_dep,
  build_by_default: false,
)
