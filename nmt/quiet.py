"""TensorFlow and Keras, with our settings and without their log noise. Take both from here."""

import os
import sys
import warnings
from pathlib import Path

os.environ.setdefault("KERAS_BACKEND", "tensorflow")  # whatever the user's keras.json says
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "true")
# oneDNN caches kernels for every shape. With our many shapes that is slower, and memory grows.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
# Keras says this of a masked GRU, though it honours the mask.
warnings.filterwarnings("ignore", message=".*does not support masking.*")
# And this of a Transformer's first step, which has one token to attend to.
warnings.filterwarnings("ignore", message=".*softmax over axis")

# TensorFlow's libraries write to standard error as they load, before they read the level above.
sys.stderr.flush()
_standard_error = os.dup(2)
try:
    with Path(os.devnull).open("wb") as _nowhere:
        os.dup2(_nowhere.fileno(), 2)
    import keras
    import tensorflow as tf
finally:
    os.dup2(_standard_error, 2)
    os.close(_standard_error)

tf.get_logger().setLevel("ERROR")

__all__ = ["keras", "tf"]
