import json
from datetime import datetime

from benchmarks import recall


def test_a_file_in_locomos_format_is_read(tmp_path):
    conversation = {
        "speaker_a": "Ada",
        "speaker_b": "Bo",
        "session_2_date_time": "1:56 pm on 8 May, 2023",
        "session_2": [{"speaker": "Bo", "dia_id": "D2:1", "text": "I sold my canoe.", "blip_caption": "a boat"}],
        "session_1_date_time": "9:05 am on 1 May, 2023",
        "session_1": [{"speaker": "Ada", "dia_id": "D1:1", "text": "I bought a kiln."}],
        "session_3_date_time": "9:05 am on 1 June, 2023",
    }
    questions = [
        {"question": "What changed hands?", "category": 1, "evidence": ["D:1:01; D2:1"]},
        {"question": "What did Ada sell?", "category": 5, "evidence": ["D2:1"]},
        {"question": "Is Bo rich?", "category": 3, "evidence": []},
        {"question": "Who is Cy?", "category": 4, "evidence": ["D9:9"]},
    ]
    file = tmp_path / "locomo.json"
    file.write_text(json.dumps([{"conversation": conversation, "qa": questions}]))

    (read,) = recall.read(file)

    assert read.turns == [
        recall.Turn("D1:1", "Ada: I bought a kiln.", datetime(2023, 5, 1, 9, 5)),
        recall.Turn("D2:1", "Bo: I sold my canoe.", datetime(2023, 5, 8, 13, 56)),
    ]
    assert read.questions == [recall.Question("What changed hands?", frozenset({"D1:1", "D2:1"}))]
