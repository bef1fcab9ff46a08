"""How each architecture works, in the lab's words and equations."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import islice
from string import Template
from typing import NamedTuple

from nmt.config import ModelConfig, PointerConfig
from nmt.locale import Message


class Equation(NamedTuple):
    about: str
    tex: str  # $i is the step, $p the one before it, and $j a source word
    value: str = ""  # which of the step's numbers it comes to


_WEIGHT = Equation(
    Message("A softmax turns the scores into attention, which sums to 1:"),
    r"\alpha_{$i,$j} = \frac{\exp(e_{$i,$j})}{\sum_k \exp(e_{$i,k})}",
    "weight",
)
_CONTEXT = Equation(
    Message("The context is the annotations, weighted by attention:"),
    r"c_{$i} = \sum_j \alpha_{$i,j} h_j",
    "context",
)
_FIXED = Message("With no attention, the context is the same at every step:")
_SUMMARY = Equation(_FIXED, r"c_{$i} = [\overrightarrow{h}_S; \overleftarrow{h}_1]", "context")
_OUTPUT = Message("From those comes the probability of each piece. For the one written:")


def _bahdanau(config: ModelConfig) -> list[Equation]:
    score = Equation(
        Message(
            "Each source word gets a score, from the decoder's last state s and the word's "
            "annotation h:"
        ),
        r"e_{$i,$j} = v_a^\top \tanh(W_a s_{$p} + U_a h_{$j})",
        "score",
    )
    return [
        *([score, _WEIGHT, _CONTEXT] if config.attention else [_SUMMARY]),
        Equation(
            Message("The decoder's new state reads the last piece y and the context:"),
            r"s_{$i} = \mathrm{$cell}(s_{$p}, [y_{$p}; c_{$i}])",
            "state",
        ),
        Equation(_OUTPUT, r"p(y_{$i}) = g(y_{$p}, s_{$i}, c_{$i})", "probability"),
    ]


def _luong(config: ModelConfig) -> list[Equation]:
    score = Equation(
        Message(
            "Each source word's score is the dot product of that state and the word's annotation h:"
        ),
        r"e_{$i,$j} = s_{$i}^\top h_{$j}",
        "score",
    )
    return [
        Equation(
            Message("The decoder's new state reads the last piece y and the last step's result:"),
            r"s_{$i} = \mathrm{$cell}(s_{$p}, [y_{$p}; \tilde{s}_{$p}])",
            "state",
        ),
        *([score, _WEIGHT, _CONTEXT] if config.attention else [_SUMMARY]),
        Equation(
            Message("The step's result joins the context and the state:"),
            r"\tilde{s}_{$i} = \tanh(W_c [c_{$i}; s_{$i}])",
        ),
        Equation(_OUTPUT, r"p(y_{$i}) = \mathrm{softmax}(W_o \tilde{s}_{$i})", "probability"),
    ]


def _pointer(config: ModelConfig) -> list[Equation]:
    attending = [
        Equation(
            Message("A first cell reads the last piece y, and the annotation that it came from:"),
            r"s'_{$i} = \mathrm{$cell}_1(s_{$p}, y_{$p}"
            r" + \tfrac12 \textstyle\sum_j \beta_{$i,j} h_j)",
        ),
        Equation(
            Message(
                "Each source word gets a score, from the decoder's state s′, the word's annotation "
                "h, and f, which says where earlier steps looked:"
            ),
            r"e_{$i,$j} = v_a^\top \tanh(W_a s'_{$i} + U_a h_{$j} + F f_{$i,$j})",
            "score",
        ),
        _WEIGHT,
        _CONTEXT,
    ]
    fixed = [
        Equation(_FIXED, r"c_{$i} = \tfrac1S \sum_j h_j", "context"),
        Equation(
            Message("A first cell reads the last piece y:"),
            r"s'_{$i} = \mathrm{$cell}_1(s_{$p}, y_{$p} + \tfrac12 c_{$i})",
        ),
    ]
    mixed = Equation(
        Message("The written piece's probability mixes a softmax with a pointer into the glosses:"),
        r"p(y_{$i}) = (1 - g_{$i})\, p_\mathrm{pieces} + \sum_j \alpha_{$i,j}\, p_\mathrm{gloss}",
        "probability",
    )
    plain = Equation(_OUTPUT, r"p(y_{$i}) = p_\mathrm{pieces}(y_{$i})", "probability")
    return [
        *(attending if config.attention else fixed),
        Equation(
            Message("A second cell reads the context, and gives the new state:"),
            r"s_{$i} = \mathrm{$cell}_2(s'_{$i}, c_{$i})",
            "state",
        ),
        mixed if config.dictionary else plain,
    ]


_BOTH_WAYS = [
    Equation(
        Message("The forward state reads the state before it and the word's embedding:"),
        r"\overrightarrow{h}_{$j} = \mathrm{$cell}(\overrightarrow{h}_{$before}, x_{$j})",
        "forward",
    ),
    Equation(
        Message("The backward state reads the state after it and the word's embedding:"),
        r"\overleftarrow{h}_{$j} = \mathrm{$cell}(\overleftarrow{h}_{$after}, x_{$j})",
        "backward",
    ),
]
_JOINED = r"[\overrightarrow{h}_{$j};\overleftarrow{h}_{$j}]"
_PAPERS_ENCODER = [
    Equation(
        Message("The embedding is the word's row in a table E, which training has filled:"),
        r"x_{$j} = E[w_{$j}]",
        "embedding",
    ),
    *_BOTH_WAYS,
    Equation(
        Message("The annotation is the two states, end to end:"),
        r"h_{$j} = " + _JOINED,
        "annotation",
    ),
    Equation(
        Message("The decoder starts from the backward pass's last state, at the first word:"),
        r"s_0 = \tanh(W_s \overleftarrow{h}_1)",
        "start",
    ),
]
_POINTER_EMBEDDING = [
    Equation(
        Message("The embedding sums the vectors of the word, its characters and any glosses:"),
        r"x_{$j} = \mathrm{norm}(E[w_{$j}] + x_\mathrm{characters} + x_\mathrm{glosses})",
        "embedding",
    ),
    *_BOTH_WAYS,
]


def _pointer_encoder(config: ModelConfig) -> list[Equation]:
    about = Message("The annotation joins the two states, and adds the word's own embedding:")
    joined = r"x_{$j} + W" + _JOINED
    if isinstance(config, PointerConfig) and config.encoder_layers > 1:
        about = Message(
            "The annotation joins the two states, adds the word's own embedding, and goes through "
            "the encoder's upper layers, which read both ways again:"
        )
        joined = r"\mathrm{upper}(x + W[\overrightarrow{h};\overleftarrow{h}])_{$j}"
    start = Equation(
        Message("The decoder starts from the mean annotation:"),
        r"s_0 = \tanh(W_s \tfrac{1}{S} \sum_j h_j)",
        "start",
    )
    annotation = Equation(about, r"h_{$j} = \mathrm{norm}(" + joined + ")", "annotation")
    return [*_POINTER_EMBEDDING, annotation, start]


def _transformer(config: ModelConfig) -> list[Equation]:
    return [
        Equation(
            Message(
                "In each layer, the last piece attends to the pieces before it, and then to the "
                "source words. Every head does this with its own queries, keys and values:"
            ),
            r"\mathrm{head} = \mathrm{softmax}\left(\frac{q K^\top}{\sqrt{d_k}}\right) V",
        ),
        Equation(
            Message("The table shows the mean of one layer's heads on the source. Its peak:"),
            r"\alpha_{$i,$j}",
            "mean",
        ),
        Equation(
            Message("A feed-forward network ends each layer. The last one's output is the state:"),
            r"s_{$i} = \mathrm{LayerNorm}(x + \mathrm{FFN}(x))",
            "state",
        ),
        Equation(_OUTPUT, r"p(y_{$i}) = \mathrm{softmax}(E s_{$i})", "probability"),
    ]


def _added(after: str, before: str, part: str) -> str:
    return rf"{after} = \mathrm{{norm}}({before} + {part})"


_HEAD = Equation(
    Message("Each head weighs the values by how well their keys fit the query:"),
    r"\mathrm{head} = \mathrm{softmax}\left(\frac{q K^\top}{\sqrt{d_k}}\right) V",
)
_FEED = Message("Two dense layers with a ReLU between them are added, and the sum is normalised:")
# For the diagram of a Transformer's layer.
BLOCK = [
    Equation(
        Message("The embedding is the word's row in a table E, which training has filled:"),
        r"e_{$j} = \sqrt{d} \, E[w_{$j}]",
        "embedding",
    ),
    Equation(
        Message("A position's vector is made of waves. The first word is at position 0:"),
        r"p_{$j} = [\sin $before, \cos $before, \ldots]",
        "position",
    ),
    Equation(
        Message("The first layer gets e + p, and each later layer the output of the one below:"),
        r"x_{$j}",
        "input",
    ),
    _HEAD,
    Equation(
        Message("The heads' outputs are joined and added, and the sum is normalised:"),
        _added("a_{$j}", "x_{$j}", r"\mathrm{MultiHead}(x_{$j}, x)"),
        "self",
    ),
    Equation(_FEED, _added("f_{$j}", "a_{$j}", r"\mathrm{FFN}(a_{$j})"), "feed"),
    Equation(Message("The annotation is the last layer's output:"), "h_{$j}", "annotation"),
    Equation(Message("The mean of this layer's cross-attention heads:"), r"\alpha_{$i,$j}", "mean"),
    Equation(
        Message(
            "The first layer gets the last piece's embedding and position, and each later layer "
            "the output of the one below:"
        ),
        r"y_{$i}",
        "piece",
    ),
    _HEAD,
    Equation(
        Message("The keys and values are those of this step and the earlier ones:"),
        _added("a_{$i}", "y_{$i}", r"\mathrm{MultiHead}(y_{$i}, y_{\le $i})"),
        "masked",
    ),
    _HEAD,
    Equation(
        Message("The query is this step's, and the keys and values are the annotations':"),
        _added("c_{$i}", "a_{$i}", r"\mathrm{MultiHead}(a_{$i}, h)"),
        "cross",
    ),
    Equation(_FEED, _added("f_{$i}", "c_{$i}", r"\mathrm{FFN}(c_{$i})"), "forward"),
    Equation(Message("The state is the last layer's output:"), "s_{$i}", "state"),
    Equation(_OUTPUT, r"p_{$i} = \mathrm{softmax}(E s_{$i})", "probability"),
]


class Account(NamedTuple):
    equations: Callable[[ModelConfig], list[Equation]]  # of one step, in the order of computing
    encoder: Callable[[ModelConfig], list[Equation]]  # for the diagram of a recurrent network
    embeddings: str
    first_state: str = ""
    annotations: str = Message(
        "The encoder reads both ways, and gives each word a vector in its context"
    )


_PAPERS = (
    lambda _: _PAPERS_ENCODER,
    Message("Each id's vector"),
    Message("The decoder starts from the backward pass's last state, at the first word"),
)
ACCOUNTS = {
    "pointer": Account(
        _pointer,
        _pointer_encoder,
        Message("Each id's vector. Those of its characters and any glosses are added to it"),
        Message("The decoder starts from the mean annotation"),
    ),
    "bahdanau": Account(_bahdanau, *_PAPERS),
    "luong": Account(_luong, *_PAPERS),
    "transformer": Account(
        _transformer,
        lambda _: [],
        Message("Each id's vector. It is scaled, and the vector of its position is added to it"),
        annotations=Message("Self-attention gives each word a vector in its context"),
    ),
}


def worked(
    config: ModelConfig,
    i: int,
    scores: Sequence[float],
    attention: Sequence[float],
    context: Iterable[float],
    state: Iterable[float],
    probability: float,
) -> list[tuple[str, str]]:
    """Step i's equations for the word with the most attention, each with its caption.

    No word of the user's goes into the TeX.
    """
    values = {"context": _vector(context), "state": _vector(state)}
    values["probability"] = f"{probability:.2f}"
    peak = max(range(len(attention)), key=attention.__getitem__, default=0)
    values["mean"] = f"{max(attention, default=0):.2f}"
    if scores:
        powers, total = exponentials(scores)
        fraction = rf"\frac{{{_number(powers[peak])}}}{{{_number(total)}}}"
        values |= {"score": f"{scores[peak]:.2f}", "weight": f"{fraction} = {attention[peak]:.2f}"}
    blanks = {"i": i, "p": i - 1, "j": peak + 1, "cell": config.cell.upper()}
    return [
        (about, Template(tex).substitute(blanks) + (f" = {values[value]}" if value else ""))
        for about, tex, value in ACCOUNTS[config.architecture].equations(config)
    ]


def exponentials(scores: Iterable[float]) -> tuple[list[Decimal], Decimal]:
    """The softmax's numerators and their sum. A dot product's can be too large for a float."""
    powers = [Decimal(f"{score:.6f}").exp() for score in scores]
    return powers, sum(powers, Decimal())


def _vector(values: Iterable[float]) -> str:
    return "[" + ", ".join(f"{value:.2f}" for value in islice(values, 3)) + r", \ldots]"


def _number(number: Decimal) -> str:
    digits, _, power = f"{number:.4g}".partition("e")
    return rf"{digits} \cdot 10^{{{int(power)}}}" if power else digits
