"""Keras's GRU cell, with the same weights and values, and a gradient that costs less."""

from keras import layers, ops

from nmt.model.network import Tensor


class GRUCell(layers.GRUCell):
    """Splits the gates. Keras slices them, and each slice's gradient is padded to the full size."""

    def call(
        self, inputs: Tensor, states: list[Tensor], training: bool = False
    ) -> tuple[Tensor, list[Tensor]]:
        [state], biases = states, ops.unstack(self.bias)
        x_update, x_reset, x_new = ops.split(ops.matmul(inputs, self.kernel) + biases[0], 3, -1)
        recurrent = ops.matmul(state, self.recurrent_kernel) + biases[1]
        h_update, h_reset, h_new = ops.split(recurrent, 3, -1)
        update, reset = ops.sigmoid(x_update + h_update), ops.sigmoid(x_reset + h_reset)
        state = update * state + (1 - update) * ops.tanh(x_new + reset * h_new)
        return state, [state]
