"""Translates the subset's words for rows of floats into vector instructions, which take two floats at a time."""

from boardrules.engine.kernel.translator.types import FLOAT, INT, NONE, WORD_BYTES, TranslationError
from boardrules.engine.kernel.translator.values import TRAP, Value, Writer

_VECTOR_BYTES = 16


def _local(writer: Writer, type: str) -> int:
    writer.locals.append(type)
    return len(writer.locals) - 1


def _row(writer: Writer, matrix: Value, row: Value, width: Value) -> tuple[str, list[tuple[str, str]]]:
    """Code that traps if there is no such row, and the address and the offset of each of its vectors."""
    if not width.known or width.constant % 4 or width.constant < 4:
        raise TranslationError("the width of a row is a constant multiple of 4")
    first, matrix = writer.held(writer.view(matrix))
    second, row = writer.held(writer.converted(row, INT))
    size, address = width.constant * WORD_BYTES, _local(writer, "i32")
    check = f"{row.code} {writer.length(matrix).code} {width.code} i64.div_u i64.ge_u {TRAP}"
    start = f"{matrix.code} {row.code} i64.const {size} i64.mul i64.add i32.wrap_i64 local.set {address}"
    vectors = [(f"local.get {address}", f"offset={WORD_BYTES + at}") for at in range(0, size, _VECTOR_BYTES)]
    return f"{first} {second} {check} {start}", vectors


def add_row(
    writer: Writer, into: Value, row: Value, source: Value, its_row: Value, times: Value, width: Value
) -> Value:
    (first, own), (second, theirs) = _row(writer, into, row, width), _row(writer, source, its_row, width)
    factor = _local(writer, "v128")
    codes = [first, second, f"{writer.converted(times, FLOAT).code} f64x2.splat local.set {factor}"]
    for (address, offset), (other, _) in zip(own, theirs, strict=True):
        added = f"local.get {factor} {other} v128.load {offset} f64x2.mul"
        codes.append(f"{address} {address} v128.load {offset} {added} f64x2.add v128.store {offset}")
    writer.effects += 1
    return Value(" ".join(codes), NONE)


def dot_rows(writer: Writer, one: Value, row: Value, other: Value, its_row: Value, width: Value) -> Value:
    (first, own), (second, theirs) = _row(writer, one, row, width), _row(writer, other, its_row, width)
    terms = [
        f"{address} v128.load {offset} {its_address} v128.load {offset} f64x2.mul f64x2.add"
        for (address, offset), (its_address, _) in zip(own, theirs, strict=True)
    ]
    halves, lanes = (" ".join(["v128.const f64x2 0 0", *terms[half::2]]) for half in (0, 1)), _local(writer, "v128")
    total = f"local.tee {lanes} f64x2.extract_lane 0 local.get {lanes} f64x2.extract_lane 1 f64.add"
    return Value(f"{first} {second} {' '.join(halves)} f64x2.add {total}", FLOAT)
