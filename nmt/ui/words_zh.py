"""All the pages' own words, in Simplified Chinese. A test holds them beside `words_en`."""

CODE = "zh"
APP = "Zhuyi 注意"
TRANSLATE, TRAINING, COMPARE = "翻译", "训练", "比较"

# The first page
ASK = "输入中文，按回车键"
ASK_OTHER = "输入{language}，按回车键"
EXAMPLES_LABEL = "例句"
LOADING = "正在加载模型。第一次需要几秒钟。"
TRANSLATING = "正在翻译…"
TOO_LONG = "这段文字有 {count:,} 个字符，上限是 {limit:,} 个。请缩短。"
HOW_TO_READ = "每一行显示模型写这个词时在看哪里：越亮，注意力越多。“{end}”是最后一个词之后的标记。"
END = "句末"
WEIGHT = "注意力"
NO_HEATMAP = "这个模型没有注意力，所以没有热力图。它把整句话读成一个向量。"
NO_WORDS = "这组权重还写不出完整的词。"
HEATMAP_ALT = "热力图：横向是原文的词，纵向是译文的词"
WHICH_SENTENCES = "显示哪些句子的热力图"

# The sidebar
LANGUAGE = "语言"
MODEL = "模型"
SHIPPED = "{name}（自带）"
BEAM = "束宽"
BEAM_HELP = "搜索时同时保留多少个候选译文。1 就是贪心搜索。"
RETRAIN = "再训练"
RETRAIN_ABOUT = "用 HSK 例句训练这个模型的一个副本，大约需要两分钟。"
STARTING = "正在启动训练…"
VISITOR = "这是共用的服务器：可以翻译和使用实验室，但不能训练、上传、删除或更换模型。"

# A run
PHASES = {
    "preparing": "正在准备数据",
    "training": "正在训练",
    "scoring": "正在评分",
    "finished": "已完成",
    "stopped": "已停止",
    "failed": "失败",
    "interrupted": "已中断",
}
PROGRESS = "{phase}：{progress:.0%}"
TIME_LEFT = "，还剩 {minutes}:{seconds:02}"
STOP, STOPPING, RESUME = "停止", "正在停止…", "继续"
SCORE_SETS = {"held_out": "{pairs} 个留出句对", "general": "{pairs} 个通用句子"}
SCORE_COLUMNS = {"before": "之前", "after": "之后"}
FORGOT = "通用句子上的 BLEU 下降了 {fall:.1f}：模型遗忘了一些东西。"
GENERAL_ABOUT = "通用句子由模型撰写，从不参与训练。它们的得分下降，就说明有遗忘。"
FEW_PAIRS = "留出的句对这么少，相差几分可能只是偶然。"
USE, GO_BACK = "使用 {name}", "换回 {name}"
USE_NEW = "使用新模型"
DELETE, DELETE_SURE = "删除…", "永久删除 {name}"
RUN = "训练任务"
NO_RUNS = "还没有训练任务。可以在“新建训练”里开始一个，或者按“再训练”。"
RUN_FACTS = "{summary}。共 {pairs:,} 个训练句对。{device}"
TERMS = "从句对中发现并写入模型词典的术语：{terms}"
STEPS, LOSS, DEV_BLEU, BLEU = "步数", "训练损失", "验证集 BLEU（贪心）", "BLEU"
SAMPLE = "最近一次检查时的一个验证句"
BY_LENGTH = "不同句长的 BLEU"
REFERENCE_WORDS = "参考译文的词数"
REPLAY = "回放学习过程"
REPLAY_ASK = "要回放的句子"
REPLAY_STEP = "训练了多少步之后"
REPLAY_LOADING = "正在加载快照…"
NO_SNAPSHOTS = "这个训练任务没有快照。"

# A new run
NEW_RUN, RUNS = "新建训练", "训练任务"
STEP_MODEL, STEP_PAIRS = "1. 模型", "2. 句对"
START_FROM, SCRATCH = "起点", "从零开始"
PRESET = "预设"
PRESETS = {
    "quick": "quick：小模型，3 分钟",
    "full": "full：自带模型的配方",
    "large": "large：常见教程的规模，需要 GPU",
}
LANGUAGES, LANGUAGES_HELP = "语言对", "源语言和目标语言，例如 zh-en 或 en-fr。"
CELL, ATTENTION, DICTIONARY = "循环单元", "注意力", "词典"
MINUTES, MINUTES_EMPTY = "时间预算（分钟）", "按配方所需"
NAME, NAME_EMPTY = "名称", "按日期和时间命名"
START = "开始训练"
PAIRS_FROM = "句对来源"
SOURCES = {
    "hsk": "HSK 例句",
    "upload": "我的文件",
    "tatoeba": "Tatoeba（需下载）",
    "general": "通用句子",
}
HELD_OUT_OF = "{name} 留出的句对"
UPLOAD = "两列句子：xlsx、CSV、TSV 或 JSON Lines，也可以是 zip 或 gzip 压缩文件"
BROWSE = "选择文件"
DOWNLOAD, DOWNLOADED = "下载 Tatoeba", "已下载 {done:.1f} MB"
READING = "正在读取句对…"
PAIRS_READ, SKIPPED, DUPLICATES, NEW_WORDS = "读入的句对", "跳过的行", "重复", "生词"
NEW_WORDS_HELP = "原文中模型没有专属向量的词所占的比例。{examples}"
SKIPPED_COLUMNS = ("行号", "跳过的原因")
MORE_SKIPPED = "还有 {count:,} 行。命令 `nmt corpus` 可以列出全部。"
PREVIEW_COLUMNS = ("原文", "译文")
LENGTH_IN = {"characters": "原文的字数", "words": "原文的词数"}
PAIRS = "句对数"
HELD_OUT_ABOUT = "一部分句对会留出来用于评分。它们与其余句对没有相同的句子。"

# Comparing
NEEDS_TWO = "比较需要两个模型。请按“再训练”，或在“训练”页新建一个训练。"
MODEL_A, MODEL_B = "模型 A", "模型 B"
COMPARING = "两个模型正在翻译…"
SAME_MODEL = "请选择两个不同的模型。"
P_VALUE = "配对自助法 p 值"
SIGNIFICANT = "在这 {pairs:,} 个句对上，BLEU 的差别不太可能是偶然。"
NOT_SIGNIFICANT = "在这 {pairs:,} 个句对上，BLEU 的差别可能只是偶然。"
SEEN_PAIRS = "模型在训练过的句对上得分会偏高。"
CHANGED = "变化最大的句子（共 {changed:,} 句有变化）"
NONE_CHANGED = "两个模型的每一句译文都相同。"
CHANGE_COLUMNS = ("原文", "参考译文", "A", "B", "chrF，B − A")
SIDE_BY_SIDE = "并排对照"

# The lab
LAB = "注意力实验室"
LAB_GROUPS = {"see": "观察", "what-if": "假如", "trust": "可信吗", "save": "带走", "tour": "导览"}
LAB_PARTS = {
    "lines": "连线",
    "steps": "逐步解码",
    "beam": "束搜索",
    "numbers": "词如何变成数字",
    "word": "换一个词",
    "opening": "给个开头",
    "own": "你的译文",
    "split": "换一种分词",
    "move": "移动注意力",
}
WHICH_SENTENCE = "句子"
NO_ATTENTION = "这个模型没有注意力，所以这一项不适用。"
NO_DICTIONARY = "这个模型没有词典，所以没有来自词典的概率。"
OTHER_MODEL = "这个链接是用模型 {linked} 生成的，而当前使用的是 {active}。"

# See
LINES_ABOUT = "线越粗，注意力越多。把鼠标移到一个词上，或用 Tab 键选中它，它的连线就会亮起。"
STEP = "第几步"
STEP_COLUMNS = ("j", "原文的词", "得分 e", "注意力 α")
CHOICE_COLUMNS = ("最可能的下一个片段", "概率", "")
WRITTEN = "← 实际写出"
PIECES_ABOUT = "以连字符开头的片段接在前一个词的后面。“<glue>”表示不留空格。"
DICTIONARY_SHARE = "这一步的概率有 **{share:.0%}** 来自词典。"
EQUATIONS = {
    "score": "原文的每个词都得到一个分数。它来自解码器状态 s′、这个词的注释向量 h，"
    "以及记录前几步看过哪里的 f。最高分是：",
    "weight": "softmax 把分数变成注意力，总和为 1：",
    "context": "上下文向量是各注释向量按注意力加权的和：",
    "state": "解码器读入上一个片段 y 和上下文向量，得到新状态：",
    "output": "由此算出每个片段的概率。实际写出的那个片段是：",
}
CANDIDATE_COLUMNS = ("写完的译文", "对数概率", "按长度调整后的得分")
TREE_ABOUT = (
    "从上往下读。深色是胜出的译文，浅色的也写到了句末，虚线框的中途被淘汰。"
    "每个片段标有它接在上方片段之后的概率。"
)
GREEDY = "束宽为 1 时没有其他分支。在侧边栏加大束宽就能看到。"
START_MARK, PADDING, UNKNOWN = "句首", "填充", "未知词"
JOURNEY_COLUMNS = ("词", "编号", "掩码", "词向量", "注释向量 h")
SHAPE_COLUMNS = ("阶段", "形状", "做了什么")
STAGES = (
    ("文字", "你输入的字符"),
    ("词", "文字经过规范化和分词，再加上句末标记"),
    ("编号", "每个词所在的行号。批次用 0 填充：这里假设同批有一句话多两个词"),
    ("掩码", "0 让编码器和注意力忽略填充的位置"),
    ("词向量", "每个编号的向量。之后还会加上这个词的字向量和释义向量"),
    ("注释向量", "编码器双向读一遍，给每个词一个带上下文的向量"),
    ("初始状态", "解码器从注释向量的平均值出发"),
)
NEAR_ASK = "在词向量空间里，找离这个词最近的词"
NEAR_COLUMNS = ("词", "余弦相似度", "释义")

# What if
EDITED, UNEDITED = "已改动：不是模型自己的结果", "模型自己的结果"
WRITE_INSTEAD = "改写成这个，再让模型写完"
OPENING_ASK = "译文的开头"
OWN_ASK = "你自己的译文"
OWN_ABOUT = (
    "这叫教师强制（teacher forcing）：不管模型本来想写什么，每一步都把你的词交给它。"
    "你可以看到它在知道这个词之前看的是哪里，以及它认为你的词有多大可能。"
)
PROBABILITY_COLUMNS = ("词", "概率")
OWN_CONFIDENCE = "它对你的译文的置信度是 {own:.2f}，对自己的是 {its:.2f}。"
SPLIT_ASK = "移动空格"
SPLIT_ABOUT = "模型完全按你分出的词来读：“研究 生命”不同于“研究生 命”。"
NO_SEGMENTATION = "这个模型的源语言不是中文，所以这一项不适用。"
MOVE_TO = "把那一步的全部注意力放到"
MOVE_IGNORED = "译文没有变：解码器的状态和束搜索抵消了这次移动。"

# Trust
VERDICTS = {"good": "多半正确", "fair": "可能有错", "poor": "多半有错"}
VERDICT = "{verdict}（置信度 {confidence:.2f}）"
CONFIDENCE = "置信度 {confidence:.2f}"
VERDICT_ABOUT = (
    "置信度是各片段概率的几何平均。这个模型的两个阈值，是它的留出句对的 chrF "
    "达到 {0} 和 {1} 时的置信度。模型也可能很有把握却译错了。"
)
NO_VERDICT = "这个模型的留出句对太少，无法设定评判的阈值。"
DOUBTFUL_ABOUT = "标出的词可疑：它的概率低于 {share:.0%}。"
NEGLECTED_ABOUT = (
    "标出的词得到的注意力总共不到 {weight}。它可能被漏译了，也可能本来就不用单独译出。"
)
ATTENTION_MAP = "**注意力**：模型在看哪里"
OCCLUSION_MAP = "**遮挡**：每个词依赖什么"
FALL = "概率下降"
AGREEMENT = "**{judged} 个词中有 {same} 个**，在两张图上的峰值落在原文的同一个词上。"
OCCLUSION_ABOUT = (
    "注意力不一定就是原因。遮挡法每次藏起原文的一个词，看译文中每个词的概率下降多少。"
    "下降从未达到 0.05 的词不计入。"
)

# Take it away
SAVE_PICTURE = {"png": "热力图 PNG", "svg": "热力图 SVG"}
SAVE_CSV, SAVE_HTML = "权重 CSV", "可交互的 HTML 文件"
LINK_ABOUT = "本页的网址包含了文字和各项设置。复制网址就能分享当前的画面。"

# The tour
TOUR = {
    "order": (
        "语序",
        "中文把时间和地点放在动词前面，英文放在后面。所以亮格会跳动：“saw”先看向后面的“看见”，"
        "然后“park”和“yesterday”回头看“公园”和“昨天”。",
    ),
    "measure": (
        "量词",
        "“本”是书的量词。英文没有量词，所以没有哪个词的注意力峰值落在它上面："
        "“three”看“三”，“books”看“书”。",
    ),
    "dictionary": (
        "来自词典的词",
        "“hedgehog”不在模型自己的英文词表里。注意力落在“刺猬”上，模型就从词典里抄出了它的释义。",
    ),
    "question": (
        "疑问句",
        "中文的疑问词留在答案所在的位置，英文却把它提到句首。"
        "所以第一个词“Where”看的是靠近句末的“哪里”。",
    ),
    "failure": (
        "一次失败",
        "这是双重否定，模型却写出了相反的意思。“didn't”看的是“没有”，而没有哪个词的注意力峰值"
        "落在第二个否定词“不”上。评判却是“多半正确”：模型可能很有把握却译错了。",
    ),
}
TOUR_OPEN = "把这句话带进实验室"
TOUR_SHIPPED = "导览始终使用自带的模型。"
