"""Solutions to transformer.ipynb."""

import numpy as np


def dot_attention(Q, K, V, mask):
    scores = np.where(mask, Q @ K.T / np.sqrt(K.shape[1]), -np.inf)
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    weights = powers / powers.sum(axis=1, keepdims=True)
    return weights @ V, weights


def causal_mask(steps):
    return np.tri(steps, dtype=bool)


def multi_head(x, memory, mask, W_Q, W_K, W_V, W_O, heads):
    Q, K, V = (np.split(both, heads, axis=1) for both in (x @ W_Q, memory @ W_K, memory @ W_V))
    outputs = [dot_attention(q, k, v, mask)[0] for q, k, v in zip(Q, K, V, strict=True)]
    return np.hstack(outputs) @ W_O
