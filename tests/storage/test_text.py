from hypothesis import given
from hypothesis import strategies as st

from storage import decode_text, likely_encodings

EVERY = likely_encodings("cp1252", "mac-roman", text_size=1000)


@given(st.text("王伟é김ab1,\n", max_size=40), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_read_exactly_and_is_no_guess(text, encoding):
    decoded = decode_text(text.encode(encoding), EVERY)
    assert (decoded.text, decoded.guessed) == (text, False)


@given(st.binary(max_size=60))
def test_any_bytes_give_the_text_of_the_encoding_named(data):
    decoded = decode_text(data, EVERY)
    assert decoded.text == data.decode(decoded.encoding, "replace")


def test_a_few_words_far_into_a_long_file_decide():
    text = ";B[hh]" * 400_000 + "C[黑棋先手必胜]\x1a"
    assert decode_text(text.encode("gbk"), likely_encodings()) == (text, "gb18030", True)
