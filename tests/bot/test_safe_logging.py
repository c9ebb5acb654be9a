import logging
import sys

from bot.safe_logging import Discreet


def test_an_error_is_logged_by_its_kind_and_place_without_its_words():
    typed = "a secret"
    try:
        try:
            int(typed)
        except ValueError as error:
            raise KeyError(typed) from error
    except KeyError:
        record = logging.makeLogRecord({"msg": "It failed", "exc_info": sys.exc_info()})
    logged = Discreet().format(record)
    assert typed not in logged
    assert all(part in logged for part in ("ValueError", "KeyError", "test_safe_logging.py"))
