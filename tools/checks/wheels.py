"""The wheels to publish, as `./dev wheels` builds and tests them."""

from tools.dev import wheels
from tools.dev.tally import run_script

run_script(wheels.build_and_test)
