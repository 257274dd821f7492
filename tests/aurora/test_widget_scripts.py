"""A kind's files are joined into one scope, where a repeated name or a stray import is fatal."""

import re
from collections import Counter

import pytest

from aurora import kinds
from aurora.widgets import assets


@pytest.mark.parametrize("kind", kinds.names())
def test_every_kind_has_one_script_with_no_import_or_repeated_name(kind):
    script = assets.exercise_script(kind)
    declared = re.findall(r"^(?:export )?(?:async )?(?:function|const|let) (\w+)", script, re.M)
    assert [name for name, times in Counter(declared).items() if times > 1] == []
    assert re.findall(r"^import .*", script, re.M) == []
