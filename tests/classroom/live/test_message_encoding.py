"""Whatever bytes arrive, the parser gives a message or one error."""

import json
from contextlib import suppress
from ipaddress import IPv4Interface

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts import SignInDelayError
from tests.classroom.live.samples import FROM_THE_HOST, REQUESTS
from tutor.classroom.live import message_encoding
from tutor.classroom.live import messages as say
from tutor.classroom.live.address import Address, LessonCode, lesson_codes, parse_target
from tutor.classroom.live.errors import BadMessageError, LiveError
from tutor.i18n import explain, set_language

KINDS = (*say.REQUESTS, *say.REPLIES, *say.PUSHES)
SAMPLES = [*REQUESTS, *FROM_THE_HOST]
ODD_VALUES = [None, True, -1, 0, 2**70, 1e308, "", "z99", "h8h8", "pass", "\0", "x" * 300, [], {}]
ODD_VALUES += [[[]], [None] * 3, {"rule": 1}, "../key", "h8" * 500, 0.5, "{0.__class__}"]


def parse(data):
    serial, _kind, read = message_encoding.unwrap(data, KINDS)
    return serial, read()


def survives(data):
    with suppress(BadMessageError):
        serial, message = parse(data)
        assert parse(message_encoding.encode(serial, message)) == (serial, message)


def mutants(value):
    """`value` with each part in turn left out, or replaced by each odd value."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        for key, inner in value.items():
            yield {name: each for name, each in value.items() if name != key}
            yield from (value | {key: mutant} for mutant in mutants(inner))
    elif isinstance(value, list):
        for at, inner in enumerate(value):
            yield from ([*value[:at], mutant, *value[at + 1 :]] for mutant in mutants(inner))


def test_there_is_a_sample_of_every_kind():
    assert [type(each) for each in SAMPLES] == list(KINDS)


@pytest.mark.parametrize("message", SAMPLES, ids=lambda each: type(each).__name__)
def test_a_message_comes_back_whole_and_no_odd_field_breaks_the_parser(message):
    data = message_encoding.encode(7, message)
    assert parse(data) == (7, message)
    for mutant in mutants(json.loads(data)):
        survives(json.dumps(mutant))


@settings(max_examples=300)
@given(st.sampled_from(SAMPLES), st.integers(0, 999), st.integers(0, 9), st.binary(max_size=6))
def test_no_spliced_bytes_break_the_parser(message, at, cut, patch):
    data = message_encoding.encode(1, message)
    at %= len(data)
    survives(data[:at] + patch + data[at + cut :])


@pytest.mark.parametrize(
    "data",
    [b"", b"\xff", b"[" * 60000, b'[1,"Hand",' + b"[" * 30000 + b"]" * 30001, b'[1,"Table",{}]'],
    ids=range(5),
)
def test_nonsense_is_refused(data):
    with pytest.raises(BadMessageError):
        parse(data)


@given(st.text("{}a.[]0!:r _"), st.dictionaries(st.text("a0. _", max_size=2), st.text("{a}")))
def test_a_refusal_from_another_computer_can_always_be_shown(template, details):
    shown = explain(message_encoding.error_of(say.Refusal("", template, details)))
    assert len(shown) <= len(template) * 200


def test_a_refusal_is_read_in_the_pupils_language():
    sent = SignInDelayError("Too many wrong tries. Wait {seconds} s and try again.", seconds=4)
    error = message_encoding.error_of(message_encoding.refusal_of(sent))
    set_language("zh")
    assert isinstance(error, SignInDelayError)
    assert explain(error) == explain(sent) != str(sent)


def test_an_allowance_gives_a_burst_and_then_a_rate():
    now = [0.0]
    rate_limit = message_encoding.RateLimit(10, 3, lambda: now[0])
    assert [rate_limit.take() for _ in range(5)] == [0, 0, 0, 0.1, 0.2]
    now[0] = 100
    assert [rate_limit.take() for _ in range(4)] == [0, 0, 0, 0.1]


@pytest.mark.parametrize(
    "typed", ["0026 1123 4567", "００２６－１１２３　４５６７", " 002611234567\n"]
)
def test_a_lesson_code_is_read_however_it_is_typed(typed):
    code = parse_target(typed)
    assert (code, str(code)) == (LessonCode(261, "1234567"), "0026 1123 4567")
    assert code.hosts_near(IPv4Interface("192.168.7.20/16")) == ["192.168.1.5"]


def test_an_address_and_a_code_with_a_place_are_read_as_they_are_written():
    at, code = Address("10.0.1.5", 1, "a" * 64), LessonCode(261, "0034567", ("10.0.1.5", 47815))
    assert parse_target(str(code)) == code
    assert parse_target(str(at)) == at


@given(st.text("0123456789:/. -a²一", max_size=14))
def test_anything_else_that_is_typed_gets_a_reason(typed):
    with suppress(LiveError):
        assert parse_target(str(target := parse_target(typed))) == target


@given(st.lists(st.tuples(st.integers(1, 254), st.sampled_from([16, 22, 24, 25])), max_size=4))
def test_every_network_of_the_host_has_a_code_that_leads_to_it(adapters):
    networks = [
        IPv4Interface(f"10.{index}.7.{last}/{prefix}")
        for index, (last, prefix) in enumerate(adapters)
    ]
    codes = lesson_codes(networks, "1234567")
    for own in networks:
        pupil = IPv4Interface((int(own.network.network_address) + 9, own.network.prefixlen))
        assert any(str(own.ip) in parse_target(str(code)).hosts_near(pupil) for code in codes)
