"""What a column's name says (strong evidence) or suggests (weak evidence) about its role."""

import re
import unicodedata
from functools import lru_cache

from iris_gui.tables.cells import name_key


def _any_of(words: str) -> re.Pattern[str]:
    """A pattern for any of these space-separated patterns, in the singular or plural."""
    return re.compile("(?:" + "|".join(words.split()) + ")(?:e?s)?")


_CLASS = _any_of(
    """(class|label|diagnosis)(name|label|variable|id|code)? classe clase klasse klasa sınıf класс
    クラス ラベル 分類 类别 種類"""
)
_TAXON = _any_of("(species|variety|cultivar)(name|label|id|code)? especie espèce 種 品種 種名 품종")
_TARGET = _any_of(
    "(target|outcome)(name|label|class|variable|value|id|code)? survived churn 正解 目的変数"
)
_RESPONSE = _any_of("y result decision response output 結果 判定")
_LIKELY_CLASS = _any_of(
    ".*(type|class|label) kind category quality grade status diagnosis outcome event death 区分"
)
_OUTCOME = _any_of(
    """price cost charge sale revenue profit salary wage yield strength score value
    output response target outcome result .*価格 売上.* 販売.*"""
)
_DEMOGRAPHIC = _any_of("sex gender male female race ethnicity 性別")
_DESIGN = _any_of("block plot rep replicate treat treatment treated trt dose")
_CONDITION = _any_of(
    """region island state country county city town borough district province zone site
    location station year quarter season month week day weekday period hour shift 地域 地点
    .*曜日? 年 月 季節 batch lot run method source operator"""
)
_FLAG = _any_of("flag flagged qc qa quality valid .*フラグ 品質.*")
_CATEGORY = _any_of(
    """colou?r type kind category class group brand make model manufacturer department occupation
    job race condition variety species breed genotype education industry product item"""
)
_MEASURE = _any_of(
    """year yr age count size month day weekday week hour minute second quarter time period
    experience tenure service dose conc concentration level mark score point
    rating rank length width height depth weight mass temp temperature speed distance duration
    income price cost amount total percent population pop area rate visit wave trend x y
    .*[年数齢点月日]"""
)
_SUBJECT = _any_of(
    """subject subj patient participant person individual respondent volunteer speaker panell?ist
    donor specimen animal mouse rat cow pig 被験者 患者 個体"""
)
_SUBJECT_OR_COUNT = _any_of(
    """sub dog bird fish plant tree child kid mother woman student user customer household
    family litter school cluster firm player rater judge sample case"""
)
_RATIO = _any_of(
    "per rate ratio share fraction proportion pct percent percentage density unit bmi .*(率|単価)"
)
_NUMBERED = re.compile(r"(.+?)(?:id|no|nr|num|number|code|name|key)")
_IDENTIFIER = re.compile(
    r"(?i:^(id|no|nr|n°|#|index|idx|row|rows?[ _.]?(names?|num(ber)?))\.?$)"
    r"|(?i:^(serial|unnamed|accession|barcode|s\.?no$))"
    r"|(?i:[ _.-](id|no|nr)\.?$|^id[ _.-]|(sample|case|patient|record|code)[ _.]?(number|code)$)"
    r"|[a-z](ID|Id)$|番号|連番"
)
_ROW_NUMBER = _any_of("no nr n index idx row(name|num|number)? unnamed.* sno serial.* 連番")
_PLAIN_ID = _any_of("[psu]?id usubjid id(no|nr|num|number|code)")
_NUMBER_OF = _any_of("number num .*code key")
_TIME = _any_of("t time year month week day hour minute second period .*[年月日時分秒] 時刻")
_BIRTH = re.compile(r"birth|born|\bdob\b|geb(urt|oren)|naissance|nacimiento|生年|誕生|出生")
_COORDINATE = _any_of(
    "lat latitude lon long lng longitude easting northing [xy]?coord(inate)? 緯度 経度 .*座標"
)
_DATE = re.compile(r"(?<![a-z]{3}i)date|timestamp|日付|年月日|日時")
"""Anywhere in a name, as in `orderdate`, but not in words such as candidate and consolidated."""


@lru_cache(maxsize=256)
def split_words(name: str) -> tuple[str, ...]:
    """("body", "mass") of `bodyMass`, `body_mass2` or `Body mass (g)`."""
    plain = re.sub(r"[(\[].*", "", unicodedata.normalize("NFKC", name))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain)
    return tuple(re.findall(r"[^\W\d_]+", spaced.casefold()))


def says_class(name: str) -> bool:
    return bool(_CLASS.fullmatch(name_key(name))) or says_taxon(name)


def says_taxon(name: str) -> bool:
    """A species or variety: the class of a field guide, but an input of a field trial."""
    return bool(_TAXON.fullmatch(name_key(name)))


def says_target(name: str) -> bool:
    """Whether it plainly names what to predict, be that a class or a number."""
    return says_class(name) or bool(_TARGET.fullmatch(name_key(name)))


def says_response(name: str) -> bool:
    """Weaker than `says_target`: a `y` may be a coordinate, and a `result` one of several."""
    return bool(_RESPONSE.fullmatch(name_key(name)))


def suggests_class(name: str) -> bool:
    return bool(_LIKELY_CLASS.fullmatch(name_key(name)))


def suggests_outcome(name: str) -> bool:
    """Whether it is the kind of number that people predict."""
    return any(map(_OUTCOME.fullmatch, split_words(name)))


def suggests_demographic(name: str) -> bool:
    return bool(_DEMOGRAPHIC.fullmatch(name_key(name)))


def suggests_design(name: str) -> bool:
    """Whether it is a factor that an experimenter sets."""
    return any(map(_DESIGN.fullmatch, split_words(name)))


def suggests_category(name: str) -> bool:
    return suggests_condition(name) or any(map(_CATEGORY.fullmatch, split_words(name)))


def suggests_condition(name: str) -> bool:
    """Whether it says where, when or how a row was recorded, which is known beforehand."""
    return suggests_design(name) or any(map(_CONDITION.fullmatch, split_words(name)))


def suggests_flag(name: str) -> bool:
    """Whether it may say how far a row can be trusted."""
    return any(map(_FLAG.fullmatch, split_words(name)))


def suggests_measure(name: str) -> bool:
    return any(map(_MEASURE.fullmatch, split_words(name)))


def suggests_ratio(name: str) -> bool:
    """Such as `price per kg` or `EUR/m2`."""
    return "/" in name or any(map(_RATIO.fullmatch, split_words(name)))


def suggests_date(name: str) -> bool:
    return bool(_DATE.search(name.casefold()))


def suggests_time(name: str) -> bool:
    return suggests_date(name) or any(map(_TIME.fullmatch, split_words(name)))


def says_birth(name: str) -> bool:
    return bool(_BIRTH.search(" ".join(split_words(name))))


def says_coordinate(name: str) -> bool:
    return any(map(_COORDINATE.fullmatch, split_words(name)))


def says_identifier(name: str) -> bool:
    return bool(_IDENTIFIER.search(name)) or says_subject_id(name)


def suggests_identifier(name: str) -> bool:
    """Such as `ticket number`. An atomic number or a postal code would have to repeat."""
    return any(map(_NUMBER_OF.fullmatch, split_words(name)[-1:]))


def says_row_number(name: str) -> bool:
    return bool(_ROW_NUMBER.fullmatch(name_key(name)))


def says_subject(name: str) -> bool:
    """Such as `patient` or `Mouse`. In the plural it would be a count of them."""
    key = name_key(name)
    return not key.endswith("s") and bool(_SUBJECT.fullmatch(key))


def suggests_subject(name: str) -> bool:
    """Also such as `school` or `family`, which may instead hold years or a size."""
    key = name_key(name)
    return says_subject(name) or (not key.endswith("s") and bool(_SUBJECT_OR_COUNT.fullmatch(key)))


def says_subject_id(name: str) -> bool:
    """Such as `ID`, `patient_no` or `subjectid`."""
    key = name_key(name)
    numbered = _NUMBERED.fullmatch(key)
    return bool(_PLAIN_ID.fullmatch(key) or (numbered and suggests_subject(numbered[1])))
