"""The words around a heatmap, on the page and in a downloaded file alike."""

from nmt.locale import Message

END = Message("end")
WEIGHT = Message("attention")
FALL = Message("fall in probability")
OCCLUSION = Message("Occlusion: the fall in probability")
EDITED = Message("Edited: not the model's own result")
HOW_TO_READ = Message(
    "Each row shows where the model looked as it wrote that word: brighter is more. "
    "“{end}” is the marker after your last word.",
    end=END,
)
NO_HEATMAP = Message(
    "This model has no attention, so it has no heatmap. It reads the sentence as one vector."
)
NO_HEADS = Message("Only a Transformer has heads, and this model is a recurrent network.")
VERDICTS = {
    "good": Message("Probably right"),
    "fair": Message("May have mistakes"),
    "poor": Message("Probably wrong"),
}
# The evidence for a verdict, by its names in a model's `evidence_weights`.
MEASURES = {
    "surprise": Message("The model's own doubt"),
    "length": Message("The sentence's length"),
    "missing": Message("Chinese words with no translation"),
    "unusual": Message("Words often translated otherwise"),
    "unsupported": Message("English words with no source"),
    "dropped": Message("English words with no translation"),
    "unfounded": Message("Chinese words with no source"),
    "losses": Message("A lost negation, speaker, figure, name or clause"),
}
