import zipfile

import pytest

from tests.commands import run_cli

RECORD = "(;RU[Renju]GM[4]{}PB[{}]PW[{}];B[hh];W[ii])"


def names(tmp_path, kind, people, encoding, *options, declaration=""):
    path = tmp_path / "file.txt"
    if kind == "record":
        path.write_bytes(RECORD.format(declaration, *people).encode(encoding))
        result = run_cli("convert", str(path), "--to", "json", *options)
        return [result.objects[0]["black"], result.objects[0]["white"]], result.err
    path.write_bytes("\n".join(["Name", *people]).encode(encoding))
    result = run_cli("class", "import", str(path), "--dry-run", "--json", *options)
    return [each["name"] for each in result.objects], result.err


@pytest.mark.parametrize("kind", ["record", "roster"])
class TestBothReaders:
    @pytest.mark.parametrize(
        ("people", "encoding"),
        [(["谢伟", "张小明"], "gb18030"), (["鈴木一郎", "高橋さくら"], "cp932")],
    )
    def test_a_guess_is_named_and_previewed(self, tmp_path, kind, people, encoding):
        read, said = names(tmp_path, kind, people, encoding)
        assert read == people and f"read as {encoding} ({people[0]}" in said

    @pytest.mark.parametrize(
        ("people", "encoding"), [(["최수빈", "정하늘"], "cp949"), (["谢伟", "魏伟"], "gbk")]
    )
    def test_the_encoding_can_be_chosen(self, tmp_path, kind, people, encoding):
        assert names(tmp_path, kind, people, encoding, "--encoding", encoding) == (people, "")

    def test_korean_is_never_misread_in_silence(self, tmp_path, kind):
        assert "choose its encoding" in names(tmp_path, kind, ["최수빈", "정하늘"], "cp949")[1]

    def test_gbk_that_is_also_utf8_is_not_misread_in_silence(self, tmp_path, kind):
        said = names(tmp_path, kind, ["谢伟", "魏伟"], "gbk")[1]
        assert "лΰ looks garbled" in said and "--encoding gb18030" in said
        assert names(tmp_path, kind, ["Иван Μαρία", "Çağrı"], "utf-8")[1] == ""

    def test_unicode_needs_no_remark(self, tmp_path, kind):
        assert names(tmp_path, kind, ["谢伟", "최수빈"], "utf-8") == (["谢伟", "최수빈"], "")


@pytest.mark.parametrize(
    ("declared", "encoding", "people"),
    [
        ("EUC-KR", "cp949", ["최수빈", "정하늘"]),
        ("GB2312", "utf-8", ["谢伟", "张小明"]),
        ("ISO-8859-1", "gbk", ["谢伟", "张小明"]),
        ("nonsense", "gbk", ["谢伟", "张小明"]),
    ],
)
def test_true_and_false_declarations(tmp_path, declared, encoding, people):
    assert names(tmp_path, "record", people, encoding, declaration=f"CA[{declared}]")[0] == people


@pytest.mark.parametrize("name", ["nonsense", "hex"])
def test_a_roster_refuses_an_unknown_encoding(tmp_path, name):
    (tmp_path / "a.csv").write_text("Ann")
    result = run_cli("class", "import", str(tmp_path / "a.csv"), "--dry-run", "--encoding", name)
    assert f"{name} is not a text encoding" in result.refusal


def test_a_workbook_of_too_many_cells_is_refused_unparsed(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b"<row>" + b"<c/>" * 1_000_001)
    result = run_cli("class", "import", str(tmp_path / "a.xlsx"), "--dry-run")
    assert "at most 1,000,000 cells" in result.refusal
