"""All the pages' own words."""

APP = "Zhuyi 注意"
TRANSLATE, TRAINING, COMPARE = "Translate", "Training", "Compare"

# The first page
ASK = "Type Chinese and press Enter"
ASK_OTHER = "Type {language} and press Enter"
EXAMPLES_LABEL = "Examples"
EXAMPLES = (
    "我可以借这本书吗？",
    "我昨天在公园看见了一只刺猬。",
    "這件衣服三百五十塊。",
    "Anna住在北京。她是医生。",
)
LOADING = "Loading the model. The first time takes a few seconds."
TRANSLATING = "Translating…"
TOO_LONG = "This text has {count:,} characters, and the limit is {limit:,}. Shorten it."
HOW_TO_READ = (
    "Each row shows where the model looked as it wrote that word: brighter is more. "
    "“{end}” is the marker after your last word."
)
END = "end"
WEIGHT = "attention"
NO_HEATMAP = (
    "This model has no attention, so it has no heatmap. It reads the sentence as one vector."
)
NO_WORDS = "These weights write no whole word yet."
HEATMAP_ALT = "A heatmap of attention, with source words across and translated words down"
WHICH_SENTENCES = "Heatmaps of sentences"

# The sidebar
MODEL = "Model"
SHIPPED = "{name} (shipped)"
BEAM = "Beam width"
BEAM_HELP = "How many translations the search keeps in play. 1 is greedy."
RETRAIN = "Retrain"
RETRAIN_ABOUT = "Trains a copy of this model on the HSK sentences, in about two minutes."
STARTING = "Starting the run…"

# A run
PHASES = {
    "preparing": "Preparing the data",
    "training": "Training",
    "scoring": "Scoring",
    "finished": "Finished",
    "stopped": "Stopped",
    "failed": "Failed",
    "interrupted": "Interrupted",
}
PROGRESS = "{phase}: {progress:.0%}"
TIME_LEFT = ", {minutes}:{seconds:02} left"
STOP, STOPPING, RESUME = "Stop", "Stopping…", "Resume"
SCORE_SETS = {"held_out": "{pairs} held-out pairs", "general": "{pairs} general sentences"}
SCORE_COLUMNS = {"before": "Before", "after": "After"}
FORGOT = "BLEU on the general sentences fell by {fall:.1f}: the model has forgotten some things."
GENERAL_ABOUT = (
    "The general sentences are model-written and never trained on. A fall there is forgetting."
)
FEW_PAIRS = "With so few held-out pairs, a few points either way are chance."
USE, GO_BACK = "Use {name}", "Go back to {name}"
USE_NEW = "Use the new model"
IS_ACTIVE = "{name} is the active model."
DELETE, DELETE_SURE = "Delete…", "Delete {name} for good"
RUN = "Run"
NO_RUNS = "No runs yet. Start one under “New run”, or press Retrain."
RUN_FACTS = "{summary}. {pairs:,} pairs to train on. {device}"
TERMS = "Found in the pairs, and entered in the model's dictionary: {terms}"
STEPS, LOSS, DEV_BLEU, BLEU = "Steps", "Training loss", "Dev BLEU (greedy)", "BLEU"
SAMPLE = "A dev sentence, at the last check"
BY_LENGTH = "BLEU by sentence length"
REFERENCE_WORDS = "Words in the reference"
REPLAY = "Replay the learning"
REPLAY_ASK = "A sentence to replay"
REPLAY_STEP = "After this many steps"
REPLAY_LOADING = "Loading the snapshots…"
NO_SNAPSHOTS = "This run has no snapshots."

# A new run
NEW_RUN, RUNS = "New run", "Runs"
STEP_MODEL, STEP_PAIRS = "1. The model", "2. The sentence pairs"
START_FROM, SCRATCH = "Start from", "Scratch"
PRESET = "Preset"
PRESETS = {
    "quick": "quick: a small model, 3 minutes",
    "full": "full: the shipped recipe",
    "large": "large: the tutorial's sizes, for a GPU",
}
LANGUAGES, LANGUAGES_HELP = "Languages", "Source and target, such as zh-en or en-fr."
CELL, ATTENTION, DICTIONARY = "Cell", "Attention", "Dictionary"
MINUTES, MINUTES_EMPTY = "Time budget in minutes", "as the recipe needs"
NAME, NAME_EMPTY = "Name", "from the date and time"
START = "Start training"
PAIRS_FROM = "Pairs from"
SOURCES = {
    "hsk": "The HSK sentences",
    "upload": "A file of mine",
    "tatoeba": "Tatoeba (a download)",
    "general": "The general sentences",
}
HELD_OUT_OF = "Held out by {name}"
UPLOAD = "Two columns of sentences: xlsx, CSV, TSV or JSON Lines, plain or in a zip or gzip file"
DOWNLOAD, DOWNLOADED = "Download Tatoeba", "Downloaded {done:.1f} MB"
READING = "Reading the pairs…"
PAIRS_READ, SKIPPED, DUPLICATES, NEW_WORDS = "Pairs read", "Skipped rows", "Duplicates", "New words"
NEW_WORDS_HELP = "The share of source words that the model has no vector of its own for. {examples}"
SKIPPED_COLUMNS = ("Line", "Why it was skipped")
MORE_SKIPPED = "And {count:,} more. The command `nmt corpus` lists them all."
PREVIEW_COLUMNS = ("Source", "Target")
LENGTH_IN = {"characters": "Characters in the source", "words": "Words in the source"}
PAIRS = "Pairs"
HELD_OUT_ABOUT = "Some pairs are held out for scoring. They share no sentence with the rest."

# Comparing
NEEDS_TWO = "A comparison needs two models. Press Retrain, or start a run on the Training page."
MODEL_A, MODEL_B = "Model A", "Model B"
COMPARING = "Translating with both models…"
SAME_MODEL = "Choose two different models."
P_VALUE = "Paired bootstrap p"
SIGNIFICANT = "On these {pairs:,} pairs, the difference in BLEU is unlikely to be chance."
NOT_SIGNIFICANT = "On these {pairs:,} pairs, the difference in BLEU may be chance."
SEEN_PAIRS = "A model scores too well on pairs that it trained on."
CHANGED = "The sentences that changed most ({changed:,} changed)"
NONE_CHANGED = "Both models translate every sentence alike."
CHANGE_COLUMNS = ("Source", "Reference", "A", "B", "chrF, B − A")
SIDE_BY_SIDE = "Side by side"
