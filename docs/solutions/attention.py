"""Solutions to attention.ipynb. They use that notebook's weights, so run them from there."""

# ruff: noqa: F821
import numpy as np


def softmax(scores):
    powers = np.exp(scores - scores.max())  # the same shares, and no overflow
    return powers / powers.sum()


def attention(s, h):
    scores = np.tanh(s @ W_a + b_a + h @ U_a) @ v_a
    alpha = softmax(scores)
    return scores, alpha, alpha @ h


def best_two(s, h, scores):
    return softmax(np.where(scores >= np.sort(scores)[-2], scores, -np.inf))
