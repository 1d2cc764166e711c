import json
import pickle

import logreg
from logreg.data.notices import NoticeKind, Topic


def test_a_kind_is_still_its_text():
    [notice] = logreg.read_table(b"a,b,c\n1,2,3\n4,5,6\n7,8\n1,2,4\n").notices
    assert (notice.kind, f"{notice.kind}", json.dumps(notice.kind)) == ("short_rows", "short_rows", '"short_rows"')
    assert notice.kind in {"short_rows"}
    assert pickle.loads(pickle.dumps(notice)).kind is NoticeKind("short_rows")
    assert notice.serious
    assert notice.kind.topic is Topic.ROWS
