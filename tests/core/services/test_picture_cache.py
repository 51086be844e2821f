import os
import shutil

from core.services.picture_cache import PictureCache
from core.services.wikimedia import Article, Finding

HEAT = Finding(Article("A crime film.", "https://en.wikipedia.org/wiki/Heat"), b"x" * 5000)
DAY = 24 * 3600


def test_a_hit_is_kept_and_a_miss_is_asked_about_again_later(tmp_path):
    cache = PictureCache(tmp_path)
    cache.keep_film(1, HEAT, now=0)
    cache.keep_film(2, Finding(), now=0)
    assert (cache.article(1), cache.poster(1).read_bytes()) == HEAT
    assert (cache.article(2), cache.poster(2)) == (None, None)
    assert [cache.lacks(film, DAY) for film in (1, 2, 3)] == [False, False, True]
    assert [cache.lacks(film, 30 * DAY) for film in (1, 2)] == [False, True]


def test_what_is_deleted_or_damaged_is_only_lacking(tmp_path):
    cache = PictureCache(tmp_path / "pictures")
    for damage in (
        lambda: cache.poster(1).unlink(),
        lambda: cache.poster(1).with_suffix(".json").write_text("{"),
        lambda: shutil.rmtree(tmp_path / "pictures"),
    ):
        cache.keep_film(1, HEAT, now=0)
        assert not cache.lacks(1, 0)
        damage()
        assert cache.lacks(1, 0)
    assert cache.trim() == 0


def test_the_oldest_go_when_it_is_full(tmp_path):
    cache = PictureCache(tmp_path, max_bytes=30_000)
    for film in range(10):
        cache.keep_film(film, HEAT, now=0)
        for file in tmp_path.glob(f"films/{film}.*"):
            os.utime(file, (film, film))
    assert 0.8 < cache.trim() <= 1
    assert [film for film in range(10) if not cache.lacks(film, 0)] == [7, 8, 9]


def test_a_face_is_removed_for_one_account_on_one_server(tmp_path):
    cache = PictureCache(tmp_path)
    people = [(1, 10), (1, 11), (2, 10), (3, 10)]
    for person in people:
        cache.keep_face(*person, b"face")
    cache.remove_face(1, 10)
    assert [person for person in people if cache.face(*person)] == people[1:]
    assert sorted(cache.faces()) == people[1:]
