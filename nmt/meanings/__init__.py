"""The pinyin and the meaning that a learner sees for each Chinese word. No model reads them."""

from nmt.meanings.choice import explain as explain
from nmt.meanings.headwords import look_up as look_up
