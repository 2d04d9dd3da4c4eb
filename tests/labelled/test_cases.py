import pytest

from tray.labelled.cases import LabelledPicture, LabelsError, add_case, load_cases

LINES = '{"image": "images/a.jpg", "faces": [2, 5], "wild": 5}\n{"image": "b.jpg", "faces": []}\n'


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        "\ufeff" + LINES,
        LINES.replace("\n", "\r\n"),
        "\n" + LINES.replace("\n", "  \n\n"),
        LINES.strip(),
        LINES.replace("[2, 5]", '["5", "2"], "note": "by the lamp"'),
        LINES.replace("images/", "images\\\\"),
    ],
)
def test_labels_as_people_save_them(tmp_path, text):
    (tmp_path / "labels.jsonl").write_bytes(text.encode())
    assert load_cases(tmp_path) == [LabelledPicture("images/a.jpg", (2, 5), 5), LabelledPicture("b.jpg", ())]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (LINES.encode("utf-16"), "Save it as UTF-8"),
        (LINES.replace("[]", "[7]").encode(), "line 2.*<= 6"),
        (b'{"image": "a.jpg"}', "line 1.*faces"),
        (b'{"note": ' + b"[" * 100_000, "line 1"),
    ],
    ids=["empty", "UTF-16", "a face of 7", "no faces", "nested"],
)
def test_bad_labels_name_their_cause(tmp_path, content, cause):
    (tmp_path / "labels.jsonl").write_bytes(content)
    with pytest.raises(LabelsError, match=cause):
        load_cases(tmp_path)


def test_a_later_case_corrects_an_earlier_one(tmp_path):
    for face in (3, 4):
        add_case(tmp_path, b"jpeg", "a", [(6, 1, 1, 9), (face, 20, 1, 9)], 6, "correction")
    assert load_cases(tmp_path) == [LabelledPicture("images/a.jpg", (4, 6), 6)]
    assert (tmp_path / "images" / "a.jpg").read_bytes() == b"jpeg"
