import shutil

import pytest

from pagesight.lake.store import StoreError
from pagesight.schemas.errors import UsageError
from pagesight.search.generations import fetch_index, local_generation
from tests.support.index import Library, document

KETTLE, PAN, SECRET = document("kettle", "steel kettle"), document("pan", "steel pan"), document("note", "qzxjvwsecret")


def stored_bytes(home):
    return b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_only_changed_pages_are_read_and_an_open_searcher_sees_them(library):
    assert library.find("steel") == []
    assert sorted(library.publish(KETTLE, PAN).find("steel")) == ["kettle", "pan"]
    library.publish(KETTLE, document("pan", "copper pan"))
    assert library.loaded == ["pan"]
    assert (library.find("steel"), library.find("pan")) == (["kettle"], ["pan"])


def test_an_update_with_nothing_new_keeps_the_generation(library):
    first = local_generation(library.publish(KETTLE).folder)
    assert local_generation(library.publish(KETTLE).folder) == first
    assert [child.name for child in library.folder.iterdir() if child.is_dir()] == [first.name]


def test_a_removed_page_is_not_found_until_it_returns(library):
    assert library.publish(KETTLE, PAN).publish(KETTLE, known=[PAN]).find("pan") == []
    assert library.publish(KETTLE, PAN).find("pan") == ["pan"]
    assert library.publish().find("steel") == []


@pytest.mark.parametrize("removed_first", [False, True])
def test_erased_text_leaves_every_file(library, tmp_path, removed_first):
    library.publish(KETTLE, PAN, SECRET)
    if removed_first:
        library.publish(KETTLE, PAN, known=[SECRET])
    assert b"qzxjvwsecret" in stored_bytes(tmp_path)
    library.publish(KETTLE, PAN)
    assert b"qzxjvwsecret" not in stored_bytes(tmp_path)
    assert library.loaded == []
    assert sorted(library.find("steel")) == ["kettle", "pan"]


def test_another_machine_reads_and_continues_the_index_in_s3(tmp_path, s3_lake):
    one, other = Library(tmp_path / "one", s3_lake), Library(tmp_path / "other", s3_lake)
    one.publish(KETTLE)
    assert other.publish(KETTLE, PAN).loaded == ["pan"]
    fetch_index(one.store, one.folder)
    assert sorted(one.find("steel")) == ["kettle", "pan"]


def test_a_lost_local_copy_comes_back_from_the_lake(library):
    shutil.rmtree(library.publish(KETTLE).folder / local_generation(library.folder).name)
    fetch_index(library.store, library.folder)
    assert library.find("steel") == ["kettle"]


@pytest.mark.parametrize("write", ["upload", "swap"])
def test_a_failed_update_leaves_the_last_index_and_a_retry_succeeds(library, monkeypatch, write):
    def refuse(*_):
        raise StoreError("the disk is full")

    library.publish(KETTLE)
    with monkeypatch.context() as patch:
        patch.setattr(library.store, write, refuse)
        with pytest.raises(StoreError):
            library.publish(KETTLE, PAN)
    assert library.find("steel") == ["kettle"]
    assert sorted(library.publish(KETTLE, PAN).find("steel")) == ["kettle", "pan"]


def test_a_later_format_is_refused(library):
    library.store.write("index/current.json", b'{"format": 99, "name": "a", "files": {}}')
    with pytest.raises(UsageError, match="format 99"):
        fetch_index(library.store, library.folder)


def test_an_update_that_is_overtaken_starts_again_from_the_winner(library, tmp_path, monkeypatch):
    rival, swap = Library(tmp_path / "rival", library.store.url), library.store.swap

    def swap_late(*arguments):
        monkeypatch.undo()
        rival.publish(KETTLE)
        return swap(*arguments)

    monkeypatch.setattr(library.store, "swap", swap_late)
    assert library.publish(KETTLE, PAN).loaded == ["pan"]
    fetch_index(rival.store, rival.folder)
    assert sorted(rival.find("steel")) == ["kettle", "pan"]
    stored = {entry.key for entry in library.store.entries("index/files/")}
    assert stored == set(local_generation(library.folder).files.values())


def test_an_index_that_lost_a_file_is_built_again(library):
    library.store.delete(local_generation(library.publish(KETTLE).folder).files["meta.json"])
    shutil.rmtree(library.folder)
    assert library.publish(KETTLE).find("steel") == ["kettle"]
