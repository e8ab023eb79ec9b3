"""isosimd's drop-in for highctidh, under that package's name. It holds none of highctidh's code."""

from isosimd.highctidh import *  # noqa: F403
