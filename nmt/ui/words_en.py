"""All the pages' own words, in English."""

CODE = "en"
APP = "Zhuyi 注意"
TRANSLATE, TRAINING, COMPARE = "Translate", "Training", "Compare"

# The first page
ASK = "Type Chinese and press Enter"
ASK_OTHER = "Type {language} and press Enter"
EXAMPLES_LABEL = "Examples"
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
HEATMAP_ALT = "A heatmap, with source words across and translated words down"
WHICH_SENTENCES = "Heatmaps of sentences"

# The sidebar
LANGUAGE = "Language"
MODEL = "Model"
SHIPPED = "{name} (shipped)"
BEAM = "Beam width"
BEAM_HELP = "How many translations the search keeps in play. 1 is greedy."
RETRAIN = "Retrain"
RETRAIN_ABOUT = "Trains a copy of this model on the HSK sentences, in about two minutes."
STARTING = "Starting the run…"
VISITOR = (
    "This server is shared. You can translate and use the lab, but not train, upload, delete or "
    "change the model."
)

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
BROWSE = "Choose a file"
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

# The lab
LAB = "Attention lab"
LAB_GROUPS = {
    "see": "See",
    "what-if": "What if",
    "trust": "Trust",
    "save": "Take it away",
    "tour": "Tour",
}
LAB_PARTS = {
    "lines": "Lines",
    "steps": "Step by step",
    "beam": "The beam",
    "numbers": "Words as numbers",
    "word": "Another word",
    "opening": "An opening",
    "own": "Your translation",
    "split": "Another segmentation",
    "move": "Move the attention",
}
WHICH_SENTENCE = "Sentence"
NO_ATTENTION = "This model has no attention, so this does not apply."
NO_DICTIONARY = "This model has no dictionary, so nothing came from one."
OTHER_MODEL = "This link was made with the model {linked}, and the active one is {active}."

# See
LINES_ABOUT = "A thicker line is more attention. Point at a word, or Tab to it, to light its lines."
STEP = "Step"
STEP_COLUMNS = ("j", "Source word", "Score e", "Attention α")
CHOICE_COLUMNS = ("Likeliest next pieces", "Probability", "")
WRITTEN = "← written"
PIECES_ABOUT = "A piece after a hyphen lengthens the word before it. “<glue>” leaves out a space."
DICTIONARY_SHARE = "**{share:.0%}** of this step's probability came from the dictionary."
EQUATIONS = {
    "score": "Each source word gets a score, from the decoder's state s′, the word's annotation h, "
    "and f, which says where earlier steps looked. The highest is:",
    "weight": "A softmax turns the scores into attention, which sums to 1:",
    "context": "The context is the annotations, weighted by attention:",
    "state": "The decoder's new state reads the last piece y and the context:",
    "output": "From those comes the probability of each piece. For the one written:",
}
CANDIDATE_COLUMNS = ("Finished translations", "Log-probability", "Score, adjusted for length")
TREE_ABOUT = (
    "Read downwards. Dark is the winner, light reached the end too, and dashed fell out of the "
    "beam. Each piece shows its probability after those above it."
)
GREEDY = "A beam of 1 keeps no other branch. Widen the beam in the sidebar to see some."
START_MARK, PADDING, UNKNOWN = "start", "padding", "unknown"
JOURNEY_COLUMNS = ("Word", "Id", "Mask", "Embedding", "Annotation h")
SHAPE_COLUMNS = ("Stage", "Shape", "What happens")
STAGES = (
    ("Text", "The characters that you typed"),
    ("Words", "The text is normalised and split, and an end marker is added"),
    ("Ids", "Each word's row. A batch pads with 0: here, as if beside a sentence two words longer"),
    ("Mask", "0 keeps the padding out of the encoder and the attention"),
    ("Embeddings", "Each id's vector. Those of its characters and any glosses are added to it"),
    ("Annotations", "The encoder reads both ways, and gives each word a vector in its context"),
    ("First state", "The decoder starts from the mean annotation"),
)
NEAR_ASK = "Nearest words in the embedding, to"
NEAR_COLUMNS = ("Word", "Cosine similarity", "Meaning")

# What if
EDITED, UNEDITED = "Edited: not the model's own result", "The model's own"
WRITE_INSTEAD = "Write this instead, and let the model finish"
OPENING_ASK = "Begin the translation with"
OWN_ASK = "Your own translation"
OWN_ABOUT = (
    "This is teacher forcing: at each step the model is fed your word, whatever it would have "
    "written. You see where it looked before it knew that word, and how likely it found it."
)
PROBABILITY_COLUMNS = ("Word", "Probability")
OWN_CONFIDENCE = "Its confidence is {own:.2f} in yours, and {its:.2f} in its own."
SPLIT_ASK = "Move the spaces"
SPLIT_ABOUT = "The model reads just the words that you make: 研究 生命 is not 研究生 命."
NO_SEGMENTATION = "This model's source is not Chinese, so this does not apply."
MOVE_TO = "Put all of that step's attention on"
MOVE_IGNORED = "The translation is the same: the decoder's state and the beam made up for the move."

# Trust
VERDICTS = {"good": "Probably right", "fair": "May have mistakes", "poor": "Probably wrong"}
VERDICT = "{verdict} (confidence {confidence:.2f})"
CONFIDENCE = "Confidence {confidence:.2f}"
VERDICT_ABOUT = (
    "Confidence is the geometric mean of the pieces' probabilities. This model's thresholds are "
    "where its held-out pairs reached a chrF of {0} and of {1}. It can be sure and wrong."
)
NO_VERDICT = "This model had too few held-out pairs to set the thresholds of a verdict."
DOUBTFUL_ABOUT = "A marked word is doubtful: its probability was under {share:.0%}."
NEGLECTED_ABOUT = (
    "A marked word got under {weight} of attention in all. It may have been dropped, or need no "
    "word of its own."
)
ATTENTION_MAP = "**Attention:** where the model looked"
OCCLUSION_MAP = "**Occlusion:** what each word depends on"
FALL = "fall in probability"
AGREEMENT = "The two maps peak on the same source word for **{same} of {judged}** words."
OCCLUSION_ABOUT = (
    "Attention is not always the reason. Occlusion hides one source word at a time, and shows how "
    "far each translated word's probability falls. A word that never falls by 0.05 is not counted."
)

# Take it away
SAVE_PICTURE = {"png": "Heatmap as PNG", "svg": "Heatmap as SVG"}
SAVE_CSV, SAVE_HTML = "Weights as CSV", "Interactive HTML file"
LINK_ABOUT = "The address of this page holds the text and the settings. Copy it to share this view."

# The tour
TOUR = {
    "order": (
        "Word order",
        "Chinese puts time and place before the verb, and English after it. So the bright cells "
        "jump: “saw” looks ahead to 看见, then “park” and “yesterday” look back to 公园 and 昨天.",
    ),
    "measure": (
        "A measure word",
        "本 is the measure word for books. English has none, so no word's attention peaks on it: "
        "“three” looks at 三, and “books” at 书.",
    ),
    "dictionary": (
        "From the dictionary",
        "“hedgehog” is not in the model's own English vocabulary. Attention lands on 刺猬, and the "
        "model copies that word's gloss from the dictionary.",
    ),
    "question": (
        "A question",
        "A Chinese question word stays where its answer would stand. English moves it to the "
        "front, so the very first word, “Where”, looks at 哪里 near the end.",
    ),
    "failure": (
        "A failure",
        "This means “I don't dislike him”, and the model writes the opposite. “didn't” looks at "
        "没有, and no word's attention peaks on the second negation, 不. Yet the verdict is "
        "“probably right”: a model can be sure and wrong.",
    ),
}
TOUR_OPEN = "Take this sentence into the lab"
TOUR_SHIPPED = "The tour always uses the shipped model."
