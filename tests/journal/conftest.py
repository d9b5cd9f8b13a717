from tests.support.speech import real_speech, speech_models, spoken  # noqa: F401
