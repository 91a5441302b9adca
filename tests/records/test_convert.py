import io
from xml.dom.minidom import parseString

from PIL import Image

from gomoku import parse_point, parse_position
from records import Diagram, animation
from tests.commands import run_cli
from tests.trees import BLACK_WINS, LOPSIDED


def file(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_json_has_a_line_a_game(tmp_path):
    path = file(tmp_path, "a.dat", "(;PB[甲]RE[B+];B[hh](;W[ig])(;W[aa]))(;SZ[9];B[aa])")
    first, second = run_cli("convert", path, "--to", "json", "--rule", "renju").objects
    assert first.items() >= {"black": "甲", "result": "black", "rule": "renju", "nodes": 3}.items()
    assert (first["moves"], second["moves"], second["size"]) == (["h8", "i9"], ["a9"], 9)
    assert run_cli("convert", "-", "--json", stdin="H8").objects[0]["moves"] == ["h8"]


def test_through_every_format_and_back(tmp_path):
    path = file(tmp_path, "a.txt", LOPSIDED)
    for kind in ("sgf", "psq", "c5"):
        assert run_cli("convert", path, "-o", path := tmp_path / f"a.{kind}").status == 0
    assert run_cli("convert", path, "--to", "moves").out == LOPSIDED + "\n"


def test_a_bad_game_is_a_warning_unless_strict(tmp_path):
    path = file(tmp_path, "a.sgf", "(;B[hh];W[hh])\n(;B[hh]C[good])")
    result = run_cli("convert", path, "--to", "moves")
    assert (result.status, result.out) == (0, "h8\n")
    assert "game 1, line 1: move 2 is on h8" in result.err
    assert "only SGF keeps" in result.err
    assert run_cli("convert", path, "--to", "moves", "--strict").status == 2


def test_bad_input_is_one_line_and_harms_no_file(tmp_path):
    bad, good = file(tmp_path, "bad.sgf", "(;B[zz])(;B[yy])"), file(tmp_path, "good.sgf", "(;B[])")
    assert "'zz'" in run_cli("convert", bad, "-o", good).refusal
    assert "cannot be opened" in run_cli("convert", tmp_path / "none", "--to", "sgf").refusal
    assert "replace an input" in run_cli("convert", good, "-o", good).refusal
    assert "pass" in run_cli("convert", good, "--to", "psq").refusal
    assert "--to" in run_cli("convert", good).refusal
    assert good.read_text() == "(;B[])"


def test_pictures_get_a_file_a_game(tmp_path):
    path = file(tmp_path, "a.txt", f"{LOPSIDED}\n{BLACK_WINS}")
    assert run_cli("convert", path, "-o", tmp_path / "d.png").status == 0
    picture = Image.open(tmp_path / "d-1.png")
    cell = picture.width / 16.2

    def brightness(x, y):
        return picture.convert("L").getpixel(((x + 1.1) * cell, (14 - y + 1.45) * cell))

    assert brightness(0, 14) < 60 < 240 < brightness(14, 1)
    assert (tmp_path / "d-2.png").exists()


def test_svg_numbers_the_stones_and_keeps_labels_as_text():
    diagram = Diagram(parse_position(LOPSIDED), numbered=True, labels={parse_point("a1"): "<&\1"})
    texts = [
        each.firstChild.data for each in parseString(diagram.svg()).getElementsByTagName("text")
    ]
    assert texts[30:] == [*"123456", "<& "]


def test_a_diagram_is_cropped_and_numbered_from_any_move():
    def texts(*options):
        svg = run_cli("convert", "-", "--to", "svg", "--crop", *options, stdin="a1 b1 a2").out
        return " ".join(
            each.firstChild.data for each in parseString(svg).getElementsByTagName("text")
        )

    assert texts("--number-from", "2") == "1 2 3 4 a b c d 2 3"
    assert texts("--number-from", "3", "--from-one").endswith("d 1")
    assert "diagrams" in run_cli("convert", "-", "--to", "sgf", "--crop", stdin="h8").refusal


def test_an_animation_has_a_frame_a_move():
    assert Image.open(io.BytesIO(animation(parse_position(LOPSIDED), 200))).n_frames == 7
