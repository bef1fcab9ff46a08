"""Verbs that a sentence splits in two, as 请假 is in 请了两天假."""

from collections.abc import Iterator, Sequence

import regex

from nmt.text import numbers

# Model-written. The dictionary cannot say which words split: 打了人 is no form of 打人.
_VERBS = frozenset(
    """
    请假 放假 度假 休假 请客 帮忙 见面 生气 消气 睡觉 洗澡 理发 散步 跑步 游泳 跳舞 唱歌 聊天
    吵架 打架 结婚 离婚 订婚 求婚 毕业 失业 上班 下班 加班 值班 上课 下课 旷课 逃课 补课 上学
    留学 考试 出差 出国 出院 住院 生病 看病 发烧 打针 受伤 吃亏 吃惊 吃苦 吃醋 上当 受骗 受罪
    担心 操心 放心 伤心 费心 死心 道歉 道谢 握手 招手 动手 分手 鼓掌 点头 鞠躬 敬礼 叹气 喘气
    排队 插队 照相 录音 签名 签字 报名 起名 点名 开会 聚会 约会 说话 谈话 撒谎 说谎
    吹牛 发火 发言 发财 发誓 发愁 倒霉 丢脸 丢人 让步 让座 起床 熬夜 做梦 刷牙 化妆 减肥 抽烟
    吸烟 戒烟 搬家 过年 拜年 过节 打折 打工 打仗 打猎 打赌 打包 打卡 打雷 下棋 爬山 滑雪 滑冰
    钓鱼 逛街 迷路 问路 堵车 晕车 上网 充电 停电 加油 着急 着火 着凉 害羞 帮腔 捣乱 冒险 辞职
    退休 跳槽 请愿 投票 投资 贷款 罚款 付款 结账 算账 转账 涨价 降价 砍价 挂号 坐牢 犯罪 犯法
    犯错 认错 认输 报仇 报警 闯祸 怀孕 碰面 露面 出名 出事 出汗 出丑 沾光 偷懒 干杯 敬酒 算命
    摔跤 兜风 注册 把关 争光 挨骂 挨打 告状 求情 领情 留言 留神 走神 留级 升级 延期 毁约 违约
    开玩笑 打电话 打招呼 打交道 发脾气 发短信 闹笑话 出主意 谈恋爱 感兴趣
    """.split()
)
_ASPECT = "[了过着完起好上]"
_AMOUNT = rf"(?:{numbers.NUMERAL}|[0-9.几半好多这那哪])+"
# What may stand between the halves: an aspect, then a person, an amount and a description.
_BETWEEN = regex.compile(
    rf"(?:[不得]?{_ASPECT}{{1,2}}|不[着成]|什么|啥)?(?:[我你您他她谁]们?)?"
    rf"(?:(?:{_AMOUNT})?(?:个?半?多?(?:小时|钟头|月|星期|礼拜)|分钟|会儿?|点儿?|晚上|[上下]午"
    rf"|[个次回天年周下场顿遍趟口首支盘段节通张大跳夜些])?)"
    r"(?:[^,。?!;:、]{0,5}的|[大小好长病事懒午]|[冷热凉]水|[这那]么[大多]|[美噩恶])?"
)
_HEAD = regex.compile(
    rf"[只不没别再]?(.)(?:{_ASPECT}|个|不[了着成上起])?"
)  # the word with the verb
_PREFIX = regex.compile(f"^(?:{_AMOUNT}口?|[个大好午懒病事])(?=.$)")  # 一觉, 一口气, 病假
_REACH = 7  # words
_ENTRY = regex.compile(r"(\p{Han}…\p{Han}+) ([^:]+): (.*)")


def find(words: Sequence[str], kinds: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """The places of each split verb's halves, and the verb."""
    for start, first in enumerate(words):
        if not (head := _HEAD.fullmatch(first)):
            continue
        for end in range(start + 1, min(start + _REACH, len(words))):
            tail = _PREFIX.sub("", words[end])
            if (verb := head[1] + tail) in _VERBS:
                between = "".join(words[start : end + 1])[head.end(1) : -len(tail)]
                # In 请了个假导游, the 假 describes the next word. 下一班 is "the next one".
                other = "noun" in kinds[end + 1 : end + 2] or first + between in ("上一", "下一")
                if between and not other and _BETWEEN.fullmatch(between):
                    yield start, end, verb
                    break


def entry(verb: str, pinyin: str, meaning: str) -> str:
    """The meaning that both halves show."""
    return f"{verb[0]}…{verb[1:]} {pinyin}: {meaning}"


def parse(meaning: str) -> tuple[str, ...]:
    """The split verb, its pinyin and its meaning, if `entry` made this."""
    return found.groups() if (found := _ENTRY.fullmatch(meaning)) else ()
