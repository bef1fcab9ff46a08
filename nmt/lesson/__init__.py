"""The four models of the lesson: how they are made, and what its chapters ask of them."""

LANGUAGES = "zh-en"  # those of its models
