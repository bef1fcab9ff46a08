"""The library's messages in Chinese.

They reach the page as finished English, some from another process. So each is recognised by its
pattern, in which {} stands for a name, a number or another message. The first match counts.
"""

import re
from functools import cache

MESSAGES = {
    # Messages that hold others
    "Could not download Tatoeba. {}": "无法下载 Tatoeba。{0}",
    "{} Next: {}": "{0}然后：{1}",
    "From {}: {}": "来自 {0}：{1}",
    "{} has no usable pair. On line {}: {}.": "{0} 中没有可用的句对。第 {1} 行：{2}。",
    "The model folder {} is damaged: {} is missing.": "模型文件夹 {0} 已损坏：缺少 {1}。",
    "The model folder {} is damaged: {}": "模型文件夹 {0} 已损坏：{1}",
    "[Errno {}] {}: {}": "系统错误 {0}：{1}（{2}）",
    "[Errno {}] {}": "系统错误 {0}：{1}",
    # Translating
    "There is no text to translate.": "没有可翻译的文字。",
    "There is no Chinese in this text. Type characters, such as 你好.": (
        "这段文字里没有中文。请输入汉字，例如“你好”。"
    ),
    "This model translates {}, not Chinese.": "这个模型翻译的是 {0}，不是中文。",
    "A sentence is far past the limit of {} words. Split it.": (
        "有一句话远远超过了 {0} 个词的上限。请把它分开。"
    ),
    "A sentence has {} words, and the limit is {}. Split it.": (
        "有一句话有 {0} 个词，上限是 {1} 个。请把它分开。"
    ),
    "The beam width must be from 1 to {}, not {}.": "束宽必须在 1 到 {0} 之间，不能是 {1}。",
    "This sentence has {} words, and the model learned from sentences of up to about {}. "
    "Expect mistakes, or split it.": (
        "这句话有 {0} 个词，而模型学过的句子最多约 {1} 个词。译文可能有错，建议把它分开。"
    ),
    "The model did not end this translation, so it was stopped.": (
        "模型没有自己结束这句译文，所以被中止了。"
    ),
    "This model has no attention, so it cannot link words.": "这个模型没有注意力，无法对齐词语。",
    "Both the source words and the target words are needed.": "原文和译文的词都必须给出。",
    "A sentence can have {} words at most.": "一句话最多只能有 {0} 个词。",
    "The Chinese stands second. Put the source words first.": "中文在第二列。请把原文放在前面。",
    # The lab
    "The lab takes one sentence at a time.": "实验室一次只研究一句话。",
    "This sentence has {} words, and the lab takes {} at most.": (
        "这句话有 {0} 个词，实验室最多接受 {1} 个。"
    ),
    "The model cannot write the unit {} in this sentence.": "模型在这句话里写不出单元 {0}。",
    "This model has no attention, so there is none to move.": "这个模型没有注意力，无从移动。",
    "There is no source word {}.": "原文没有第 {0} 个词。",
    "There is no step {}.": "没有第 {0} 步。",
    "This model's source is written with spaces, so it has no segmentation.": (
        "这个模型的源语言以空格分词，不需要切分。"
    ),
    "Move, add or remove spaces only. The characters must stay as they are.": (
        "只能移动、添加或删除空格，文字必须保持原样。"
    ),
    "Type at least one word.": "请至少输入一个词。",
    "“{}” has no embedding of its own, since training saw it too seldom or never.": (
        "“{0}”没有自己的词向量，因为它在训练中很少出现或从未出现。"
    ),
    # Models
    "{} is still training. Wait, or stop it.": "{0} 还在训练。请等待，或先停止它。",
    "{} is still training. Stop it first.": "{0} 还在训练。请先停止它。",
    "The shipped model cannot be deleted.": "自带的模型不能删除。",
    "There is no model folder {}. `nmt models` lists the models.": (
        "找不到模型文件夹 {0}。`nmt models` 可以列出所有模型。"
    ),
    "There is no model {}. `nmt models` lists the models.": (
        "没有名为 {0} 的模型。`nmt models` 可以列出所有模型。"
    ),
    "The model folder {} has format {}, and this version of Zhuyi reads up to {}. "
    "Upgrade Zhuyi to open it.": (
        "模型文件夹 {0} 的格式是 {1}，而这个版本的 Zhuyi 最高只能读取格式 {2}。请升级 Zhuyi。"
    ),
    "its vocabularies are not those that it was trained with": "词表与训练时用的不一致",
    "{} cannot be a model's name. Use up to 60 letters, digits, '_', '-' and '.', with a letter "
    "or digit at each end, and no name of a Windows device.": (
        "{0} 不能用作模型名称。请使用最多 60 个文字、数字、“_”、“-”和“.”，"
        "首尾须是文字或数字，且不能是 Windows 的设备名。"
    ),
    "{} translates {} and {} translates {}, so they cannot be compared.": (
        "{0} 翻译 {1}，而 {2} 翻译 {3}，两者无法比较。"
    ),
    "A comparison takes {} pairs at most, not {}.": "一次比较最多用 {0} 个句对，而这里有 {1} 个。",
    # Runs
    "The run in {} has saved no model yet.": "{0} 中的训练还没有保存任何模型。",
    "There is no run in {}. `nmt models` lists the runs.": (
        "{0} 中没有训练任务。`nmt models` 可以列出所有任务。"
    ),
    "The run {} is training, and only one can at a time. Wait, or stop it.": (
        "{0} 正在训练，而同一时间只能进行一个训练。请等待，或先停止它。"
    ),
    "The run {} has finished. To train it further, use --from {}.": (
        "{0} 已经训练完毕。要接着训练，请用 --from {1}。"
    ),
    "The run {} could not start.": "训练任务 {0} 无法启动。",
    "{} is the active model, which a run never changes. Use another first.": (
        "{0} 是当前使用的模型，训练不会改动它。请先换用另一个模型。"
    ),
    "The name {} is taken. Choose another, or resume that run.": (
        "名称 {0} 已被占用。请换一个，或者继续那个训练。"
    ),
    "Give two language codes such as en-fr, not {}.": "请给出两个语言代码，如 en-fr，而非 {0}。",
    "Zhuyi cannot learn {}. The source must be Chinese or written with spaces, and the target "
    "written with spaces.": (
        "Zhuyi 无法学习 {0}。源语言必须是中文或以空格分词的语言，目标语言必须以空格分词。"
    ),
    "A run that goes on from a model keeps its languages, cell, dictionary and attention. "
    "Start from scratch to choose them.": (
        "从已有模型接着训练时，语言、循环单元、词典和注意力都保持不变。要另行选择，请从零开始。"
    ),
    "The minutes must be more than 0, not {}.": "分钟数必须大于 0，不能是 {0}。",
    "The seed must be from 0 to {}.": "随机种子必须在 0 到 {0} 之间。",
    "No pairs are left to train on: each shares a sentence with a held-out one.": (
        "没有剩下可供训练的句对：每一个都与留出的句对有相同的句子。"
    ),
    "Training needs {} pairs or more with no sentence in common, so that some can be held out. "
    "These have {}.": "训练至少需要 {0} 个没有相同句子的句对，才能留出一部分。这里只有 {1} 个。",
    "The loss or a weight is not a number at step {}, so training ended. What was saved before is "
    "kept. Try a new run with another --seed.": (
        "第 {0} 步的损失或权重不是有效数字，训练已结束。之前保存的内容都还在。"
        "请换一个 --seed 重新训练。"
    ),
    "Cannot write to {}: {}. Mend that, then resume.": "无法写入 {0}：{1}。解决之后可以继续训练。",
    "Training ran out of memory. Try a smaller preset or fewer pairs.": (
        "训练时内存不足。请换用较小的预设，或减少句对。"
    ),
    "Another machine of the cluster stopped answering. Resume on all of them.": (
        "集群中的另一台机器没有响应。请在所有机器上继续训练。"
    ),
    'TF_CONFIG must be JSON with a "cluster", and a "task" with its "type" and "index".': (
        'TF_CONFIG 必须是 JSON，其中要有 "cluster"，以及带 "type" 和 "index" 的 "task"。'
    ),
    "Cannot join the cluster in TF_CONFIG: {}": "无法加入 TF_CONFIG 中的集群：{0}",
    # Files of pairs
    "{} has no row with two sentences. Put each pair on one row, in two columns divided by a tab, "
    "a comma or a semicolon.": (
        "{0} 中没有一行含有两个句子。请每行放一个句对，两列之间用制表符、逗号或分号隔开。"
    ),
    "The Chinese in {} was saved as question marks. Save it again as CSV UTF-8.": (
        "{0} 中的中文被存成了问号。请重新另存为 CSV UTF-8。"
    ),
    "{} has no column of Chinese. For another pair, give its languages.": (
        "{0} 中没有中文列。如果是其他语言，请指明语言对。"
    ),
    "{} does not have two columns of {} sentences.": "{0} 中没有两列 {1} 句子。",
    "{} has no column of {} sentences.": "{0} 中没有{1}句子的列。",
    "In {}, columns {} could each be the {}. Head just one of them '{}'.": (
        "{0} 的第 {1} 列都可能是{2}。请只给其中一列加上标题“{3}”。"
    ),
    "{} is not text in a known encoding. Save it as CSV UTF-8 or as xlsx.": (
        "{0} 不是已知编码的文本。请另存为 CSV UTF-8 或 xlsx。"
    ),
    "{} is past the limit of {} MB unpacked.": "{0} 解压后超过了 {1} MB 的上限。",
    "{} is past the limit of {} pairs.": "{0} 超过了 {1} 个句对的上限。",
    "Cannot read {}: {}.": "无法读取 {0}：{1}。",
    "Cannot unpack {}, which is damaged, cut short or encrypted.": (
        "无法解压 {0}：文件已损坏、不完整或已加密。"
    ),
    "{} should hold one file of pairs, but holds: {}. Unpack it.": (
        "{0} 中应当只有一个句对文件，实际却是：{1}。请先解压。"
    ),
    "{} has pairs on several sheets ({}). Keep one.": "{0} 的多个工作表（{1}）有句对，请只留一个。",
    "{} is empty.": "{0} 是空的。",
    "The two files in {} have {} and {} lines, so do not pair up.": (
        "{0} 中的两个文件分别有 {1} 行和 {2} 行，无法一一对应。"
    ),
    "{} is a damaged workbook. Open it in Excel and save it again.": (
        "工作簿 {0} 已损坏。请用 Excel 打开后重新保存。"
    ),
    "{} is not valid JSON: {}.": "{0} 不是有效的 JSON：{1}。",
    "The {} pairs are zh-en. For {}, give a file of your own.": (
        "{0} 句对是中译英的。要训练 {1}，请提供自己的文件。"
    ),
    "No whole answer from {} ({}). Are you offline?": "{0} 没有完整响应（{1}）。是不是没有联网？",
    "{} answered {}.": "{0} 返回了 {1}。",
    "cut short at {} of {} bytes": "共 {1} 字节，只收到 {0} 字节",
    "timed out": "超时",
    "the download": "下载的文件",
    # Skipped rows
    "only one column": "只有一列",
    "the {} is empty": "{0}为空",
    "no Chinese in the Chinese column": "中文列里没有中文",
    "no {} in the {} column": "{1}列里没有{0}",
    "more than {} characters of Chinese": "中文超过 {0} 个字",
    "the {} is longer than {} words": "{0}超过 {1} 个词",
    "too many cells; put a sentence with a {} in quotes": "单元格过多；含有 {0} 的句子请加上引号",
    "a quotation mark is not closed, or a cell is far too long": "引号没有闭合，或者单元格过长",
    "not a JSON object": "不是 JSON 对象",
    # Parts of a run's description
    "{}, from {}, on {}": "{0}，起点：{1}，数据：{2}",
    "{}, no dictionary": "{0}，无词典",
    "{}, no attention": "{0}，无注意力",
    "{}, mixed precision": "{0}，混合精度",
    "{}, {} replicas": "{0}，{1} 个副本",
    "CPU, {} cores": "CPU，{0} 核",
    "scratch": "从零开始",
    "HSK sentences": "HSK 例句",
    "Chinese": "中文",
    "English": "英文",
    "French": "法文",
    "German": "德文",
    "Spanish": "西班牙语",
    "No space left on device": "磁盘已满",
    "Permission denied": "没有权限",
    "No such file or directory": "文件或文件夹不存在",
}


def translate(message: str) -> str:
    """What matches no pattern, such as a file's name, stays as it is."""
    for pattern, chinese in _patterns():
        if match := pattern.fullmatch(message):
            return chinese.format(*map(translate, match.groups()))
    return message


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile("(.+?)".join(map(re.escape, english.split("{}")))), chinese)
        for english, chinese in MESSAGES.items()
    ]
