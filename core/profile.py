"""The user's small current state, as `memory.json` holds it."""

from decimal import Decimal
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

import tzlocal
from babel.numbers import is_currency
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, field_validator

from core.countries import SOUTHERN, country_codes, country_of_currency, country_of_zone


def _distinct(items: list[str]) -> list[str]:
    return list({item.casefold(): item for item in items if item}.values())


PhraseList = Annotated[
    list[Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]],
    Field(max_length=1000),
    AfterValidator(_distinct),
]
Money = Annotated[Decimal, Field(ge=0, lt=10**12, decimal_places=3)]


class Profile(BaseModel):
    """Lists hold the user's own words. Each panel works out what they mean."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=80)] = ""
    timezone: str = Field(default_factory=lambda: tzlocal.get_localzone_name() or "UTC")
    country: str | None = None
    """An ISO 3166 code, if the user gave one. Read `home_country`, which has a fallback."""
    currency: str = "USD"
    units: Literal["metric", "imperial"] = "metric"
    onboarded: bool = False
    speak_replies: bool = False

    allergies: PhraseList = []
    diet: PhraseList = []
    likes: PhraseList = []
    dislikes: PhraseList = []
    pantry: PhraseList = []
    household_size: int = Field(default=2, ge=1, le=30)
    cooking_minutes: int | None = Field(default=None, ge=5, le=600)
    daily_kcal: int | None = Field(default=None, ge=800, le=10_000)
    daily_protein_g: int | None = Field(default=None, ge=10, le=500)

    goals: PhraseList = []
    injury_limits: PhraseList = []
    workouts_per_week: int | None = Field(default=None, ge=1, le=21)
    """With none, the plan keeps to the usual week."""

    monthly_income: Money | None = None
    monthly_budget: Money | None = None
    category_budgets: dict[str, Money] = {}

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def home_country(self) -> str | None:
        """The country that the user gave, or else that of their time zone, or else that of their currency."""
        return self.country or country_of_zone(self.timezone) or country_of_currency(self.currency)

    @property
    def is_southern(self) -> bool:
        """Whether summer starts in December."""
        return self.home_country in SOUTHERN

    @field_validator("country")
    @classmethod
    def _known_country(cls, code: str | None) -> str | None:
        code = (code or "").strip().upper()
        if code and code not in country_codes():
            raise ValueError("use a two-letter code such as DE")
        return code or None

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise ValueError("use a name such as Europe/Berlin") from None
        return name

    @field_validator("currency")
    @classmethod
    def _known_currency(cls, code: str) -> str:
        if not is_currency(code := code.strip().upper()):
            raise ValueError("use a three-letter code such as EUR")
        return code
