"""Shows a workbook's number as its cell's format does: `007`, `50%`, `+2`, `12:00`. openpyxl only stores formats."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_TOKEN = re.compile(r'(?i)"[^"]*"|\[[^]]*]|[\\_*].|general|am/pm|a/p|y+|m+|d+|h+|s+|e[+-]|.')
_DIGITS = ("0", "#", "?")
_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_ELAPSED = {"h": 3600, "m": 60, "s": 1}
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)
_LAST_DAY = 2_900_000


def is_date_format(code: str) -> bool:
    return any(re.fullmatch(r"(?i)[ymdhs]+|\[[hms]+]", token) for token in _TOKEN.findall(code[:255]))


def moment(number: float, from_1904: bool) -> datetime | None:
    if not 0 <= number < _LAST_DAY:
        return None
    # The usual calendar counts a 29 February 1900.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if 1 <= number < 60 else 30)
    return start + timedelta(seconds=round(number * 86_400))


def shown(number: float, code: str, from_1904: bool = False) -> str:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if not abs(number) < 1e300 or re.search(r"\[[<>=]", code):
        return f"{number:.15g}"
    at = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
    if is_date_format("".join(sections[at])):
        when = moment(number, from_1904)
        return _date(when, number, sections[at]).strip() if when else f"{number:.15g}"
    return ("-" * (number < 0 and not at) + _number(abs(number), sections[at]).strip()) or f"{number:.15g}"


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return token[1:] if token[0] == "\\" else "" if token[0] in "_*" else token.strip('"')


def _number(number: float, tokens: list[str]) -> str:
    places = [at for at, token in enumerate(tokens) if token in _DIGITS or token == "."]
    number *= 100 ** min(tokens.count("%"), 2)
    if not places:
        return "".join(f"{number:.15g}" if token.lower() in ("general", "@") else _literal(token) for token in tokens)
    if found := re.fullmatch(r"([#0?]+ )?[#0?]+/([#0?]{1,5}|[1-9][0-9]{0,4})", "".join(tokens)):
        return _fraction(number, bool(found[1]), found[2])
    before, inner, after = tokens[: places[0]], tokens[places[0] : places[-1] + 1], tokens[places[-1] + 1 :]
    while after[:1] == [","]:
        number, after = number / 1000, after[1:]
    if found := re.fullmatch(r"(?i)[#0]+\.?([#0]*)e[+-]0+", "".join(inner)):
        digits = f"{number:.{len(found[1])}E}"
    else:
        digits = _decimal(number, inner)
    return "".join(map(_literal, before)) + digits + "".join(map(_literal, after))


def _decimal(number: float, tokens: list[str]) -> str:
    point = tokens.index(".") if "." in tokens else len(tokens)
    left, right = tokens[:point], [token for token in tokens[point:] if token in _DIGITS]
    rounded = _EXACT.quantize(Decimal(f"{number:.15g}"), Decimal(1).scaleb(-len(right)))
    whole, _, part = f"{rounded:f}".partition(".")
    whole, part = whole.lstrip("0").zfill(left.count("0")), part.rstrip("0").ljust(right.count("0"), "0")
    if "," in left:
        whole = re.sub(r"(?<=[0-9])(?=(?:[0-9]{3})+$)", ",", whole)
    else:
        digits, written = list(whole), ""
        for token in reversed(left):
            written = (_literal(token) if token not in _DIGITS else digits.pop() if digits else "") + written
        whole = "".join(digits) + written
    return whole + "." * ("." in tokens) + part


def _fraction(number: float, is_mixed: bool, below: str) -> str:
    whole = int(number) if is_mixed else 0
    if below[0] in _DIGITS:
        top, bottom = Fraction(number - whole).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    else:
        top, bottom = round((number - whole) * int(below)), int(below)
    if is_mixed and top in (0, bottom):
        return str(whole + bool(top))
    return f"{whole or ''} {top}/{bottom}"


def _date(when: datetime, number: float, tokens: list[str]) -> str:
    keys = [token.lower() for token in tokens]
    units = {at: key.strip("[]")[0] for at, key in enumerate(keys) if re.fullmatch(r"[ymdhs]+|\[[hms]+]", key)}
    order, is_twelve, written = list(units), "am/pm" in keys or "a/p" in keys, []
    for at, key in enumerate(keys):
        if key in ("am/pm", "a/p"):
            written.append(key.upper().split("/")[when.hour >= 12])
        elif at not in units:
            written.append(_literal(tokens[at]))
        elif key[0] == "[":
            written.append(str(round(number * 86_400) // _ELAPSED[units[at]]).zfill(len(key) - 2))
        else:
            # `m` is minutes after hours or before seconds, and else the month.
            around = ["", *units.values(), ""][order.index(at) : order.index(at) + 3]
            written.append(_part(when, key, around[0] == "h" or around[2] == "s", is_twelve))
    return "".join(written)


def _part(when: datetime, key: str, is_minutes: bool, is_twelve: bool) -> str:
    unit, size = key[0], len(key)
    if unit == "y":
        return str(when.year)[-2 if size < 3 else 0 :]
    if size > 2 and unit in "md":
        name = _MONTHS[when.month - 1] if unit == "m" else _DAYS[when.weekday()]
        return name[:3] if size == 3 else name[0] if (unit, size) == ("m", 5) else name
    hour = (when.hour - 1) % 12 + 1 if is_twelve else when.hour
    value = {"d": when.day, "h": hour, "s": when.second, "m": when.minute if is_minutes else when.month}[unit]
    return str(value).zfill(min(size, 2))
