"""Names that no dictionary lists: which characters make one, and how likely each is."""

import math

import regex

SURNAME = "·"  # after a character that stands as a surname, which makes it a word of its own
SURNAMES = (
    "王李张刘陈杨赵吴徐孙朱胡郭林罗郑梁宋唐韩冯邓曹彭萧潘袁蔡"
    "蒋杜苏魏吕沈姚卢崔谭陆范廖贾韦邹孟秦邱黄周马"
)
GIVEN = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞刚桂英华玉兰红晓燕"
    "玲婷琳宇浩俊鹏辉峰建志梅莉慧欣怡丹萍云龙"
)
# The characters that spell foreign names by their sound.
PHONETIC = (
    "阿埃艾爱安昂奥巴芭拜班邦保堡鲍贝本比彼毕宾波伯勃博卜布策查察茨达戴黛丹道德登邓迪狄蒂蒙丁杜敦顿多"
    "厄恩尔法凡范菲费芬冯佛夫弗福甫盖甘冈戈哥格根贡古圭哈海罕汉豪荷赫亨洪侯胡华怀惠霍基吉加贾嘉杰捷金"
    "喀卡凯坎康考柯科可克肯孔库夸奎昆拉莱赖兰朗劳勒雷蕾黎里利莉丽连列林琳隆卢鲁路露伦罗洛吕玛马迈麦曼"
    "芒茅梅门蒙孟米密敏明缪摩莫墨默姆穆拿那娜纳奈南瑙内嫩尼妮涅宁纽努诺欧帕派潘庞佩彭皮珀普齐奇契恰乔"
    "切钦琼丘热茹瑞若撒萨塞赛桑瑟森沙莎珊尚绍舍申圣施什史士舒朔丝斯松苏索塔泰坦汤唐陶特滕提廷通图托"
    "陀瓦万旺威韦维薇魏温文翁沃乌伍武西希锡夏肖谢辛欣休修逊雅亚延扬耶叶伊依因英尤约泽扎詹珍芝兹祖佐孜"
)

_MORE_SURNAMES = (
    "何谢许曾董于余叶程丁任姜钟汪田石金夏傅熊尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵戴莫孔汤肖"
)
# These are surnames before a title, though as words many are too common to begin a full name.
TITLED_SURNAMES = (
    SURNAMES
    + _MORE_SURNAMES
    + (
        "高白方江万钱严覃武洪赖文康施牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申耿焦柳左祝包宁尚符舒阮柯纪"
        "梅童凌毕单季裴霍涂苗谷盛曲翁冉骆蓝路游辛靳柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤穆卓古吉缪简项芦麦褚娄窦"
        "戚岑景宫费卜冷晏席卫米柏宗瞿桂佟臧闵苟邬卞姬仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩佘池查麻苑迟邝区朴"
        "乐温俞常兰盖"
    )
)
_SURNAME = f"[{TITLED_SURNAMES}]"
_TITLES = (
    "先生|女士|小姐|太太|夫人|老师|医生|大夫|教授|博士|经理|总经理|老板|师傅|律师|校长|院长|主任|局长|"
    "部长|市长|队长|教练|警官|同学|同志|阿姨|叔叔|爷爷|奶奶|大爷|大妈|大哥|大姐"
)
TITLED = regex.compile(f"{_SURNAME}(?={_TITLES})|(?<=姓){_SURNAME}")
DESCRIBING = "黄白高金"  # surnames that also describe a thing, as in 黄云, "yellow clouds"
_FOREIGN = regex.compile(f"[{PHONETIC}]{{2,8}}")
_CHINESE = regex.compile(rf"[{SURNAMES}{_MORE_SURNAMES}]\p{{Han}}{{1,2}}")
# The commonest names need no weighing.
_FAMILIAR = rf"[小老][{SURNAMES}{_MORE_SURNAMES}高白方江单仇解]"
USUAL = regex.compile(rf"[{SURNAMES}][小{GIVEN}]?[{GIVEN}]|{_FAMILIAR}|小[{GIVEN}雪雨美]")
FIRST = frozenset(SURNAMES + _MORE_SURNAMES + PHONETIC + "小老")

# Chosen on training pairs: the chance that a word is an unlisted name, and of each character.
_FOREIGN_CHANCE, _PHONETIC_CHANCE = 1e-3, 1 / 250
_CHINESE_CHANCE, _SURNAME_CHANCE, _GIVEN_CHANCE = 1e-4, 1 / 100, 1 / 1000


def log_chance(word: str) -> float:
    """The log-probability that a word of a text is this name, to weigh against the dictionary's."""
    if _FOREIGN.fullmatch(word):
        return math.log(_FOREIGN_CHANCE * _PHONETIC_CHANCE ** len(word))
    if _CHINESE.fullmatch(word):
        return math.log(_CHINESE_CHANCE * _SURNAME_CHANCE * _GIVEN_CHANCE ** (len(word) - 1))
    return -math.inf


def parts(word: str) -> list[str]:
    """王小明 as 王 and 小明, and 西米诺夫 whole; nothing for what cannot be a name."""
    if USUAL.fullmatch(word):
        given = word[0] == "小" and not regex.fullmatch(_FAMILIAR, word)
        return [word] if given else [word[0], word[1:]]
    if _FOREIGN.fullmatch(word):
        return [word]
    return [word[0], word[1:]] if _CHINESE.fullmatch(word) else []
