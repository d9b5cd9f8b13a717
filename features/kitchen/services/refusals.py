"""Allergies and diets that are found by meaning."""

from core.classifier import Classifier
from core.runtime.encoder import Encoder
from features.kitchen.logic import refusals
from features.kitchen.logic.refusals import MeantRestriction
from features.shared.context import Context


def warm_up(encoder: Encoder) -> Classifier:
    return encoder.classifier(refusals.EXAMPLES)


def meant_restrictions(context: Context, text: str) -> list[MeantRestriction]:
    """None until the encoder has loaded."""
    encoder = context.machine.models.encoder.value
    return refusals.meant_in(text, warm_up(encoder)) if encoder else []
