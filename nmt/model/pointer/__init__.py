"""The shipped network: Bahdanau's, with a pointer into a dictionary, coverage and guided attention.

Read `encoder`, `attention`, `decoder`, `coverage`, `output` and `loss`; `network` joins them. In
the shapes, B is the batch, S the source words, T the target tokens, G the slots for a word's gloss
words, V the pieces and E the embedding's width.
"""
