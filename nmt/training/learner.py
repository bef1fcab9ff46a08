"""One step of learning, on whatever devices there are."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from nmt.config import ModelConfig, Recipe
from nmt.inference.live import SOURCE_SPEC, traced
from nmt.model.architectures import create_network
from nmt.model.network import Tensor
from nmt.quiet import keras, tf
from nmt.storage.checkpoint import Weights
from nmt.training.data.batches import Batch
from nmt.training.devices import Devices

_WORTH_COMPILING = 10**6  # weights; for fewer, optimising the graphs takes longer than it saves
_TOKENS_SPEC = tf.TensorSpec((None, None), tf.int32)
_SHARD_SPEC = Batch(SOURCE_SPEC, _TOKENS_SPEC, _TOKENS_SPEC, tf.TensorSpec((), tf.int64))


class Learner:
    """A new network and its optimizer.

    A step takes `shards` batches and adds up their gradients. Several devices take one each. One
    device takes the recipe's number, two at a time, and learns just what so many devices would.
    """

    def __init__(self, config: ModelConfig, recipe: Recipe, devices: Devices) -> None:
        self._recipe = recipe
        self._strategy = devices.strategy
        replicas = self._strategy.num_replicas_in_sync
        self.shards: int = replicas if replicas > 1 else recipe.shards
        keras.utils.set_random_seed(recipe.seed)
        keras.config.set_dtype_policy(devices.precision)
        with self._strategy.scope():
            self.network = create_network(config)
            keras.config.set_dtype_policy("float32")
            # Muon (Jordan et al. 2024) for the large matrices; it gives the rest to Adam.
            self._optimizer = keras.optimizers.Muon(
                name="optimizer",
                momentum=0.9,
                ns_steps=4,
                adam_beta_2=0.98,
                adam_lr_ratio=1.5,
                exclude_layers=["bias", *self.network.adam_weights],
                weight_decay=None,  # Muon's own decay cannot run on mirrored variables
                adam_weight_decay=None,
            )
            self._optimizer.build(self.network.trainable_variables)
        large = sum(np.prod(w.shape) for w in self.network.trainable_variables) >= _WORTH_COMPILING
        tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": not large})
        if replicas > 1:
            self._step = traced(self._step_on_replicas, [_SHARD_SPEC] * self.shards)
        else:
            self._gradients = traced(self._find_gradients, _SHARD_SPEC)
            # XLA fuses the update. It would compile the rest anew for each shape.
            fused = devices.xla and bool(large)
            self._update = tf.function(self._apply, jit_compile=fused, autograph=False)
            self._step = self._step_in_threads

    def learn(self, batches: Sequence[Batch], learning_rate: float) -> float:
        """Returns the cross-entropy of a target token, before the update."""
        self._optimizer.learning_rate.assign(learning_rate)
        return float(self._step(tf.nest.map_structure(tf.constant, list(batches))))

    def agree(self, *values: float) -> list[float]:
        """The largest of each value over all machines, so that they keep in step."""
        if self._strategy.num_replicas_in_sync == 1:
            return list(values)
        own = self._strategy.run(lambda: tf.constant([values], tf.float64))
        return list(map(float, np.max(self._strategy.gather(own, axis=0), axis=0)))

    def state(self) -> Weights:
        """The weights, and the optimizer's own variables."""
        own = {variable.path: variable.numpy() for variable in self._optimizer.variables}
        return self.network.arrays() | own

    def restore(self, state: Weights) -> None:
        self.network.assign(state)
        for variable in self._optimizer.variables:
            variable.assign(state[variable.path])

    def _step_in_threads(self, batches: list[Batch]) -> Tensor:
        with ThreadPoolExecutor(2) as threads:
            losses, gradients = zip(*threads.map(self._gradients, batches), strict=True)
        self._update(gradients)
        return np.mean(losses)

    def _apply(self, gradients: Sequence[list[Tensor]]) -> None:
        self._decay()
        summed = [tf.add_n(parts) for parts in zip(*gradients, strict=True)]
        self._optimizer.apply(summed, self.network.trainable_variables)

    def _step_on_replicas(self, batches: list[Batch]) -> Tensor:
        strategy = self._strategy
        shards = strategy.experimental_distribute_values_from_function(
            lambda context: batches[context.replica_id_in_sync_group]
        )
        losses, gradients = strategy.run(self._find_gradients, (shards,))
        self._decay()
        variables = self.network.trainable_variables
        strategy.run(lambda own: self._optimizer.apply(own, variables), (gradients,))  # sums them
        return strategy.reduce("MEAN", losses, axis=None)

    def _decay(self) -> None:
        kept = 1 - self._recipe.weight_decay * self._optimizer.learning_rate
        for variable in self.network.trainable_variables:
            if variable.name not in ("bias", "gamma", "beta"):
                self._strategy.extended.update(
                    variable.value, lambda part, kept: part.assign(part * kept), (kept,)
                )

    def _find_gradients(self, batch: Batch) -> tuple[Tensor, list[Tensor]]:
        # Dropout follows the batch's seed, not a counter that threads would race for.
        seeds = [
            (state, tf.cast(tf.stack([batch.seed, 100 * index]), state.dtype))
            for index, state in enumerate(self.network.non_trainable_variables)
        ]
        with tf.GradientTape() as tape, keras.StatelessScope(seeds):
            total, cross_entropy = self.network.loss(
                batch.source, batch.target, batch.links, self._recipe, training=True
            )
        variables = [variable.value for variable in self.network.trainable_variables]
        gradients = tape.gradient(total, variables, unconnected_gradients="zero")
        dense = [tf.convert_to_tensor(gradient) for gradient in gradients]
        return cross_entropy, tf.clip_by_global_norm(dense, 1.0)[0]
