"""Checks that are not Catch2 programs. Meson runs each module as a test that speaks TAP."""
