"""The networks. Read `bahdanau.py` first: it is the paper's model, whole.

`network.py` says what every network offers, `luong.py` changes the attention, `transformer.py` has
nothing but attention, and `pointer/` is the shipped network.
"""

import nmt.quiet  # noqa: F401
